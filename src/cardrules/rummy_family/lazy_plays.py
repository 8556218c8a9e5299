"""The moves of a hand with so many melds that they are made only when they are asked for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from cardrules.core.cards import Cards
from cardrules.core.move_lists import LazyMoves, passes
from cardrules.core.moves import BaseMove

M = TypeVar("M", bound=BaseMove)

MANY_MELDS = 1000


def lazy_plays(
    hand: Cards,
    of_one_card: Sequence[M],
    melds: Callable[[], Iterable[M]],
    readings: Callable[[Cards], Sequence[M]],
    check: Callable[[M], None],
    parse: Callable[[str], M],
) -> LazyMoves[M]:
    """The moves `of_one_card`, and then the `melds`.

    `readings` gives the moves that try to meld just some cards, and `check` refuses the illegal.
    """
    naming = partial(_naming, of_one_card, readings)
    return LazyMoves(
        partial(_smallest_first, of_one_card, melds),
        is_legal=partial(_is_legal, naming, check),
        candidates=naming,
        cards=hand,
        parse=parse,
    )


def _smallest_first(of_one_card: Sequence[M], melds: Callable[[], Iterable[M]]) -> Iterator[M]:
    yield from of_one_card
    yield from melds()


def _naming(
    of_one_card: Sequence[M], readings: Callable[[Cards], Sequence[M]], cards: Cards
) -> Sequence[M]:
    return readings(cards) if len(cards) > 1 else [m for m in of_one_card if m.cards == cards]


def _is_legal(naming: Callable[[Cards], Sequence[M]], check: Callable[[M], None], move: M) -> bool:
    return isinstance(move, BaseMove) and move in naming(move.cards) and passes(check, move)
