"""Who plays when a match is resumed, and what a save from elsewhere keeps."""

import json
import os
from pathlib import Path

import pytest
from helpers import python

from cardrules import Record, frontend, sim

UNKNOWN = "doesn't say how many people were playing. Give the number with --humans."
ASSUMED = "One person plays."

SPY = """
def bot(game, view, moves, rng):
    print(f"A bot moves for seat {view.seat}.")
    return moves[0]
"""


def write(record):
    Path("game.json").write_text(frontend.dumps(record))


def seats_of_bots(run, flags, *typed):
    """Play on, and give the seats for which a bot was asked."""
    Path("spy.py").write_text(SPY)
    printed = run(f"play --bot spy.py:bot {flags}", *typed)
    return [seat for seat in range(4) if f"A bot moves for seat {seat}." in printed]


@pytest.mark.parametrize(("bids", "humans"), [(0, 1), (0, 2), (1, 2), (0, 3), (1, 3)])
def test_a_copy_of_a_save_knows_its_people(run, saved, bids, humans):
    run(f"play ruder7 --players 4 --humans {humans} --save game.json", "", *["bid 0"] * bids)
    assert (os.listdir(), len(saved().moves)) == (["game.json"], bids)
    os.replace("game.json", "moved.json")
    assert seats_of_bots(run, "--resume moved.json", *["1"] * 40) == list(range(humans, 4))
    assert saved("moved.json").state.is_over


@pytest.mark.parametrize("call", ["fsync", "replace", "unlink"])
def test_a_kill_while_saving_never_loses_the_people(run, call):
    write(Record.new("ruder7", 4))
    Path("game.json.humans").write_text("2\n")
    dying = f"import os, cardrules.cli; os.{call} = lambda *_: os._exit(9); cardrules.cli.main()"
    dying = dying.replace("os.unlink", "import pathlib; pathlib.Path.unlink")
    assert python("-c", dying, "play", "--resume", "game.json").returncode == 9
    assert seats_of_bots(run, "--resume game.json", *["1"] * 40) == [2, 3]


def test_the_side_file_of_an_old_save_is_read_once(run):
    write(Record.new("ruder7", 4))
    Path("game.json.humans").write_text("3\n")
    run("play --resume game.json --save copy.json")
    assert Path("game.json.humans").exists()
    run("play --resume game.json")
    assert sorted(os.listdir()) == ["copy.json", "game.json"]
    Path("game.json.humans").write_text("1\n")
    for name in ("game.json", "copy.json"):
        assert seats_of_bots(run, f"--resume {name}", *["1"] * 40) == [3]


def test_a_new_match_does_not_inherit_a_side_file(run):
    Path("game.json.humans").write_text("2\n")
    run("play ruder7 --save game.json")
    assert os.listdir() == ["game.json"]


@pytest.mark.parametrize("content", [b"", b"0\n", b"5\n", b"\xff"])
def test_a_damaged_side_file_is_not_guessed_at(run, content):
    write(Record.new("ruder7", 4))
    Path("game.json.humans").write_bytes(content)
    assert UNKNOWN in run("play --resume game.json", status=1)
    assert seats_of_bots(run, "--resume game.json --humans 2", *["1"] * 40) == [2, 3]


@pytest.mark.parametrize("value", [0, 5, True, None, ["Asta", "Bo"]])
def test_nor_is_a_damaged_header(run, value):
    write(Record.new("ruder7", 4).with_headers({"cardrules.humans": value}))
    assert UNKNOWN in run("play --resume game.json", status=1)


def test_nor_a_save_that_waits_for_another_seat(run, saved):
    write(Record.new("ruder7").play("bid 0"))
    assert UNKNOWN in run("play --resume game.json", status=1)
    assert "Angiv antallet" in run("play --resume game.json --language da", status=1)
    assert len(saved().moves) == 1


def test_one_person_is_assumed_aloud_and_keeps_the_oldest_format(run):
    run("play casino --save game.json", "1")
    assert json.loads(Path("game.json").read_text())["format"] == 1
    assert ASSUMED in run("play --resume game.json")
    assert ASSUMED not in run("play --resume game.json --humans 1")


def test_another_number_of_people_is_remembered(run):
    run("play ruder7 --players 4 --humans 3 --save game.json")
    run("play --resume game.json --humans 1")
    assert seats_of_bots(run, "--resume game.json", *["1"] * 40) == [1, 2, 3]


def test_one_person_who_interrupts_a_bot_resumes_alone(run, saved):
    Path("slow.py").write_text("def bot(*arguments):\n    raise KeyboardInterrupt")
    run("play casino --bot slow.py:bot --save game.json", "1")
    run("play --resume game.json")
    assert (len(saved().moves), sorted(os.listdir())) == (2, ["game.json", "slow.py"])


def test_the_bots_play_as_they_do_for_any_host(run, saved):
    run("play casino --seed 1 --humans 0 --rule rounds=1 --bot random --save game.json")
    start = Record.new("casino", seed="1", options={"rounds": 1})
    assert saved() == sim.play_bots(start, ["random", "random"])


@pytest.mark.parametrize("humans", [1, 3])
def test_a_hosts_save_keeps_its_headers_and_the_seat_that_left(run, saved, humans):
    headers = {"names": ["Asta", "Bo", "Åge"], "humans": "all"}
    record = Record.new("casino", 3, seed=3).with_headers(headers).sit_out(1, for_good=True)
    write(record)
    printed = run(f"play --resume game.json --humans {humans}", "", "undo", "1", "undo")
    assert "You have no move to take back." in printed
    assert saved().moves[0] == frontend.SitOut(1, for_good=True)
    assert saved().headers.items() >= headers.items()
    for flags in ("", "--seat 1", "--face-up"):
        replayed = run(f"replay game.json {flags}")
        assert "\nSeat 1 is out of the match.\n" in replayed
        assert replayed.lower().count("out of the match.") == 1
