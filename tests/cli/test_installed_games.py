"""Games that other packages add, with real wheels that pip installs beside the library."""

import json
import os
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import python, raises

import cardrules
from cardrules import InvalidSetup, frontend, get_game, list_games
from cardrules.cli.loading import user_modules

KIND = """
from cardrules import ruder7, variant

game = variant(ruder7, "Kind Ruder", bonus=lambda state: {0: 100})
rival = variant(ruder7, "rival")
impostor = variant(ruder7, "casino")
"""

MODULES = {
    "club_kind": KIND,
    "club_crash": "1 / 0",
    "club_exit": "raise SystemExit('Too old.')",
}

ENTRY_POINTS = {
    "club": {
        "Kind Ruder": "club_kind:game",
        "rival": "club_kind:rival",
        "misnamed": "club_kind:game",
        "casino": "club_kind:impostor",
        "Kasino": "club_kind:impostor",
        "crash": "club_crash:game",
        "exit": "club_exit:game",
        "gone": "club_gone:game",
        "nogame": "club_kind:variant",
    },
    "other_club": {"rival": "other_club:game"},
}


def wheel(folder, package, modules):
    entries = [f"{name} = {value}" for name, value in ENTRY_POINTS[package].items()]
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "\n".join(["[cardrules.games]", *entries]),
        "RECORD": "",
    }
    with ZipFile(folder / f"{package}-1-py3-none-any.whl", "w") as archive:
        for name, source in modules.items():
            archive.writestr(f"{name}.py", source)
        for name, content in about.items():
            archive.writestr(f"{package}-1.dist-info/{name}", content)
    return archive.filename


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    wheels = [wheel(folder, "club", MODULES), wheel(folder, "other_club", {})]
    done = python("-m", "pip", "install", "--no-index", "--target", folder / "site", *wheels)
    assert done.returncode == 0, done.stderr
    return folder / "site"


@pytest.fixture(autouse=True)
def installed(run, site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    yield
    sys.modules.pop("club_kind", None)


def test_they_are_listed_without_being_loaded():
    added = ("Kind Ruder", "crash", "exit", "gone", "misnamed", "nogame", "rival")
    assert list_games() == ("casino", "rummy", "ruder7", "rummy500")
    assert list_games(installed=True) == list_games() + added
    raises(InvalidSetup, "bad-game", "rummy500, Kind Ruder, crash", get_game, "poker")
    assert "club_kind" not in sys.modules


def test_one_is_found_in_any_case_and_built_in_names_win():
    assert get_game("casino") is get_game("Kasino") is cardrules.casino
    assert "club_kind" not in sys.modules
    assert get_game("Kind Ruder") is get_game("kindruder") is sys.modules["club_kind"].game


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("crash", "'crash' from the package club (club_crash:game). ZeroDivisionError: "),
        ("exit", "SystemExit: Too old."),
        ("gone", "No module named 'club_gone'"),
        ("nogame", "is no game"),
        ("misnamed", "Its NAME is 'Kind Ruder', and the entry point must have that name."),
        ("rival", "by the package club (club_kind:rival) and the package other_club ("),
    ],
)
def test_one_that_is_broken_is_refused_and_disturbs_no_other(run, name, message):
    raises(InvalidSetup, "bad-game", message, get_game, name)
    [error] = run(f"play {name}", status=1).splitlines()
    assert message in error
    assert run("rules kindruder").startswith("Kind Ruder: ")


def test_a_match_is_played_resumed_and_replayed_by_new_processes(site):
    def command(line, typed=""):
        path = os.pathsep.join([str(site), *sys.path])
        done = python("-m", "cardrules", *line.split(), typed=typed, PYTHONPATH=path)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert "Seat 0 wins." not in command("play kindruder --save game.json", "1\n")
    assert "Seat 0 wins." in command("play --resume game.json", "1\n" * 9)
    assert "100 Bonus" in command("replay game.json")
    report = json.loads(command("simulate kindruder --matches 4 --jobs 2 --json"))
    assert (report["game"], dict(report["points"])["bonus"]["mean"]) == ("Kind Ruder", 100)


def test_workers_load_the_game_afresh_but_no_other_installed_module(site):
    get_game("kindruder")
    assert "club_kind" not in user_modules("casino")
    assert user_modules("kindruder")["club_kind"] == site / "club_kind.py"


def test_a_save_stays_custom_and_loads_imports_nothing(run):
    run("play kindruder --save game.json")
    del sys.modules["club_kind"]
    text = Path("game.json").read_text()
    assert json.loads(text)["custom"] is True
    raises(InvalidSetup, "wrong-game", "not built in", frontend.loads, text)
    assert "club_kind" not in sys.modules


@pytest.mark.parametrize(
    ("name", "message"),
    [("crash", "ZeroDivisionError"), ("club_kind:game", "not built in"), ("casino", "--game")],
)
def test_a_save_whose_game_can_not_be_had_is_left_alone(run, name, message):
    run("play kindruder --save game.json")
    text = Path("game.json").read_text().replace("Kind Ruder", name)
    Path("game.json").write_text(text)
    assert message in run("play --resume game.json", "1", status=1)
    assert Path("game.json").read_text() == text
