"""A seat that sits out is no rival, and a bot doesn't leave lightly."""

from random import Random

import pytest
from attrs import frozen
from helpers import each_game, wrapped

from cardrules import casino, rummy, sim, variant
from cardrules.core.deck import DECK_52, packs
from cardrules.core.moves import BaseMove
from cardrules.core.scoring import Item
from cardrules.sim.bots.evaluation import worth_function

each_level = pytest.mark.parametrize("level", ["easy", "hard"])


@pytest.mark.parametrize("game", [casino, wrapped(casino, evaluate=None)], ids=["judged", "not"])
def test_the_pile_of_a_seat_that_left_is_no_threat(game):
    state = casino.position(["9H", "9D", "9C"], captured=["AC 2C", "", "TD AS AH 2S 3S 4S"])
    worth = worth_function(game, state)
    assert worth(state, 0) < 0 < worth(state.sit_out(2), 0)


@pytest.mark.parametrize("rounds", [1, 3])
def test_the_nought_of_a_seat_that_left_the_match_beats_nobody(rounds):
    state = rummy.new_game(3, seed=1, rules=rummy.Rules(rounds=rounds))
    worth, items = (
        worth_function(rummy, state),
        [Item("cards_left", 0, 5), Item("cards_left", 1, 9)],
    )
    assert worth(state.end_round(items), 0) < 0
    assert worth(state.sit_out(2, for_good=True).end_round(items), 0) > 0


@frozen
class Resign(BaseMove):
    form = "resign"

    @classmethod
    def offered(cls, state):
        return [cls()]

    def play(self, state):
        return state.sit_out(state.to_move, for_good=True)


@each_level
@pytest.mark.parametrize("players", [2, 3])
def test_no_bot_resigns(level, players):
    game = variant(casino, "resigning", moves=[Resign], evaluate=lambda state, seat: -1)
    bots = [sim.bot(level, iterations=1)] * players
    assert Resign() not in sim.play(game, bots, seed=1, options={"rounds": 1}).moves


@frozen
class Fold(Resign):
    form = "fold"

    def play(self, state):
        return state.sit_out(state.to_move)


@pytest.mark.parametrize(("judgement", "folds"), [(-0.3, False), (-0.9, True)])
def test_easy_leaves_a_round_only_when_it_looks_lost(judgement, folds):
    game = variant(casino, "folding", moves=[Fold], evaluate=lambda state, seat: judgement)
    state = game.new_game(3, seed=1)
    move = sim.bot("easy")(game, game.view(state, 0), game.legal_moves(state), Random(0))
    assert (move == Fold()) == folds


@each_level
@each_game
@pytest.mark.parametrize("deck", [packs(2), DECK_52 - DECK_52.of_rank("9")], ids=["104", "48"])
def test_bots_play_on_with_another_deck_and_without_a_seat(level, game, deck):
    @frozen(kw_only=True)
    class Rules(game.Rules):
        def deck_of(self, players):
            return deck

    game, player, rng = (
        variant(game, "other", rules=Rules()),
        sim.bot(level, iterations=1),
        Random(0),
    )
    state = game.new_game(3, seed=1).sit_out(1)
    for _ in range(6):
        assert state.to_move != 1
        view, moves = game.view(state, state.to_move), game.legal_moves(state)
        state = game.apply(state, player(game, view, moves, rng))
