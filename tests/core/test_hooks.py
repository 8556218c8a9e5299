"""What variants can do besides forbidding moves and adding points."""

import copy
import json
import pickle
from typing import Literal

import pytest
import scopa_0_1
from attrs import evolve, frozen
from cookbook.knocking import Knock, KnockRules, knocking
from cookbook.winner_scores import HighestWins, winner_scores
from examples_0_2.cookbook.resigning import Resign, Resigned, Resigning
from helpers import after, raises, refusal, texts

from cardrules import (
    Card,
    Cards,
    InvalidSetup,
    ParseError,
    casino,
    frontend,
    ruder7,
    rummy,
    variant,
)
from cardrules.core.deck import DECK_52
from cardrules.core.moves import BaseMove
from cardrules.core.options import option
from cardrules.core.scoring import Item
from cardrules.frontend import Record, Step, dumps, from_data, loads, to_data


@frozen
class Count:
    moves: int = 0
    last: Card | None = None


def count(before, move, state):
    return state.remember(Count(state.recall(Count).moves + 1, min(move.cards, default=None)))


counting = variant(knocking, "counting", memo=Count(), after=count)


def light_hand(game):
    return game.position(["AC 2D", "KS"], phase="play", stock="9C")


def through_json(value, cls, **keywords):
    return from_data(json.loads(json.dumps(to_data(value))), cls, **keywords)


def test_a_subclass_of_the_rules_reaches_the_whole_game():
    assert (winner_scores.Rules, winner_scores.LOW_WINS) == (HighestWins, False)
    assert knocking.PRESETS["basic"] == KnockRules(**to_data(rummy.PRESETS["basic"]))
    assert frontend.options(knocking)[-1].name == "knock_limit"
    assert knocking.new_game(rules=rummy.Rules(aces="wrap")).rules == KnockRules(aces="wrap")
    assert repr(KnockRules(knock_limit=3)) == "KnockRules(knock_limit=3)"


@frozen(kw_only=True)
class Crowd(rummy.Rules):
    player_counts = range(7, 9)
    hand_size: int | None = option(5, "The cards for each.", least=1)


def test_a_subclass_may_seat_more_and_change_a_default():
    game = variant(rummy, "crowd", rules=Crowd())
    state = game.new_game(rules="basic")
    assert (game.PLAYERS, state.players, len(state.hands[6])) == (range(7, 9), 7, 5)


class Undecorated(rummy.Rules):
    limit: int = option(10, "A limit.")


@pytest.mark.parametrize(
    ("game", "rules", "message"),
    [
        (knocking, HighestWins(), "must derive from cookbook.knocking.KnockRules, the Rules of"),
        (knocking, rummy.Rules(), "must derive from cookbook.knocking.KnockRules"),
        (rummy, KnockRules, "write KnockRules()"),
        (rummy, Undecorated(), "Undecorated.limit is not an option yet."),
    ],
)
def test_wrong_rules(game, rules, message):
    raises(InvalidSetup, "bad-rules", message, variant, game, "x", rules=rules)


def test_a_state_with_the_plain_rules_is_refused():
    raises(InvalidSetup, "wrong-game", "needs a state with", knocking.legal_moves, rummy.new_game())
    record = Record(rummy, knocking.new_game())
    raises(InvalidSetup, "wrong-game", "Make a variant with those rules", dumps, record)


def test_a_new_move_parses_lists_and_is_refused_like_the_games_own():
    state = light_hand(knocking)
    assert (knocking.parse_move(" Knock "), knocking.Move) == (Knock(), rummy.Move | Knock)
    assert texts(knocking, state) == {"knock", "discard AC", "discard 2D"}
    assert refusal(knocking, knocking.new_game(seed=1), "knock").code == "house-rule"
    assert refusal(knocking, knocking.apply(state, "knock"), "knock").code == "game-over"
    raises(ParseError, "bad-move", "Expected 'knock' or 'draw stock'", knocking.parse_move, "fold")


def test_only_a_later_variant_can_forbid_a_new_move():
    def never(state, move):
        return "No."

    own = variant(rummy, "own", rules=KnockRules(), moves=[Knock], forbid=never)
    later = variant(knocking, "later", forbid=never)
    assert (texts(own, light_hand(own)), texts(later, light_hand(later))) == ({"knock"}, set())
    assert str(refusal(later, light_hand(later), "knock")) == "No."


def test_a_round_counts_once_whichever_variant_ends_it():
    game = variant(rummy, "inner", bonus=lambda state: [Item("tip", 0, 100)])
    game = variant(game, "scoring", score=lambda state: [Item("flat", 1, 7)])
    game = variant(game, "outer", rules=KnockRules(), moves=[Knock])
    game = variant(game, "again", after=lambda before, move, state: state.end_round([]))
    state = game.apply(light_hand(game), "knock")
    assert state.results == (state.results[0],)
    assert (state.results[0].items, state.scores) == (
        (Item("flat", 1, 7), Item("tip", 0, 100)),
        (100, 7),
    )


def test_memos_are_kept_for_the_match_and_are_in_views_and_samples():
    state = counting.position(["AC 2D", "KS"], phase="play", stock="9C", rules=KnockRules(rounds=2))
    state = after(counting, state, "knock", "deal", "draw stock")
    view = counting.view(state, None)
    assert (
        state.recall(Count)
        == view.recall(Count)
        == counting.sample(view, 1).recall(Count)
        == Count(2)
    )
    raises(InvalidSetup, "bad-game", "no memo of the class Resigned", state.remember, Resigned())


def test_data_restores_rules_memos_and_moves_and_never_the_plain_rules():
    record = Record(counting, light_hand(counting)).play("knock")
    step = record.replay(0)[-1]
    for value, cls in [
        (record.state, rummy.State),
        (record.state.rules, rummy.Rules),
        ([step], list[Step[rummy.Move, rummy.View]]),
    ]:
        assert through_json(value, cls, game=counting) == value
    state = winner_scores.new_game()
    for value, cls in [(state, rummy.State), (winner_scores.view(state, 0), rummy.View)]:
        raises(InvalidSetup, "bad-data", "Pass that variant as game=.", through_json, value, cls)
    assert json.loads(dumps(record))["format"] == 4


def test_a_variant_and_its_record_copy_and_pickle():
    record = Record(counting, light_hand(counting)).play("knock")
    for clone in (copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))):
        assert clone(record).state == clone(counting).apply(record.start, "knock") == record.state


class ResigningScopa(Resigning, scopa_0_1.Rules):
    def dealer_after(self, state):
        return 0


def test_every_hook_works_on_a_game_written_for_the_first_release():
    game = variant(scopa_0_1, "x", rules=ResigningScopa(), moves=[Resign], memo=Resigned())
    state = game.apply(game.new_game(3, seed=1, dealer=0), "resign")
    while state.in_round:
        state = game.apply(state, game.legal_moves(state)[0])
    state = loads(dumps(Record(game, state)), game).play("deal").state
    assert (state.dealer, game.view(state, 0).recall(Resigned)) == (0, Resigned((1,)))


def dealers_left_leads(before, move, state):
    return (
        evolve(state, to_move=state.match.first) if before.phase == "bid" != state.phase else state
    )


def test_check_accepts_what_a_hook_makes_and_a_plain_game_could_not():
    game = variant(ruder7, "left-leads", after=dealers_left_leads)
    state = after(game, game.new_game(seed=1), "bid 0", "bid 3")
    state = game.apply(state, game.legal_moves(state)[0])
    assert loads(dumps(Record(game, state)), game).state == state
    game.sample(game.view(state, 1), 0).check()
    plain = evolve(state, match=evolve(state.match, house_ruled=False))
    raises(InvalidSetup, "bad-position", "The tricks don't fit", plain.check)


def test_zones_and_evaluate():
    game = variant(
        casino, "x", zones=lambda state, zones: zones[::-1], evaluate=lambda state, seat: seat
    )
    state = game.new_game()
    assert (game.zones(state), game.evaluate(state, 1)) == (casino.zones(state)[::-1], 1)
    assert variant(game, "y").evaluate(state, 1) == 1
    assert not hasattr(variant(scopa_0_1, "z"), "evaluate")


def play_a_round(game):
    state = game.new_game(seed=1)
    game.zones(state), game.evaluate(state, 0)
    while state.in_round:
        state = game.apply(state, game.legal_moves(state)[-1])


def kind(form="wink", offered=lambda cls, state: [cls()], play=lambda self, state: None, **fields):
    members = {
        "form": form,
        "offered": classmethod(offered),
        "play": play,
        "__annotations__": fields,
    }
    return frozen(type("Wink", (BaseMove,), members))


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"deal": lambda state: None}, "deal must give a state of the game, not None."),
        ({"deal": lambda s: evolve(s, hands=list(s.hands))}, "whose hands is a tuple"),
        ({"deal": lambda s: evolve(s, hands=("AC", "KC"))}, "whose hands holds only Cards objects"),
        ({"after": lambda b, m, s: evolve(s, to_move=2)}, "after must give a state whose to_move"),
        ({"after": lambda b, m, s: evolve(s, phase="over")}, "or one from end_round, not 'over'."),
        ({"score": lambda state: [1, 2]}, "score must give a list of Items, not [1, 2]."),
        ({"score": lambda state: [Item("x", 0, 0.5)]}, "the points of a score must be a whole"),
        ({"bonus": lambda state: "ab"}, "bonus must give Items, or points for each of the 2"),
        ({"zones": lambda state, zones: None}, "zones must give a list of Zones, not None."),
        ({"evaluate": lambda state, seat: float("nan")}, "evaluate must give a number"),
        ({"moves": [kind()]}, "Wink.play must give a state of the game, not None."),
        ({"moves": [kind(offered=lambda cls, state: True)]}, "Wink.offered must give a list of"),
    ],
)
def test_a_hook_that_gives_the_wrong_thing_is_named(hooks, message):
    error = raises(InvalidSetup, "bad-game", message, play_a_round, variant(ruder7, "odd", **hooks))
    assert str(error).startswith("In the variant 'odd', ")


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"moves": [kind("pass")]}, "moves has Wink, whose text 'pass' already means a Pass."),
        ({"moves": [kind("discard {cards}", cards=Cards)]}, "'discard 2C' already means a Discard"),
        ({"moves": [kind("draw {pile}", pile=Literal["all", "stock"])]}, "means a DrawStock"),
        ({"moves": [kind("Knock")]}, "already means a Knock"),
        ({"moves": [kind(), kind()]}, "already means a Wink"),
        ({"moves": [kind(card=Card)]}, "whose form must name just its fields."),
        ({"moves": [kind("say {text}", text=str)]}, "whose text must be a Card, Cards,"),
        ({"moves": [rummy.Pass]}, "needs a class method offered(state)"),
        ({"moves": Knock}, "moves must be a list of classes"),
        ({"memo": Count}, "memo must be an instance of a @frozen class"),
        ({"memo": Count(5)}, "memo needs a class of its own"),
        ({"after": 3}, "after must be a function, not 3."),
    ],
)
def test_a_wrong_hook_is_refused_at_once(hooks, message):
    error = raises(InvalidSetup, "bad-game", message, variant, counting, "odd", **hooks)
    assert error.details == {"variant": "odd", "hook": next(iter(hooks))}


@pytest.mark.parametrize(
    ("method", "answer"),
    [("sides_of", ((0,), (0,))), ("sides_of", (0, 1)), ("winners_of", 0), ("dealer_after", 2)],
)
def test_a_method_of_the_rules_that_gives_the_wrong_thing_is_named(method, answer):
    rules = type("Odd", (ruder7.Rules,), {method: lambda self, argument: answer})(rounds=2)
    game = variant(ruder7, "odd", rules=rules)
    raises(InvalidSetup, "bad-game", f"Odd.{method} must give", play_a_round, game)


def at_most_two(state, move):
    return isinstance(move, casino.Take) and len(move.taken) > 2 and "Take at most two cards."


def test_a_crowded_table_under_a_rule_that_forbids_most_moves():
    game = variant(casino, "small", forbid=at_most_two, moves=[Resign], memo=Resigned())
    low = [card for card in DECK_52 if card.rank.number <= 7]
    state = game.position(["TC JC QC KC", "KH"], table=low)
    moves = game.legal_moves(state)
    takes = {move for move in moves[:1000] if isinstance(move, casino.Take)}
    pairs = {
        casino.Take(card, [a, b]) for card in state.hands[0] for a in low for b in low if a < b
    }
    assert takes == {take for take in pairs if take in moves} != set()
    assert ("resign" in moves, moves.naming(Cards())) == (True, (Resign(),))


def test_a_stacks_score_passes_through_each_hook_in_the_middle_of_a_round():
    def doubled(state):
        return [evolve(item, points=2 * item.points) for item in state.results[-1].items]

    game = variant(variant(rummy, "twice", score=doubled), "four-times", score=doubled)
    state = game.position(["2C", "3C"], stock="4C")
    assert [item.points for item in game.score(state)] == [
        4 * item.points for item in rummy.score(state)
    ]
    assert any(item.points for item in game.score(state))


def test_the_match_is_decided_anew_once_a_hook_has_changed_the_closing_position():
    @frozen(kw_only=True)
    class MostCardsWins(casino.Rules):
        def winners_of(self, state):
            return (max(range(2), key=lambda seat: len(state.captured[seat])),)

    def swap_piles(before, move, state):
        return state if state.in_round else evolve(state, captured=state.captured[::-1])

    game = variant(casino, "swapping", rules=MostCardsWins(), after=swap_piles)
    state = game.apply(game.position(["KH", ""], table="KC"), "take KC with KH")
    assert state.winners == (1,)
