import json
import os
import pickle
import signal
import threading
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest
from helpers import need, raises, wrapped

from cardrules import CardRulesError, InvalidSetup, casino, frontend, ruder7, rummy, sim, variant
from cardrules.sim.studies import batches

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
    assert report.rounds == sim.Estimate(3, 3, 3)
    assert report.blocked.mean == 3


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
    monkeypatch.setattr(batches, "MOST_PENDING", 4)
    monkeypatch.setattr(batches, "LARGEST_BATCH", 2)
    assert study(executor=executor, progress=executor.finished) == expected
    assert executor.most == 4


def test_a_result_that_the_executor_garbles_is_worked_out_again():
    class Garbling(Executor):
        def submit(self, function, *args):
            future = Future()
            future.set_exception(ValueError("not enough values to unpack (expected 3, got 2)"))
            return future

    assert study(matches=6, executor=Garbling()) == study(matches=6)


def test_pairing_shows_a_small_effect_in_few_matches():
    kind = variant(ruder7, "kind", bonus=lambda state: {0: 1})
    found = sim.compare(ruder7, kind, ["easy", "easy"], matches=20, seed=1)
    assert found.a == sim.simulate(ruder7, ["easy", "easy"], matches=20, seed=1)
    assert found.difference.scores_by_seat[0].low > 0.5
    assert "points, bonus 0.00 1.00 +1.00 (+0.83 to +1.17) *" in " ".join(str(found).split())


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

        def slow_on_workers(game, view, moves, rng):
            time.sleep(0.01 * (os.getpid() in pids))
            return moves[0]

        def kill_midway(matches):
            done.append(matches)
            if len(done) == 4:
                assert any(client.processing().values())
                os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))

        run = partial(sim.simulate, ruder7, [slow_on_workers, "easy"], matches=60, seed=1)
        report = run(executor=client.get_executor(), progress=kill_midway)
        assert victim not in client.run(os.getpid).values()
    assert (report, sum(done)) == (run(), 60)


def test_a_process_pool_loses_nothing_when_a_worker_dies(caplog):
    class Fragile(ProcessPoolExecutor):
        submitted = 0

        def submit(self, *work):
            self.submitted += 1
            return super().submit(*((os._exit, 1) if self.submitted == 5 else work))

    done = []
    with Fragile(1, get_context("spawn")) as pool:
        report = study(executor=pool, progress=done.append)
    assert "A worker has died" in caplog.text
    assert (report, sum(done)) == (study(), 100)


def test_different_bots_of_one_name_keep_their_rows():
    first, last = (lambda game, view, moves, rng: moves[0]), (lambda g, v, moves, r: moves[-1])
    report = sim.simulate(ruder7, [first, last, first], matches=6, seed=1)
    assert report.bots == ("<lambda> #1", "<lambda> #2", "<lambda> #1")
    assert "wins, bot 1 (<lambda> #2)" in str(report)
    budgets = [sim.bot("hard", iterations=n) for n in (1, 2)]
    assert "wins, bot 1 (hard #2)" in str(sim.simulate(ruder7, budgets, matches=2, seed=1))
    assert "wins, bot" not in str(sim.simulate(ruder7, [first, first], matches=2, seed=1))


def test_a_long_match_is_played_only_once():
    applied = []

    def apply(state, move):
        applied.append(move)
        return ruder7.apply(state, move)

    game, options = wrapped(ruder7, apply=apply), {"rounds": 200}
    report = sim.simulate(game, ["random"] * 2, matches=1, seed=1, options=options)
    assert len(applied) == report.moves.mean


def test_a_report_on_one_match_comes_back_from_json():
    found = sim.compare(ruder7, variant(ruder7, "same"), BOTS, matches=1, seed=1)
    assert found.difference.moves.low == -float("inf")
    text = json.dumps(frontend.to_data(found), allow_nan=False)
    assert frontend.from_data(json.loads(text), sim.Comparison) == found


def test_a_report_from_before_sides_has_each_seat_alone():
    data = frontend.to_data(report := study(matches=3))
    del data["sides"], data["notes"]
    assert frontend.from_data(data, sim.Report) == report


def test_numpy_integers_count_as_plain_ones():
    whole = need("numpy").int64
    report = study(
        matches=whole(6), seed=whole(1), max_moves=whole(99), options={"rounds": whole(1)}
    )
    assert report == study(matches=6)
    assert type(report.matches) is int
    assert sim.bot("hard", iterations=whole(5)) == sim.bot("hard", iterations=5)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"executor": 2}, "such as ProcessPoolExecutor(2), not 2."),
        ({"executor": ThreadPoolExecutor}, "executor must be"),
        ({"progress": True}, "progress must be a function"),
        ({"max_moves": 1e5}, "max_moves must be a whole number"),
        ({"matches": 0}, "matches must be a whole number"),
    ],
)
def test_bad_arguments_are_refused_as_such(keywords, message):
    raises(InvalidSetup, "bad-option", message, study, **keywords)


def test_an_interrupt_cancels_the_batches_that_wait_and_stops_a_thread():
    busy, interrupted, views = threading.Event(), threading.Event(), []

    def patient(game, view, moves, rng):
        views.append(view)
        if len(views) > 8:  # The first match is over.
            busy.set()
            assert interrupted.wait(10)
        return moves[0]

    def interrupt(matches):
        assert busy.wait(10)
        raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            sim.simulate(
                ruder7, [patient] * 2, matches=200, seed=1, executor=pool, progress=interrupt
            )
        interrupted.set()
    assert len(views) == 9


def test_slow_deals_go_in_small_batches(monkeypatch):
    def sizes():
        return list(batches.in_batches(len, 150, None))

    assert max(sizes()) == batches.LARGEST_BATCH
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)
    assert set(sizes()) == {1}
