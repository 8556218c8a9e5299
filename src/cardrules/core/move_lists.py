"""What ``legal_moves`` returns: a tuple of moves, or a sequence that may be too long to list."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypeVar, overload

from cardrules.core.cards import Cards
from cardrules.core.errors import IllegalMove, ParseError, TooManyMoves
from cardrules.core.moves import BaseMove, Notation

__all__ = ["LazyMoves", "MoveList"]

M = TypeVar("M", covariant=True)

MOST_MOVES = 100_000

_entry_of = tuple.__getitem__


if TYPE_CHECKING:
    # A type checker goes by the first base to tell what may stand before ``in``.
    class _HoldsAnything(Container[object]): ...
else:

    class _HoldsAnything:
        __slots__ = ()


class MoveList(_HoldsAnything, tuple[M, ...]):
    """A tuple of moves in which ``in`` also finds a move by its text, as it does in a slice.

    >>> from cardrules import casino
    >>> "trail 10c" in MoveList([casino.Trail("TC")])
    True
    """

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str):
            kinds = [kind for kind in dict.fromkeys(map(type, self)) if issubclass(kind, BaseMove)]
            with suppress(ParseError):
                move = Notation(*kinds).parse(move)
        return super().__contains__(move)

    @overload
    def __getitem__(self, index: SupportsIndex) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[M, ...]: ...
    def __getitem__(self, index: Any) -> Any:
        return MoveList(_entry_of(self, index)) if type(index) is slice else _entry_of(self, index)


class LazyMoves(Sequence[M]):
    """Moves that are made only when they are asked for, and checked without a search by ``in``.

    A search stops after 100,000 moves, counting those that a house rule forbids. A slice such
    as ``[:1000]`` then has the moves found so far. Whatever needs all of them, such as ``len``,
    raises :class:`~cardrules.TooManyMoves`. To pickle it then, its functions must pickle.

    :param search: Gives every legal move once, the simplest first.
    :param is_legal: Tells whether any object is a legal move.
    :param candidates: Gives the moves, legal or not, that name exactly the given cards.
    :param cards: All the cards that the moves might name.
    :param parse: The game's ``parse_move``.
    """

    def __init__(
        self,
        search: Callable[[], Iterator[M]],
        *,
        is_legal: Callable[[Any], bool],
        candidates: Callable[[Cards], Iterable[M]],
        cards: Cards,
        parse: Callable[[str], M],
    ) -> None:
        self._search, self._is_legal, self._candidates = search, is_legal, candidates
        self._parse, self.cards = parse, cards
        self._added: tuple[Any, ...] = ()
        self._tests: tuple[Callable[[Any], bool], ...] = ()
        self._listed: MoveList[M] | None = None  # Never half a search, so threads can share it.

    def naming(self, cards: Cards) -> tuple[M, ...]:
        """The moves that name exactly these cards, however far down the list they are."""
        added = [move for move in self._added if move.cards == cards]
        return MoveList(move for move in (*added, *self._candidates(cards)) if move in self)

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str):
            with suppress(ParseError):
                move = self._parse(move)
        is_listed = move in self._added or self._is_legal(move)
        return is_listed and all(test(move) for test in self._tests)

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def __iter__(self) -> Iterator[M]:
        return self._scan(MOST_MOVES) if self._listed is None else iter(self._listed)

    def __len__(self) -> int:
        return len(self._all())

    @overload
    def __getitem__(self, index: int) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[M]: ...
    def __getitem__(self, index: int | slice) -> M | Sequence[M]:
        needed = _reach(index)
        if self._listed is not None or needed is None or needed > MOST_MOVES:
            return self._all()[index]
        found = self._first(needed, MOST_MOVES) if isinstance(index, slice) else ()
        return (found or MoveList(islice(self, needed)))[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (LazyMoves, tuple)):
            return NotImplemented
        return self._all() == tuple(other)

    def __hash__(self) -> int:
        return hash(self._all())

    def __repr__(self) -> str:
        return f"<moves: {', '.join(map(str, self[:3]))}, ...>"

    def __copy__(self) -> "LazyMoves[M]":
        twin = object.__new__(LazyMoves)
        vars(twin).update(vars(self), _listed=None)
        return twin

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        with suppress(TooManyMoves):
            return MoveList, (tuple(self._all()),)
        return super().__reduce_ex__(protocol)

    def _scan(self, most: int) -> Iterator[M]:
        searched = chain(self._added, self._search())
        moves: Iterator[M] = islice(searched, most)
        for test in self._tests:
            moves = filter(test, moves)
        yield from moves
        for _ in searched:
            message = f"There are more than {most:,} legal moves. Any of them can still be played."
            raise TooManyMoves("too-many-moves", message, limit=most)

    def _first(self, count: int, most_searched: int) -> MoveList[M]:
        found = []
        with suppress(TooManyMoves):
            for move in islice(self._scan(most_searched), count):
                found.append(move)
        return MoveList(found)

    def _all(self) -> MoveList[M]:
        if self._listed is None:
            self._listed = MoveList(self._scan(MOST_MOVES))
        return self._listed


Moves: TypeAlias = MoveList[M] | LazyMoves[M]
"""Legal moves, in which ``in`` finds a move's text too, as a type checker knows."""


def as_moves(moves: Iterable[M]) -> Moves[M]:
    return moves if isinstance(moves, MoveList | LazyMoves) else MoveList(moves)


def amended(
    moves: Sequence[Any],
    added: Sequence[Any],
    test: Callable[[Any], bool] | None,
    parse: Callable[[str], Any],
) -> Sequence[Any]:
    """The moves and some more, less those that fail a test. Lazy ones stay lazy."""
    if not added and test is None:
        return moves
    if not isinstance(moves, LazyMoves):
        return MoveList(filter(test, (*moves, *added)) if test else (*moves, *added))
    moves = copy(moves)
    moves._added += tuple(added)
    moves._tests += (test,) if test else ()
    moves._parse = parse
    return moves


def passes(check: Callable[[Any], object], move: object) -> bool:
    """Whether a game's check of a move lets it through."""
    try:
        check(move)
    except IllegalMove:
        return False
    return True


def shortlist(moves: Sequence[M], most: int = 500) -> Sequence[M]:
    """All the moves if they are listed already, and otherwise those that a short search finds."""
    if not isinstance(moves, LazyMoves):
        return moves
    return moves._first(most, 10 * most) or moves[:most]


def _reach(index: int | slice) -> int | None:
    """How many moves an index needs, or ``None`` if it counts from the end."""
    if not isinstance(index, slice):
        return index + 1 if index >= 0 else None
    if index.stop is None or min(index.start or 0, index.stop, index.step or 1) < 0:
        return None
    return int(index.stop)
