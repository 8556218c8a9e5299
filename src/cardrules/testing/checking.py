"""Putting a game, or one position, to the laws."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.match import MatchState
from cardrules.core.moves import BaseMove
from cardrules.frontend import Record
from cardrules.testing import gaps
from cardrules.testing.coverage import Coverage, CoverageWarning
from cardrules.testing.faults import Judge
from cardrules.testing.inspection import Inspection
from cardrules.testing.laws import accepted_names, chosen_laws
from cardrules.testing.laws.verdicts import how_to_accept
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import Scope, checked_seed


def check_laws(
    game: Game,
    *,
    laws: Iterable[str] | None = None,
    players: int | None = None,
    rules: Any = None,
    positions: int = 700,
    seed: int = 0,
    accept: Iterable[str] = (),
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
    :param rules: Rules or a preset's name. By default the presets and options are varied, a
        variant's own first: all together, alone, in pairs, and with each of the base game's.
    :param positions: How many positions are put to all the laws. The sweep and the search for
        rare positions grow in step with it.
    :param seed: The same seed plays the same matches.
    :param accept: Findings and warnings that are meant, by the names that their messages give,
        such as ``"memo:Spades.counts"``. The rest of each law is still checked.
    :param progress: It is called with the number of positions that have just been examined. The
        numbers add up to `positions`.
    """
    positions = check_int(positions, "positions", 1, LARGEST**2, "bad-option")
    if progress is not None and not callable(progress):
        raise InvalidSetup("bad-option", f"progress must be a function, not {quote(progress)}.")
    scope = Scope([game], players, rules)
    judge = Judge(chosen_laws(laws), accepted_names(accept), scope)
    inspection = Inspection(scope, judge, checked_seed(seed))
    coverage = inspection.run(positions, progress)
    found = [
        *gaps.of_hooks(inspection.hooks),
        *gaps.of_memos(inspection.memos),
        *gaps.of_options(scope, coverage),
        *gaps.of_secrecy(coverage),
        *gaps.of_methods(game),
    ]
    texts = [f"{text}\n{how_to_accept(name)}" for name, text in found if name not in judge.accepted]
    for warning in [*judge.doubts.values(), *texts]:
        warnings.warn(warning, CoverageWarning, stacklevel=2)
    return coverage


def check_position(
    record: Record,
    *,
    laws: Iterable[str] | None = None,
    probes: Iterable[object] = (),
    accept: Iterable[str] = (),
) -> None:
    """Put the last position of a record to the laws, and raise :class:`LawBroken` if one fails.

    :param record: The match so far. The laws need its moves to know what each seat has seen.
    :param laws: The names of those to check. By default, all.
    :param probes: Moves to try there, legal or not, besides near misses of the legal ones.
    :param accept: Findings and warnings that are meant, as for :func:`check_laws`.
    """
    if not isinstance(record, Record):
        got = (
            "a state. Pass Record(game, state)" if isinstance(record, MatchState) else quote(record)
        )
        raise InvalidSetup("wrong-game", f"check_position takes a Record, not {got}.")
    judge = Judge(chosen_laws(laws), accepted_names(accept))
    position = Position(record.game, record.start)
    for entry in record._entries():
        position = position.play(entry)
    position.borrowed = _texts(probes)
    judge.check(position, judge.laws)
    for warning in judge.doubts.values():
        warnings.warn(warning, CoverageWarning, stacklevel=2)


def _texts(probes: object) -> list[str]:
    moves = [probes] if isinstance(probes, str | BaseMove) else probes
    if not isinstance(moves, Iterable):
        raise InvalidSetup("bad-option", f"probes must be a list of moves, not {quote(probes)}.")
    return [str(move) for move in moves]
