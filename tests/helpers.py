"""What several test modules need."""

import random
from pathlib import Path

import pytest

from cardrules import IllegalMove, casino, ruder7, rummy

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
GAMES = [casino, rummy, ruder7]

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.NAME)
each_preset = pytest.mark.parametrize(
    ("game", "preset"),
    [pytest.param(g, preset, id=f"{g.NAME}-{preset}") for g in GAMES for preset in g.PRESETS],
)


def after(game, state, *moves):
    for move in moves:
        state = game.apply(state, move)
    return state


def texts(game, state):
    return {str(move) for move in game.legal_moves(state)}


def refusal(game, state, move):
    with pytest.raises(IllegalMove) as caught:
        game.apply(state, move)
    return caught.value


def random_play(game, state, seed=0, most=10_000):
    """Each step of a random match: the state, the move, and the state after it."""
    rng = random.Random(seed)
    for _ in range(most):
        if state.is_over:
            return
        move = rng.choice(game.legal_moves(state))
        before, state = state, game.apply(state, move)
        yield before, move, state
