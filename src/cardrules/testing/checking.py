"""Putting a game, or one position, to the laws."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game
from cardrules.core.match import MatchState
from cardrules.core.moves import BaseMove
from cardrules.frontend import Record
from cardrules.testing.coverage import Coverage, CoverageWarning, gaps, unasked_methods
from cardrules.testing.faults import Judge
from cardrules.testing.inspection import Inspection
from cardrules.testing.laws import chosen_laws
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import Scope


def check_laws(
    game: Game,
    *,
    laws: Iterable[str] | None = None,
    players: int | None = None,
    rules: Any = None,
    positions: int = 700,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
) -> Coverage:
    """Play matches, and raise :class:`LawBroken` with a small case if a law fails.

    It sweeps through many random rounds with the cheap laws, goes back to rare positions to try
    other moves, and puts some positions to all the laws. It returns what it covered. It gives a
    :class:`CoverageWarning` for what looks wrong but may be meant, and for each hook of a
    variant that never changed anything.

    :param game: Any game or variant.
    :param laws: The names of those to check, from :data:`LAWS`. By default, all.
    :param players: The number of players. By default, every number is tried.
    :param rules: Rules or a preset's name. By default the presets and options are varied.
    :param positions: How many positions are put to all the laws. The sweep and the search for
        rare positions grow in step with it.
    :param seed: The same seed plays the same matches.
    :param progress: It is called with the number of positions that have just been examined. The
        numbers add up to `positions`.
    """
    check_game(game)
    positions = check_int(positions, "positions", 1, LARGEST**2, "bad-option")
    if progress is not None and not callable(progress):
        raise InvalidSetup("bad-option", f"progress must be a function, not {quote(progress)}.")
    scope = Scope([game], players, rules)
    judge = Judge(chosen_laws(laws), scope)
    inspection = Inspection(scope, judge, seed)
    inspection.run(positions, progress)
    coverage = inspection.tally.coverage(inspection.watcher.counts)
    for warning in [*judge.doubts.values(), *gaps(coverage), *unasked_methods(game)]:
        warnings.warn(warning, CoverageWarning, stacklevel=2)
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
    judge, position = Judge(chosen_laws(laws)), Position(record.game, record.start)
    for move in record.moves:
        position = position.play(move)
    position.borrowed = _texts(probes)
    judge.check(position, judge.names)
    for warning in judge.doubts.values():
        warnings.warn(warning, CoverageWarning, stacklevel=2)


def _texts(probes: object) -> list[str]:
    moves = [probes] if isinstance(probes, str | BaseMove) else probes
    if not isinstance(moves, Iterable):
        raise InvalidSetup("bad-option", f"probes must be a list of moves, not {quote(probes)}.")
    return [str(move) for move in moves]
