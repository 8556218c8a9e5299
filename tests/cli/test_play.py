import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, each_game, python

from cardrules import Card, casino, frontend, ruder7
from cardrules.cli import screen

ONES = ["1"] * 1500


def saved(name="game.json"):
    return frontend.loads(Path(name).read_text())


@each_game
def test_a_match_is_played_to_a_winner(run, game):
    printed = run(f"play {game.NAME} --seed 1 --players 3 --rule rounds=2 --bot random", *ONES)
    assert "Score of round 2" in printed
    assert "Final scores" in printed.splitlines()[-1]
    assert "\nSeat 2 [random]: " in printed
    assert "\x1b" not in printed


def test_nonsense_is_asked_again_and_refusals_give_their_reason(run):
    typed = ["", "xyzzy", "0", "99", "²", "9" * 5000, "trail 2c", "HELP", "undo", "hint", "quit"]
    printed = run("play casino --seed 3 --save game.json", *typed, "1")
    for expected in [
        "'xyzzy' is not a move.",
        "Choose a number from 1 to 15",
        "You don't hold 2♣.",
        "take back your last move",
        "You have no move to take back.",
        "  take A♣ 7♥ 4♠ with Q♥\n",
        "The match is saved in game.json.",
    ]:
        assert expected in printed
    assert saved().moves == ()


def test_undo_goes_back_over_the_bots_move(run):
    run("play casino --seed 3 --save game.json", "1", "undo", "Trail q♥")
    assert (saved().moves[0], len(saved().moves)) == (casino.Trail("QH"), 2)


def test_a_resumed_match_goes_on_as_it_would_have(run):
    run("play casino --seed 1 --preset finnish --save whole.json", *ONES[:12])
    run("play casino --seed 1 --preset finnish --save game.json", *ONES[:5])
    run("play --resume game.json", *ONES[:7])
    assert saved() == saved("whole.json")
    assert sorted(os.listdir()) == ["game.json", "whole.json"]


def test_a_save_is_never_overwritten_or_left_half_written(run, monkeypatch):
    run("play casino --save game.json", "1")
    before = saved()
    assert "game.json exists" in run("play rummy --save game.json", status=1)

    def full_disk(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert "Can't save to game.json: No space left" in run("play --resume game.json", "1", status=1)
    assert (saved(), os.listdir()) == (before, ["game.json"])


def test_people_sharing_a_terminal_never_see_each_others_hands(run, monkeypatch):
    monkeypatch.setattr("cardrules.cli.play.is_terminal", lambda: True)
    typed = ["", "bid 1", "", "", "undo", "bid 0", "", "", "quit"]
    printed = run("play ruder7 --seed 1 --humans 2", *typed)
    hands = ruder7.new_game(seed=1).hands
    screens = printed.split("\x1b[H\x1b[2J\x1b[3J")
    assert len(screens) == 3
    for shown, seat in zip(screens, [0, 1, 0], strict=True):
        faces = {card: screen.face(card, signs=True, color=False) for card in hands[0] | hands[1]}
        assert {card for card, face in faces.items() if face in shown} == set(hands[seat])
    assert "Seat 0: bid 1" in screens[1]
    assert "no move to take back since another person moved" in screens[1]


def test_options_are_read_by_their_type(run):
    settings = ["scoring.sweep=2", "target=none", "ties-carry=YES", "building=none"]
    settings += ["clearing_card=k♥", 'hand_values={"J": []}', "rounds = 3"]
    run(["play", "kasino", "--save", "game.json", *[f"--rule={one}" for one in settings]])
    assert saved().state.rules == casino.Rules(
        scoring=casino.Scoring(sweep=2),
        target=None,
        rounds=3,
        ties_carry=True,
        building="none",
        clearing_card=Card("KH"),
        hand_values=casino.Rules().hand_values.replace({"J": ()}),
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play", "Name a game"),
        ("play poker", "The games are casino, rummy, ruder7."),
        ("play nowhere:game", "No module named 'nowhere'"),
        ("play json:dumps", "is no game"),
        ("play casino --players 9", "from 2 to 4, not 9."),
        ("play casino --humans 3", "--humans must be"),
        ("play casino --preset dutch", "not 'dutch'"),
        ("play casino --rule targt=3", "Did you mean target?"),
        ("play casino --rule ace=3", "Did you mean scoring.ace?"),
        ("play casino --rule target", "Expected NAME=VALUE"),
        ("play casino --rule target=many", "target must be a whole number"),
        ("play casino --rule ties_carry=maybe", "must be True or False"),
        ("play casino --rule hand_values=3", 'hand_values takes JSON such as {"A": [1, 14]}'),
        ("play casino --save no/game.json", "Can't save to no/game.json"),
        ("play --resume gone.json", "Can't read gone.json"),
        ("play --resume gone.json --seed 1", "keeps its own players, seed and rules"),
    ],
)
def test_mistakes_get_one_line(run, line, message):
    [printed] = run(line, status=1).splitlines()
    assert message in printed


@pytest.mark.parametrize("name", ["scopa.py", "house_rules.py:forced_casino"])
def test_a_game_of_your_own_is_played_saved_and_replayed(run, name):
    game = str(ROOT / "examples" / name)
    played = run(["play", game, "--save", "game.json", "--rule", "rounds=1"], *ONES)
    assert "not built in" in run("replay game.json", status=1)
    replayed = run(["replay", "game.json", "--game", game])
    assert replayed.split("Final scores")[1] == played.split("Final scores")[1]


def test_a_terminal_without_suit_signs():
    done = python(
        "-m", "cardrules", "play", "casino", "--seed", "3", typed="♦\n", PYTHONIOENCODING="ascii"
    )
    assert (done.returncode, done.stderr, done.stdout.isascii()) == (0, "", True)
    assert "Hand: JC JD QH JS" in done.stdout


def test_colour_on_a_terminal_unless_no_color_is_set(run, monkeypatch):
    monkeypatch.setattr(screen, "is_terminal", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[31mJ♦" in run("play casino --seed 3")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("play casino --seed 3")


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl-C to one process.")
def test_ctrl_c_leaves_quietly(tmp_path):
    with subprocess.Popen(
        [
            sys.executable,
            "-u",
            "-m",
            "cardrules",
            "play",
            "rummy",
            "--save",
            tmp_path / "game.json",
        ],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stdout if b"draw stock" in line)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b""
    assert saved(tmp_path / "game.json").state.phase == "draw"
