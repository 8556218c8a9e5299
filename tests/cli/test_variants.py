"""House rules and partnerships in the terminal."""

import json
import re
from pathlib import Path

import pytest

ONES = ["1"] * 500

KNOCKING = """
from attrs import frozen
from cardrules import rummy, variant
from cardrules.core.moves import BaseMove
from cardrules.core.options import option
from cardrules.core.scoring import Item

@frozen(kw_only=True)
class Rules(rummy.Rules):
    player_counts = range(3, 4)
    knock_limit: int = option(10, "The most that you may hold when you knock.")

@frozen
class Knock(BaseMove):
    form = "knock"

    @classmethod
    def offered(cls, state):
        held = state.rules.penalties.total(state.hands[state.to_move])
        return [cls()] if held <= state.rules.knock_limit else []

    def play(self, state):
        return state.end_round(rummy.score(state))

def bonus(state):
    return [Item("bold_knock", 0, -99)]

game = variant(rummy, "knocking", rules=Rules(), moves=[Knock], bonus=bonus)
"""


@pytest.fixture
def knocking(run):
    Path("knocking.py").write_text(KNOCKING)
    return "knocking.py:game"


def test_a_variants_option_move_and_item(run, knocking):
    printed = run(f"play {knocking} --rule knock-limit=100 --save game.json", "Knock")
    for shown in [printed, run(f"replay game.json --game {knocking}")]:
        assert "House rules: knocking\n  Knock limit: 100\nNew moves: knock." in shown
        assert "Seat 0: knock\n" in shown
        assert "-99 Bold knock\n" in shown
        assert "Seat 0 wins." in shown
    assert ". knock" in printed
    assert ". knock" not in run(f"play {knocking} --seed 1")


def test_rules_describes_a_variant(run, knocking):
    printed = run(f"rules {knocking}")
    assert printed.startswith("knocking: 3 players. The lowest total is best.")
    assert "New moves: knock." in printed
    assert "  knock_limit=10\n      The most that you may hold when you knock." in printed


def test_a_variants_option_reaches_the_workers(run, knocking):
    line = f"simulate {knocking} --rule knock_limit=100 --bots random --matches 6 --json"
    assert run(f"{line} --jobs 2") == run(line)


def test_partners_are_seated_scored_and_named_together(run, saved):
    printed = run(
        "play casino --rule partners=true --rule rounds=1 --seed 2 --save game.json", *ONES
    )
    ours, theirs = "Seat 0 and Seat 2 [easy]", "Seat 1 [easy] and Seat 3 [easy]"
    we, they = saved().state.scores[:2]
    assert f"{ours} play together.\n{theirs} play together." in printed
    assert f"  {ours}: {we}, for a total of {we}\n" in printed
    sheets = printed.split("for a total of")[1:]
    for sheet, total in zip(sheets, [we, they], strict=True):
        items = re.findall(r"^ {4} *(\d+) (\D+?)(?: \(.*)?$", sheet, re.MULTILINE)
        assert sum(int(points) for points, _ in items) == total
        assert len({label for _, label in items}) == len(items)
    winners = ours if we > they else theirs
    assert printed.endswith(
        f"{winners} win together. Final scores: {we} to {ours}, {they} to {theirs}.\n"
    )


def test_a_study_picks_a_number_of_players_that_suits_both_games(run):
    line = "compare casino --rule rounds=1 --b-rule partners=true --bots random --matches 2 --json"
    assert json.loads(run(line))["a"]["bots"] == ["random"] * 4


LEAVING = """
from attrs import frozen
from cardrules import ruder7, variant
from cardrules.core.moves import BaseMove

@frozen
class Fold(BaseMove):
    form = "fold"
    offered = classmethod(lambda cls, state: [cls()])

    def play(self, state):
        return state.sit_out(state.to_move, for_good=state.round > 0)

def first(game, view, moves, rng):
    return moves[0]

game = variant(ruder7, "leaving", rules=ruder7.Rules(rounds=3), moves=[Fold])
"""


def test_the_terminal_says_who_is_out(run):
    Path("leaving.py").write_text(LEAVING)
    line = "play leaving.py --players 3 --bot leaving.py:first --save game.json"
    played = run(line, "fold", "deal", "fold")
    for printed in [played, run("replay game.json --game leaving.py")]:
        assert printed.count("Seat 0: fold\n  * Seat 0 is out of this round.\n") == 1
        assert printed.count("Seat 0: fold\n  * Seat 0 is out of the match.\n") == 1
        assert printed.count(" is out of ") == 2
        assert printed.count("  Seat 0: 0, for a total of 0 (out)\n") == 3
        assert "Final scores: 0 (out), " in printed
