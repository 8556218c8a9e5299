"""Sums among many cards, worked out on how many there are of each value.

Cards with the same values can stand in for each other. A table of 50 cards has
trillions of subsets, but far fewer tallies such as "two fours and a six".
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, combinations_with_replacement, product

from cardrules.core.cards import Cards, from_bits
from cardrules.core.values import CardValues, by_value

# A tally is one int with a byte for each kind of card, so that two add in one step.
_BYTE = 8


class _Kinds:
    """Some cards, sorted into kinds by their values. No choice has more than `most` of them."""

    def __init__(self, cards: Cards, values: CardValues, most: int) -> None:
        self._most = most
        kinds: dict[tuple[int, ...], list[int]] = {}
        for card in cards:
            kinds.setdefault(_usable(values[card]), []).append(card._bits)
        self._kinds = sorted(kinds.items(), reverse=True)
        self._all = int.from_bytes([len(bits) for _, bits in self._kinds], "little")
        self._high_bits = int.from_bytes([0x80] * len(kinds), "little")

    def adding_to(self, gaps: set[int], kind: int = 0, tally: int = 0) -> Iterator[int]:
        """The tallies that fill any of the gaps, adding cards of this kind and later ones."""
        if 0 in gaps:
            yield tally
        for later, (values, cards) in enumerate(self._kinds[kind:], kind):
            left = gaps
            for count in range(1, min(len(cards), self._most - _size(tally)) + 1):
                left = {gap - value for gap in left for value in values if value <= gap}
                if not left:
                    break
                yield from self.adding_to(left, later + 1, tally + (count << _BYTE * later))

    def grouped(self, total: int, starts: Iterable[int]) -> Iterator[int]:
        """The tallies of a first group and any number of groups worth `total`."""
        found = []
        for tally in self.adding_to(set(starts)):
            found.append(tally)
            yield tally
        seen = set(found)
        high = self._high_bits
        for group in self.adding_to({total}):
            # Asking for more cards of a kind than there are borrows that byte's high bit.
            room = (self._all | high) - group
            for tally in found:  # The list grows meanwhile, so a group can be added again.
                fits = (room - tally) & high == high and _size(tally + group) <= self._most
                if fits and (larger := tally + group) not in seen:
                    seen.add(larger)
                    found.append(larger)
                    yield larger

    def spell_out(self, tallies: Iterable[int]) -> Iterator[Cards]:
        """Every choice of actual cards with one of the tallies."""
        for tally in tallies:
            counts = enumerate(tally.to_bytes(len(self._kinds), "little"))
            wanted = [(self._kinds[kind][1], count) for kind, count in counts if count]
            yield from map(from_bits, _choices(wanted))


def _size(tally: int) -> int:
    """The sum of a tally's bytes."""
    return tally % 255


def _choices(wanted: list[tuple[list[int], int]]) -> Iterator[int]:
    """Every way to pick so many from each list. ``product`` would hold them all in memory."""
    if not wanted:
        yield 0
        return
    for rest in _choices(wanted[1:]):
        for chosen in combinations(*wanted[0]):
            yield sum(chosen, rest)


def sums(cards: Cards, total: int, values: CardValues, most: int) -> Iterator[Cards]:
    kinds = _Kinds(cards, values, most)
    return kinds.spell_out(kinds.adding_to({total}))


def groups(
    cards: Cards, total: int, values: CardValues, starts: Iterable[int], most: int
) -> Iterator[Cards]:
    kinds = _Kinds(cards, values, most)
    return kinds.spell_out(kinds.grouped(total, starts))


def pairs(cards: Cards, total: int, values: CardValues) -> Iterator[Cards]:
    worth = by_value(cards, values)
    for value, ones in worth.items():
        if 0 < 2 * value <= total or value == total:
            for one, other in product(
                ones, worth.get(total if value == total else total - value, ())
            ):
                if one is not other:
                    yield from_bits(one._bits | other._bits)


def splits(cards: Cards, total: int, values: CardValues) -> bool:
    """Settle which value each card has, in every way, and try to pack the numbers."""
    kinds = Counter(tuple(v for v in _usable(values[card]) if v <= total) for card in cards)
    readings = product(*(combinations_with_replacement(*kind) for kind in kinds.items()))
    failed: set[tuple[int, ...]] = set()
    for reading in readings:
        numbers = tuple(sorted(number for kind in reading for number in kind))
        if numbers and sum(numbers) % total == 0 and _packs(numbers, total, failed):
            return True
    return False


def _packs(numbers: tuple[int, ...], total: int, failed: set[tuple[int, ...]]) -> bool:
    """Whether the sorted numbers can finish the open group, and then make whole groups."""
    if not numbers:
        return True
    if numbers in failed:
        return False
    gap = sum(numbers) % total
    if gap == 0:
        tries = [numbers[-1]]  # The largest must be in some group, so start with that one.
    elif gap in numbers:
        tries = [gap]  # Any other filling could trade places with the exact fit.
    else:
        tries = sorted({number for number in numbers if number < gap}, reverse=True)
    for number in tries:
        place = numbers.index(number)
        if _packs(numbers[:place] + numbers[place + 1 :], total, failed):
            return True
    failed.add(numbers)
    return False


def _usable(values: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(value for value in values if value > 0)
