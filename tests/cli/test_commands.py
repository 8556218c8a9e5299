import json
import runpy
import sys
from pathlib import Path

import pytest
from helpers import each_game, each_preset, need, saved

from cardrules import frontend, ruder7, rummy, sim
from cardrules.cli.rule_flags import rules_named, written
from cardrules.core.options._info import by_path, describe_options


@each_game
def test_replay_shows_each_move_and_the_end(run, game):
    path = saved(game)
    record = frontend.loads(path.read_text())
    printed = run(["replay", str(path)])
    assert sum(line.startswith("Seat ") for line in printed.splitlines()) == len(record.moves) + 1
    assert frontend.text(game, record.start, None) in printed
    assert frontend.text(game, record.start, 1) in run(["replay", str(path), "--seat", "1"])


def test_a_damaged_file_is_named(run):
    Path("game.json").write_text("{")
    assert "game.json: The saved game is cut short" in run("replay game.json", status=1)


@each_game
def test_rules_lists_every_option_and_preset(run, game):
    printed = run(f"rules {game.NAME}")
    assert all(f"  {name}=" in printed for name in by_path(frontend.options(game)))
    assert all(f"\n  {name}\n" in printed for name in game.PRESETS)


@each_preset
def test_what_rules_prints_can_be_typed_back(game, preset):
    defaults, chosen = (
        by_path(frontend.options(game)),
        by_path(describe_options(game.PRESETS[preset])),
    )
    settings = [f"{n}={written(o.default, defaults[n].default)}" for n, o in chosen.items()]
    assert rules_named(game, None, settings) == game.PRESETS[preset]


def test_a_jokers_value_can_be_typed_back():
    usual = rummy.Rules().penalties
    assert written(usual.replace({"joker": 15}), usual) == '{"joker": 15}'
    assert rules_named(rummy, None, ['penalties={"joker": 15}']).penalties["JK2"] == (15,)


@each_game
def test_schema_prints_the_librarys_schema(run, game):
    assert json.loads(run(f"schema {game.NAME}")) == frontend.schema(game)


def test_simulate_prints_the_librarys_report(run):
    report = sim.simulate(ruder7, ["easy", "random"], matches=30, seed=4)
    line = "simulate ruder7 --bots easy,random --matches 30 --seed 4"
    assert run(line) == f"{report}\n"
    assert json.loads(run(f"{line} --json --jobs 2")) == frontend.to_data(report)
    assert "Infinity" not in run("simulate ruder7 --matches 1 --json")


def test_compare_sends_a_variant_to_workers_by_name(run):
    Path("mine.py").write_text(
        "from cardrules import ruder7, variant\n"
        "kind = variant(ruder7, 'kind', bonus=lambda state: {0: 1})\n"
    )
    line = "compare ruder7 mine:kind --players 3 --b-rule rounds=2 --matches 8 --jobs 2 --json"
    found = json.loads(run(line))
    assert (found["b"]["game"], found["b"]["bots"]) == ("kind (rounds=2)", ["easy"] * 3)
    assert dict(found["difference"]["points"])["bonus"]["mean"] == 2


@pytest.mark.parametrize("command", ["simulate ruder7", "compare ruder7 --b-preset swedish"])
def test_a_plot_and_a_progress_bar(run, command):
    need("matplotlib"), need("tqdm")
    run(f"{command} --matches 10 --plot study.png --progress")
    assert Path("study.png").read_bytes().startswith(b"\x89PNG")
    assert "ending in .png" in run(f"{command} --plot study.doc", status=1)


@pytest.mark.parametrize(
    ("flag", "module", "extra"),
    [
        ("--plot a.png", "matplotlib", "plot"),
        ("--progress", "tqdm", "progress"),
        ("--scheduler tcp://127.0.0.1:1", "distributed", "dask"),
    ],
)
def test_a_missing_extra_is_named(run, monkeypatch, flag, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert f"cardrules[{extra}]" in run(f"simulate ruder7 {flag}", status=1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare casino", "nothing to compare with"),
        ("simulate casino --bots easy,hard --players 3", "--bots names 2, but --players 3."),
        ("simulate casino --bots expert", "no bot called 'expert'"),
        ("simulate casino --matches 0", "matches must be"),
        ("simulate casino --players 200", "from 2 to 4, not 200."),
        ("simulate gone.py", "Can't load 'gone.py'"),
        ("simulate casino --max-moves 9", "hasn't ended after 9 moves"),
        ("simulate casino --bots easy@20%", "from 0 to 1, such as 0.1, not '20%'"),
        ("simulate casino --measure margin", "'margin' is no measure"),
        ("simulate ruder7 --measure builtins:repr", "'repr' must give a finite number"),
        ("simulate casino --jobs 0", "--jobs must be"),
    ],
)
def test_mistakes(run, line, message):
    assert message in run(line, status=1)


def test_two_files_of_one_name_are_two_games(run):
    for folder, points in [("old", 1), ("new", 5)]:
        Path(folder).mkdir()
        Path(folder, "json.py").write_text(
            "from cardrules import ruder7, variant\n"
            f"game = variant(ruder7, '{folder}', bonus=lambda state: [{points}, 0])\n"
        )
    found = json.loads(run("compare old/json.py:game new/json.py:game --matches 4 --jobs 2 --json"))
    assert dict(found["difference"]["points"])["bonus"]["mean"] == 4


def test_each_file_imports_its_own_neighbours(run):
    for folder, points in [("old", 1), ("new", 5)]:
        Path(folder).mkdir()
        Path(folder, "stakes.py").write_text(f"POINTS = {points}")
        Path(folder, "game.py").write_text(
            "from cardrules import ruder7, variant\n"
            "from stakes import POINTS\n"
            f"game = variant(ruder7, '{folder}', bonus=lambda state: [POINTS, 0])\n"
        )
    found = json.loads(run("compare old/game.py:game new/game.py:game --matches 4 --json"))
    assert dict(found["difference"]["points"])["bonus"]["mean"] == 4


def test_a_preset_that_wipes_out_the_difference_warns_on_one_line(run):
    Path("free.py").write_text(
        "from cardrules import ruder7, variant\n"
        "game = variant(ruder7, 'free', rules=ruder7.Rules(must_beat=False, rounds=2))\n"
    )
    run("compare ruder7 free.py:game --matches 2 --preset swedish")
    [warning] = run.errors.splitlines()
    assert warning.startswith("cardrules: warning: ")
    assert "must_beat, rounds." in warning

    found = json.loads(run("compare ruder7 free.py:game --matches 2 --rule target=20 --json"))
    assert run.errors == ""
    assert found["b"]["moves"]["mean"] < found["a"]["moves"]["mean"]


def test_a_replay_face_up_shows_every_hand_and_draw(run):
    options = {"rounds": 2, "turn_limit": 2}
    record = sim.play(rummy, [lambda game, view, moves, rng: moves[0]] * 2, seed=1, options=options)
    Path("game.json").write_text(frontend.dumps(record))
    printed = run("replay game.json --face-up")
    second = record.state_at([*map(str, record.moves)].index("deal") + 1)
    for state in (record.start, second):
        assert frontend.text(rummy, state, face_up=True) in printed
    assert "Seat 0: draw stock (J♦)" in printed
    assert printed.count("draw stock (") == printed.count("draw stock") > 2
    assert "draw stock (" not in run("replay game.json")


HOUSE = "from cardrules import ruder7, variant\nfirst = variant(ruder7, 'first')\n"


@pytest.mark.parametrize(
    ("source", "found"),
    [
        (HOUSE, "first"),
        (HOUSE + "game = first", "first"),
        (HOUSE + "game = variant(first, 'mine')\nlast = variant(game, 'last')", "mine"),
        (HOUSE + "gin = variant(first, 'mine')", "mine"),
        ("from house import first", "first"),
        ("from house import *\nmine = variant(first, 'mine')", "mine"),
        ("from cardrules.ruder7 import *", "ruder7"),
    ],
)
def test_the_one_game_in_a_file_is_found(run, monkeypatch, source, found):
    monkeypatch.delitem(sys.modules, "house", raising=False)
    Path("house.py").write_text(HOUSE)
    Path("gin.py").write_text(source)
    assert run("rules gin.py").lower().replace(" ", "").startswith(found)
    assert json.loads(run("simulate gin.py --matches 1 --json"))["game"] == found


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (HOUSE + "second = variant(first, 'second')", "one of gin.py:first, gin.py:second."),
        ("", "gin.py has no game."),
        ("def new_game(): ...", "it lacks"),
    ],
)
def test_a_file_without_just_one_game(run, source, message):
    Path("gin.py").write_text(source)
    assert message in run("play gin.py", status=1)


def test_measures_and_mistakes_reach_the_workers(run):
    Path("mine.py").write_text("bid = lambda record: record.moves[0].tricks / 3")
    bots, measures = (
        ["easy", sim.bot("easy", mistakes=0.5)],
        {"bid": runpy.run_path("mine.py")["bid"]},
    )
    report = sim.simulate(ruder7, bots, matches=30, seed=0, measures=measures)
    line = "simulate ruder7 --bots easy,easy@0.5 --measure mine.py:bid --matches 30"
    assert json.loads(run(f"{line} --json --jobs 2")) == frontend.to_data(report)
    assert "measure, bid " in run(line)
    assert "Seat 1 [easy@0.5]" in run("play ruder7 --bot easy@0.5")
