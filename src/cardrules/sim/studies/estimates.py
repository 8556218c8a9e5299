"""Means with confidence intervals, from how often each total came up."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from math import fsum, inf, isclose
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import Factory, define, field, frozen

from cardrules.sim.studies.intervals import (
    Choices,
    Sample,
    bounded_interval,
    share_of_choices,
    unbounded_interval,
)

if TYPE_CHECKING:
    _Limit: TypeAlias = float
else:
    _Limit = float | None  # JSON has no infinity, so data gives null for it.

_ROUNDING = 1e-9


def _lower(limit: float | None) -> float:
    return -inf if limit is None else limit


def _upper(limit: float | None) -> float:
    return inf if limit is None else limit


@frozen
class Estimate:
    """A mean per match, with its 95% confidence interval. It takes a float's format.

    >>> f"{Estimate(0.5, 0.25, 0.75):.0%}"
    '50% (25% to 75%)'
    """

    mean: float
    """The mean over the matches that were played."""
    low: _Limit = field(converter=_lower)
    """The lower limit. With only one deal to go by, it may be infinite."""
    high: _Limit = field(converter=_upper)
    """The upper limit, likewise."""

    def __str__(self) -> str:
        return format(self, ".3f")

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        return f"{self.mean:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def _counters() -> defaultdict[Any, Counter[Any]]:
    return defaultdict(Counter)


@define
class Tally:
    """How often each total came up. Nothing is summed yet, so the order of adding can't matter.

    The matches on one deal aren't independent, so a deal is one observation.
    """

    of_changes: bool = False
    """Whether the totals are differences between two games, which can have either sign."""
    _deals: Counter[int] = Factory(Counter)
    """The number of deals, by how many matches were played on each."""
    _totals: defaultdict[Hashable, Counter[tuple[float, int]]] = Factory(_counters)
    """For each figure, the number of deals by their total and their matches."""
    _choices: defaultdict[str, Counter[Choices]] = Factory(_counters)
    """For each kind of move, the deals in which it was on offer."""

    @property
    def matches(self) -> int:
        return sum(matches * deals for matches, deals in self._deals.items())

    @property
    def deals(self) -> int:
        return self._deals.total()

    @property
    def keys(self) -> list[Hashable]:
        return list(self._totals)

    def add_deal(self, totals: Mapping[Hashable, float], matches: int) -> None:
        self._deals[matches] += 1
        for key, total in totals.items():
            self._totals[key][total, matches] += 1

    def add_choices(self, kind: str, *made_and_offered: tuple[int, int]) -> None:
        self._choices[kind][made_and_offered] += 1

    def merge(self, other: "Tally") -> None:
        self._deals.update(other._deals)
        for key, totals in other._totals.items():
            self._totals[key].update(totals)
        for kind, choices in other._choices.items():
            self._choices[kind].update(choices)

    def mean(self, key: Hashable, least: float | None = None) -> Estimate:
        """A count or a score. Its interval goes past zero only if some deal did."""
        sample = self._sample(key, 1)
        is_whole = all(total % 1 == 0 for total, _ in self._seen(key))
        if self.of_changes:
            return self._estimate(key, 1, *unbounded_interval(sample, -inf, inf, is_whole))
        lowest, highest = sample[0][0], sample[-1][0]
        least = least or (0.0 if lowest >= 0 else -inf)
        most = 0.0 if lowest < 0 and highest <= 0 else inf
        return self._estimate(key, 1, *unbounded_interval(sample, least, most, is_whole))

    def measure(self, key: Hashable, *, is_count: bool) -> Estimate:
        """A user's figure. If it never varied, nothing tells its scale, so it gets no interval.

        A count that was always 0 does get one, like any event that never happened.
        """
        found, sample = self.mean(key), self._sample(key, 1)
        lowest, highest = sample[0][0], sample[-1][0]
        if self.deals > 1 and isclose(lowest, highest, rel_tol=_ROUNDING):
            # A change needs an interval, or two deals that happen to agree would show an effect.
            if self.of_changes and found.mean:
                limits = [
                    found.mean * limit for limit in bounded_interval([(1, self.deals)], -1, 3)
                ]
                return Estimate(found.mean, min(limits), max(limits))
            if found.mean or not is_count:
                return Estimate(found.mean, found.mean, found.mean)
        return found

    def share(self, key: Hashable, unit: int = 1) -> Estimate:
        """A figure of which a match has at most one `unit`, as a part of that."""
        least = -1.0 if self.of_changes else 0.0
        return self._estimate(key, unit, *bounded_interval(self._sample(key, unit), least, 1.0))

    def choices(self) -> Iterator[tuple[str, Estimate]]:
        """Each kind of move with its share. A difference needs it on offer in both games."""
        for kind, deals in sorted(self._choices.items()):
            if all(any(offered for _, offered in game) for game in zip(*deals, strict=True)):
                yield kind, Estimate(*share_of_choices(deals))

    def _estimate(self, key: Hashable, unit: int, low: float, high: float) -> Estimate:
        total = fsum(total * deals for (total, _), deals in self._seen(key).items())
        mean = total / (self.matches * unit)
        return Estimate(mean, min(low, mean), max(high, mean))

    def _sample(self, key: Hashable, unit: int) -> Sample:
        """Each deal's mean per match. A last deal that was cut short weighs less."""
        full = max(self._deals)
        return sorted(
            (total / (matches * unit), deals * matches / full)
            for (total, matches), deals in self._seen(key).items()
        )

    def _seen(self, key: Hashable) -> Counter[tuple[float, int]]:
        """A figure's totals, with zero for the deals that didn't mention it."""
        seen = Counter(self._totals.get(key, {}))
        silent = self._deals.copy()
        for (_, matches), deals in seen.items():
            silent[matches] -= deals
        return seen + Counter({(0, matches): deals for matches, deals in silent.items()})
