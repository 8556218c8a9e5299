"""The moves of 500."""

from typing import TypeAlias, get_args

from attrs import field, frozen

from cardrules.core.cards import Card, Cards, Rank
from cardrules.core.moves import BaseMove, Deal, Notation, as_card, as_cards, as_number
from cardrules.rummy_family.moves import HAS_DRAWN, Discard, DrawDiscard, DrawStock


def as_optional_rank(rank: Rank | str | None) -> Rank | None:
    return rank if rank is None or type(rank) is Rank else Rank(rank)


@frozen
class DrawPile(BaseMove):
    """``draw pile``: take all the discards, and pay a penalty unless you then make a new meld."""

    form = "draw pile"
    phase = "draw"
    if_untimely = HAS_DRAWN
    target_zone = "discards"


@frozen
class DrawDownTo(BaseMove):
    """``draw down to 7H``: take a discard and all above it, and lay that card down next."""

    form = "draw down to {card}"
    phase = "draw"
    if_untimely = HAS_DRAWN
    card: Card = field(converter=as_card)


@frozen
class MakeMeld(BaseMove):
    """``meld 7C 7D JK1`` or ``meld 7H 9H JK1 from 7``: lay down a set or a run."""

    form = "meld {cards} [from {start}]"
    cards: Cards = field(converter=as_cards)
    start: Rank | None = field(default=None, converter=as_optional_rank)
    """The lowest rank, which only a run with jokers names."""


@frozen
class LayOff(BaseMove):
    """``layoff 7S on 0`` or ``layoff JK1 on 1 as 9``: add a card to the meld with that number."""

    form = "layoff {card} on {meld} [as {rank}]"
    target_zone = "meld-{meld}"
    card: Card = field(converter=as_card)
    meld: int = field(converter=as_number)
    rank: Rank | None = field(default=None, converter=as_optional_rank)
    """The rank that the card stands for, which only a joker on a run names."""


@frozen
class Swap(BaseMove):
    """``swap 8H on 1``: put a card in the place of the joker that stands for it, and take that."""

    form = "swap {card} on {meld}"
    target_zone = "meld-{meld}"
    card: Card = field(converter=as_card)
    meld: int = field(converter=as_number)


RoundMove: TypeAlias = (
    DrawStock | DrawDiscard | DrawPile | DrawDownTo | MakeMeld | LayOff | Swap | Discard
)
Move: TypeAlias = RoundMove | Deal

NOTATION = Notation[Move](*get_args(Move))


def parse_move(text: str) -> Move:
    """The move with this text, such as ``layoff JK1 on 1 as 9``."""
    return NOTATION.parse(text)
