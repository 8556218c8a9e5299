import runpy
import statistics
from math import inf, sqrt
from random import Random

import pytest
from helpers import ROOT

from cardrules import ruder7, sim, variant
from cardrules.sim.studies.estimates import Tally

EXACT = runpy.run_path(str(ROOT / "benchmarks" / "intervals.py"))


def tally_of(values, of_changes=False):
    tally = Tally(of_changes)
    for value in values:
        tally.add_deal({"x": value} if value else {}, matches=1)
    return tally


def limits(estimate):
    return estimate.low, estimate.high


@pytest.mark.parametrize(
    ("events", "deals", "low", "high"),
    [(810, 1000, 0.7843, 0.8339), (4, 100, 0.0110, 0.0993), (0, 100, 0, 0.0362)],
)
def test_a_share_has_clopper_and_pearsons_interval(events, deals, low, high):
    """The limits are quantiles of the beta distribution, from SciPy 1.17."""
    share = tally_of([1] * events + [0] * (deals - events)).share("x")
    assert limits(share) == pytest.approx((low, high), abs=0.0005)


def test_a_mean_covers_students_interval():
    values = [3, 9, 4]
    margin = 4.303 * statistics.stdev(values) / sqrt(3)
    assert tally_of(values).mean("x").high == pytest.approx(16 / 3 + margin)
    assert tally_of([1], of_changes=True).mean("x") == sim.Estimate(1, -inf, inf)


@pytest.mark.parametrize("figure", EXACT["FIGURES"])
def test_rare_events_are_covered_by_exact_calculation(figure):
    cases = [(deals, expected) for deals in (30, 1000) for expected in (3, 3.4, 3.7, 5, 8, 15)]
    found = [EXACT["coverage"](EXACT["FIGURES"][figure], *case) for case in cases]
    assert 0.93 < min(found) < 0.995


@pytest.mark.parametrize(
    "case", [(40, 1, 0.4), (100, 0.05, 0.4), (40, 1, 0.002), (40, 1, 0.2, 0.5)]
)
def test_a_share_of_choices_is_covered(case):
    assert EXACT["coverage_of_choices"](*case, runs=200) > 0.93


def test_choices_in_many_like_deals_get_a_narrow_interval():
    tally = Tally()
    for made in [2, 3] * 500:
        tally.add_choices("x", (made, 10))
    [(_, share)] = tally.choices()
    assert 0.245 < share.low < 0.247 < share.mean == 0.25 < 0.253 < share.high < 0.255


def test_intervals_cover_the_truth_when_matches_on_a_deal_agree():
    rng, covered = Random(0), 0
    for _ in range(400):
        tally = Tally()
        for _ in range(50):
            tally.add_deal({"x": 4 * (rng.random() < 0.3)}, matches=4)
        covered += tally.share("x").low <= 0.3 <= tally.share("x").high
    assert 0.92 < covered / 400 < 0.99


def test_a_count_that_was_never_seen_is_not_ruled_out_and_none_goes_below_zero():
    report = sim.simulate(ruder7, ["random"] * 2, matches=100, seed=1)
    assert limits(report.blocked) == pytest.approx((0, 0.036), abs=0.001)
    assert tally_of([0] * 99 + [1]).mean("x").low == 0
    assert tally_of([0] * 99 + [-1]).mean("x").high == 0


@pytest.mark.parametrize("kind", [Tally.mean, Tally.share])
def test_it_takes_six_differing_deals_to_show_an_effect_as_in_the_sign_test(kind):
    def low(differing):
        return kind(tally_of([1] * differing + [0] * (100 - differing), True), "x").low

    assert low(4) < low(5) < 0 < low(6)


def test_four_differing_deals_get_no_star():
    lucky = {f"1/{deal}" for deal in range(4)}
    rare = variant(ruder7, "rare", bonus=lambda state: {0: 9 * (state.seed in lucky)})
    found = sim.compare(ruder7, rare, ["random"] * 2, matches=100, seed=1)
    assert dict(found.difference.points)["bonus"].mean == 0.36
    assert ") *" not in str(found)
