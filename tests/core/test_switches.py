"""House rules that are turned on and off, and the hooks that go with them."""

import pickle

import pytest
from attrs import evolve, frozen
from cookbook.resigning import Resign
from helpers import after, raises, random_play, refusal

from cardrules import (
    Announcement,
    BaseMove,
    InvalidSetup,
    Item,
    Record,
    casino,
    describe,
    frontend,
    option,
    ruder7,
    variant,
)


@frozen
class Count:
    moves: int = 0


def count(before, move, state):
    return state.remember(Count(state.recall(Count).moves + 1))


def no_zero(state, move):
    return "Bid something." if move == ruder7.Bid(0) else None


def five(state):
    return {0: 5}


def stack():
    game = variant(ruder7, "no zero", forbid=no_zero, switch="Nobody bids 0.")
    game = variant(game, "five-more", bonus=five, switch="Seat 0 gets 5.")
    return variant(game, "quit", moves=[Resign], memo=Count(), after=count, switch="You may quit.")


def test_with_all_off_it_is_the_base_game():
    game = stack()
    state = game.new_game(3, seed=1)
    for before, move, end in random_play(ruder7, ruder7.new_game(3, seed=1)):
        assert game.legal_moves(state) == ruder7.legal_moves(before)
        state = game.apply(state, move)
        assert (state.scores, state.recall(Count)) == (end.scores, Count(0))
    assert refusal(game, game.new_game(), "resign").code == "house-rule"


def test_each_switch_turns_on_its_own_hooks():
    game = stack()
    state = game.new_game(seed=1, rules=game.Rules(no_zero=True))
    assert [str(move) for move in game.legal_moves(state)] == ["bid 1", "bid 2", "bid 3"]
    state = game.new_game(seed=1, rules=game.Rules(five_more=True, quit=True))
    state = after(game, state, "bid 0", "resign")
    assert (state.scores, state.recall(Count)) == ((5, 0), Count(2))
    assert [made.is_on(state.rules) for made in describe(game).variants] == [False, True, True]


def test_equal_stacks_have_equal_rules_and_they_pickle():
    rules = stack().Rules(quit=True, must_beat=False)
    assert rules == stack().Rules(quit=True, must_beat=False) == pickle.loads(pickle.dumps(rules))
    assert repr(stack().PRESETS["default"]) == "Rules()"
    assert stack().PRESETS["swedish"].when_void == "discard"
    assert stack().new_game(rules=ruder7.Rules(target=4)).rules == stack().Rules(target=4)


def test_a_save_opens_after_a_switch_is_added():
    old = variant(stack(), "club")
    new = variant(variant(stack(), "more", bonus=five, switch="Five more."), "club")
    record = Record.new(old, options={"quit": True}).play("bid 1").play("resign")
    loaded = frontend.loads(frontend.dumps(record), new)
    assert (loaded.state.scores, loaded.state.rules.more) == (record.state.scores, False)


@frozen(kw_only=True)
class Margin(ruder7.Rules):
    margin: int = option(2, "The lead that a winner needs.")


@pytest.mark.parametrize(
    ("name", "keywords", "message"),
    [
        ("must-beat", {}, "have must_beat already"),
        ("deck_of", {}, "have deck_of already"),
        ("no-zero", {}, "have no_zero already"),
        ("15s", {}, "'15s' can't"),
        ("pass", {}, "'pass' can't"),
        ("x", {"switch": True}, "must be a sentence of help"),
        ("x", {"rules": "swedish"}, "below the switches"),
    ],
)
def test_a_switch_that_cannot_be_is_refused(name, keywords, message):
    raises(InvalidSetup, "bad-game", message, variant, stack(), name, **{"switch": "?"} | keywords)


def test_a_subclass_goes_below_the_switches():
    raises(InvalidSetup, "bad-rules", "below the switches", variant, stack(), "x", rules=Margin())
    game = variant(variant(ruder7, "margin", rules=Margin(margin=3)), "x", switch="?")
    assert game.PRESETS["default"] == game.Rules(margin=3, x=False)
    assert variant(stack(), "x", rules=ruder7.Rules(rounds=2)).new_game().rules.rounds == 2


def test_after_round_runs_once_after_every_bonus_and_decides_the_match_anew():
    seen = []

    def take_back(state):
        seen.append((state.scores, state.is_over))
        return state.add_points([Item("back", 0, -5)])

    game = variant(ruder7, "back", rules=ruder7.Rules(target=5), after_round=take_back)
    game = variant(game, "five", bonus=five)
    record = Record.new(game, 3).sit_out(0).sit_out(1)
    assert seen == [((5, 0, 0), True)]
    assert (record.state.scores, record.state.phase) == ((0, 0, 0), "deal")
    assert record.sit_out(2, for_good=True).state.scores == (0, 0, 0)
    assert len(seen) == 1


@pytest.mark.parametrize("given", [lambda state: None, lambda state: evolve(state, phase="bid")])
def test_after_round_must_give_a_closing_position(given):
    record = Record.new(variant(ruder7, "x", after_round=given))
    raises(InvalidSetup, "bad-game", "after_round must give a state", record.sit_out, 0)


def test_announce_adds_to_what_the_game_says():
    hello = Announcement("hello", None, "Hello!")
    game = variant(casino, "x", announce=lambda before, move, after: [hello])
    state = game.position(["5H 2C", "3C"], table="5C")
    said = [e for e in frontend.events(game, state, "take 5C with 5H", 1) if hasattr(e, "code")]
    assert [announcement.code for announcement in said] == ["sweep", "hello"]
    game = variant(casino, "x", announce=lambda before, move, after: "Hello!")
    raises(InvalidSetup, "bad-game", "Announcements", frontend.events, game, state, "trail 2C", 1)


def test_a_new_move_cannot_be_secret():
    @frozen
    class Whisper(Resign, BaseMove):
        is_secret = True

    raises(InvalidSetup, "bad-game", "sealed_phases", variant, ruder7, "x", moves=[Whisper])
