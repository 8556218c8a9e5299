import ctypes
import errno
import os
import re
import sys
from types import SimpleNamespace

import pytest
from helpers import python

from cardrules import ruder7
from cardrules.cli import console
from cardrules.frontend.card_text import face

WIPE = "\x1b[H\x1b[2J\x1b[3J"


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(console, "_obeys_escape_codes", lambda: True)


def test_people_sharing_a_terminal_never_see_each_others_hands(run, terminal):
    typed = ["", "bid 1", "", "", "undo", "bid 0", "", "", "quit"]
    screens = run("play ruder7 --seed 1 --humans 2", *typed).split(WIPE)
    hands = ruder7.new_game(seed=1).hands
    for shown, seat in zip(screens, [0, 1, 0], strict=True):
        faces = {card: face(card, signs=True, color=False) for card in hands[0] | hands[1]}
        assert {card for card, face in faces.items() if face in shown} == set(hands[seat])
    assert "Seat 0: bid 1" in screens[1]
    assert "no move to take back since another person moved" in screens[1]


@pytest.mark.parametrize("modern", [True, False])
def test_a_windows_console_is_asked_for_escape_codes_or_else_cleared(capsys, monkeypatch, modern):
    modes, commands = [], []

    def get_mode(handle, mode):
        mode.contents.value = 0x3
        return 1

    def set_mode(handle, mode):
        modes.append((handle.value, mode))
        return modern

    kernel = SimpleNamespace(
        GetStdHandle=lambda number: {-11: 7}[number],
        GetConsoleMode=get_mode,
        SetConsoleMode=set_mode,
    )
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "WinDLL", {"kernel32": kernel}.get, raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys.stdout, "isatty", lambda: True)
        patch.setattr(os, "system", commands.append)
        patch.delenv("TERM", raising=False)
        patch.delenv("NO_COLOR", raising=False)
        console.wipe()
        assert console.has_color() == modern
    assert modes[0] == (7, 0x7)
    assert (WIPE in capsys.readouterr().out, commands) == (modern, [] if modern else ["cls"])


def test_a_terminal_without_suit_signs():
    done = python(
        "-m", "cardrules", "play", "casino", "--seed", "3", typed="♦\n", PYTHONIOENCODING="ascii"
    )
    assert (done.returncode, done.stderr, done.stdout.isascii()) == (0, "", True)
    hand = re.findall(r"Hand: (\w\w .*)", done.stdout)[0]
    assert sorted(hand.split()) == ["JC", "JD", "JS", "QH"]


@pytest.mark.parametrize("errors", ["strict", "surrogateescape", "surrogatepass"])
def test_a_name_that_the_terminal_can_not_show(tmp_path, errors):
    line = "-m cardrules play ruder7 --save Łask.json"
    done = python(*line.split(), typed="Łask\n", cwd=tmp_path, PYTHONIOENCODING=f"ascii:{errors}")
    assert (done.returncode, done.stderr) == (0, "")
    assert "The match is saved in ?ask.json." in done.stdout
    assert os.listdir(tmp_path) == ["Łask.json"]


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (BrokenPipeError(errno.EPIPE, "Broken pipe"), 0),
        (OSError(errno.EINVAL, "Invalid argument"), 0),
        (OSError(errno.EINVAL, "Invalid argument", "what?.png"), 1),
    ],
)
def test_a_closed_pipe_is_no_error_on_any_system(run, monkeypatch, error, status):
    def write(text):
        raise error

    monkeypatch.setattr(sys.stdout, "write", write)
    run("rules casino", status=status)
    assert bool(run.errors) == bool(status)


def test_colour_on_a_terminal_unless_no_color_is_set(run, terminal, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[31mJ♦" in run("play casino --seed 3")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("play casino --seed 3")
