"""Sealed phases, hands that their owners can't see, and secret gifts."""

import re
from pathlib import Path

import pytest
from helpers import ROOT

from cardrules import Record, frontend, ruder7
from cardrules.cli import console
from cardrules.cli.loading import game_named

WIPE = "<wiped>"

GAMES = """
from attrs import evolve, frozen
from cardrules import BaseMove, Card, GameState, MatchRules, MatchView, make_game, presets
from cardrules import hand_zones, ruder7, variant

sealed = variant(ruder7, "sealed", sealed_phases=["bid"])

@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(3, 4)

@frozen
class Give(BaseMove):
    form = "give {card}"
    card: Card

@frozen
class State(GameState[Rules]):
    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", 0, match.deal(cards, 3)[0])

    def moves(self):
        return [Give(card) for card in self.hands[self.to_move]]

    def play(self, move):
        hands, receiver = list(self.hands), self.left_of(self.to_move)
        hands[self.to_move] -= move.card
        hands[receiver] |= move.card
        return evolve(self, hands=tuple(hands), to_move=receiver)

    def is_secret(self, move):
        return True

    def zones(self):
        return hand_zones(self)

giving = make_game("giving", State, MatchView, Give, presets(Rules()))

def first(game, view, moves, rng):
    return moves[0]
"""


@pytest.fixture(autouse=True)
def games(run, monkeypatch):
    Path("games.py").write_text(GAMES)
    monkeypatch.setattr(console, "wipe", lambda: print(WIPE))


def cards_in(text):
    return set(re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", text))


@pytest.mark.parametrize("players", [2, 3])
def test_the_second_person_sees_the_same_whatever_the_first_has_chosen(run, players):
    line = f"play games.py:sealed --seed 1 --humans 2 --players {players}"
    typed = ["", "", "undo", "hint", "bid 9", "rules", "help"]
    screens = {run(line, "", f"bid {bid}", *typed).split(WIPE)[1] for bid in range(4)}
    [screen] = screens
    assert "Seat 0: a hidden move" in screen
    assert "4. bid 3" in screen


@pytest.mark.parametrize("players", [2, 3])
def test_a_choice_stays_once_the_others_are_revealed(run, players):
    line = f"play games.py:sealed --humans 2 --players {players} --bot games.py:first"
    printed = run(f"{line} --save game.json", "", "bid 1", "", "", "bid 3", "undo")
    assert "Hand, bid 1" in printed
    assert "You can't take that back, since it may have revealed a secret move." in printed
    assert '"bid 3"' in Path("game.json").read_text()


def test_a_sealed_phase_is_resumed_without_showing_a_choice(run):
    run("play games.py:sealed --humans 2 --save game.json", "", "bid 2")
    printed = run("play games.py:sealed --resume game.json", "", "bid 3")
    before_the_reveal, after = printed.split("Seat 1: bid 3")
    assert before_the_reveal.count("bid 2") == before_the_reveal.count(". bid 2") == 1
    assert "Hand, bid 2" in after


def test_no_bot_chooses_before_the_person_at_the_screen(run):
    """A save may be several people's, and they must get the chance to say so."""
    run("play games.py:sealed --players 3 --save game.json")
    run("play games.py:sealed --resume game.json")
    assert '"moves": []' in Path("game.json").read_text()


def test_a_hosts_choices_out_of_turn_are_resumed_and_replayed(run):
    game = game_named("games.py:sealed")
    Path("game.json").write_text(frontend.dumps(Record.new(game, 3).claim(2, "bid 1")))
    printed = run("play games.py:sealed --resume game.json --bot games.py:first", "bid 3", "undo")
    assert "Seat 0: bid 3\nSeat 1 [first]: bid 0\n" in printed
    assert [str(move) for move in frontend.loads(Path("game.json").read_text(), game).moves] == [
        "bid 1"
    ]
    assert "Seat 2: a hidden move" in run("replay game.json --game games.py:sealed --seat 0")
    assert "Seat 2: bid 1" in run("replay game.json --game games.py:sealed --face-up")


def test_cards_on_the_forehead_are_not_shown_to_their_owner(run):
    own, other = ({card.label for card in hand} for hand in ruder7.new_game(seed=1).hands)
    line = ["play", str(ROOT / "examples" / "cookbook" / "forehead.py"), "--seed=1"]
    bidding, playing = run(line, "hint", "help", "play", "bid 3").split("Seat 0: bid 3")
    assert cards_in(bidding) == other
    assert cards_in(playing) >= own


def test_the_receiver_of_a_secret_gift_is_told_the_card(run):
    printed = run("play games.py:giving --seed 1 --bot games.py:first --save game.json", "1")
    gift = frontend.loads(Path("game.json").read_text(), game_named("games.py:giving")).moves[2]
    assert (
        "Seat 1 [first]: a hidden move\n"
        "Seat 2 [first]: a hidden move\n"
        f"  * {gift.card.label} from the hand of Seat 2 [first] to the hand of Seat 0\n"
    ) in printed
    assert cards_in(run("replay game.json --game games.py:giving")) == set()
