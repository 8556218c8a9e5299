"""The search for Casino's legal moves.

It says again what taking.py and building.py say, so as to make only the moves that pass them.
The tests hold it to those checks, and to a brute-force reading of the rules.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import TypeAlias

from cardrules.casino.duties import Duties
from cardrules.casino.moves import MakeBuild, TableBuild, Take, Trail
from cardrules.casino.state import Build, State
from cardrules.core._fast import constructor
from cardrules.core.cards import NO_CARDS, Card, Cards, gather, in_order, per_card
from cardrules.core.sums._subset_sums import Sums, subsets, unique
from cardrules.core.values import by_value, values_by_card

Ways: TypeAlias = list[Iterable[Cards]]
"""Each way of using a card, as the choices of table cards that it gives."""

_trails = per_card(Trail)
_take, _make_build, _table_build = (
    constructor(Take),
    constructor(MakeBuild),
    constructor(TableBuild),
)


class Search:
    """The mover's hand and duties, and the sums on the table, worked out once.

    It may leave out the moves that use more than `most_loose` loose cards.
    """

    __slots__ = ("built", "cards", "duties", "holders", "most_loose", "rules", "state", "table")

    def __init__(self, state: State, most_loose: int) -> None:
        self.state, self.most_loose = state, most_loose
        self.rules = rules = state.match.rules
        self.duties = Duties(state)
        self.cards = in_order(self.duties.hand)
        self.holders = by_value(self.cards, rules.hand_values)
        self.table = Sums(state.table, rules.table_values, max(self.holders or [0]), most_loose)
        self.built: dict[int, list[Build]] = {}
        for build in state.builds:
            self.built.setdefault(build.value, []).append(build)

    def trails(self) -> Sequence[Trail]:
        duties = self.duties
        if not duties.builds:
            return _trails(duties.hand)
        if duties.must_take or not duties.may_trail:
            return ()
        return [trail for trail in _trails(duties.hand) if duties.keeps_values(trail.card)]

    def takes(self) -> Iterator[Take]:
        state, duties, totals = self.state, self.duties, self.table.totals
        values, clearing_card = values_by_card(self.rules.hand_values), self.rules.clearing_card
        for card in self.cards:
            ways: Ways = []
            if card.face is clearing_card and (whole_table := state.whole_table):
                ways.append([whole_table])
            if not values[card] and duties.keeps_values(card):
                ways.append(map(Cards, state.table.of_rank(card.rank)))
            for value in values[card]:
                if value in totals and (not duties.builds or duties.keeps_values(card)):
                    ways.append(self.table.groups(value))
                if value in self.built:
                    ways.append(self._with_builds(card, value))
            if ways:
                for taken in _once_each(ways):
                    yield _take(card, taken)

    def _with_builds(self, card: Card, value: int) -> Iterator[Cards]:
        """One or more builds of the value, with any loose groups of it."""
        for builds in _choices(self.built[value], least=1):
            if self.duties.keeps_values(card, builds):
                loose = self.table.groups(value) if value in self.table.totals else ()
                yield from _together(builds, chain([NO_CARDS], loose))

    def builds(self) -> Iterator[MakeBuild | TableBuild]:
        rules, duties = self.rules, self.duties
        if rules.building == "none" or len(self.cards) == 1:
            return
        if duties.must_take or not duties.may_build(duties.builds):
            return
        bases = self._compound_bases() if rules.building == "compound" else self._simple_bases()
        for (card, value), ways in bases.items():
            for onto in _once_each(ways):
                yield _make_build(card, onto, value)
        if rules.table_builds and duties.may_trail:
            yield from self._table_builds()

    def _table_builds(self) -> Iterator[TableBuild]:
        for value in self.holders:
            if value in self.table.totals and (stacks := self.table.pairs(value)):
                for card in self.cards:
                    if self._may_build(card, (), value):
                        for stacked in stacks:
                            yield _table_build(card, stacked, value)

    def _simple_bases(self) -> dict[tuple[Card, int], Ways]:
        """What each card can go on, to build each value in one action."""
        bases: dict[tuple[Card, int], Ways] = {}
        totals, built = self.table.totals, self.built
        values = values_by_card(self.rules.table_values)
        for card in self.cards:
            for worth in values[card]:
                for value in self.holders:
                    # The card goes on more of its own value, or else on what it lacks of the sum.
                    below = value if worth == value else value - worth
                    if below in totals and self._may_build(card, (), value):
                        loose = self._equals(value) if worth == value else self.table.sums(below)
                        bases.setdefault((card, value), []).append(loose)
                    if below in built:
                        for build in built[below]:
                            fits = worth == value or not build.multiple
                            if fits and self._may_build(card, [build], value):
                                bases.setdefault((card, value), []).append([build.cards])
        return bases

    def _equals(self, value: int) -> Iterator[Cards]:
        """One or more loose cards that are each worth the value."""
        equals = self.rules.table_values.worth(value, among=self.state.table)
        return subsets(equals, self.most_loose)

    def _compound_bases(self) -> dict[tuple[Card, int], Ways]:
        """What each card can go on, when any number of other groups may join its own."""
        return {
            (card, value): [self._gathered(card, value, gaps)]
            for card in self.cards
            for value, holders in self.holders.items()
            if holders != [card]
            and (gaps := [value - n for n in self.rules.table_values[card] if n <= value])
        }

    def _gathered(self, card: Card, value: int, gaps: list[int]) -> Iterator[Cards]:
        """Groups of the value, and loose cards or a single build that fill one of the gaps."""
        raised = [b for b in self.state.builds if b.value in gaps and not b.multiple]
        for same in _choices(self.built.get(value, []), least=0):
            if self._may_build(card, same, value):
                yield from filter(None, _together(same, self.table.groups(value, gaps)))
            for builds in [(*same, build) for build in raised]:
                if self._may_build(card, builds, value):
                    yield from _together(builds, self.table.groups(value, [0]))

    def _may_build(self, card: Card, using: Sequence[Build], value: int) -> bool:
        if not (duties := self.duties).builds:
            return self.holders[value] != [card]  # Another card must be left to take the build.
        return duties.may_build(using) and duties.keeps_values(card, using, value)


def _choices(builds: list[Build], least: int) -> Iterator[tuple[Build, ...]]:
    for size in range(least, len(builds) + 1):
        yield from combinations(builds, size)


def _together(builds: Sequence[Build], choices_of_loose: Iterable[Cards]) -> Iterator[Cards]:
    return map(gather([build.cards for build in builds]).__or__, choices_of_loose)


def _once_each(ways: Ways) -> Iterable[Cards]:
    """A card with two values can reach the same cards in two ways."""
    return ways[0] if len(ways) == 1 else unique(chain(*ways))
