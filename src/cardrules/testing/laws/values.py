"""The laws of values: states, views and moves are plain data, and the functions are pure."""

import copy
import io
import json
import pickle
import random
from collections.abc import Callable
from typing import Any

from cardrules.core.description import describe
from cardrules.core.description._sealing import check_state
from cardrules.core.errors import InvalidSetup
from cardrules.core.match._state import without_choices
from cardrules.core.move_lists import shortlist
from cardrules.frontend import dumps, from_data, loads, to_data
from cardrules.testing.laws.verdicts import Broken, Doubt, ensure
from cardrules.testing.search.position import Position


def states_are_valid(at: Position) -> None:
    """Every state passes its own ``check()``, and the game's checks of its bookkeeping."""
    check_state(at.game, at.state)
    if check_bookkeeping := describe(at.game).check_bookkeeping:
        try:
            check_bookkeeping(without_choices(at.state))
        except InvalidSetup as error:
            message = f"The state's fields don't agree. {error}"
            if "may_be_meant" in error.details:
                raise Doubt(message, name="bookkeeping") from error
            raise Broken(message) from error


def functions_are_pure(at: Position) -> None:
    """The same call gives the same answer, and changes neither the state nor ``random``."""
    game, state, seat = at.game, at.state, at.state.to_move
    calls: dict[str, Callable[[], object]] = {
        "legal_moves": lambda: list(shortlist(game.legal_moves(state), 50)),
        "apply": lambda: [game.apply(state, move) for move in at.some_moves(4)],
        "view": lambda: game.view(state, seat),
        "sample": lambda: game.sample(game.view(state, seat), 0),
        "zones": lambda: [(zone, dict(zone.facts)) for zone in game.zones(state)],
    }
    if state.in_round and (evaluate := getattr(game, "evaluate", None)):
        calls["evaluate"] = lambda: evaluate(state, seat)
    if not at.length:
        calls["new_game"] = lambda: game.new_game(state.players, seed=0, rules=state.rules)
    written, generator = repr(state), random.getstate()
    for name, call in calls.items():
        ensure(call() == call(), f"{name} gives different answers to the same call.")
    ensure(repr(state) == written, "A function changed the state that it was given.")
    ensure(random.getstate() == generator, "A function uses the global random generator.")


def values_hash_and_pickle(at: Position) -> None:
    """States, views and moves hash, and equal their copies and their pickles."""
    values = (at.state, at.game.view(at.state, at.state.to_move), *at.some_moves(3))
    copies = [_through_pickle(values)]
    if not at.length:
        copies.append(copy.deepcopy(values))
    for copied in copies:
        for value, twin in zip(values, copied, strict=True):
            same = value == twin and hash(value) == hash(twin)
            ensure(same, f"A {type(value).__name__} doesn't equal its copy, or hash like it.")


def text_round_trips(at: Position) -> None:
    """``parse_move(str(move))`` is the move, and ``apply`` takes the text as it does the move."""
    moves = at.some_moves(20)
    for move in moves:
        if (read := at.game.parse_move(str(move))) != move:
            raise Broken(f"'{move}' is read as {read!r}, not as {move!r}.")
    for move in moves[:2]:
        same = at.game.apply(at.state, str(move)) == at.game.apply(at.state, move)
        ensure(same, f"'{move}' does something else when it is given as text.")


def json_round_trips(at: Position) -> None:
    """States and views come back whole from JSON, with a variant's own rules and memos."""
    game, state = at.game, at.state
    for value, cls in [(state, game.State), (game.view(state, state.to_move), game.View)]:
        back = from_data(json.loads(json.dumps(to_data(value))), cls, game=game)
        ensure(back == value, f"A {cls.__name__} comes back changed from JSON.")


def saves_come_back(at: Position) -> None:
    """What ``dumps`` writes, ``loads`` gives back equal. Otherwise ``dumps`` must refuse it."""
    record = at.last_step()
    try:
        text = dumps(record)
    except InvalidSetup:
        return
    back = loads(text, at.game)
    ensure((back, back.state) == (record, record.state), "A saved match comes back changed.")


def _through_pickle(value: object) -> Any:
    """A pickled copy that shares the classes, since one defined in a test's body won't pickle."""
    classes: dict[int, type] = {}

    class Pickler(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            return id(classes.setdefault(id(obj), obj)) if isinstance(obj, type) else None

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: int) -> type:
            return classes[pid]

    Pickler(file := io.BytesIO()).dump(value)
    return Unpickler(io.BytesIO(file.getvalue())).load()
