"""Finding the best of some moves from noisy trials, by successive halving."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from math import ceil, log2, sqrt
from operator import sub
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Trial: TypeAlias = Callable[[Sequence[T]], tuple[Sequence[float], int]]
"""Tries some moves, with the same luck for all. It gives their outcomes, and what that cost."""

_TRIALS_BETWEEN_CHECKS = 8
_FEWEST_TRIALS = 4
_CLEAR_GAP = 2.5
"""So many standard errors behind the leader, a move needs no more trials."""
_TRIALS_FOR_A_DEAD_HEAT = 32


def race(impressions: Mapping[T, float], trial: Trial[T], budget: int) -> list[tuple[T, float]]:
    """The moves with their mean outcomes, best first. A first impression counts as one outcome.

    In each heat the remaining moves are tried alike, and then the worse half drops out. A heat
    ends when its part of the budget is spent, or when that half is clearly beaten.
    """
    outcomes: dict[T, list[float]] = {move: [] for move in impressions}

    def mean(move: T) -> float:
        return (impressions[move] + sum(outcomes[move])) / (1 + len(outcomes[move]))

    order, running = list(impressions), len(impressions)
    heats = max(ceil(log2(running)), 1)
    for _ in range(heats):
        runners = order[:running]
        _run_heat(runners, [outcomes[move] for move in runners], trial, budget / heats)
        order[:running] = sorted(runners, key=mean, reverse=True)
        running = ceil(running / 2)
    # A move that dropped out was judged on less, and is put no higher than those that beat it.
    return list(zip(order, accumulate(map(mean, order), min), strict=True))


def is_clearly_better(one: T, other: T, trial: Trial[T], budget: int) -> bool:
    """Whether one move beats another by more than luck would explain."""
    ones: list[float] = []
    others: list[float] = []
    _run_heat([one, other], [ones, others], trial, budget)
    return len(ones) >= _FEWEST_TRIALS and _is_clearly_ahead(ones, others)


def _run_heat(
    runners: Sequence[T], results: Sequence[list[float]], trial: Trial[T], budget: float
) -> None:
    """Add to each runner's results, until the budget is spent or the heat is decided."""
    while budget > 0 and not _is_decided(results):
        found, cost = trial(runners)
        budget -= cost
        for result, outcome in zip(results, found, strict=True):
            result.append(outcome)


def _is_decided(results: Sequence[Sequence[float]]) -> bool:
    trials = len(results[0])
    if not trials or trials % _TRIALS_BETWEEN_CHECKS:
        return False
    leader, *others = sorted(results, key=sum, reverse=True)
    worse_half = others[(len(results) - 1) // 2 :]
    return all(
        trials >= _TRIALS_FOR_A_DEAD_HEAT if other == leader else _is_clearly_ahead(leader, other)
        for other in worse_half
    )


def _is_clearly_ahead(leader: Sequence[float], other: Sequence[float]) -> bool:
    gaps = list(map(sub, leader, other))
    mean = sum(gaps) / len(gaps)
    error = sqrt(sum([(gap - mean) ** 2 for gap in gaps])) / (len(gaps) - 1)
    return mean > _CLEAR_GAP * error
