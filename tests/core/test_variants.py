import pickle

import pytest
from attrs import frozen
from helpers import after, raises, refusal, texts, wrapped
from house_rules import forced_casino, must_take

from cardrules import Cards, Deal, InvalidSetup, casino, variant
from cardrules.core.deck import DECK_52
from cardrules.core.scoring import Item


@frozen
class Annotated(casino.Rules):
    player_counts: range = range(2, 3)


def closed(game, **keywords):
    """A round in which seat 0 scores 2."""
    state = game.position(["3C", "9H"], table="3D KH", seed=0, **keywords)
    return after(game, state, "take 3D with 3C", "trail 9H")


def test_a_forbidden_move_is_neither_listed_nor_accepted():
    state = forced_casino.position(["3C 9H", "KH"], table="3D")
    assert texts(forced_casino, state) == {"take 3D with 3C"}
    error = refusal(forced_casino, state, "trail 9H")
    assert (error.code, str(error)) == ("house-rule", "You must take if you can.")
    assert error.details == {"variant": "forced-casino"}
    assert refusal(forced_casino, state, "trail 2H").code == "not-in-hand"


def test_forbid_is_not_asked_about_the_deal():
    game = variant(casino, "nothing", forbid=lambda state, move: True)
    assert game.legal_moves(closed(casino)) == (Deal(),)
    assert game.apply(closed(casino), "deal").round == 1
    assert str(refusal(game, casino.position(["AC", "2C"]), "trail AC")) == (
        "A house rule forbids that."
    )


def test_its_rules_become_the_default():
    game = variant(casino, "short", rules="swedish")
    assert game.PRESETS["default"] == game.new_game().rules == casino.PRESETS["swedish"]
    assert game.position(["AC", "2C"]).rules == casino.PRESETS["swedish"]
    assert game.new_game(3, rules="royal", seed=1, dealer=0, deck=DECK_52) == casino.new_game(
        3, rules="royal", seed=1, dealer=0, deck=DECK_52
    )
    assert (game.NAME, game.Trail, game.new_game().players) == ("short", casino.Trail, 2)
    assert repr(game) == "<variant 'short' of 'casino'>"
    assert game.legal_moves(closed(game)) == (Deal(),)


@pytest.mark.parametrize("points", [[0, 30], {1: 30}])
def test_a_bonus_counts_before_the_end_is_decided(points):
    state = closed(variant(casino, "kind", bonus=lambda state: points))
    assert (state.scores, state.winners) == ((2, 30), (1,))
    assert state.results[0].items[-1] == Item("bonus", 1, 30)


def test_a_penalty_can_keep_a_match_going():
    assert closed(casino, scores=[19, 0]).is_over
    state = closed(variant(casino, "harsh", bonus=lambda state: [-1, 0]), scores=[19, 0])
    assert (state.phase, state.scores, state.winners) == ("deal", (20, 0), ())
    assert closed(variant(casino, "idle", bonus=lambda state: None)) == closed(casino)


def test_variants_stack():
    once = variant(forced_casino, "once", bonus=lambda state: [1, 0], rules="royal")
    twice = variant(once, "twice", bonus=lambda state: [state.scores[0], 0])
    assert closed(twice).scores == (8, 0)
    assert texts(twice, twice.position(["3C 9H", "KH"], table="3D")) == {"take 3D with 3C"}


def test_a_variant_pickles():
    game = variant(casino, "forced", rules="royal", forbid=must_take, bonus=_two_each)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.NAME, copy.PRESETS, closed(copy)) == ("forced", game.PRESETS, closed(game))
    assert texts(copy, copy.position(["3C 9H", "KH"], table="3D")) == {"take 3D with 3C"}


def _two_each(state):
    return [2, 2]


def test_a_crowded_table_stays_lazy():
    state = casino.position(["TC KS", "KH"], table=DECK_52 - Cards("TC KS KH"))
    moves = forced_casino.legal_moves(state)
    assert isinstance(moves[0], casino.Take)
    assert casino.Trail("TC") not in moves
    assert casino.Take("KS", "KC") in moves
    assert casino.Take("KS", "QC") not in moves


@pytest.mark.parametrize(
    ("args", "keywords", "message"),
    [
        (("casino", "x"), {}, "Expected a game, not the text 'casino'. get_game() finds one by"),
        ((len, "x"), {}, "is no game: it lacks NAME, PLAYERS, "),
        ((wrapped(casino, State=dict), "x"), {}, "A game's State must derive from MatchState."),
        ((wrapped(casino, View=None), "x"), {}, "A game's View must derive from MatchView."),
        ((wrapped(casino, LOW_WINS=True), "x"), {}, "LOW_WINS and PLAYERS must agree with Rules."),
        ((wrapped(casino, PLAYERS=range(2, 6)), "x"), {}, "LOW_WINS and PLAYERS must agree"),
        ((wrapped(casino, Rules=Annotated), "x"), {}, "to a bool, without annotations."),
        ((casino, "casino"), {}, "A variant needs a name of its own, not 'casino'."),
        ((casino, " "), {}, "needs a name"),
        ((casino, None), {}, "needs a name"),
        ((casino, "x"), {"forbid": "no"}, "forbid must be a function, not 'no'."),
        ((casino, "x"), {"bonus": [1]}, "bonus must be a function, not [1]."),
    ],
)
def test_bad_variants(args, keywords, message):
    raises(InvalidSetup, "bad-game", message, variant, *args, **keywords)


@pytest.mark.parametrize(
    ("points", "code", "message"),
    [
        ([1], "bad-game", "In the variant 'x', bonus must give Items, or points for each"),
        ([0.5, 0], "bad-game", "variant 'x', the points of a bonus must be a whole number"),
        ({2: 1}, "bad-seat", "In the variant 'x', the seat of a bonus must be"),
    ],
)
def test_bad_bonuses(points, code, message):
    raises(InvalidSetup, code, message, closed, variant(casino, "x", bonus=lambda state: points))
