"""Cards that add up, for fishing games such as Casino and Scopa.

A card with several values may count as any one of them. A card with no value above
zero is in no sum. The searches give each answer once, always in the same order, and
are lazy when the cards are many.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations

from cardrules.core import tallies
from cardrules.core.cards import Card, Cards, CardsLike, as_cards, from_bits, gather, in_order
from cardrules.core.values import FACE_VALUES, CardValues

__all__ = ["adds_up", "groups", "splits", "sums"]

FEW = 11
"""Up to this many cards, it is quickest to go through their subsets. More are tallied."""


def adds_up(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> bool:
    """Whether all the cards together add up to `total`.

    >>> adds_up("4C 6H", 10)
    True
    """
    reached = 1  # Bit n is set if the cards so far can add up to n.
    for card in in_order(as_cards(cards)):
        before, reached = reached, 0
        for value in values._values[card]:
            if value > 0:
                reached |= before << value
    return total >= 0 and reached >> total & 1 == 1


def splits(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> bool:
    """Whether all the cards can be put in groups that each add up to `total`.

    >>> splits("4C 6H TH", 10), splits("6C 7D 7H", 10)
    (True, False)
    """
    cards = as_cards(cards)
    if total <= 0 or adds_up(cards, total, values):
        return total > 0
    if len(cards) <= FEW // 2:
        return cards in Sums(cards, values, total).groups(total)
    return tallies.splits(cards, total, values)


def sums(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> Iterator[Cards]:
    """Every choice of the cards that adds up to `total`.

    >>> list(sums("4C 6H TH", 10))
    [Cards('4C 6H'), Cards('TH')]
    """
    return Sums(as_cards(cards), values, total).sums(total)


def groups(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> Iterator[Cards]:
    """Every choice of the cards that makes one or more groups, each adding up to `total`.

    >>> list(groups("4C 6H TH", 10))
    [Cards('4C 6H'), Cards('TH'), Cards('4C 6H TH')]
    """
    return Sums(as_cards(cards), values, total).groups(total)


class Sums:
    """Some cards, made ready for many questions about totals of at most `limit`."""

    __slots__ = ("_by_total", "_cards", "_values", "totals")

    def __init__(self, cards: Cards, values: CardValues, limit: int) -> None:
        self._cards, self._values = cards, values
        listed = in_order(cards)
        self._by_total = _by_total(listed, values, limit) if len(listed) <= FEW else None
        self.totals: Container[int] = self._by_total or range(limit + 1)
        """The totals worth asking about. Any other has no answer."""

    def sums(self, total: int) -> Iterator[Cards]:
        if self._by_total is None:
            return tallies.sums(self._cards, total, self._values)
        return map(from_bits, self._by_total.get(total, ()))

    def groups(self, total: int, first: Sequence[int] = ()) -> Iterator[Cards]:
        """With `first`, one group adds up to any of those numbers instead.

        That is for a card from the hand to complete. The group that adds up to 0 is empty.
        """
        by_total = self._by_total
        if by_total is None:
            return tallies.groups(self._cards, total, self._values, first or [total])
        whole = by_total.get(total, ())
        if not first and len(whole) < 2:
            return map(from_bits, whole)
        found: dict[int, None] = {}
        for start in first or [total]:
            found |= by_total.get(start, {})
        for group in whole:
            for bits in [*found]:
                if not bits & group:
                    found[bits | group] = None
        return map(from_bits, found)

    def pairs(self, total: int) -> list[Cards]:
        """Every two of the cards that add up to `total`, or are each worth it."""
        if self._by_total is None:
            return [*unique(tallies.pairs(self._cards, total, self._values))]
        twos, alone = [], []
        for bits in self._by_total.get(total, ()):
            if (size := bits.bit_count()) == 2:
                twos.append(from_bits(bits))
            elif size == 1:
                alone.append(bits)
        if len(alone) < 2:
            return twos
        return [*unique(twos + [from_bits(a | b) for a, b in combinations(alone, 2)])]


def subsets(cards: Cards) -> Iterator[Cards]:
    """Every choice of one or more of the cards."""
    for size in range(1, len(cards) + 1):
        yield from map(gather, combinations(cards, size))


def unique(choices: Iterable[Cards]) -> Iterator[Cards]:
    """The choices, each the first time that it comes."""
    seen = set()
    for cards in choices:
        if cards._bits not in seen:
            seen.add(cards._bits)
            yield cards


def _by_total(cards: Sequence[Card], values: CardValues, limit: int) -> dict[int, dict[int, None]]:
    """The subsets that stay within the limit, by their total."""
    by_total = {0: {0: None}}
    found = [(0, 0)]
    for card in cards:
        bit, before = card._bits, found[:]
        for value in values._values[card]:
            room = limit - value if value > 0 else -1
            for total, subset in before:
                if total <= room:
                    total += value
                    subset |= bit
                    found.append((total, subset))
                    if total in by_total:
                        by_total[total][subset] = None
                    else:
                        by_total[total] = {subset: None}
    return by_total
