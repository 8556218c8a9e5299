"""Finding the best of some moves from noisy trials."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import sqrt
from operator import itemgetter, sub
from statistics import fmean
from typing import TypeAlias, TypeVar

from cardrules.sim.bots.clock import OutOfTime

T = TypeVar("T")

Trial: TypeAlias = Callable[[Sequence[T]], tuple[Sequence[float], int]]
"""Tries some moves, with the same luck for all. It gives their outcomes, and what that cost.
It may raise ``OutOfTime`` instead."""

_IMPRESSION = 2
"""A first impression counts as so many outcomes."""
_FEWEST_TRIALS = 4
_LEAST_COST = 200
_SURPRISE = 0.1
"""A difference that may yet turn up between two moves, however alike their outcomes have been."""
_DOUBT = 1.5
"""By so many standard errors, a move may be better than it has looked."""
_TOLERANCE = 0.65
"""Divided by the root of the budget, it is the smallest gain that is worth more trials."""
_CLEAR_GAP = 2.5
"""A lead of so many standard errors isn't luck."""


def race(impressions: Mapping[T, float], trial: Trial[T], budget: int) -> list[tuple[T, float]]:
    """The moves with their estimated worths, best first.

    The moves are tried alike, and one drops out when it can hardly be better than the leader. Its
    worth is the leader's, less the gap between them, which takes the luck out of its few trials.
    If the time runs out, the move that is listed first stays ahead of any whose lead may be luck.
    """
    outcomes = {move: [worth] * _IMPRESSION for move, worth in impressions.items()}
    running, dropped = list(impressions), []
    spent = trials = 0
    while len(running) > 1:
        try:
            found, cost = trial(running)
        except OutOfTime:
            favourite = running[0]
            for move in running[1:]:
                gap, error = _gap(outcomes[move], outcomes[favourite])
                if 0 < gap < error:
                    running.remove(move)
                    dropped.append((move, favourite, 0.0))
            break
        spent, trials = spent + cost, trials + 1
        for move, outcome in zip(running, found, strict=True):
            outcomes[move].append(outcome)
        if spent < budget and (trials < _FEWEST_TRIALS or spent < _LEAST_COST):
            continue
        leader = max(running, key=lambda move: sum(outcomes[move]))
        for move in [move for move in running if move is not leader]:
            gap, error = _gap(outcomes[leader], outcomes[move])
            if spent >= budget or _DOUBT * error - gap < _TOLERANCE / sqrt(budget):
                running.remove(move)
                dropped.append((move, leader, gap))
    worths = {move: fmean(outcomes[move]) for move in running}
    for move, leader, gap in reversed(dropped):
        worths[move] = worths[leader] - gap
    return best_first(worths)


def best_first(worths: Mapping[T, float]) -> list[tuple[T, float]]:
    return sorted(worths.items(), key=itemgetter(1), reverse=True)


def is_clearly_better(one: T, other: T, trial: Trial[T], budget: int) -> bool:
    """Whether one move beats another by more than luck would explain."""
    pairs = []
    with suppress(OutOfTime):
        while budget > 0:
            found, cost = trial([one, other])
            pairs.append(found)
            budget -= cost
    if len(pairs) < _FEWEST_TRIALS:
        return False
    gap, error = _gap(*zip(*pairs, strict=True))
    return gap > _CLEAR_GAP * error


def _gap(ones: Sequence[float], others: Sequence[float]) -> tuple[float, float]:
    """The mean difference between paired outcomes, and its standard error."""
    gaps = list(map(sub, ones, others))
    mean = sum(gaps) / len(gaps)
    return mean, sqrt(_SURPRISE**2 + sum([(gap - mean) ** 2 for gap in gaps])) / len(gaps)
