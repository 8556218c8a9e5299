"""A match as one object."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from types import MappingProxyType
from typing import Any, Generic, TypeAlias, TypeVar, overload

from attrs import fields, frozen

from cardrules.catalog import get_game
from cardrules.core.cards import CardsLike
from cardrules.core.errors import CardRulesError, IllegalMove
from cardrules.core.errors._arguments import check_int
from cardrules.core.game import Game, M, S, V
from cardrules.core.game._any_game import check_game, for_pickle
from cardrules.core.match import MatchRules, MatchState
from cardrules.core.move_lists import MoveList, Moves, as_moves
from cardrules.core.moves import BaseMove
from cardrules.core.positions import check_seat, check_type
from cardrules.core.views import MatchView
from cardrules.frontend.drawing.svg import svg
from cardrules.frontend.drawing.text import text
from cardrules.frontend.picking import turns
from cardrules.frontend.picking.like_cards import known_first
from cardrules.frontend.records import entries
from cardrules.frontend.records.delays import check_at, harmless_moves, lost_races
from cardrules.frontend.records.entries import EarlyChoice, SitOut
from cardrules.frontend.records.headers import NO_HEADERS, merged
from cardrules.frontend.records.new_match import choose_rules, first_state
from cardrules.frontend.seen.steps import Step, Watcher
from cardrules.frontend.seen.table import Seat, viewer
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.typed_moves import read_among

_Chain: TypeAlias = tuple["_Chain", Any] | None
_S = TypeVar("_S", bound=MatchState[Any])
_M = TypeVar("_M", bound=BaseMove)
_V = TypeVar("_V", bound=MatchView[Any])

_ROUNDS_KEPT = 64
"""Each state holds all earlier results, so keeping every state would take quadratic memory.
Those from before the last multiple of this many rounds are replayed when asked for."""


@frozen(init=False, eq=False, repr=False)
class Record(Generic[S, M, V]):
    """A match, with all that has happened in it. It never changes: its methods give a new record.

    It holds every secret, so give players their :meth:`view`, :meth:`text` or :meth:`replay`.
    Start one with :meth:`new`, or from any state with ``Record(game, state)``.

    >>> record = Record.new("ruder7", seed=1).play("bid 1").play("bid 2")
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
    _headers: str
    _is_loaded: bool
    """Whether `start` was read from a save, so that saving needn't try if it can be read."""

    def __init__(self, game: Game[S, M, V, Any], state: S) -> None:
        check_game(game)
        check_type(state, game.State)
        self.__attrs_init__(game, state, state, 0, None, None, NO_HEADERS, False)

    @overload
    @classmethod
    def new(
        cls,
        game: str,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        rules: MatchRules | str | None = None,
        options: Mapping[str, object] | None = None,
        dealer: int | None = None,
        top: CardsLike = (),
    ) -> "Record[Any, Any, Any]": ...
    @overload
    @classmethod
    def new(
        cls,
        game: Game[_S, _M, _V, Any],
        players: int | None = None,
        *,
        seed: int | str | None = None,
        rules: MatchRules | str | None = None,
        options: Mapping[str, object] | None = None,
        dealer: int | None = None,
        top: CardsLike = (),
    ) -> "Record[_S, _M, _V]": ...
    @classmethod
    def new(
        cls,
        game: Game | str,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        rules: MatchRules | str | None = None,
        options: Mapping[str, object] | None = None,
        dealer: int | None = None,
        top: CardsLike = (),
    ) -> "Record[Any, Any, Any]":
        """Start a match, and deal its first round.

        >>> Record.new("ruder7", options={"rounds": 5}, top="7D AS KS").state.hands[0]
        Cards('7D AS KS')

        :param game: A game, a variant, or a name that :func:`~cardrules.get_game` knows.
        :param players: How many play. By default, as few as the rules allow.
        :param seed: The same seed gives the same deals. Leave it out in real play, to get a secret
            one, since a player could find a small seed by trying them all.
        :param rules: Rules or a preset's name, in place of the game's default.
        :param options: Options to change in those rules, such as ``{"scoring.sweep": 2}``.
        :param dealer: The seat that deals first. By default, the last.
        :param top: The first cards of the first round's deck. The rest are shuffled.
        """
        found = get_game(game) if isinstance(game, str) else game
        rules = choose_rules(found, rules, options)
        return cls(found, first_state(found, players, top, seed=seed, rules=rules, dealer=dealer))

    # Looking

    def view(self, seat: int | None) -> V:
        """What a seat may know now. ``None`` is a spectator."""
        return self.game.view(self.state, seat)

    def text(
        self,
        seat: Seat = ...,
        *,
        names: Sequence[str] | None = None,
        signs: bool = True,
        color: bool = False,
        language: str = "en",
        face_up: bool = False,
    ) -> str:
        """The table as a seat sees it now. The arguments are those of :func:`text`."""
        return text(
            self.game,
            self.state,
            seat,
            names=names,
            signs=signs,
            color=color,
            language=language,
            face_up=face_up,
        )

    def svg(
        self,
        seat: Seat = ...,
        *,
        names: Sequence[str] | None = None,
        language: str = "en",
        face_up: bool = False,
    ) -> str:
        """A picture of the table as a seat sees it now. The arguments are those of :func:`svg`."""
        return svg(self.game, self.state, seat, names=names, language=language, face_up=face_up)

    # Moving

    def legal_moves(self, seat: Seat = ...) -> Moves[M]:
        """The mover's moves, or all that a seat may do now, whether it is to move or not.

        Out of turn, a seat may have a call in a race, or a sealed choice. It can't pass then.
        """
        if seat is ...:
            return as_moves(self.game.legal_moves(self.state))
        if seat is None:
            return MoveList()
        return turns.moves_of(self.game, self.state, self._seat(seat))

    def read_move(self, seat: int, text: str, *, language: str = "en") -> M:
        """The move that a player means by some text, as :func:`read_move` finds it.

        The text is read against ``legal_moves(seat)``. A move that isn't legal is returned too,
        so that :meth:`claim` or :meth:`play_as` can say what is wrong with it.

        :param text: What the player typed.
        :param language: The language that it may be in, besides the notation.
        """
        game, seat, words = self.game, self._seat(seat), Language.of(language)

        def read_in(state: S) -> M:
            legal = turns.moves_of(game, state, seat)
            return read_among(game, game.view(state, seat), legal, text, words)

        try:
            return read_in(self.state)
        except CardRulesError:
            for race in lost_races(game, self._history(), seat):
                with suppress(CardRulesError):
                    if (late := read_in(race)) not in self.legal_moves(seat):
                        return late
            raise

    def play(self, move: M | str) -> "Record[S, M, V]":
        """The record with one more move, made by the seat whose turn it is.

        It plays the very cards that are named. For a player's move, use :meth:`play_as`.
        """
        return self._then(entries.players_move(self.game, move))

    def play_as(self, seat: int, move: M | str, *, at: int | None = None) -> "Record[S, M, V]":
        """The record with a seat's move. Out of turn, it is refused as ``not-your-turn``.

        In a sealed phase, it is the turn of every seat that has yet to choose. If the seat holds
        like cards, and the others know one of them, that is the one that is played.

        :param at: How many moves the record had when this one was chosen. If anything but other
            seats' sealed choices has happened since, the move is refused as ``stale``. So a
            request that is sent twice is played once.
        """
        seat = self._seat(seat)
        self._check_at(at, seat, in_race=False)
        return self._move_by(seat, move)

    def claim(self, seat: int, move: M | str, *, at: int | None = None) -> "Record[S, M, V]":
        """Like :meth:`play_as`, but it accepts all of ``legal_moves(seat)``, in a race too.

        To let a later seat call first, it passes for the seats before it. It only ever plays a
        pass for them, which is a move whose class sets ``waives_right = True``.

        :param at: As in :meth:`play_as`, but other seats may have passed in this race since.
        """
        seat = self._seat(seat)
        self._check_at(at, seat, in_race=True)
        move, record = entries.players_move(self.game, move), self
        is_early = seat != self.state.to_move and not getattr(move, "waives_right", False)
        if is_early and seat in turns.racing(self.game, self.state):
            for waiver, _ in turns.passes(self.game, self.state):
                if record.state.to_move == seat:
                    break
                record = record._then(waiver)
        return record._move_by(seat, move)

    @property
    def in_race(self) -> bool:
        """Whether the mover may waive a right that others can claim, such as a call of RUMMY.

        It holds until the last seat has been asked, so one short timer serves the whole race.
        """
        return any(turns.passes(self.game, self.state))

    def waive(self) -> "Record[S, M, V]":
        """The record in which every seat that is still to be asked in a race has passed.

        If the mover has no right to waive, it is this record, so a timer may safely fire late.
        """
        waivers = [waiver for waiver, _ in turns.passes(self.game, self.state)]
        return reduce(Record._then, waivers, self)

    def sit_out(self, seat: int, *, for_good: bool = False) -> "Record[S, M, V]":
        """The record in which the host has put a seat out, with a :class:`SitOut` in its `moves`.

        If that ends the round, it is scored under any house rules. If it would change nothing,
        as for a seat that has left already, this record is returned. It is refused once the
        match is over, and in a game that doesn't set ``honours_sit_out``.

        :param for_good: Whether the seat leaves the whole match, and not only this round.
        """
        record = self._then(SitOut(self._seat(seat), for_good=for_good))
        was, now = self.state.match, record.state.match
        is_news = (
            now.seats_out_of_round != was.seats_out_of_round
            or now.seats_out_for_good != was.seats_out_for_good
        )
        return record if is_news else self

    # The history

    @property
    def moves(self) -> tuple[M | SitOut, ...]:
        """The moves so far."""
        return tuple(map(entries.move_of, self._entries()))

    def undo(self, n: int = 1) -> "Record[S, M, V]":
        """The record without its last `n` moves."""
        n = check_int(n, "The number of moves to undo", 0, self._count, "bad-step")
        record, count = self, self._count - n
        while record._count > count:
            if record._previous is None:
                return replayed(self.game, self.start, record._entries()[:count], self._headers)
            record = record._previous
        return record if record._headers is self._headers else record._with(headers=self._headers)

    def state_at(self, n: int) -> S:
        """The state after the first `n` moves."""
        n = check_int(n, "The number of moves", 0, self._count, "bad-step")
        return self.undo(self._count - n).state

    def replay(
        self, seat: Seat = ..., *, since: int = 0, staged: bool = False, face_up: bool = False
    ) -> tuple[Step[M, V], ...]:
        """The start, and then each move, as a seat saw it. It is safe to share with that seat.

        :param seat: Who is looking. ``None`` is a spectator.
        :param since: Leave out so many steps, such as those that a client has already.
        :param staged: Give the opening deal, and each stage of a move, as in :func:`events`.
        :param face_up: Show every card and move, for a review. It needs no seat, and it is not
            safe to share during the match.
        """
        entries.check_flag(face_up, "face_up")
        watcher = Watcher(self.game, *viewer(seat, self.start.players, face_up), staged)
        since = check_int(since, "since", 0, self._count + 1, "bad-step")
        skipped = max(since - 1, 0)
        state = self.state_at(skipped) if skipped else self.start
        steps = [] if since else [watcher.start(state)]
        for entry in self._entries(since=skipped):
            before, state = state, entries.state_after(self.game, state, entry)
            steps.append(watcher.step(before, entry, state))
        return tuple(steps)

    @property
    def headers(self) -> Mapping[str, Any]:
        """The host's own JSON data, such as the players' names.

        It is read-only. It is saved with the match, but is in no replay, and ``==`` ignores it.
        """
        return MappingProxyType(json.loads(self._headers))

    def with_headers(self, headers: Mapping[str, Any]) -> "Record[S, M, V]":
        """The record with these headers added to its own, or in place of those of their names.

        >>> Record.new("casino").with_headers({"names": ["Asta", "Bo"]}).headers["names"]
        ['Asta', 'Bo']

        :param headers: JSON data: text, numbers, ``True``, ``False``, ``None``, lists and dicts.
        """
        return self._with(headers=merged(self._headers, headers))

    # The insides

    def _seat(self, seat: int) -> int:
        return check_seat(seat, self.state.players)

    def _then(self, entry: Any) -> "Record[S, M, V]":
        state = entries.state_after(self.game, self.state, entry)
        is_near = state.round // _ROUNDS_KEPT == self.state.round // _ROUNDS_KEPT
        longer: Record[S, M, V] = object.__new__(Record)
        longer.__attrs_init__(
            self.game,
            self.start,
            state,
            self._count + 1,
            (self._chain, entry),
            self if is_near else None,
            self._headers,
            self._is_loaded,
        )
        return longer

    def _with(self, **changes: Any) -> "Record[S, M, V]":
        """What ``attrs.evolve`` would give, if the class had the usual ``__init__``."""
        twin: Record[S, M, V] = object.__new__(Record)
        values = {str(field.alias): getattr(self, field.name) for field in fields(Record)}
        twin.__attrs_init__(**values | changes)
        return twin

    def _entries(self, since: int = 0) -> tuple[Any, ...]:
        """The moves, with each sealed choice that was made out of turn in an `EarlyChoice`."""
        last_first, chain = [], self._chain
        for _ in range(self._count - since):
            chain, entry = chain  # type: ignore[misc]
            last_first.append(entry)
        return tuple(reversed(last_first))

    def _history(self) -> Iterator[tuple[S, Any]]:
        """Each entry with the state before it, the latest first, at least as far as the deal."""
        record = self
        while record._previous is not None and record._chain is not None:
            yield record._previous.state, record._chain[1]
            record = record._previous

    def _move_by(self, seat: int, move: M | str) -> "Record[S, M, V]":
        game, state = self.game, self.state
        try:
            if (turn := turns.own_turn(game, state, seat)) is None:
                raise turns.refusal_of(game, state, seat)
            played = known_first(game, turn, entries.players_move(game, move))
            return self._then(played if turn is state else EarlyChoice(seat, played))
        except IllegalMove as refusal:
            if refusal.code in ("not-your-turn", "wrong-phase"):
                for race in lost_races(game, self._history(), seat):
                    if move in turns.moves_of(game, race, seat):
                        raise turns.too_late(state.to_move) from None
            raise

    def _check_at(self, at: int | None, seat: int, in_race: bool) -> None:
        if at is not None:
            harmless = harmless_moves(self.game, self.state, self._history(), seat, in_race)
            check_at(at, self._count, harmless)

    # As a value

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Record) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.game.NAME, self.start, self._entries()

    def __reduce__(self) -> tuple[object, ...]:
        return replayed, (for_pickle(self.game), self.start, self._entries(), self._headers)

    def __copy__(self) -> "Record[S, M, V]":
        return self

    def __str__(self) -> str:
        return self.text(None)

    def __repr__(self) -> str:
        return f"<Record of {self.game.NAME!r}: {self._count} move{'s' * (self._count != 1)}>"

    def _repr_svg_(self) -> str:
        """What a notebook shows: the table now, as a spectator sees it."""
        return self.svg(None)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """What Hypothesis and IPython show. They would otherwise print every earlier record."""
        printer.text(repr(self))


def replayed(
    game: Game[S, M, V, Any], start: S, played: Iterable[Any], headers: str
) -> Record[S, M, V]:
    return reduce(Record._then, played, Record(game, start)._with(headers=headers))
