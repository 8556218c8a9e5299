"""Rummy's moves."""

from typing import TypeAlias

from attrs import field, frozen

from cardrules.core.cards import Card, Cards
from cardrules.core.moves import BaseMove, Deal, Notation, as_card, as_cards, as_number
from cardrules.core.words import phrase
from cardrules.rummy_family.moves import Discard, DrawDiscard, DrawStock

_NO_CALL = phrase("There is no discard to call RUMMY on.")


@frozen
class MakeMeld(BaseMove):
    """``meld 7C 7D 7H``: lay down a set or a run."""

    form = "meld {cards}"
    cards: Cards = field(converter=as_cards)


@frozen
class LayOff(BaseMove):
    """``layoff 7S on 0``: add a card to the meld with that number."""

    form = "layoff {card} on {meld}"
    target_zone = "meld-{meld}"
    card: Card = field(converter=as_card)
    meld: int = field(converter=as_number)


@frozen
class CallRummy(BaseMove):
    """``rummy on 0``: put another player's discard on the meld with that number."""

    form = "rummy on {meld}"
    phase = "call"
    if_skipped = phrase("First say whether you call RUMMY.")
    if_untimely = _NO_CALL
    target_zone = "meld-{meld}"
    meld: int = field(converter=as_number)


@frozen
class Pass(BaseMove):
    """``pass``: let a discard that fits a meld go."""

    form = "pass"
    phase = "call"
    if_untimely = _NO_CALL
    waives_right = True


RoundMove: TypeAlias = DrawStock | DrawDiscard | MakeMeld | LayOff | Discard | CallRummy | Pass
Move: TypeAlias = RoundMove | Deal

NOTATION = Notation[Move](DrawStock, DrawDiscard, MakeMeld, LayOff, Discard, CallRummy, Pass, Deal)


def parse_move(text: str) -> Move:
    """The move with this text, such as ``layoff 7S on 0``."""
    return NOTATION.parse(text)
