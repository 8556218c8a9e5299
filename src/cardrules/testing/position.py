"""A position under test, with what the laws need to know of its past."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from cardrules.core.cards import Cards, gather
from cardrules.core.move_lists import LazyMoves, shortlist
from cardrules.core.zones import Zone
from cardrules.frontend import Record


class Broken(Exception):
    """A law doesn't hold. `move` is the one that shows it, if any does."""

    def __init__(self, message: str, move: object = None) -> None:
        super().__init__(message)
        self.move = move


def ensure(condition: object, message: str) -> None:
    """Like ``assert``, but also under ``python -O``."""
    if not condition:
        raise Broken(message)


class Position:
    """The last state of a record. What the laws ask of it is worked out once."""

    def __init__(self, record: Record, before: "Position | None" = None, move: Any = None) -> None:
        self.record, self.game, self.state = record, record.game, record.state
        self.length: int = before.length + 1 if before else 0
        self.before = before if before and before.state.round == self.state.round else None
        """The previous position, if it is of the same round."""
        self.in_round: int = self.before.in_round + 1 if self.before else 0
        """How many moves the round has lasted."""
        self.step: tuple[Any, Any] | None = (before.state, move) if before else None
        """The state and the move that led here."""
        self.borrowed: list[str] = []
        """Moves from other positions, to try here."""
        self.probes: list[Any] | None = None
        """The moves that the laws try here, once they have been made."""
        self.is_examined = True
        """Whether it is put to all the laws. If not, the quick ones leave out their slow parts."""
        self.first: Position = self.before.first if self.before else self
        """The first position of the round, or of the record."""
        self.refusals: set[str] = set()
        """The codes with which the laws have seen moves refused here."""
        self.twins: dict[int | None, Any] = {}
        """The twins that the laws have made of it, by seat."""
        self._shown: dict[tuple[int, ...], Cards] | None = None

    def play(self, move: object) -> "Position":
        return Position(self.record.play(move), self, move)

    def rng(self) -> Random:
        """The same choices whenever this position is tested, so that a failure repeats."""
        return Random(f"{self.state.seed}:{self.length}")

    @cached_property
    def legal(self) -> Sequence[Any]:
        return self.game.legal_moves(self.state)

    @cached_property
    def listed(self) -> Sequence[Any]:
        return shortlist(self.legal)

    @property
    def is_lazy(self) -> bool:
        return isinstance(self.legal, LazyMoves)

    def some_moves(self, most: int) -> list[Any]:
        moves = list(self.listed)
        return moves if len(moves) <= most else self.rng().sample(moves, most)

    @cached_property
    def zones(self) -> Sequence[Zone]:
        return self.game.zones(self.state)

    @cached_property
    def cards(self) -> Cards:
        return gather([card for zone in self.zones for card in zone.cards])

    @cached_property
    def seats(self) -> list[int | None]:
        """The seats to look from: the mover, and another one or the spectator."""
        mover = self.state.to_move
        others = [seat for seat in (*range(self.state.players), None) if seat != mover]
        return [mover, self.rng().choice(others)]

    def seen_by(self, seat: int | None) -> Cards:
        """The cards that have been open to a seat at some time in this round."""
        eyes = set(range(self.state.players)) if seat is None else {seat}
        return gather([cards for seats, cards in self._ever_shown().items() if eyes <= set(seats)])

    def _ever_shown(self) -> dict[tuple[int, ...], Cards]:
        if self._shown is None:
            zones: list[Zone] = []
            position: Position | None = self
            while position and position._shown is None:
                zones += position.zones
                position = position.before
            self._shown = dict(position._ever_shown()) if position else {}
            everybody = tuple(range(self.state.players))
            showings = {(tuple(zone.open_to), zone.cards) for zone in zones}
            for seats, cards in showings | {(everybody, zone.shown) for zone in zones}:
                self._shown[seats] = gather(cards) | self._shown.get(seats, ())
        return self._shown
