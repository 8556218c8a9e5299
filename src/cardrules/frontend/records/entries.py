"""What a record holds besides the mover's moves: a seat that is put out, and an early choice."""

import re
from typing import Any

from attrs import field, frozen

from cardrules.core.description import describe
from cardrules.core.errors import IllegalMove, InvalidSetup, ParseError, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.moves import BaseMove
from cardrules.frontend.picking.turns import choosing, game_over, not_your_turn

_SIT_OUT = re.compile(r"seat (\d{1,6}) sits out( for good)?", re.IGNORECASE)
_EARLY_CHOICE = re.compile(r"seat (\d{1,6}): (.+)", re.IGNORECASE)


def _as_seat(seat: int) -> int:
    return check_int(seat, "The seat", 0, LARGEST, "bad-seat")


@frozen
class SitOut(BaseMove):
    """What :meth:`Record.sit_out` adds to a record's `moves`. No player can play it.

    >>> print(SitOut(1, for_good=True))
    seat 1 sits out for good
    """

    form = "seat {seat} sits out"

    seat: int = field(converter=_as_seat)
    """The seat that the host has put out."""
    for_good: bool = field(default=False, kw_only=True)
    """Whether it has left the match, and not only the round."""

    def __attrs_post_init__(self) -> None:
        check_flag(self.for_good, "for_good")

    def __str__(self) -> str:
        return f"seat {self.seat} sits out{' for good' if self.for_good else ''}"


@frozen
class EarlyChoice:
    """A sealed choice by another seat than `to_move`. A record's `moves` show just its move."""

    seat: int
    move: Any

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.move}"


def check_flag(value: object, name: str) -> None:
    if value not in (True, False) or isinstance(value, float):
        raise InvalidSetup("bad-option", f"{name} must be True or False, not {quote(value)}.")


def read_sit_out(text: str) -> SitOut | None:
    """The `SitOut` that has this text, if any has."""
    found = _SIT_OUT.fullmatch(" ".join(text.split()))
    return SitOut(int(found[1]), for_good=bool(found[2])) if found else None


def read_entry(game: Game, text: str) -> Any:
    """The move, the `SitOut` or the `EarlyChoice` that a save writes this way."""
    try:
        return game.parse_move(text)
    except ParseError:
        if early := _EARLY_CHOICE.fullmatch(" ".join(text.split())):
            return EarlyChoice(int(early[1]), game.parse_move(early[2]))
        if sit_out := read_sit_out(text):
            return sit_out
        raise


def players_move(game: Game, move: Any) -> Any:
    """The move that a player has sent, perhaps as text. A `SitOut` is refused."""
    if isinstance(move, str):
        try:
            return game.parse_move(move)
        except ParseError:
            if not read_sit_out(move):
                raise
    elif not isinstance(move, SitOut):
        return move
    raise IllegalMove.because("host-only", "Only the host can put a seat out.")


def mover_of(state: Any, entry: Any) -> int:
    seat: int = entry.seat if isinstance(entry, SitOut | EarlyChoice) else state.to_move
    return seat


def move_of(entry: Any) -> Any:
    return entry.move if type(entry) is EarlyChoice else entry


def state_after(game: Game, state: Any, entry: Any) -> Any:
    """Like the game's ``apply``, for anything that a record holds."""
    if type(entry) is EarlyChoice:
        if (turn := choosing(game, state, entry.seat)) is None:
            raise not_your_turn(state.to_move)
        return game.apply(turn, entry.move)
    if type(entry) is SitOut:
        return _without(game, state, entry)
    return game.apply(state, entry)


def _without(game: Game, state: Any, leaving: SitOut) -> Any:
    if state.is_over:
        raise game_over()
    described = describe(game)
    if not described.honours_sit_out:
        message = (
            f"No seat can be put out of {quote(game.NAME)}, since the game doesn't set "
            "honours_sit_out. Let a bot play the seat instead."
        )
        raise InvalidSetup("bad-game", message, game=game.NAME)
    return described.sit_out(state, leaving.seat, leaving.for_good)
