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


SWITCHED = """
from attrs import frozen
from cardrules import BaseMove, ruder7, variant

@frozen
class Fold(BaseMove):
    form = "fold"
    offered = classmethod(lambda cls, state: [cls()])

    def play(self, state):
        return state.sit_out(state.to_move, for_good=True)

folding = variant(ruder7, "may-fold", moves=[Fold], switch="You may give up.")
game = variant(folding, "gift", bonus=lambda state: {0: 50}, switch="Seat 0 gets 50.")
"""


@pytest.mark.parametrize(
    ("flags", "may_fold", "gift"),
    [
        ("", False, False),
        ("--rule may-fold", True, False),
        ("--rule may_fold=off --rule gift=on", False, True),
        ("--rule gift --rule may_fold=true", True, True),
    ],
)
def test_switches_are_flags(run, flags, may_fold, gift):
    Path("club.py").write_text(SWITCHED)
    printed = run(f"play club.py --save game.json {flags}")
    assert (". fold" in printed, "New moves: fold." in printed) == (may_fold, may_fold)
    assert ("50 Bonus" in run("play club.py --resume game.json", *ONES)) == gift


def test_switches_are_listed_and_reach_the_workers(run):
    Path("club.py").write_text(SWITCHED)
    assert "  may_fold=false\n      You may give up.\n  gift=false\n" in run("rules club.py")
    found = json.loads(run("compare club.py --b-rule gift --matches 4 --jobs 2 --json"))
    assert dict(found["difference"]["points"])["bonus"]["mean"] == 50


PATIENCE = """
from attrs import frozen
from cardrules import BaseMove, Cards, GameState, MatchRules, MatchView
from cardrules import hand_zones, make_game, presets

@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(1, 2)

@frozen
class Resign(BaseMove):
    form = "resign"

@frozen
class State(GameState[Rules]):
    honours_sit_out = True

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", 0, (Cards(cards),))

    def moves(self):
        return [Resign()]

    def play(self, move):
        return self.sit_out(0, for_good=True)

    def zones(self):
        return hand_zones(self)

game = make_game("patience", State, MatchView, Resign, presets(Rules()))
"""


def test_a_game_for_one_can_be_lost(run):
    Path("patience.py").write_text(PATIENCE)
    played = run("play patience.py --save game.json", "resign")
    for printed in [played, run("replay game.json --game patience.py")]:
        assert printed.splitlines()[-1].startswith("Nobody wins. Final scores: 0")
        assert "won" not in printed
