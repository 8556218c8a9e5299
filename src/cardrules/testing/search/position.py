"""A position under test, with the way to it and what each seat has seen on that way."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any

from cardrules.core.cards import NO_CARDS, Cards, gather
from cardrules.core.description._sealing import with_turn
from cardrules.core.fields import field_values
from cardrules.core.game import Game
from cardrules.core.move_lists import LazyMoves, shortlist
from cardrules.core.zones import Zone
from cardrules.frontend import Record, SitOut
from cardrules.frontend.records.entries import EarlyChoice, move_of, state_after
from cardrules.frontend.seen.table import eyes_of, sees
from cardrules.testing.search.setups import Setup


class Position:
    """A state, and the way to it. What is asked of it is worked out once."""

    setup: Setup | None = None
    """How the match began, if the kit began it here."""
    borrowed: Sequence[str] = ()
    """Moves from other positions, to try here."""
    events: Sequence[Any] | None = None
    """What is worth examining here, once the search has noted the position."""
    _shown: dict[tuple[int, ...], Cards] | None = None

    def __init__(
        self, game: Game, state: Any, parent: "Position | None" = None, entry: Any = None
    ) -> None:
        self.game, self.state, self.parent = game, state, parent
        self.entry, self.move = entry, move_of(entry)
        """What led here, as a record holds it, and as its `moves` show it."""
        self.length: int = parent.length + 1 if parent else 0
        self.before = parent if parent and parent.state.round == state.round else None
        """The previous position, if it is of the same round."""
        self.first: Position = self.before.first if self.before else self
        """The first position of the round, or of the record."""
        self.step: tuple[Any, Any] | None = None
        """The state and the move that led here, if a move did, and not a seat's leaving."""
        if parent and type(entry) is EarlyChoice:
            self.step = with_turn(game, parent.state, entry.seat), self.move
        elif parent and type(entry) is not SitOut:
            self.step = parent.state, self.move
        self.notes: dict[Any, Any] = {}
        """What has been worked out here for one law, and may serve others or the coverage."""

    @classmethod
    def start(cls, game: Game, setup: Setup) -> "Position":
        position = cls(game, setup.start(game))
        position.setup = setup
        return position

    def play(self, move: Any) -> "Position":
        """The position after a move, or after anything else that a record may hold."""
        return Position(self.game, state_after(self.game, self.state, move), self, move)

    def path(self) -> list["Position"]:
        """The positions from the start to this one."""
        positions = [self]
        while parent := positions[-1].parent:
            positions.append(parent)
        return positions[::-1]

    def record(self) -> Record:
        """The match since the start. If it doesn't repeat, the record starts here."""
        start, *later = self.path()
        record = Record(self.game, start.state)
        with suppress(Exception):
            for at in later:
                record = _extended(record, at.entry)
        return record if record.state == self.state else Record(self.game, self.state)

    def last_step(self) -> Record:
        """A record of just the move or the leaving that led here."""
        if self.parent is None:
            return Record(self.game, self.state)
        return _extended(Record(self.game, self.parent.state), self.entry)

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
    def zones_in_stages(self) -> Sequence[Zone]:
        """The zones of each stage that the last move went through in this round."""
        stages = getattr(self.game, "stages", None)
        states = stages(*self.step) if self.step and callable(stages) else ()
        in_this_round = [state for state in states if state.round == self.state.round]
        return [zone for state in in_this_round for zone in self.game.zones(state)]

    @cached_property
    def played_cards(self) -> Cards:
        """The cards that the last move names, with those of any sealed choices that it opened."""
        if not self.step:
            return NO_CARDS
        before, move = self.step
        opened = () if self.state.match.sealed_choices else before.match.sealed_choices
        moves = [move, *[self.game.parse_move(choice.move) for choice in opened if choice.move]]
        return gather([each.cards for each in moves])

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
        """The cards that have been open to a seat at some time in this round, or in a stage."""
        eyes = eyes_of(seat, self.state.players)
        return gather([cards for seats, cards in self._ever_shown().items() if eyes <= set(seats)])

    def _ever_shown(self) -> dict[tuple[int, ...], Cards]:
        """The cards that have been open in this round, by the seats that they were open to."""
        if self._shown is None:
            zones: list[Zone] = []
            position: Position | None = self
            while position and position._shown is None:
                zones += [*position.zones, *position.zones_in_stages]
                position = position.before
            self._shown = dict(position._ever_shown()) if position else {}
            everybody = tuple(range(self.state.players))
            showings = {(tuple(zone.open_to), zone.cards) for zone in zones}
            for seats, cards in showings | {(everybody, zone.shown) for zone in zones}:
                self._shown[seats] = gather(cards) | self._shown.get(seats, ())
        return self._shown


def cards_of(zones: Sequence[Zone]) -> Cards:
    return gather([card for zone in zones for card in zone.cards])


def visible_in(zones: Sequence[Zone], seat: int | None, at: Position) -> Cards:
    """The cards that these zones show to a seat."""
    eyes = eyes_of(seat, at.state.players)
    return gather([c for zone in zones for c in (zone.cards if sees(eyes, zone) else zone.shown)])


def as_call(leaving: SitOut) -> str:
    return f"record.sit_out({leaving.seat}, for_good={leaving.for_good})"


def _extended(record: Record, entry: Any) -> Record:
    if type(entry) is SitOut:
        return record.sit_out(entry.seat, for_good=entry.for_good)
    if type(entry) is EarlyChoice:
        return record.claim(entry.seat, entry.move)
    return record.play(entry)


def memo_fields(memos: Iterable[object]) -> dict[str, Any]:
    """The values in some memos, by names such as ``Knocked.seat``."""
    return {
        f"{type(memo).__name__}.{name}": value
        for memo in memos
        for name, value in field_values(memo).items()
    }
