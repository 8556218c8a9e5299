import os
from pathlib import Path

import pytest
from attrs import evolve
from helpers import ROOT, each_game

from cardrules import Card, casino, frontend, rummy

ONES = ["1"] * 1500


@each_game
def test_a_match_is_played_to_a_winner(run, game):
    flags = "--seed 1 --players 3 --rule rounds=2 --bot random"
    flags += " --rule turn_limit=30" if hasattr(game.Rules, "turn_limit") else ""
    printed = run(f"play {game.NAME} {flags}", *ONES)
    assert "Score of round 2" in printed
    assert "Final scores" in printed.splitlines()[-1]
    assert "\nSeat 2 [random]: " in printed
    assert "\x1b" not in printed


def test_nonsense_is_asked_again_and_refusals_give_their_reason(run, saved):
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


def test_undo_goes_back_over_the_bots_move(run, saved):
    run("play casino --seed 3 --save game.json", "1", "undo", "Trail q♥")
    assert (saved().moves[0], len(saved().moves)) == (casino.Trail("QH"), 2)


def test_a_resumed_match_goes_on_as_it_would_have(run, saved):
    run("play casino --seed 1 --preset finnish --save whole.json", *ONES[:12])
    run("play casino --seed 1 --preset finnish --save game.json", *ONES[:5])
    run("play --resume game.json", *ONES[:7])
    assert saved() == saved("whole.json")
    assert sorted(os.listdir()) == ["game.json", "whole.json"]


def test_options_are_read_by_their_type(run, saved):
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
        ("play poker", "The games are casino, rummy"),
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


@pytest.mark.parametrize("name", ["euchre", "golf", "hearts", "oh_hell", "scopa", "whist"])
def test_an_example_is_played_by_its_file(run, name):
    source = (ROOT / "examples" / f"{name}.py").read_text(encoding="utf-8")
    Path("copy_of_it.py").write_text(source.split("\n__getattr__")[0], encoding="utf-8")
    assert "\n> Seat 0: " in run("play copy_of_it.py --bot random --seed 1", "1")


def test_the_rules_in_force_are_shown(run):
    opening, listed = run("play casino --preset swedish --rule rounds=3", "rules").split("\n> ", 1)
    rules = evolve(casino.PRESETS["swedish"], rounds=3)
    assert "Play to: 16" in opening
    for line in frontend.rules_in_force(casino, rules, players=2):
        assert line in " ".join(listed.split())
    assert "Partners" in listed
    assert "Partners" not in opening


@pytest.mark.parametrize(
    ("humans", "move", "kept"), [(2, "draw stock", 1), (2, "draw discard", 0), (1, "draw stock", 0)]
)
def test_among_people_a_move_that_showed_a_card_stays(run, saved, humans, move, kept):
    enter = [""] * (humans > 1)
    printed = run(f"play rummy --humans {humans} --save game.json", *enter, move, "undo")
    assert len(saved().moves) == kept
    assert ("you have seen a new card" in printed) == bool(kept)


def test_a_draw_from_a_reshuffled_pile_stays(resume, saved):
    rules = rummy.Rules(empty_stock="shuffle")
    state = rummy.position(["AC 5D", "KH 2S"], discards="3C 9H JD", stock="", rules=rules)
    resume(rummy, state, "", "draw stock", "undo", flags="--humans 2")
    assert len(saved().moves) == 1


def test_a_card_that_a_bot_has_played_counts_as_shown(resume, saved):
    state = rummy.position(["AC 5D", "KH 2S", "9C 4H"], discards="3C", stock="JD 8S", phase="play")
    record = frontend.Record(rummy, state).sit_out(1)
    printed = resume(rummy, record.state, "", "discard AC", "undo", flags="--humans 2")
    assert "you have seen a new card" in printed
    assert saved().moves[0] == rummy.Discard("AC")
