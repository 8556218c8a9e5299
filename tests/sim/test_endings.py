"""Where nothing is hidden, ``hard`` plays as well as a search of every line."""

from random import Random

import pytest
from scopa import game as scopa

from cardrules import casino, rummy, sim


def lead_after(game, state, move, seat):
    """The seat's final lead under best play, by plain minimax."""
    state = game.apply(state, move)
    if not state.in_round:
        return state.results[-1].points[seat] - state.results[-1].points[1 - seat]
    leads = [lead_after(game, state, move, seat) for move in game.legal_moves(state)]
    return max(leads) if state.to_move == seat else min(leads)


def ending(game, seed, cards, rounds=1):
    state, rng = game.new_game(2, seed=seed, rules=game.Rules(rounds=rounds)), Random(seed)
    while state.stock or sum(map(len, state.hands)) > cards:
        view = game.view(state, state.to_move)
        state = game.apply(state, sim.bot("easy")(game, view, game.legal_moves(state), rng))
    return state


def check_endings(game, seeds, cards, rounds):
    mattered = 0
    for seed in seeds:
        state = ending(game, seed, cards, rounds)
        view, moves = game.view(state, state.to_move), game.legal_moves(state)
        leads = {move: lead_after(game, state, move, state.to_move) for move in moves}
        assert leads[sim.bot("hard")(game, view, moves, Random(0))] == max(leads.values())
        hints = sim.hint(game, view, seed=0)
        assert [leads[hint.move] for hint in hints] == sorted(leads.values(), reverse=True)
        assert len({hint.worth for hint in hints}) == len(set(leads.values()))
        mattered += len(set(leads.values())) > 1
    assert mattered >= len(seeds) / 3


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("game", [casino, scopa], ids=lambda game: game.NAME)
def test_hard_and_hints_are_exact(game, rounds):
    check_endings(game, range(6), 5, rounds)


@pytest.mark.parametrize(
    "deals", [pytest.param(2, marks=pytest.mark.slow), pytest.param(10, marks=pytest.mark.deep)]
)
def test_the_whole_last_deal_of_casino(deals):
    check_endings(casino, range(deals), 8, 1)


def test_an_end_that_is_out_of_reach_is_played_out():
    """All the cards are known, but taking and discarding can go on and on."""
    cards = list(rummy.new_game(seed=1).match.deck)
    state = rummy.position([cards[::2], cards[1:-1:2]], discards=cards[-1:])
    view, moves = rummy.view(state, 0), rummy.legal_moves(state)
    assert sim.bot("hard", iterations=10)(rummy, view, moves, Random(0)) in moves
