import pickle
from random import Random

import pytest
import scopa
from helpers import GAMES, each_game, raises
from house_rules import forced_casino, stuck_ruder7

from cardrules import CardRulesError, Cards, InvalidSetup, casino, ruder7, rummy, sim
from cardrules.core.deck import DECK_52

QUICK = {level: sim.bot(level, iterations=40) for level in sim.LEVELS}


def choice(level, game, state):
    view = game.view(state, state.to_move)
    return str(sim.bot(level, iterations=600)(game, view, game.legal_moves(state), Random(0)))


@pytest.mark.parametrize("game", [*GAMES, scopa, forced_casino], ids=lambda game: game.NAME)
def test_every_level_plays_every_game_and_a_seed_repeats(game):
    bots = pickle.loads(pickle.dumps(list(QUICK.values())))
    one, same, other = (sim.play(game, bots, seed=s, rules=game.Rules(rounds=1)) for s in (1, 1, 2))
    assert one.state.is_over
    assert one == same != other


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_sensible_moves(level):
    state = casino.position(["TD 3H", "KH 2C"], table="4C 6H", stock="8S 9S", rules="danish")
    assert choice(level, casino, state) == "take 4C 6H with TD"
    state = rummy.position(["7C 7D KS", "2H 9S"], stock="3D 4S", discards="7H")
    assert choice(level, rummy, state) == "draw discard"
    assert choice(level, rummy, rummy.apply(state, "draw discard")) == "meld 7C 7D 7H"
    state = ruder7.apply(ruder7.position(["6C 7C 8C", "AH AS 7D"]), "bid 0")
    assert choice(level, ruder7, state) == "bid 3"


@pytest.mark.parametrize("game", [*GAMES, scopa], ids=lambda game: game.NAME)
def test_easy_beats_random(game):
    report = sim.simulate(game, ["easy", "random"], matches=100, seed=1, rules=game.Rules(rounds=1))
    assert report.wins_by_bot[0].low > 0.5


@pytest.mark.parametrize("level", sim.LEVELS)
def test_a_table_with_too_many_moves(level):
    state = casino.position(["KC TD", "KH QH"], table=DECK_52 - Cards("KC TD KH QH"))
    assert casino.parse_move(choice(level, casino, state)) in casino.legal_moves(state)


def test_a_bot_gets_its_own_view_and_never_the_state():
    def watcher(game, view, moves, rng):
        assert (type(view), view.seat, type(rng)) == (ruder7.View, 1, Random)
        return str(moves[0])

    assert sim.play(ruder7, ["easy", watcher], seed=1).state.is_over


@each_game
def test_hints_rank_every_move(game):
    state = game.new_game(seed=1)
    hints = sim.hint(game, game.view(state, 0), seed=1, iterations=200)
    worths = [hint.worth for hint in hints]
    assert sorted(str(hint.move) for hint in hints) == sorted(map(str, game.legal_moves(state)))
    assert worths == sorted(worths, reverse=True)
    assert -1 <= worths[-1] < worths[0] <= 1
    assert hints == sim.hint(game, game.view(state, 0), seed=1, iterations=200)
    raises(InvalidSetup, "bad-seat", "seat to move", sim.hint, game, game.view(state, 1), seed=1)


def test_there_is_no_hint_after_the_end():
    end = sim.play(ruder7, ["easy", "easy"], seed=1).state
    assert sim.hint(ruder7, ruder7.view(end, 0), seed=1) == ()


def test_a_match_that_cannot_end_is_stopped():
    def trailer(game, view, moves, rng):
        return next(move for move in moves if type(move) in (casino.Trail, casino.Deal))

    message = "The match hasn't ended after 200 moves."
    bots = [trailer, trailer]
    raises(CardRulesError, "endless-match", message, sim.play, casino, bots, seed=1, max_moves=200)
    error = raises(
        CardRulesError,
        "match-failed",
        "",
        sim.simulate,
        stuck_ruder7,
        ["easy"] * 2,
        matches=500,
        seed=1,
    )
    again = {"bots": ["easy"] * 2, "seed": error.details["seed"]}
    raises(CardRulesError, "stuck", "has no legal move", sim.play, stuck_ruder7, **again)


def test_bad_bots():
    raises(InvalidSetup, "bad-bot", "at least one move", sim.bot("easy"), casino, None, (), None)
    raises(InvalidSetup, "bad-bot", "The levels are random, easy, hard.", sim.bot, "expert")
    raises(InvalidSetup, "bad-bot", "iterations must be", sim.bot, "hard", iterations=0)
    raises(InvalidSetup, "bad-bot", "Expected a list", sim.play, casino, "easy", seed=1)
    raises(InvalidSetup, "bad-players", "not 1", sim.simulate, casino, ["easy"], matches=1, seed=1)
