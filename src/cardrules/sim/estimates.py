"""Means with confidence intervals, from whole-number totals."""

from collections import Counter
from collections.abc import Hashable, Mapping
from math import inf, sqrt

from attrs import Factory, define, frozen

_Z = 1.959964


@frozen
class Estimate:
    """A mean per match, with its 95% confidence interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return format(self, ".3f")

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        return f"{self.mean:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


@define
class Tally:
    """Running totals over deals. They are exact, so the order of adding can't matter.

    The matches on one deal aren't independent, so the variance is that between deals.
    """

    deals: int = 0
    matches: int = 0
    _matches_squared: int = 0
    sums: Counter[Hashable] = Factory(Counter)
    _squares: Counter[Hashable] = Factory(Counter)
    _products: Counter[Hashable] = Factory(Counter)

    def add_deal(self, totals: Mapping[Hashable, int], matches: int) -> None:
        self.deals += 1
        self.matches += matches
        self._matches_squared += matches**2
        for key, total in totals.items():
            self.sums[key] += total
            self._squares[key] += total**2
            self._products[key] += total * matches

    def merge(self, other: "Tally") -> None:
        self.deals += other.deals
        self.matches += other.matches
        self._matches_squared += other._matches_squared
        self.sums.update(other.sums)
        self._squares.update(other._squares)
        self._products.update(other._products)

    def mean(self, key: Hashable, unit: int = 1) -> Estimate:
        """Student's interval. One deal says nothing of the spread, so its interval is endless."""
        mean = self.sums[key] / (self.matches * unit)
        margin = _t(self.deals - 1) * self._error(key) / unit if self.deals > 1 else inf
        return Estimate(mean, mean - margin, mean + margin)

    def share(self, key: Hashable, unit: int = 1) -> Estimate:
        """Wilson's interval, for as many independent matches as would give the same error."""
        p = self.sums[key] / (self.matches * unit)
        if self.deals < 2:
            return Estimate(p, 0.0, 1.0)
        error = self._error(key) / unit
        pull = _t(self.deals - 1) ** 2 / (p * (1 - p) / error**2 if error else self.deals)
        middle, margin = p + pull / 2, sqrt(pull * p * (1 - p) + pull**2 / 4)
        low, high = (middle - margin) / (1 + pull), (middle + margin) / (1 + pull)
        return Estimate(p, min(max(low, 0.0), p), max(min(high, 1.0), p))

    def change_of_share(self, key: Hashable, unit: int = 1) -> Estimate:
        """Deals that all agree have no spread, but can't rule out a rare one that differs."""
        found = self.mean(key, unit)
        rare = 1 - 0.025 ** (1 / self.deals) if found.low == found.high else 0.0
        low, high = found.low - rare * (1 + found.mean), found.high + rare * (1 - found.mean)
        return Estimate(found.mean, max(low, -1.0), min(high, 1.0))

    def _error(self, key: Hashable) -> float:
        """The standard error of a mean per match."""
        total, n = self.sums[key], self.matches
        scatter = (
            self._squares[key] * n**2
            - 2 * self._products[key] * total * n
            + self._matches_squared * total**2
        )
        return sqrt(scatter * self.deals / (self.deals - 1)) / n**2


def _t(freedom: int) -> float:
    """Student's t at 97.5%, by Fisher's expansion, which is within 1% from 4 degrees on."""
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    )
