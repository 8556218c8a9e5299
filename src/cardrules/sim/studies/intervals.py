"""95% confidence intervals for a mean, which hold for rare events too."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import TypeAlias

Sample: TypeAlias = Sequence[tuple[float, float]]
"""The values that were seen, in rising order, each with how many times it was."""
Choices: TypeAlias = tuple[tuple[int, int], ...]
"""How often in a deal a kind of move was made and was on offer, in one game or in each of two."""

_Z = 1.959964


def bounded_interval(sample: Sample, least: float, most: float) -> tuple[float, float]:
    """The interval for the mean of values that lie from `least` to `most`.

    Each limit allows for one more value, as bad as can be, that the sample just missed.
    That is Gaffke's interval. For zeros and ones, it is Clopper and Pearson's.
    """
    low = _quantile([*sample, (least, 1)], -_Z)
    high = _quantile([*sample, (most, 1)], _Z)
    return max(low, least), min(high, most)


def unbounded_interval(
    sample: Sample, least: float, most: float, is_whole: bool
) -> tuple[float, float]:
    """The interval for numbers whose bounds, `least` and `most`, may be infinite.

    The value that was missed is taken to be as far out as any that was seen, and at least a
    typical step from the median, which for whole numbers is 1 or more. In a small sample that
    says too little, so the interval also covers Student's.
    """
    if (size := _size(sample)) < 2:
        return least, most
    median = _median(sample)
    steps = [(abs(value - median), times) for value, times in sample if value != median]
    step = max(_moments(steps)[0], 1 if is_whole else 0) if steps else 1
    lowest, highest = min(sample[0][0], median - step), max(sample[-1][0], median + step)
    low, high = bounded_interval(sample, max(lowest, least), min(highest, most))
    mean, variance, _ = _moments(sample)
    margin = _student_t(round(size) - 1) * sqrt(variance / (size - 1))
    return max(min(low, mean - margin), least), min(max(high, mean + margin), most)


def share_of_choices(deals: Mapping[Choices, int]) -> tuple[float, float, float]:
    """The share of offers that were taken, and its interval. Of two games, it is the change.

    Each deal's value is how far it pulls the share from where it is (the delta method). The
    deal that was missed is one of the usual length in which all offers are taken, or none.
    """
    signs, count = (1,) if len(next(iter(deals))) == 1 else (-1, 1), sum(deals.values())
    mean, pulls, down, up = 0.0, dict.fromkeys(deals, 0.0), 0.0, 0.0
    for game, sign in enumerate(signs):
        made, offered = (sum(deal[game][n] * deals[deal] for deal in deals) for n in (0, 1))
        share, with_offers = made / offered, sum(deals[deal] for deal in deals if deal[game][1])
        mean += sign * share
        for deal in deals:
            pulls[deal] += sign * (deal[game][0] - share * deal[game][1]) * count / offered
        missed = [sign * (extreme - share) * count / with_offers for extreme in (0, 1)]
        down, up = down + min(missed), up + max(missed)
    sample = sorted((pull, deals[deal]) for deal, pull in pulls.items())
    low, high = bounded_interval(sample, min(down, sample[0][0]), max(up, sample[-1][0]))
    return mean, max(mean + min(low, 0), min(*signs, 0)), min(mean + max(high, 0), 1)


def _quantile(sample: Sample, z: float) -> float:
    """A quantile of the mean, when the values get random weights (the Bayesian bootstrap).

    The spread and the skew of that mean are known exactly. Wilson and Hilferty's formula
    gives the quantile from those, for the quantile `z` of the normal distribution.
    """
    size, (mean, variance, third) = _size(sample), _moments(sample)
    spread = sqrt(variance / (size + 1))
    if len({value for value, _ in sample}) == 1 or spread**3 == 0:
        return sample[0][0]
    skew = 2 * third / ((size + 1) * (size + 2)) / spread**3
    shift = z - skew / 6
    return mean + spread * (shift + skew * shift**2 / 6 + skew**2 * shift**3 / 108)


def _size(sample: Sample) -> float:
    return sum(times for _, times in sample)


def _moments(sample: Sample) -> tuple[float, float, float]:
    """The mean, and the second and third moments about it."""
    size = _size(sample)
    mean = sum(value * times for value, times in sample) / size
    second = sum((value - mean) ** 2 * times for value, times in sample) / size
    third = sum((value - mean) ** 3 * times for value, times in sample) / size
    return mean, second, third


def _median(sample: Sample) -> float:
    remaining = _size(sample) / 2
    return next(value for value, times in sample if (remaining := remaining - times) <= 0)


def _student_t(freedom: int) -> float:
    """Student's t at 97.5%, by Fisher's expansion, which is within 1% from 4 degrees on."""
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    )
