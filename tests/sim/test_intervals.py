import runpy
import statistics
from math import inf, sqrt
from random import Random

import pytest
from helpers import ROOT

from cardrules import casino, ruder7, rummy, sim, variant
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


@pytest.mark.parametrize("bots", [["random"] * 2, ["random", "random", lambda *asked: asked[2][0]]])
@pytest.mark.parametrize("value", [0.001, -0.1, 0.0, 3, 1e9])
def test_a_measure_that_never_varies_has_no_interval_and_the_report_says_so(bots, value):
    report = sim.simulate(ruder7, bots, matches=20, seed=1, measures={"x": lambda record: value})
    found = dict(report.measures)["x"]
    assert found.low == found.high == found.mean == pytest.approx(value)
    assert "'x' never varied" in report.notes[0]


def test_a_count_of_the_users_that_was_never_seen_is_not_ruled_out():
    report = sim.simulate(ruder7, ["random"] * 2, matches=100, seed=1, measures={"x": lambda r: 0})
    assert limits(dict(report.measures)["x"]) == pytest.approx((0, 0.036), abs=0.001)


@pytest.mark.parametrize("scale", [0.001, -0.001, 1000.5])
def test_a_measures_intervals_are_on_its_own_scale(scale):
    def figures(scale):
        measures = {
            "varies": lambda record: scale * record.state.bids[0],
            "differs": lambda record: scale * (record.game is not ruder7),
            "same": lambda record: scale,
        }
        other = variant(ruder7, "other")
        found = sim.compare(ruder7, other, ["random"] * 2, matches=20, seed=1, measures=measures)
        both = found.b.measures + found.difference.measures
        return [sorted(limit / scale for limit in limits(figure)) for _, figure in both]

    assert figures(scale) == [pytest.approx(expected) for expected in figures(1.0)]


def test_two_deals_that_agree_show_no_change_in_a_measure():
    tally = tally_of([0.001] * 2, of_changes=True)
    assert -0.002 < tally.measure("x", is_count=False).low < 0


def test_the_rounds_have_no_interval_at_their_limit_and_none_goes_past_it():
    def study(**options):
        return sim.simulate(casino, ["random"] * 2, matches=10, seed=1, options=options)

    fixed, capped = study(rounds=2), study(rounds=2, target=10)
    assert fixed.rounds == sim.Estimate(2, 2, 2)
    assert "rare match reaches the target sooner" in fixed.notes[0]
    assert capped.rounds.low < capped.rounds.mean < capped.rounds.high <= 2
    assert study(rounds=2, target=None).notes == ()


def test_the_report_says_where_a_rare_long_round_may_have_been_missed():
    def study(game, **options):
        return sim.simulate(game, ["easy"] * 2, matches=4, seed=2, options={"rounds": 1, **options})

    assert "the interval for moves may not hold" in study(rummy).notes[0]
    assert study(rummy, turn_limit=3).notes == study(casino).notes == ()
    assert "An interval may not hold" in str(study(ruder7))


def test_four_differing_deals_get_no_star():
    lucky = {f"1/{deal}" for deal in range(4)}
    rare = variant(ruder7, "rare", bonus=lambda state: {0: 9 * (state.seed in lucky)})
    found = sim.compare(ruder7, rare, ["random"] * 2, matches=100, seed=1)
    assert dict(found.difference.points)["bonus"].mean == 0.36
    assert ") *" not in str(found)
