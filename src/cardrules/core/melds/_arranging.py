"""The melds that leave the least of a hand outside them.

A meld is known here by its *core*, the cards that count as themselves, and by how many wild cards
fill it up. The search takes the first card that is left, and either lays a meld that this card
leads or leaves it out. What then remains is settled once, however it came about.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cardrules.core.cards import Cards
from cardrules.core.cards._bits import ALL_JOKERS, in_every_suit, single_bits
from cardrules.core.errors import TooManyMoves
from cardrules.core.melds._wild_melds import clubs_of, leading_wilds

_MOST_STEPS = 2_000_000


class _Choice(NamedTuple):
    cost: int
    melds: tuple[int, ...]


class Arranging:
    """The search in one hand. `costs` has the bit of each card, and the cost of leaving it out."""

    def __init__(self, melds: Iterable[Cards], wilds: int, row: str, costs: Mapping[int, int]):
        self._wilds, self._costs = wilds, costs
        self._floor = sum([cost for cost in costs.values() if cost < 0])
        self._settled: dict[int, _Choice] = {}
        self._steps = 0

        in_runs = in_every_suit(clubs_of(row))
        kinds: dict[tuple[int, bool, bool], int] = {}
        for card in single_bits(wilds):
            kind = costs[card], bool(card & in_runs), bool(card & ALL_JOKERS)
            kinds[kind] = kinds.get(kind, 0) | card
        self._kinds = [*kinds.values()]

        by_rank = sorted(single_bits(sum(costs) & ~wilds), key=lambda c: (c.bit_length() - 1) % 13)
        order = by_rank + leading_wilds(wilds, row)
        cores: dict[int, dict[tuple[int, int], None]] = {card: {} for card in order}
        for meld in sorted(melds, key=len, reverse=True):
            leader = next(card for card in order if card & meld._bits)
            core = meld._bits & ~wilds | leader
            cores[leader][core, len(meld) - core.bit_count()] = None
        self._cores = {leader: [*led] for leader, led in cores.items() if led}

    def best(self, left: int) -> _Choice:
        """The least that some of the cards can be made to cost, and the melds that do it."""
        if left not in self._settled:
            choices = self._choices(left)
            least = next(choices)
            while least.cost > self._floor and (choice := next(choices, None)):
                least = choice if choice.cost < least.cost else least
            self._settled[left] = least
        return self._settled[left]

    def _choices(self, left: int) -> Iterator[_Choice]:
        leader = next((card for card in self._cores if card & left), None)
        if leader is None:
            yield _Choice(sum([self._costs[card] for card in single_bits(left)]), ())
            return
        for core, count in self._cores[leader]:
            self._step()
            if not core & ~left:
                for filling in self._fillings(left & self._wilds & ~core, count):
                    self._step()
                    cost, others = self.best(left - core - filling)
                    yield _Choice(cost, (core | filling, *others))
        cost, others = self.best(left - leader)
        yield _Choice(cost + self._costs[leader], others)

    def _fillings(self, wilds: int, count: int) -> Iterator[int]:
        """The ways to pick so many wild cards. Those of one kind are as good as each other."""
        if not count:
            yield 0
            return
        for kind in self._kinds:
            if wilds.bit_count() >= count and (alike := wilds & kind):
                card = alike & -alike
                yield from (card | rest for rest in self._fillings(wilds - card, count - 1))
                wilds -= alike

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            message = "There are too many ways to arrange these cards."
            raise TooManyMoves("too-many-moves", message, limit=_MOST_STEPS)


def first_choice(wilds: int, count: int) -> tuple[int, ...]:
    """One way to pick so many wild cards, which is enough to find each core."""
    return (sum(single_bits(wilds)[:count]),)
