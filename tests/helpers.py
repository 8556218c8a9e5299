"""What several test modules need."""

import importlib
import os
import random
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardrules import IllegalMove, casino, ruder7, rummy, rummy500

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
GAMES = [casino, rummy, ruder7, rummy500]

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.NAME)
each_preset = pytest.mark.parametrize(
    ("game", "preset"),
    [pytest.param(g, preset, id=f"{g.NAME}-{preset}") for g in GAMES for preset in g.PRESETS],
)
each_size_of_run = pytest.mark.parametrize(
    "positions",
    [pytest.param(20, marks=pytest.mark.slow), pytest.param(700, marks=pytest.mark.deep)],
)
"""For ``check_laws``: a short run in .ci/run, and one of the default size in .ci/deep."""


def saved(game, ending=""):
    """The path of a game's saved match, in the first format that could hold it."""
    return DATA / ("format-2" if game is rummy500 else "format-1") / f"{game.NAME}{ending}.json"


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


def raises(cls, code, message, function, /, *args, **keywords):
    """Check that a call raises this error, with this code and this in its message."""
    with pytest.raises(cls) as caught:
        function(*args, **keywords)
    assert caught.value.code == code
    assert message in str(caught.value)
    return caught.value


def need(module):
    """Import what only some tests need. A full run may not skip them."""
    if os.environ.get("CARDRULES_TEST_ALL"):
        return importlib.import_module(module)
    return pytest.importorskip(module)


def python(*args, typed="", cwd=None, **environment):
    return subprocess.run(
        [sys.executable, *map(str, args)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        timeout=300,
    )


def wrapped(game, **changes):
    """The game, with other functions in place of some."""
    return SimpleNamespace(**{name: getattr(game, name) for name in game.__all__} | changes)


# Two measures for studies. A new process can import them from here.


def first_bid(record):
    return record.moves[0].tricks / 7000


def declarer_won(record):
    return record.state.declarer in record.state.winners
