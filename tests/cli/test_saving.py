import os
import stat
import time
from pathlib import Path

import pytest
from helpers import python

from cardrules import casino
from cardrules.cli.save_file import SaveFile

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def test_a_save_is_never_overwritten_or_left_half_written(run, saved, monkeypatch):
    run("play casino --save game.json", "1")
    before = saved()
    assert "game.json exists" in run("play rummy --save game.json", status=1)

    def full_disk(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert "Can't save to game.json: No space left" in run("play --resume game.json", "1", status=1)
    assert (saved(), os.listdir()) == (before, ["game.json"])


def test_two_terminals_on_one_file_keep_both_matches(run, saved):
    run("play casino --seed 1 --save game.json")
    Path("game-2.json").write_text("taken")

    def second_terminal():
        run("play --resume game.json", *["1"] * 20)

    printed = run("play --resume game.json", second_terminal, "2", "1")
    assert printed.count("has changed game.json, so this match goes to game-3.json") == 1
    assert "The match is saved in game-3.json" in printed
    assert (len(saved().moves), len(saved("game-3.json").moves)) == (40, 4)
    assert Path("game-2.json").read_text() == "taken"


def test_two_saves_at_the_same_moment_keep_both_matches(run, saved, monkeypatch):
    run("play casino --save game.json")
    first, second = SaveFile("game.json"), SaveFile("game.json")
    start, _ = first.load(None), second.load(None)
    mine, theirs = (start.play(move) for move in casino.legal_moves(start.state)[:2])
    replace = os.replace

    def overtaken(draft, target):
        monkeypatch.setattr(os, "replace", replace)
        second.save(theirs)
        replace(draft, target)

    monkeypatch.setattr(os, "replace", overtaken)
    first.save(mine)
    assert (saved(), saved("game-2.json")) == (theirs, mine)


def test_a_read_only_file_is_left_alone(run, saved):
    run("play casino --save game.json")
    Path("game.json").chmod(0o444)
    assert "game.json: it is read-only" in run("play --resume game.json", "1", status=1)
    run("play --resume game.json --save copy.json", "1")
    assert (len(saved().moves), len(saved("copy.json").moves)) == (0, 2)


@posix_only
def test_a_file_keeps_its_mode_and_a_link_its_target(run, saved):
    run("play casino --save game.json")
    assert stat.S_IMODE(os.stat("game.json").st_mode) == 0o600
    os.chmod("game.json", 0o664)
    os.symlink("game.json", "link.json")
    run("play --resume link.json", "1")
    assert (stat.S_IMODE(os.stat("game.json").st_mode), len(saved().moves)) == (0o664, 2)


def test_the_draft_that_a_kill_leaves_is_cleared_away(run):
    run("play casino --save game[1].json")
    dying = "import os, cardrules.cli; os.fsync = os._exit; cardrules.cli.main()"
    python("-c", dying, "play", "--resume", "game[1].json")
    assert len(os.listdir()) == 2
    run("play --resume game[1].json")
    assert os.listdir() == ["game[1].json"]


def hold_the_file(monkeypatch, attempts):
    """Refuse so many renames, as Windows does while another program has the file open."""
    replace, left = os.replace, iter(range(attempts))

    def held(draft, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", held)


def test_a_file_that_is_held_for_a_moment_is_waited_for(run, saved, monkeypatch):
    hold_the_file(monkeypatch, 3)
    assert "Can't" not in run("play casino --save game.json", "1")
    assert len(saved().moves) == 2


def test_a_file_that_is_held_for_long_costs_no_move(run, saved, monkeypatch):
    printed = run("play casino --save game.json", lambda: hold_the_file(monkeypatch, 14), "1")
    assert "Can't save to game.json: Access is denied." in printed
    assert (len(saved().moves), os.listdir()) == (2, ["game.json"])


def test_leaving_unsaved_is_an_error(run, monkeypatch):
    typed = [lambda: hold_the_file(monkeypatch, 100), "1", "quit"]
    assert "Access is denied" in run("play casino --save game.json", *typed, status=1)


def test_an_unwritable_folder_is_given_up_on(run, monkeypatch):
    attempts = []

    def denied(path, *args):
        attempts.append(path)
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", denied)
        assert "Access is denied" in run("play casino --save game.json", status=1)
    assert len(attempts) < 10
