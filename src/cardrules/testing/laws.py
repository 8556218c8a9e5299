"""The laws of play and of values. Each looks at one position, and its docstring states it."""

import copy
import json
import pickle
import random
from collections import Counter
from collections.abc import Callable
from typing import Any

from cardrules.core.cards import gather
from cardrules.core.errors import IllegalMove
from cardrules.frontend import from_data, to_data
from cardrules.testing.position import Broken, Position, ensure
from cardrules.testing.probes import probes

LONGEST_ROUND = 5000


def cards_are_conserved(at: Position) -> None:
    """Each card of the round is in exactly one zone, and none comes or goes."""
    cards = [card for zone in at.zones for card in zone.cards]
    if len(cards) != len(at.cards):
        raise Broken(f"{Counter(cards).most_common(1)[0][0]} is in two places.")
    ensure(len({zone.id for zone in at.zones}) == len(at.zones), "Two zones have the same id.")
    if missing := gather(at.state.hands) - at.cards:
        raise Broken(f"No zone has {missing}, which is in a hand.")
    if at.before and (lost := at.before.cards - at.cards):
        raise Broken(f"The last move lost {lost}.")
    if at.before and (gained := at.cards - at.before.cards):
        raise Broken(f"The last move brought {gained} from nowhere.")


def never_stuck(at: Position) -> None:
    """A match that isn't over has a legal move, and no winners."""
    ensure(at.state.is_over or at.legal, "The match isn't over, but there is no legal move.")
    ensure(at.state.is_over or not at.state.winners, "The match isn't over, but has winners.")


def over_means_over(at: Position) -> None:
    """A match that is over has winners, and no legal move."""
    ensure(not at.state.is_over or at.state.winners, "The match is over, but has no winners.")
    ensure(not at.state.is_over or not at.legal, "The match is over, but has a legal move.")


def rounds_end(at: Position) -> None:
    """In random play, a round ends within 5,000 moves."""
    ensure(at.in_round < LONGEST_ROUND, f"The round has lasted {LONGEST_ROUND} moves.")


def states_are_valid(at: Position) -> None:
    """Every state passes its own ``check()``, so that it would load."""
    at.state.check()


def moves_are_listed_once(at: Position) -> None:
    """No move is listed twice."""
    for move, times in Counter(map(str, at.listed)).items():
        ensure(times == 1, f"'{move}' is listed {times} times.")


def listed_moves_apply(at: Position) -> None:
    """``apply`` accepts every listed move, and ``announcements`` copes with it."""
    borrowed = [move for move in at.listed if str(move) in at.borrowed]
    for move in [*borrowed, *_up_to(40, at)]:
        try:
            at.game.announcements(at.state, move, at.game.apply(at.state, move))
        except Exception as error:
            raise Broken(f"'{move}' is listed, but raises {error!r}.", move) from error


def other_moves_are_refused(at: Position) -> None:
    """``apply`` refuses every move that isn't listed, with ``IllegalMove``."""
    for move in probes(at, 40):
        if move not in at.legal:
            try:
                at.game.apply(at.state, move)
            except IllegalMove:
                continue
            except Exception as error:
                raise Broken(f"'{move}' raises {error!r}, not IllegalMove.", move) from error
            raise Broken(f"'{move}' is not listed, but apply accepts it.", move)


def functions_are_pure(at: Position) -> None:
    """The same call gives the same answer, and changes neither the state nor ``random``."""
    game, state, seat = at.game, at.state, at.state.to_move
    calls: dict[str, Callable[[], object]] = {
        "legal_moves": lambda: list(game.legal_moves(state)[:50]),
        "apply": lambda: [game.apply(state, move) for move in _up_to(4, at)],
        "view": lambda: game.view(state, seat),
        "sample": lambda: game.sample(game.view(state, seat), 0),
        "zones": lambda: list(game.zones(state)),
    }
    if not at.length:
        calls["new_game"] = lambda: game.new_game(state.players, seed=0, rules=state.rules)
    written, luck = repr(state), random.getstate()
    for name, call in calls.items():
        ensure(call() == call(), f"{name} gives different answers to the same call.")
    ensure(repr(state) == written, "A function changed the state that it was given.")
    ensure(random.getstate() == luck, "A function uses the global random generator.")


def values_hash_and_pickle(at: Position) -> None:
    """States, views and moves hash, and equal their copies and their pickles."""
    values = (at.state, at.game.view(at.state, at.state.to_move), *_up_to(3, at))
    copies = [pickle.loads(pickle.dumps(values)), *[copy.deepcopy(values)] * (not at.length)]
    for copied in copies:
        for value, twin in zip(values, copied, strict=True):
            same = value == twin and hash(value) == hash(twin)
            ensure(same, f"A {type(value).__name__} doesn't equal its copy, or hash like it.")


def text_round_trips(at: Position) -> None:
    """``parse_move(str(move))`` is the move, and ``apply`` takes the text as it does the move."""
    moves = _up_to(20, at)
    for move in moves:
        if (read := at.game.parse_move(str(move))) != move:
            raise Broken(f"'{move}' is read as {read!r}, not as {move!r}.")
    for move in moves[:2]:
        same = at.game.apply(at.state, str(move)) == at.game.apply(at.state, move)
        ensure(same, f"'{move}' does something else when it is given as text.")


def json_round_trips(at: Position) -> None:
    """States and views come back whole from JSON."""
    game, state = at.game, at.state
    for value, cls in [(state, game.State), (game.view(state, state.to_move), game.View)]:
        back = from_data(json.loads(json.dumps(to_data(value))), cls)
        ensure(back == value, f"A {cls.__name__} comes back changed from JSON.")


def _up_to(most: int, at: Position) -> list[Any]:
    moves = list(at.listed)
    return moves if len(moves) <= most else at.rng().sample(moves, most)
