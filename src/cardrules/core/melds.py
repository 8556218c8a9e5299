"""Sets and runs, for games of the Rummy family.

Cards count by their faces, and a meld can't have the same face twice. A joker is wild:
it stands for any card that the meld lacks. A meld needs one card that is no joker.
"""

from functools import lru_cache
from itertools import islice
from typing import Literal, TypeAlias

from cardrules.core._cards.bits import FIRST_PACK, ONE_SUIT, ROWS, in_every_suit
from cardrules.core._cards.card import JOKERS
from cardrules.core._cards.subset_sums import unique
from cardrules.core._cards.wild_melds import run_starts, stretches, wild_melds
from cardrules.core.cards import Card, Cards, CardsLike, as_cards, from_bits, gather
from cardrules.core.deck import DECK_52
from cardrules.core.errors import TooManyMoves

__all__ = ["Aces", "extensions", "in_run_order", "is_meld", "is_run", "is_set", "melds"]

Aces: TypeAlias = Literal["low", "either", "wrap"]
"""Where the ace goes in a run: below the two, also above the king, or between them."""

_TWO_SUITS = ONE_SUIT | ONE_SUIT << 13
_MOST_MELDS = 100_000


def is_set(cards: CardsLike) -> bool:
    """Whether the cards are three or four of one rank, in different suits.

    >>> is_set("7C 7H2 JK1"), is_set("7C 7H 7H2")
    (True, False)
    """
    cards = as_cards(cards)
    faces = [card.face for card in cards if not card.is_joker]
    one_rank = len({face.rank for face in faces}) == 1
    return 3 <= len(cards) <= 4 and one_rank and len(set(faces)) == len(faces)


def is_run(cards: CardsLike, *, aces: Aces = "low") -> bool:
    """Whether the cards are from three to thirteen in a row, in one suit.

    >>> is_run("QH KH AH"), is_run("QH KH AH", aces="either"), is_run("7H JK1 9H")
    (False, True, True)
    """
    return bool(run_starts(as_cards(cards), aces))


def is_meld(cards: CardsLike, *, aces: Aces = "low") -> bool:
    """Whether the cards are a set or a run.

    :param aces: Where an ace may go in a run, as in :data:`Aces`.
    """
    cards = as_cards(cards)
    return is_run(cards, aces=aces) or is_set(cards)


def melds(cards: CardsLike, *, aces: Aces = "low") -> list[Cards]:
    """Every set and run that can be made from the cards.

    A large hand with several jokers can make millions. More than 100,000 raise
    :class:`~cardrules.TooManyMoves`.

    :param aces: Where an ace may go in a run, as in :data:`Aces`.

    >>> melds("5H 6H 7H 7C 7S")
    [Cards('7C 7H 7S'), Cards('5H 6H 7H')]
    """
    bits = (cards if type(cards) is Cards else Cards(cards))._bits
    if bits > FIRST_PACK:
        return _melds_beyond_one_pack(from_bits(bits), aces)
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
    for row in ROWS:
        for run in _runs(bits >> row & ONE_SUIT, aces):
            found.append(from_bits(run << row))
    return found


def extensions(meld: CardsLike, *, aces: Aces = "low", among: CardsLike | None = None) -> Cards:
    """The cards that can each be added to a meld so that it is still one.

    They are those of one pack, or those `among` some cards, such as a hand. A joker in
    the meld may come to stand for another card than before.

    :param aces: Where an ace may go in a run, as in :data:`Aces`.

    >>> extensions("5H 6H 7H"), extensions("5H 6H 7H", among="4H2 9H JK1")
    (Cards('4H 8H'), Cards('4H2 JK1'))
    """
    among = DECK_52 if among is None else as_cards(among)
    return from_bits(_extensions(as_cards(meld)._bits, aces, among._bits))


def in_run_order(cards: Cards) -> tuple[Card, ...]:
    """A meld as it is laid out: a run through the ace starts after its gap."""
    ordered = tuple(cards)
    gaps = (
        i for i in range(1, len(ordered)) if ordered[i].rank.number > ordered[i - 1].rank.number + 1
    )
    start = next(gaps, 0)
    return ordered[start:] + ordered[:start]


def _melds_beyond_one_pack(cards: Cards, aces: Aces) -> list[Cards]:
    stretches(3, aces)  # A wrong word is refused even if there is no run.
    found = [*islice(unique(meld for meld, _ in wild_melds(cards, aces)), _MOST_MELDS + 1)]
    if len(found) > _MOST_MELDS:
        message = f"The cards make more than {_MOST_MELDS:,} melds."
        raise TooManyMoves("too-many-moves", message, limit=_MOST_MELDS)
    return found


@lru_cache(maxsize=2048)
def _extensions(bits: int, aces: Aces, among: int) -> int:
    meld, others = from_bits(bits), from_bits(among & ~bits)
    if naturals := [card for card in meld if not card.is_joker]:  # Few cards are worth a try.
        alike = others.of_suit(naturals[0].suit) | others.of_rank(naturals[0].rank)
        others = alike | others & JOKERS
    return gather([card for card in others if is_meld(meld | card, aces=aces)])._bits


@lru_cache(maxsize=3 * 2**13)
def _runs(ranks: int, aces: Aces) -> tuple[int, ...]:
    """The runs among the ranks of one suit, by their lowest rank and then by their length."""
    runs = [
        (start.number, size, run)
        for size in range(3, max(ranks.bit_count(), 3) + 1)
        for start, run in stretches(size, aces)
        if not run & ~ranks
    ]
    return tuple([run for *_, run in sorted(runs)])
