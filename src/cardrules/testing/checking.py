"""Putting a game, or one position, to the laws."""

import warnings
from collections.abc import Iterable
from functools import partial
from itertools import cycle
from typing import Any, NoReturn

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core._games import check_game
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.match import MatchState
from cardrules.core.moves import BaseMove
from cardrules.frontend import Record
from cardrules.testing.coverage import Coverage, CoverageWarning, gaps
from cardrules.testing.faults import Fault, first_fault
from cardrules.testing.inspector import Inspector
from cardrules.testing.laws import chosen_laws
from cardrules.testing.position import Position
from cardrules.testing.search import Search
from cardrules.testing.setups import Setup
from cardrules.testing.walks import GREEDY, HASTY, IDLE, RANDOM, SKILFUL, Style

_STYLES = (RANDOM, SKILFUL, RANDOM, IDLE, GREEDY, RANDOM, SKILFUL, HASTY, GREEDY, SKILFUL, RANDOM)
"""The matches take these in turn. There are eleven, so that each meets every player count."""
_HOOK_STYLES = (SKILFUL, GREEDY, SKILFUL, HASTY, SKILFUL, GREEDY, IDLE)
_MOVES_FOR_HOOKS = 12_000
"""So many more moves are played before a hook is said never to change anything."""


def check_laws(
    game: Game,
    *,
    laws: Iterable[str] | None = None,
    players: int | None = None,
    rules: Any = None,
    positions: int = 700,
    seed: int = 0,
) -> Coverage:
    """Play matches, and raise :class:`LawBroken` with a small case if a law fails.

    Some matches are played at random, and some by bots. It returns what they covered, and gives
    a :class:`CoverageWarning` for each hook of a variant that never changed anything.

    :param game: Any game or variant.
    :param laws: The names of those to check, from :data:`LAWS`. By default, all.
    :param players: The number of players. By default, every number is tried.
    :param rules: Rules or a preset's name. By default the presets and options are varied.
    :param positions: How many positions are put to all the laws. Each kind of position
        in a match is among them. The quick laws are checked after every move.
    :param seed: The same seed plays the same matches.
    """
    check_game(game)
    positions = check_int(positions, "positions", 1, LARGEST**2, "bad-option")
    search, inspector = Search([game], players, rules, seed), Inspector(game, chosen_laws(laws))
    setups, tally, hooks = search.setups(), inspector.tally, inspector.watcher.counts
    for style, setup in zip(cycle(_STYLES), setups):
        if fault := inspector.follow(style, setup, LARGEST):
            _report(search, style, setup, fault)
        if tally.positions >= positions:
            break
    enough = tally.reached_positions + _MOVES_FOR_HOOKS
    for style, setup in zip(cycle(_HOOK_STYLES), setups):
        if all(hooks.values()) or tally.reached_positions >= enough:
            break
        if fault := inspector.look_for_hooks(style, setup):
            _report(search, style, setup, fault)
    coverage = tally.coverage(hooks)
    for gap in gaps(coverage):
        warnings.warn(gap, CoverageWarning, stacklevel=2)
    return coverage


def check_position(
    record: Record, *, laws: Iterable[str] | None = None, probes: Iterable[object] = ()
) -> None:
    """Put the last position of a record to the laws, and raise :class:`LawBroken` if one fails.

    :param record: The match so far. The laws need its moves to know what each seat has seen.
    :param laws: The names of those to check. By default, all.
    :param probes: Moves to try there, legal or not, besides near misses of the legal ones.
    """
    if not isinstance(record, Record):
        got = (
            "a state. Pass frontend.Record(game, state)"
            if isinstance(record, MatchState)
            else quote(record)
        )
        raise InvalidSetup("wrong-game", f"check_position takes a Record, not {got}.")
    names, position = chosen_laws(laws), Position(Record(record.game, record.start))
    for move in record.moves:
        position = position.play(move)
    position.borrowed = _texts(probes)
    if fault := first_fault(position, names):
        raise fault.error(reproduce=False) from fault.cause


def _report(search: Search, style: Style, setup: Setup, fault: Fault) -> NoReturn:
    inspector = Inspector(search.games[0], [fault.law], eagerness=12)
    _, fault = search.shrink(setup, fault, partial(inspector.follow, style))
    raise fault.error(reproduce=True) from fault.cause


def _texts(probes: object) -> list[str]:
    moves = [probes] if isinstance(probes, str | BaseMove) else probes
    if not isinstance(moves, Iterable):
        raise InvalidSetup("bad-option", f"probes must be a list of moves, not {quote(probes)}.")
    return [str(move) for move in moves]
