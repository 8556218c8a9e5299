"""Moves that arrive late: those that still stand, and claims in a race that has gone by."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from cardrules.core.description._sealing import seats_to_choose
from cardrules.core.errors import IllegalMove, InvalidSetup, quote
from cardrules.core.errors._arguments import int_or_none
from cardrules.core.game import Game
from cardrules.frontend.picking.turns import is_asked
from cardrules.frontend.records.entries import SitOut, mover_of

History: TypeAlias = Iterable[tuple[Any, Any]]
"""A record's entries, the latest first, each with the state before it."""

_LONGEST_DELAY = 30
"""For so many moves after a race, a claim is told that it is too late."""


def check_at(at: object, count: int, harmless: int) -> None:
    """Refuse a move that was chosen at `at` of `count` moves, unless those since are harmless."""
    if (seen := int_or_none(at)) is None:
        raise InvalidSetup("bad-step", f"at must be a number of moves, not {quote(at)}.")
    if not count - harmless <= seen <= count:
        raise IllegalMove.because(
            "stale", "The table has changed since you chose that move.", at=seen, moves=count
        )


def harmless_moves(game: Game, state: Any, history: History, seat: int, in_race: bool) -> int:
    """How many of the latest moves leave a seat with the choice that it had before them.

    Those are other seats' sealed choices and, if `in_race`, their passes in the race that is on.
    """
    count = 0
    for before, entry in islice(history, state.players):
        if type(entry) is SitOut or mover_of(before, entry) == seat:
            break
        if waiting := seats_to_choose(game, before):
            is_harmless = seat in waiting
        else:
            is_harmless = in_race and entry.waives_right and before.phase == state.phase
        if not is_harmless:
            break
        count += 1
    return count


def lost_races(game: Game, history: History, seat: int) -> Iterator[Any]:
    """The recent states in which the seat was still in a race, unless it has played on since."""
    for before, entry in islice(history, _LONGEST_DELAY):
        if mover_of(before, entry) == seat and not getattr(entry, "waives_right", False):
            return
        if is_asked(game, before, seat):
            yield before
