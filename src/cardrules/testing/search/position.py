"""A position under test, with the way to it and what each seat has seen on that way."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any

from attrs import frozen

from cardrules.core.cards import Cards, gather
from cardrules.core.game import Game
from cardrules.core.move_lists import LazyMoves, shortlist
from cardrules.core.zones import Zone
from cardrules.frontend import Record
from cardrules.frontend.seen.table import eyes_of
from cardrules.testing.search.setups import Setup


@frozen
class Leaving:
    """The host lets a seat sit out. That is no move, so it starts a new record."""

    seat: int
    for_good: bool

    def __str__(self) -> str:
        return f"sit_out({self.seat}, for_good={self.for_good})"


class Position:
    """A state, and the way to it. What is asked of it is worked out once."""

    setup: Setup | None = None
    """How the match began, if the kit began it here."""
    borrowed: Sequence[str] = ()
    """Moves from other positions, to try here."""
    _shown: dict[tuple[int, ...], Cards] | None = None

    def __init__(
        self, game: Game, state: Any, parent: "Position | None" = None, move: Any = None
    ) -> None:
        self.game, self.state, self.parent, self.move = game, state, parent, move
        self.length: int = parent.length + 1 if parent else 0
        self.before = parent if parent and parent.state.round == state.round else None
        """The previous position, if it is of the same round."""
        self.first: Position = self.before.first if self.before else self
        """The first position of the round, or of the record."""
        self.step = (parent.state, move) if parent and type(move) is not Leaving else None
        """The state and the move that led here, if a move did."""
        self.notes: dict[Any, Any] = {}
        """What has been worked out here for one law, and may serve others or the coverage."""

    @classmethod
    def start(cls, game: Game, setup: Setup) -> "Position":
        position = cls(game, setup.start(game))
        position.setup = setup
        return position

    def play(self, move: Any) -> "Position":
        if type(move) is Leaving:
            after = self.state.sit_out(move.seat, for_good=move.for_good)
        else:
            after = self.game.apply(self.state, move)
        return Position(self.game, after, self, move)

    def path(self) -> list["Position"]:
        """The positions from the start to this one."""
        positions = [self]
        while parent := positions[-1].parent:
            positions.append(parent)
        return positions[::-1]

    def record(self) -> Record:
        """The match since the start, or since a seat left. If it doesn't repeat, just the state."""
        record = Record(self.game, self.state)
        with suppress(Exception):
            for at in self.path():
                record = record.play(at.move) if at.step else Record(self.game, at.state)
        return record if record.state == self.state else Record(self.game, self.state)

    def rng(self) -> Random:
        """The same choices whenever this position is tested, so that a failure repeats."""
        return Random(f"{self.state.seed}:{self.length}")

    @cached_property
    def legal(self) -> Sequence[Any]:
        return self.game.legal_moves(self.state)

    @cached_property
    def listed(self) -> Sequence[Any]:
        """The legal moves, or the first 500 if they are lazy."""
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
        return cards_of(self.zones)

    @cached_property
    def seats(self) -> list[int | None]:
        """The seats to look from: the mover, and another one or the spectator."""
        mover = self.state.to_move
        others = [seat for seat in (*range(self.state.players), None) if seat != mover]
        return [mover, self.rng().choice(others)]

    def seen_by(self, seat: int | None) -> Cards:
        """The cards that have been open to a seat at some time in this round."""
        eyes = eyes_of(seat, self.state.players)
        return gather([cards for seats, cards in self._ever_shown().items() if eyes <= set(seats)])

    def _ever_shown(self) -> dict[tuple[int, ...], Cards]:
        """The cards that have been open in this round, by the seats that they were open to."""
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


def cards_of(zones: Sequence[Zone]) -> Cards:
    return gather([card for zone in zones for card in zone.cards])
