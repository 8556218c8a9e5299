import os
import pickle
import signal
import statistics
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from math import inf, sqrt
from multiprocessing import get_context
from random import Random

import pytest
from helpers import need

from cardrules import CardRulesError, casino, ruder7, rummy, sim, variant
from cardrules.sim import studies
from cardrules.sim.estimates import Tally

BOTS = ["easy", "random", "random"]


def study(**keywords):
    return sim.simulate(ruder7, BOTS, **{"matches": 100, "seed": 1} | keywords)


def test_a_report_equals_its_matches_counted_by_hand():
    bots = [["easy", "random"], ["random", "easy"]]
    ends = [sim.play(casino, bots[n % 2], seed=f"s/{n // 2}") for n in range(7)]
    report = sim.simulate(casino, bots[0], matches=7, seed="s")
    states = [record.state for record in ends]
    assert (report.game, report.bots, report.matches) == ("casino", ("easy", "random"), 7)
    assert report.wins_by_seat[0].mean == sum(state.winners == (0,) for state in states) / 7
    assert (
        report.wins_by_bot[0].mean == sum(s.winners == (n % 2,) for n, s in enumerate(states)) / 7
    )
    assert (
        report.scores_by_bot[1].mean == sum(s.scores[1 - n % 2] for n, s in enumerate(states)) / 7
    )
    assert report.moves.mean == sum(len(record.moves) for record in ends) / 7
    assert dict(report.points)["ace"].mean == pytest.approx(4 * report.rounds.mean)


def test_shared_wins_add_up():
    report = study()
    assert report.ties.mean > 0
    assert sum(e.mean for e in report.wins_by_seat) == pytest.approx(1)
    assert sum(e.mean for e in report.wins_by_bot) == pytest.approx(1)


def test_blocked_rounds_are_counted():
    rules = rummy.Rules(turn_limit=2, rounds=3)
    report = sim.simulate(rummy, ["random"] * 2, matches=4, seed=1, rules=rules)
    assert report.blocked == report.rounds == sim.Estimate(3, 3, 3)


def tally_of(values):
    tally = Tally()
    for value in values:
        tally.add_deal({"x": value}, matches=1)
    return tally


def test_intervals_match_the_textbook():
    values = [3, 9, 4, 4, 7, 1, 8, 2, 6, 5]
    margin = 2.262 * statistics.stdev(values) / sqrt(10)
    assert tally_of(values).mean("x").high == pytest.approx(4.9 + margin, abs=0.002)
    share = tally_of([1] * 810 + [0] * 190).share("x")
    assert (share.low, share.high) == pytest.approx((0.7845, 0.8331), abs=0.0002)
    assert tally_of([0] * 100).share("x").high == pytest.approx(0.037, abs=0.002)
    assert tally_of([1]).mean("x") == sim.Estimate(1, -inf, inf)


def test_intervals_cover_the_truth_when_matches_on_a_deal_agree():
    rng, covered = Random(0), 0
    for _ in range(400):
        tally = Tally()
        for _ in range(50):
            tally.add_deal({"x": 4 * (rng.random() < 0.3)}, matches=4)
        covered += tally.share("x").low <= 0.3 <= tally.share("x").high
    assert 0.92 < covered / 400 < 0.99


def test_a_report_is_the_same_on_any_executor():
    expected, done = study(), []
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert study(executor=threads, progress=done.append) == study(executor=pool) == expected
    assert sum(done) == 100
    assert hash(pickle.loads(pickle.dumps(expected))) == hash(expected) != hash(study(seed=2))


def test_only_so_many_batches_wait(monkeypatch):
    class Counting(Executor):
        waiting = most = 0

        def submit(self, function, *args):
            self.waiting += 1
            self.most = max(self.most, self.waiting)
            future = Future()
            future.set_result(function(*args))
            return future

        def finished(self, matches):
            self.waiting -= 1

    expected, executor = study(), Counting()
    monkeypatch.setattr(studies, "MOST_PENDING", 4)
    monkeypatch.setattr(studies, "LARGEST_BATCH", 2)
    assert study(executor=executor, progress=executor.finished) == expected
    assert executor.most == 4


def test_pairing_shows_a_small_effect_in_few_matches():
    kind = variant(ruder7, "kind", bonus=lambda state: {0: 1})
    found = sim.compare(ruder7, kind, ["easy", "easy"], matches=20, seed=1)
    assert found.a == sim.simulate(ruder7, ["easy", "easy"], matches=20, seed=1)
    assert dict(found.difference.points)["bonus"] == sim.Estimate(1, 1, 1)
    assert found.difference.scores_by_seat[0].low > 0.5
    assert "points, bonus       0.00    1.00   +1.00 (+1.00 to +1.00) *" in str(found)


def test_a_failing_match_reports_its_seed():
    def fragile(game, view, moves, rng):
        return moves[0] if "7D" not in view.hand else 1 / 0

    with pytest.raises(CardRulesError, match="ZeroDivisionError") as caught:
        sim.simulate(ruder7, [fragile, fragile], matches=100, seed=1)
    seed = caught.value.details["seed"]
    assert repr(seed) in str(caught.value)
    assert any("7D" in hand for hand in ruder7.new_game(seed=seed).hands)


def test_a_dask_cluster_loses_nothing_when_a_worker_is_killed():
    distributed = need("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **settings) as cluster,
        cluster.get_client() as client,
    ):
        pids, done = set(client.run(os.getpid).values()), []
        victim = min(pids)

        def kill_midway(matches):
            done.append(matches)
            if len(done) == 10:
                assert any(client.processing().values())
                os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))

        report = study(matches=3000, executor=client.get_executor(), progress=kill_midway)
        assert victim not in client.run(os.getpid).values()
    assert (report, sum(done)) == (study(matches=3000), 3000)


def test_a_few_deals_that_agree_prove_no_difference():
    assert tally_of([1, 1]).change_of_share("x").low < 0
    assert tally_of([1] * 20).change_of_share("x").low > 0.6
    assert tally_of([0] * 100).change_of_share("x").high == pytest.approx(0.036, abs=0.001)
