"""A sequence of moves that may be too long to list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar, overload

from cardrules.core.cards import Cards
from cardrules.core.errors import TooManyMoves

M = TypeVar("M")

MOST_MOVES = 100_000


class LazyMoves(Sequence[M]):
    """Moves that are made only when asked for.

    Membership is checked by the rules, without a search. Asking for more than
    ``MOST_MOVES`` raises :class:`TooManyMoves`. No search is ever left half-done in the object, so
    threads can share it.
    """

    def __init__(
        self,
        search: Callable[[], Iterator[M]],
        is_legal: Callable[[Any], bool],
        candidates: Callable[[Cards], Iterable[M]],
        cards: Cards,
    ) -> None:
        self._search = search
        self._is_legal = is_legal
        self._candidates = candidates
        self._listed: tuple[M, ...] | None = None
        self.cards = cards
        """All the cards that the moves might name."""

    def naming(self, cards: Cards) -> tuple[M, ...]:
        """The moves that name exactly these cards, however far down the list they are."""
        return tuple(filter(self._is_legal, self._candidates(cards)))

    def where(self, keep: Callable[[M], bool]) -> "LazyMoves[M]":
        """Those of the moves that pass a test."""
        return LazyMoves(
            lambda: filter(keep, self),
            lambda move: move in self and keep(move),
            self._candidates,
            self.cards,
        )

    def __contains__(self, move: object) -> bool:
        return self._is_legal(move)

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def __iter__(self) -> Iterator[M]:
        moves = self._search() if self._listed is None else iter(self._listed)
        yield from islice(moves, MOST_MOVES)
        for _ in moves:
            raise _too_many()

    def __len__(self) -> int:
        return len(self._all())

    @overload
    def __getitem__(self, index: int) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[M]: ...
    def __getitem__(self, index: int | slice) -> M | Sequence[M]:
        needed = _reach(index)
        if needed is None or needed > MOST_MOVES:
            return self._all()[index]
        return (self._listed or tuple(islice(self, needed)))[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (LazyMoves, tuple)):
            return NotImplemented
        return self._all() == tuple(other)

    def __hash__(self) -> int:
        return hash(self._all())

    def __repr__(self) -> str:
        return f"<moves: {', '.join(map(str, self[:3]))}, ...>"

    def _all(self) -> tuple[M, ...]:
        if self._listed is None:
            self._listed = tuple(islice(self._search(), MOST_MOVES + 1))
        if len(self._listed) > MOST_MOVES:
            raise _too_many()
        return self._listed


def shortlist(moves: Sequence[M], most: int = 500) -> Sequence[M]:
    """All the moves if they are listed already, and otherwise the first ones."""
    return moves[:most] if isinstance(moves, LazyMoves) else moves


def _reach(index: int | slice) -> int | None:
    """How many moves an index needs, or ``None`` if it counts from the end."""
    if not isinstance(index, slice):
        return index + 1 if index >= 0 else None
    if index.stop is None or min(index.start or 0, index.stop, index.step or 1) < 0:
        return None
    return int(index.stop)


def _too_many() -> TooManyMoves:
    message = f"There are more than {MOST_MOVES:,} legal moves. Any of them can still be played."
    return TooManyMoves("too-many-moves", message, limit=MOST_MOVES)
