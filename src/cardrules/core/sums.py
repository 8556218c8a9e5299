"""Cards that add up, for fishing games such as Casino and Scopa.

A card with several values may count as any one of them. A card with no value above
zero is in no sum. The searches are lazy, give each answer once, and always in the same order.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from cardrules.core import tallies
from cardrules.core.cards import Cards, CardsLike, as_cards, from_bits
from cardrules.core.values import FACE_VALUES, CardValues

__all__ = ["adds_up", "groups", "splits", "sums"]

FEW = 11
"""Up to this many cards, it is quickest to go through their subsets. More are tallied."""


def adds_up(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> bool:
    """Whether all the cards together add up to `total`.

    >>> adds_up("4C 6H", 10)
    True
    """
    gaps = {total}
    for card in as_cards(cards):
        gaps = {gap - value for gap in gaps for value in values[card] if 0 < value <= gap}
    return 0 in gaps


def splits(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> bool:
    """Whether all the cards can be put in groups that each add up to `total`.

    >>> splits("4C 6H TH", 10), splits("6C 7D 7H", 10)
    (True, False)
    """
    cards = as_cards(cards)
    return adds_up(cards, total, values) or tallies.splits(cards, total, values)


def sums(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> Iterator[Cards]:
    """Every choice of the cards that adds up to `total`.

    >>> list(sums("4C 6H TH", 10))
    [Cards('4C 6H'), Cards('TH')]
    """
    cards = as_cards(cards)
    if len(cards) > FEW:
        return tallies.sums(cards, total, values)
    return map(from_bits, _by_total(cards._bits, max(total, 16), values).get(total, ()))


def groups(
    cards: CardsLike,
    total: int,
    values: CardValues = FACE_VALUES,
    *,
    first: Iterable[int] | None = None,
) -> Iterator[Cards]:
    """Every choice of the cards that makes one or more groups, each adding up to `total`.

    With `first`, one group adds up to any of those numbers instead, as when a card
    from the hand is to complete it. The group that adds up to 0 is empty.

    >>> list(groups("4C 6H TH", 10))
    [Cards('4C 6H'), Cards('TH'), Cards('4C 6H TH')]
    >>> list(groups("4C 6H TH", 10, first=[6]))
    [Cards('6H'), Cards('6H TH')]
    """
    cards = as_cards(cards)
    starts = (total,) if first is None else tuple(first)
    if len(cards) > FEW:
        return tallies.groups(cards, total, values, starts)
    by_total = _by_total(cards._bits, max(total, 16, *starts), values)
    found = {bits: None for start in starts for bits in by_total.get(start, ())}
    for group in by_total.get(total, ()):
        found |= {bits | group: None for bits in found if not bits & group}
    return map(from_bits, found)


def pairs(cards: Cards, total: int, values: CardValues) -> list[Cards]:
    """Every two of the cards that add up to `total`, or are each worth it."""
    by_value = values.by_value(cards)
    found = {
        one._bits | other._bits: None
        for value, ones in by_value.items()
        if 2 * value <= total or value == total
        for other in by_value.get(total - value or total, ())
        for one in ones
        if one is not other
    }
    return [from_bits(bits) for bits in found]


def subsets(cards: Cards) -> Iterator[Cards]:
    """Every choice of one or more of the cards."""
    for size in range(1, len(cards) + 1):
        yield from map(Cards, combinations(cards, size))


@lru_cache(maxsize=32)
def _by_total(bits: int, limit: int, values: CardValues) -> dict[int, dict[int, None]]:
    """The subsets that stay within the limit, by their total.

    A turn asks about the same cards many times. Callers round small limits up to a
    common one, so that one answer serves them all.
    """
    found = [(0, 0)]
    for card in from_bits(bits):
        bit = card._bits
        found += [
            (total + value, subset | bit)
            for value in values[card]
            if value > 0
            for total, subset in found
            if total + value <= limit
        ]
    by_total: dict[int, dict[int, None]] = {}
    for total, subset in found:
        by_total.setdefault(total, {})[subset] = None
    return by_total
