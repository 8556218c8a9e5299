"""A user's own bot, named as a user's game is."""

import json
from pathlib import Path

import pytest
from helpers import need

from cardrules.cli.loading import split_bots

MINE = """
def make(place):
    def stubborn(game, view, moves, rng):
        return moves[place]
    return stubborn

last = make(-1)  # It can't be pickled.
level = 3
"""

TRAINED = """
from cardrules import rl, ruder7

player = rl.bot(lambda observation, rng: observation["action_mask"].argmax(), rl.env(ruder7))
"""


@pytest.fixture(autouse=True)
def mine(run):
    Path("mine.py").write_text(MINE)


def test_it_plays_in_the_terminal(run, saved):
    assert "Seat 1 [last]" in run("play ruder7 --bot mine.py:last --save game.json", "bid 0")
    assert str(saved().moves[1]) == "bid 3"


def test_so_does_a_policy(run, saved):
    need("pettingzoo")
    Path("trained.py").write_text(TRAINED)
    run("play ruder7 --humans 0 --bot trained.py:player --save game.json")
    assert [str(move) for move in saved().moves[:2]] == ["bid 0", "bid 0"]
    assert saved().state.is_over


def test_it_plays_in_a_study_and_on_its_workers(run):
    line = "simulate ruder7 --bots mine.py:last,random --matches 20 --json"
    assert json.loads(alone := run(line))["bots"] == ["stubborn", "random"]
    assert run(f"{line} --jobs 2") == alone


@pytest.mark.parametrize("folder", ["My Bots", "hard bots", "Smith, J"])
def test_its_path_may_hold_spaces_and_commas(run, folder):
    Path(folder).mkdir()
    Path(folder, "b.py").write_text(MINE)
    for typed, names in [
        (f"{folder}/b.py:last", ["stubborn"] * 2),
        (f"easy, {folder}/b.py:last,random", ["easy", "stubborn", "random"]),
    ]:
        report = run(["simulate", "ruder7", "--bots", typed, "--matches=1", "--json"])
        assert json.loads(report)["bots"] == names


@pytest.mark.parametrize(
    "names", [("easy@0.2", "hard"), ("a.py:x", "pack.b:Y.z"), (r"C:\My Bots\b.py:first", "easy")]
)
@pytest.mark.parametrize("between", [",", " , ", " "])
def test_a_list_of_bots_is_split_between_the_names(names, between):
    assert split_bots(between.join(names)) == names


def test_a_bot_that_is_not_there(run):
    assert "has no attribute 'first'" in run("play ruder7 --bot mine.py:first", status=1)
    assert "'mine.py:level' is no bot" in run("simulate ruder7 --bots mine.py:level", status=1)
    with pytest.raises(SystemExit, match="2"):
        run("play ruder7 --bot expert")
