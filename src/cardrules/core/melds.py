"""Sets and runs, for games of the Rummy family."""

from functools import lru_cache
from typing import Literal, TypeAlias

from cardrules.core.cards import Card, Cards, CardsLike, as_cards, from_bits, gather, in_every_suit
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup, quote

__all__ = ["Aces", "extensions", "is_meld", "is_run", "is_set", "melds"]

Aces: TypeAlias = Literal["low", "either", "wrap"]
"""Where the ace goes in a run: below the two, also above the king, or between them."""

_SUIT = 0x1FFF  # The bits of the thirteen clubs.
_TWO_SUITS = _SUIT | _SUIT << 13
_PLACES_IN_A_ROW = {"low": 13, "either": 14, "wrap": 25}


def is_set(cards: CardsLike) -> bool:
    """Whether the cards are three or four of one rank."""
    cards = as_cards(cards)
    return len(cards) >= 3 and len({card.rank for card in cards}) == 1


def is_run(cards: CardsLike, *, aces: Aces = "low") -> bool:
    """Whether the cards are three or more in a row, in one suit.

    >>> is_run("QH KH AH"), is_run("QH KH AH", aces="either")
    (False, True)
    """
    return is_meld(cards, aces=aces) and not is_set(cards)


def is_meld(cards: CardsLike, *, aces: Aces = "low") -> bool:
    """Whether the cards are a set or a run."""
    cards = as_cards(cards)
    return cards in melds(cards, aces=aces)


def melds(cards: CardsLike, *, aces: Aces = "low") -> list[Cards]:
    """Every set and run that can be made from the cards.

    >>> melds("5H 6H 7H 7C 7S")
    [Cards('7C 7H 7S'), Cards('5H 6H 7H')]
    """
    bits = (cards if type(cards) is Cards else Cards(cards))._bits
    found = []
    # Lay hearts and spades over clubs and diamonds. A set has both of one pair, and one more.
    low, high = bits & _TWO_SUITS, bits >> 26
    both, either = low & high, low | high
    if both and (ranks_of_sets := both & either >> 13 | either & both >> 13):
        for club in from_bits(ranks_of_sets):
            same_rank = from_bits(bits & in_every_suit(club._bits))
            found.append(same_rank)
            if len(same_rank) == 4:
                found += [same_rank - card for card in same_rank]
    if aces == "low" and not bits & bits >> 1 & bits >> 2:
        return found  # Most hands have no three cards in a row.
    for start in (0, 13, 26, 39):
        for run in _runs(bits >> start & _SUIT, aces):
            found.append(from_bits(run << start))
    return found


def extensions(meld: CardsLike, *, aces: Aces = "low") -> Cards:
    """The cards that can each be added to a meld so that it is still one.

    >>> extensions("5H 6H 7H")
    Cards('4H 8H')
    """
    return from_bits(_extensions(as_cards(meld)._bits, aces))


def in_run_order(cards: Cards) -> tuple[Card, ...]:
    """A meld as it is laid out: a run through the ace starts after its gap."""
    ordered = tuple(cards)
    gaps = (
        i for i in range(1, len(ordered)) if ordered[i].rank.number > ordered[i - 1].rank.number + 1
    )
    start = next(gaps, 0)
    return ordered[start:] + ordered[:start]


@lru_cache(maxsize=2048)
def _extensions(bits: int, aces: Aces) -> int:
    meld = from_bits(bits)
    return gather([card for card in DECK_52 - meld if is_meld(meld | card, aces=aces)])._bits


@lru_cache(maxsize=3 * 2**13)
def _runs(ranks: int, aces: Aces) -> tuple[int, ...]:
    """The runs among the ranks of one suit, which is laid out twice to go past the king."""
    if aces not in _PLACES_IN_A_ROW:
        message = f"aces must be 'low', 'either' or 'wrap', not {quote(aces)}."
        raise InvalidSetup("bad-rules", message)
    row = (ranks | ranks << 13) & (1 << _PLACES_IN_A_ROW[aces]) - 1
    found: dict[int, None] = {}
    for start in range(13):
        for length in range(3, 14):
            run = (1 << length) - 1 << start
            if run & ~row:
                break
            found[(run | run >> 13) & _SUIT] = None
    return tuple(found)
