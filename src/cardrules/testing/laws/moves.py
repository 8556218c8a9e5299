"""The laws of moves: ``apply`` accepts exactly those that ``legal_moves`` lists."""

from collections import Counter
from collections.abc import Container
from contextlib import suppress
from itertools import islice

from cardrules.core.description import describe
from cardrules.core.errors import IllegalMove, TooManyMoves
from cardrules.core.moves import BaseMove, phases_of
from cardrules.testing.laws.probes import probes
from cardrules.testing.laws.verdicts import Broken, ensure
from cardrules.testing.search.position import Position

_LONGEST_SEARCH = 2000


def moves_are_listed_once(at: Position) -> None:
    """No move is listed twice."""
    for move, times in Counter(map(str, at.listed)).items():
        ensure(times == 1, f"'{move}' is listed {times} times.")


def moves_keep_to_their_phase(at: Position) -> None:
    """A variant's new move that sets a ``phase`` is offered only in that phase."""
    added = describe(at.game).new_moves
    for kind, move in {type(move): move for move in at.listed if type(move) in added}.items():
        sets_phase = any("phase" in vars(cls) for cls in kind.__mro__ if cls is not BaseMove)
        if sets_phase and at.state.phase not in phases_of(kind):
            raise Broken(
                f"'{move}' is offered in the phase {at.state.phase!r}, but {kind.__name__}.phase "
                f"is {kind.phase!r}. {kind.__name__}.offered has to look at state.phase."
            )


def listed_moves_apply(at: Position) -> None:
    """``apply`` accepts every listed move, and ``announcements`` copes with it."""
    borrowed = [move for move in at.listed if str(move) in at.borrowed]
    for move in [*borrowed, *at.some_moves(40)]:
        try:
            at.game.announcements(at.state, move, at.game.apply(at.state, move))
        except Exception as error:
            raise Broken(f"'{move}' is listed, but raises {error!r}.", move) from error
        if move not in at.legal:
            raise Broken(f"'{move}' is listed, but `in` doesn't find it.", move)


def other_moves_are_refused(at: Position) -> None:
    """``apply`` refuses every move that isn't listed, with ``IllegalMove``."""
    listed = _all_listed(at)
    for move in probes(at):
        if move not in listed:
            try:
                at.game.apply(at.state, move)
            except IllegalMove as refusal:
                at.notes.setdefault(IllegalMove, set()).add(refusal.code)
                continue
            except Exception as error:
                raise Broken(f"'{move}' raises {error!r}, not IllegalMove.", move) from error
            raise Broken(f"'{move}' is not listed, but apply accepts it.", move)


def _all_listed(at: Position) -> Container[object]:
    """A lazy list answers ``in`` by the checks of ``apply``, so a short one is listed."""
    if not at.is_lazy:
        return at.legal
    with suppress(TooManyMoves):
        if len(found := list(islice(at.legal, _LONGEST_SEARCH))) < _LONGEST_SEARCH:
            return set(found)
    return at.legal
