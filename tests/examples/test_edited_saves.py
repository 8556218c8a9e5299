"""A save of an example game with one thing changed is refused, or else it can be played on."""

import copy
import json
from importlib import import_module
from random import Random

import pytest
from helpers import random_play

from cardrules import InvalidSetup, Record, frontend

NAMES = ["hearts", "euchre", "oh_hell", "whist", "scopa", "golf"]
CARDS = ["AS", "2C", "9H", "JK1", "AS2"]
PHASES = ["play", "deal", "over", "pass", "bid", "order", "name", "discard", "draw"]


def replacements(value):
    if isinstance(value, list):
        return [value[1:], value[:-1], [], *[[*value, more] for more in (*value[-1:], "AS", 0, [])]]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [-1, 0, value - 1, value + 1, 99]
    if isinstance(value, str):
        return {1: list("CDHS"), 2: CARDS}.get(len(value), PHASES)
    return [-1, 0, 3, 9, "H", "AS"] if value is None else []


def edits(value, path=()):
    """Each place in the data, with each value to try there. A long list gives only its ends."""
    yield from [(path, other) for other in (*replacements(value), None) if other != value and path]
    if isinstance(value, dict | list):
        places = list(value) if isinstance(value, dict) else range(len(value))
        for place in places if isinstance(value, dict) or len(value) <= 4 else (0, -1):
            yield from edits(value[place], (*path, place))


def edited_saves(game):
    """Of the first state in each phase, and of two in the middle of things."""
    states = [game.new_game(seed=3)]
    for _, _, state in random_play(game, states[0], seed=1):
        states.append(state)
        if not state.in_round:
            break
    first_in_phase = {state.phase: state for state in reversed(states)}
    for state in (*first_in_phase.values(), states[2], states[len(states) // 2 + 1]):
        save = json.loads(frontend.dumps(Record(game, state)))
        yield from [(save, path, other) for path, other in edits(save["start"])]


def play_the_round(game, state):
    for seat in (None, *range(state.players)):
        frontend.table(game, game.view(state, seat))
    if state.in_round and hasattr(game, "evaluate"):
        game.evaluate(state, state.to_move)
    for _, _, later in random_play(game, state, most=200):
        if not later.in_round or later.round > state.round:
            return frontend.dumps(Record(game, later))
    assert state.is_over
    return None


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("most", [40, pytest.param(None, marks=pytest.mark.slow)])
def test_no_single_edit_loads_and_fails_later(name, most):
    game = import_module(name).game
    cases, failures = list(edited_saves(game)), []
    for save, (*path, last), other in Random(0).sample(cases, most or len(cases)):
        edited = copy.deepcopy(save)
        holder = edited["start"]
        for place in path:
            holder = holder[place]
        holder[last] = other
        try:
            record = frontend.loads(json.dumps(edited), game)
        except InvalidSetup:
            continue
        try:
            play_the_round(game, record.state)
        except Exception as error:
            failures.append((save["start"]["phase"], *path, last, other, repr(error)))
    assert failures == []
