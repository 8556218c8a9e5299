"""The sums among some cards, made ready for many questions."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations

from cardrules.core.cards import Card, Cards, from_bits, gather, in_order
from cardrules.core.sums import _tallies
from cardrules.core.values import CardValues

FEW = 11
"""Up to this many cards, it is quickest to go through their subsets. More are tallied."""


class Sums:
    """Some cards, made ready for many questions about totals of at most `limit`.

    Choices of more than `most` cards may be left out, which saves searching among many.
    """

    __slots__ = ("_by_total", "_cards", "_most", "_values", "totals")

    def __init__(self, cards: Cards, values: CardValues, limit: int, most: int = 255) -> None:
        self._cards, self._values, self._most = cards, values, most
        listed = in_order(cards)
        self._by_total = _by_total(listed, values, limit) if len(listed) <= FEW else None
        self.totals: Container[int] = self._by_total or range(limit + 1)
        """The totals worth asking about. Any other has no answer."""

    def sums(self, total: int) -> Iterator[Cards]:
        if self._by_total is None:
            return _tallies.sums(self._cards, total, self._values, self._most)
        return map(from_bits, self._by_total.get(total, ()))

    def groups(self, total: int, first: Sequence[int] = ()) -> Iterator[Cards]:
        """With `first`, one group adds up to any of those numbers instead.

        That is for a card from the hand to complete. The group that adds up to 0 is empty.
        """
        by_total = self._by_total
        if by_total is None:
            return _tallies.groups(self._cards, total, self._values, first or [total], self._most)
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
            return [*unique(_tallies.pairs(self._cards, total, self._values))]
        twos, alone = [], []
        for bits in self._by_total.get(total, ()):
            if (size := bits.bit_count()) == 2:
                twos.append(from_bits(bits))
            elif size == 1:
                alone.append(bits)
        if len(alone) < 2:
            return twos
        return [*unique(twos + [from_bits(a | b) for a, b in combinations(alone, 2)])]


def subsets(cards: Cards, most: int) -> Iterator[Cards]:
    """Every choice of from one to `most` of the cards."""
    for size in range(1, min(len(cards), most) + 1):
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
            room = limit - value
            for total, subset in before if 0 < value <= limit else ():
                if total <= room:
                    total += value
                    subset |= bit
                    found.append((total, subset))
                    if total in by_total:
                        by_total[total][subset] = None
                    else:
                        by_total[total] = {subset: None}
    return by_total
