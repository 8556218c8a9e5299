"""What a move earns each seat."""

from statistics import fmean
from typing import Any

from cardrules.core.match import MatchState


def rewards(before: MatchState[Any], after: MatchState[Any]) -> list[float]:
    """By seat, the points that its side has gained, less the mean of the other sides' gains.

    Totals change only when a round ends. Where the lowest total wins, a point is a loss.
    """
    if after.scores == before.scores:
        return [0.0] * after.players
    sign = -1 if after.rules.low_wins else 1
    gains = [sign * (new - old) for old, new in zip(before.scores, after.scores, strict=True)]
    sides = after.rules.sides_of(after.players)
    return [
        gain - fmean([gains[side[0]] for side in sides if seat not in side] or [0])
        for seat, gain in enumerate(gains)
    ]
