"""The history of a match."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, Generic, TypeAlias

from attrs import frozen

from cardrules.core.cards import gather
from cardrules.core.errors import IllegalMove, InvalidSetup, quote
from cardrules.core.errors._arguments import check_int, int_or_none
from cardrules.core.game import Game, M, S, V
from cardrules.core.game._any_game import check_game, for_pickle
from cardrules.core.move_lists import shortlist
from cardrules.core.positions import check_seat, check_type
from cardrules.frontend.drawing.svg import svg
from cardrules.frontend.picking.why_not import not_your_turn
from cardrules.frontend.seen.events import Event, events, is_kept_from
from cardrules.frontend.seen.table import SeenZone, table

_Chain: TypeAlias = tuple["_Chain", Any] | None

_ROUNDS_KEPT = 64
"""Each state holds all earlier results, so keeping every state would take quadratic memory.
Those from before the last multiple of this many rounds are replayed when asked for."""


@frozen
class Step(Generic[M, V]):
    """One step of a match, as a seat saw it."""

    mover: int | None
    """The seat that moved. ``None`` in the first step, which shows the start."""
    move: M | None
    """``None`` in the first step, and for another seat's move that is secret or names a card
    which this one didn't see."""
    events: tuple[Event, ...]
    view: V
    """The seat's view after the move."""
    table: tuple[SeenZone, ...]


@frozen(init=False, eq=False, repr=False)
class Record(Generic[S, M, V]):
    """An immutable history, from any state. It holds every secret: share a :meth:`replay`.

    >>> from cardrules import ruder7
    >>> record = Record(ruder7, ruder7.new_game(seed=1)).play("bid 1").play("bid 2")
    >>> record.state.declarer, record.undo().moves
    (1, (Bid(tricks=1),))
    """

    game: Game[S, M, V, Any]
    """The game whose rules it follows."""
    start: S
    """The state before the first move."""
    state: S
    """The state after the last move."""
    _count: int
    _chain: _Chain
    _previous: "Record[S, M, V] | None"

    def __init__(self, game: Game[S, M, V, Any], state: S) -> None:
        check_game(game)
        check_type(state, game.State)
        self.__attrs_init__(game, state, state, 0, None, None)

    @property
    def moves(self) -> tuple[M, ...]:
        """The moves so far."""
        last_first, chain = [], self._chain
        while chain is not None:
            chain, move = chain
            last_first.append(move)
        return tuple(reversed(last_first))

    def play(self, move: M | str) -> "Record[S, M, V]":
        """The record with one more move, made by the seat whose turn it is."""
        move = self.game.parse_move(move) if isinstance(move, str) else move
        state = self.game.apply(self.state, move)
        near = state.round // _ROUNDS_KEPT == self.state.round // _ROUNDS_KEPT
        longer: Record[S, M, V] = object.__new__(Record)
        longer.__attrs_init__(
            self.game,
            self.start,
            state,
            self._count + 1,
            (self._chain, move),
            self if near else None,
        )
        return longer

    def play_as(self, seat: int, move: M | str, *, at: int | None = None) -> "Record[S, M, V]":
        """Like :meth:`play`, but refuse a seat out of turn, with the code ``not-your-turn``.

        :param at: How many moves the record had when this one was chosen. If it has any other
            number now, the code is ``stale``, so a request that is sent twice is played once.
        """
        seat = check_seat(seat, self.state.players)
        if at is not None and int_or_none(at) is None:
            raise InvalidSetup("bad-step", f"at must be a number of moves, not {quote(at)}.")
        if at is not None and at != self._count:
            raise IllegalMove.because(
                "stale",
                "The table has changed since you chose that move.",
                at=int(at),
                moves=self._count,
            )
        if seat != self.state.to_move and not self.state.is_over:
            raise not_your_turn(self.state.to_move)
        return self.play(move)

    def claim(self, seat: int, move: M | str) -> "Record[S, M, V]":
        """Like :meth:`play_as`, but for a race: the seats that are asked before this one pass.

        Only a move whose class sets ``waives_right`` is made for them. If a seat has none, or
        the chance is gone before this seat is asked, the code is ``not-your-turn``.
        """
        seat = check_seat(seat, self.state.players)
        move = self.game.parse_move(move) if isinstance(move, str) else move
        if self.state.is_over or getattr(move, "waives_right", False):
            return self.play_as(seat, move)
        record = self
        for _ in range(self.state.players):
            if record.state.phase != self.state.phase:
                break
            if record.state.to_move == seat:
                return record.play(move)
            legal = shortlist(self.game.legal_moves(record.state))
            if not (waivers := [waiver for waiver in legal if waiver.waives_right]):
                break
            record = record.play(waivers[0])
        raise not_your_turn(self.state.to_move)

    def undo(self, n: int = 1) -> "Record[S, M, V]":
        """The record without its last `n` moves."""
        count = self._count - check_int(
            n, "The number of moves to undo", 0, self._count, "bad-step"
        )
        record = self
        while record._count > count:
            if record._previous is None:
                return _replayed(self.game, self.start, record.moves[:count])
            record = record._previous
        return record

    def state_at(self, n: int) -> S:
        """The state after the first `n` moves."""
        n = check_int(n, "The number of moves", 0, self._count, "bad-step")
        return self.undo(self._count - n).state

    def replay(
        self, seat: int | None, *, since: int = 0, staged: bool = False
    ) -> tuple[Step[M, V], ...]:
        """The start, and then each move, as a seat saw it. It is safe to share with them.

        :param seat: Who is looking. ``None`` is a spectator.
        :param since: Leave out so many steps, such as those that a client has already.
        :param staged: Give the opening deal, and each stage of a move, as in :func:`events`.
        """
        seat = None if seat is None else check_seat(seat, self.start.players)
        since = check_int(since, "since", 0, self._count + 1, "bad-step")
        skipped = max(since - 1, 0)
        game, state = self.game, self.state_at(skipped) if skipped else self.start
        steps: list[Step[M, V]] = []
        if since == 0:
            deal = events(game, state, None, seat, staged=True) if staged else ()
            steps.append(Step(None, None, deal, game.view(state, seat), table(game, state, seat)))
        for move in self.moves[skipped:]:
            steps.append(_step(game, state, move, seat, staged))
            state = game.apply(state, move)
        return tuple(steps)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Record) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.game.NAME, self.start, self.moves

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (for_pickle(self.game), self.start, self.moves)

    def __copy__(self) -> "Record[S, M, V]":
        return self

    def __repr__(self) -> str:
        return f"<Record of {self.game.NAME!r}: {self._count} move{'s' * (self._count != 1)}>"

    def _repr_svg_(self) -> str:
        """What a notebook shows: the table now, as a spectator sees it."""
        return svg(self.game, self.state, None)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """What Hypothesis and IPython show. They would otherwise print every earlier record."""
        printer.text(repr(self))


def _step(
    game: Game[S, M, V, Any], before: S, move: M, seat: int | None, staged: bool
) -> Step[M, V]:
    after = game.apply(before, move)
    zones = table(game, after, seat)
    seen = gather(card for zone in table(game, before, seat) + zones for card in zone.cards)
    is_heard = move.cards <= seen and not is_kept_from(seat, game, before, move)
    said = move if is_heard or seat == before.to_move else None
    happened = events(game, before, move, seat, staged=staged)
    return Step(before.to_move, said, happened, game.view(after, seat), zones)


def _replayed(game: Game[S, M, V, Any], start: S, moves: Iterable[M]) -> Record[S, M, V]:
    return reduce(Record.play, moves, Record(game, start))
