from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from hearts import game as hearts
from helpers import each_game, raises
from house_rules import forced_casino

from cardrules import CardRulesError, InvalidSetup, Record, casino, frontend, ruder7, sim
from cardrules.sim import matches, play_bots


def test_bots_play_until_a_person_is_to_move():
    record = Record.new(casino, 4, seed=1)
    assert play_bots(record, [None, "easy", "easy", None]) is record
    by_list = play_bots(record, ["easy", "random", None, "easy"])
    assert (by_list.state.to_move, len(by_list.moves)) == (2, 2)
    assert by_list == play_bots(record, {0: sim.bot("easy"), 1: "random", 2: None})


@each_game
def test_a_match_goes_on_alike_however_it_is_cut_up(game):
    start, bots = Record.new(game, seed=1), ["random", "easy"]
    record = start
    for limit in (0, 1, 2, 3):
        record = play_bots(frontend.loads(frontend.dumps(record)), bots, limit=limit)
    assert record == play_bots(start, bots, limit=6)
    assert len(record.moves) == 6


def test_play_is_the_same_match_and_needs_no_seed():
    bots = ["random", "easy"]
    record = sim.play(ruder7, bots)
    assert record == play_bots(Record(ruder7, record.start), bots) == play_bots(record, bots)
    assert record.start.seed != sim.play(ruder7, bots).start.seed
    assert sim.play(ruder7, bots, seed=record.start.seed, max_moves=len(record.moves)) == record


def test_endless_play_is_stopped(monkeypatch):
    monkeypatch.setattr(matches, "MAX_MOVES", 5)
    record, bots = Record.new(casino), ["random"] * 2
    error = raises(CardRulesError, "endless-match", "after 5 moves", play_bots, record, bots)
    assert len(error.details["record"].moves) == 5
    assert len(play_bots(record, bots, limit=7).moves) == 7


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ({"bots": "easy"}, "bad-bot", "each of the 2 seats"),
        ({"bots": ["easy"]}, "bad-bot", "each of the 2 seats"),
        ({"bots": None}, "bad-bot", "not None"),
        ({"bots": [None, "good"]}, "bad-bot", "no bot called 'good'"),
        ({"bots": {2: "easy"}}, "bad-seat", "not 2"),
        ({"bots": {"1": "easy"}}, "bad-seat", "not '1'"),
        ({"limit": -1}, "bad-option", "limit must be"),
        ({"race": "no"}, "bad-option", "race must be True or False"),
        ({"record": casino.new_game()}, "wrong-game", "Record"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, code, cause):
    usual = {"record": Record.new(casino), "bots": [None, "easy"]}
    raises(InvalidSetup, code, cause, play_bots, **usual | arguments)


@pytest.mark.slow
def test_bots_play_in_another_process_as_in_this_one():
    records = [Record.new(game, 4).with_headers({"table": 7}) for game in (casino, forced_casino)]
    records = [record.sit_out(3) for record in records]
    records.append(play_bots(Record.new(hearts).with_headers({"table": 7}), {3: "random"}))
    bots = ["easy", sim.bot("hard", iterations=50), "random", None]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for record in records:
            there = pool.submit(play_bots, record, bots, limit=3).result()
            assert (there, there.headers) == (play_bots(record, bots, limit=3), {"table": 7})
