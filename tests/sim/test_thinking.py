"""What a choice costs, a limit on its time, and a judgement in place of the game's."""

import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from random import Random

import pytest
from helpers import raises, wrapped

from cardrules import DECK_52, InvalidSetup, Record, casino, rummy500, sim, variant
from cardrules.sim.bots import clock
from cardrules.sim.bots.race import race


def large_hand():
    cards = [card for card in DECK_52 if card.rank.number <= 4]
    state = rummy500.position([[*cards, "JK1"], 7], stock=10, discards="KS", seed=1, rules=MELD)
    return rummy500, rummy500.apply(state, "draw stock")


def crowded_table():
    table = [card for card in DECK_52 if 3 <= card.rank.number <= 5]
    return casino, casino.position(["KC TD 9H 8H", 4], table=table, stock=8, seed=1)


def last_deal():
    """Nothing is hidden, so ``hard`` tries to solve it."""
    record = sim.play(casino, ["easy"] * 2, seed=1, options={"rounds": 1})
    return casino, record.state_at(40)


MELD = rummy500.Rules(first_turn_melds=True)


def counting(game):
    """The game, and a list of the moves that it has applied."""
    applied = []

    def apply(state, move):
        applied.append(move)
        return game.apply(state, move)

    return wrapped(game, apply=apply), applied


@pytest.mark.parametrize("position", [large_hand, crowded_table])
def test_a_hint_costs_about_what_a_move_by_hard_does(position):
    plain, state = position()
    (game, applied), view = counting(plain), plain.view(state, 0)
    moves = plain.legal_moves(state)[:500]
    assert len(moves) > 60
    sim.bot("hard", iterations=1000)(game, view, moves, Random(0))
    by_hard = len(applied)
    assert len(sim.hint(game, view, seed=0, iterations=1000)) == len(moves)
    assert len(applied) - by_hard < 2 * by_hard


@pytest.mark.parametrize("position", [large_hand, crowded_table, last_deal])
@pytest.mark.parametrize("seconds", [1, 30, 400])
@pytest.mark.parametrize("who", ["easy", "hard", "hint"])
def test_thinking_stops_when_the_time_is_up(monkeypatch, position, seconds, who):
    """Here each move that is tried takes a second."""
    plain, state = position()
    (game, applied), view = counting(plain), plain.view(state, state.to_move)
    monkeypatch.setattr(clock, "perf_counter", lambda: len(applied))
    if who == "hint":
        move = sim.hint(game, view, seconds=seconds)[0].move
    else:
        move = sim.bot(who, seconds=seconds)(game, view, plain.legal_moves(state), Random(0))
    assert move in plain.legal_moves(state)
    assert len(applied) <= seconds + 2


def test_with_little_time_hard_still_plays_what_looks_best(monkeypatch):
    monkeypatch.setattr(clock, "perf_counter", count().__next__)
    state = casino.position(["TD 3H", 2], table="4C 6H", stock=8, seed=1)
    view, moves = casino.view(state, 0), casino.legal_moves(state)
    assert str(sim.bot("hard", seconds=30)(casino, view, moves, Random(0))) == "take 4C 6H with TD"


def test_ample_time_changes_nothing():
    view = casino.view(casino.new_game(seed=1), 0)
    hints = sim.hint(casino, view, seed=1, iterations=300)
    assert sim.hint(casino, view, seed=1, iterations=300, seconds=1e6) == hints


@pytest.mark.parametrize("seconds", [0, -1, math.nan, "1", True])
def test_seconds_are_a_number_above_zero(seconds):
    view = casino.view(casino.new_game(), 0)
    raises(InvalidSetup, "bad-bot", "seconds must be", sim.bot, "hard", seconds=seconds)
    raises(InvalidSetup, "bad-bot", "seconds must be", sim.hint, casino, view, seconds=seconds)


def fewest_cards(state, seat):
    return -len(state.captured[seat]) / 52


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_bots_evaluate_takes_the_place_of_the_games_and_its_house_scoring(level):
    game = variant(casino, "ten", bonus=lambda state: [50 * ("TD" in p) for p in state.captured])
    state = game.position(["TD 3H 7S 8S", 4], table="4C 6H", stock=8, seed=1)
    asked = game, game.view(state, 0), game.legal_moves(state), Random(0)
    assert str(sim.bot(level, iterations=200)(*asked)) == "take 4C 6H with TD"
    assert not str(sim.bot(level, iterations=200, evaluate=fewest_cards)(*asked)).startswith("take")
    shy = [sim.bot("easy", evaluate=fewest_cards)] * 2
    assert sim.simulate(game, shy, matches=1, seed=1, options={"rounds": 1}).notes == ()


@pytest.mark.parametrize("worth", [None, "1", math.nan])
def test_a_bad_evaluate_is_named(worth):
    raises(InvalidSetup, "bad-bot", "must be a function", sim.bot, "easy", evaluate=worth or 1)
    bots = [sim.bot("easy", evaluate=lambda state, seat: worth)] * 2
    raises(InvalidSetup, "bad-bot", "evaluate must give a number", sim.play, casino, bots)


def test_a_bot_plays_in_another_process_as_it_does_here():
    bots = [sim.bot("hard", iterations=20, seconds=1e6, evaluate=casino.evaluate), "easy"]
    assert pickle.loads(pickle.dumps(bots)) == bots
    record = Record.new(casino, seed=1)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = pool.submit(sim.play_bots, record, bots, limit=4).result()
    assert there == sim.play_bots(record, bots, limit=4)


@pytest.mark.parametrize(
    ("outcomes", "best"),
    [([(0, 0.9), (0.6, 0)], "favourite"), ([(0, 0.5)] * 3, "other")],
    ids=["by luck", "every time"],
)
def test_a_search_that_is_cut_short_needs_more_than_luck_to_change_its_mind(outcomes, best):
    left = list(outcomes)

    def trial(moves):
        if not left:
            raise clock.OutOfTime
        return left.pop(), 1

    assert race({"favourite": 0.1, "other": 0.0}, trial, budget=1000)[0][0] == best
