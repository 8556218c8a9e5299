"""Melds on the table: what their jokers stand for, and which cards they have room for."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from attrs import Factory, field, frozen

from cardrules.core._fast import constructor
from cardrules.core.cards import Card, Cards, CardsLike, Rank, gather, like_cards, pile
from cardrules.core.deck import DECK_52
from cardrules.core.melds import is_set
from cardrules.core.melds._wild_melds import ACE_AT_EITHER_END, run_starts
from cardrules.core.positions import as_int
from cardrules.rummy500.moves import as_optional_rank
from cardrules.rummy_family.state import BaseMeld

JOKERS = like_cards(Card("JK1"))

_RANKS = tuple(Rank) * 2
"""Twice over, so that a run can end with the ace."""


def _as_pile(cards: CardsLike) -> tuple[Card, ...]:
    return pile(cards)


def _evident_start(meld: "Meld") -> Rank | None:
    if not is_set(meld.cards):
        for place, card in enumerate(meld.cards):
            if not card.is_joker:
                return _RANKS[(card.rank.number - 1 - place) % 13]
    return None


@frozen
class Meld(BaseMeld):
    """A set or a run on the table. Its number is its place in ``State.melds``.

    :param cards: The cards in it. A run goes from its lowest rank up, with each joker in the place
        that it fills.
    :param owner: The seat that laid it down.
    :param start: A run's lowest rank, or ``None`` for a set. By default, cards that can be a set
        are one.

    >>> Meld("JK1 7H 8H", owner=0).start, Meld("7C 7H JK1", owner=0).start
    (<Rank.SIX: '6'>, None)
    """

    cards: tuple[Card, ...] = field(converter=_as_pile)
    owner: int = field(converter=as_int)
    start: Rank | None = field(
        default=Factory(_evident_start, takes_self=True), converter=as_optional_rank
    )


_new_meld = constructor(Meld)


def laid_out(cards: Cards, owner: int, start: Rank | None) -> Meld:
    """The meld that a legal move makes. A run's jokers fill its gaps from the lowest up."""
    if start is None and is_set(cards):
        return _new_meld(tuple(cards), owner, None)
    start = start or run_starts(cards, ACE_AT_EITHER_END)[0]
    by_rank, jokers = {card.rank: card for card in cards - JOKERS}, iter(cards & JOKERS)
    run = [by_rank.get(rank) or next(jokers) for rank in _ranks(start, len(cards))]
    return _new_meld(tuple(run), owner, start)


def is_laid_out(meld: Meld) -> bool:
    """Whether it is a set, or a run with each card in its place."""
    if meld.start is None:
        return is_set(meld.cards)
    places = zip(meld.cards, _ranks(meld.start, len(meld.cards)), strict=False)
    in_place = all(card.is_joker or card.rank is rank for card, rank in places)
    return in_place and meld.start in run_starts(gather(meld.cards), ACE_AT_EITHER_END)


def extended(meld: Meld, card: Card, rank: Rank | None) -> Meld:
    """The meld with a card laid off. `rank` is what a joker on a run stands for."""
    if meld.start is None:
        return _new_meld(tuple(gather([*meld.cards, card])), meld.owner, None)
    rank, size = rank or card.rank, len(meld.cards) + 1
    by_rank = dict(zip(_ranks(meld.start, size - 1), meld.cards, strict=True)) | {rank: card}
    is_below = rank.number == meld.start.number - 1
    start = Rank.ACE if size == 13 else rank if is_below else meld.start
    return _new_meld(tuple([by_rank[rank] for rank in _ranks(start, size)]), meld.owner, start)


def swapped(meld: Meld, joker: Card, card: Card) -> Meld:
    cards = [card if laid is joker else laid for laid in meld.cards]
    return _new_meld(tuple(cards if meld.start else gather(cards)), meld.owner, meld.start)


class Room(NamedTuple):
    """What a meld has room for."""

    lay_offs: Cards
    """The cards that can be added, jokers among them."""
    joker_ranks: tuple[Rank | None, ...]
    """The ranks that an added joker may name. On a set, it names none."""
    swaps: Mapping[Card, Card]
    """The faces that its jokers stand for, and the joker that each frees."""
    wanted: Cards
    """The cards that can be added or swapped."""


class Table(NamedTuple):
    """What all the melds have room for."""

    melds: tuple[Meld, ...]
    rooms: list[Room]
    wanted: Cards


_last_table = Table((), [], Cards())


def table_of(melds: tuple[Meld, ...]) -> Table:
    """Melds seldom change, so the last answer is kept for the very same tuple of them."""
    global _last_table
    table = _last_table  # Read and replaced whole, so that threads can't mix two.
    if table.melds is not melds:
        rooms = [_room(meld.cards, meld.start) for meld in melds]
        table = _last_table = Table(melds, rooms, gather([room.wanted for room in rooms]))
    return table


def room_of(meld: Meld) -> Room:
    return _room(meld.cards, meld.start)


@lru_cache(maxsize=4096)
def _room(cards: tuple[Card, ...], start: Rank | None) -> Room:
    naturals = [card for card in cards if not card.is_joker]
    jokers = [card for card in cards if card.is_joker]
    ranks: tuple[Rank | None, ...]
    if not naturals or len(cards) > 13:  # Only a house rule can have made such a meld.
        faces, ranks, swaps = Cards(), (), {}
    elif start is None:
        faces = DECK_52.of_rank(naturals[0].rank) - like_cards(gather(naturals))
        ranks = (None,) if len(cards) < 4 else ()
        swaps = dict.fromkeys(faces, min(jokers)) if jokers else {}
    else:
        suit = tuple(DECK_52.of_suit(naturals[0].suit)) * 2
        low, high = start.number - 1, start.number + len(cards) - 2  # Places in the suit.
        faces = gather([suit[place] for place in (low - 1, high + 1) if 0 <= place <= 13])
        ranks = tuple([face.rank for face in faces]) if len(cards) < 13 else ()
        swaps = {suit[place]: card for place, card in enumerate(cards, low) if card.is_joker}
    lay_offs = like_cards(faces) | JOKERS if ranks else Cards()
    return Room(lay_offs, ranks, swaps, lay_offs | like_cards(gather(swaps)))


def _ranks(start: Rank, size: int) -> tuple[Rank, ...]:
    return _RANKS[start.number - 1 :][:size]
