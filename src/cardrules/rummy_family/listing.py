"""Listing the moves of a hand: like cards in their order, and melds that are too many to list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from attrs import evolve

from cardrules.core.cards import NO_CARDS, Card, Cards, gather, has_like_card, like_cards
from cardrules.core.move_lists import LazyMoves, passes
from cardrules.core.moves import BaseMove
from cardrules.rummy_family.state import State

M = TypeVar("M", bound=BaseMove)

MANY_MELDS = 1000


def hidden_twins(state: State) -> Cards:
    """The mover's hidden cards that are like one which the others know it to hold.

    Moves that use them are listed last. Whoever plays the first of the moves that look alike then
    lets the known card go, and the others can't tell that it had a twin.
    """
    hand = state.hands[state.to_move]
    known = hand & state.shown
    return (like_cards(known) & hand) - known if has_like_card(known, hand) else NO_CARDS


def twins_last(moves: Iterable[Any], twins: Cards) -> tuple[Any, ...]:
    """Moves of one card, with those that play one of the hidden twins at the end."""
    return tuple(sorted(moves, key=lambda move: move.card in twins))


def fewest_twins_first(melds: Iterable[Any], twins: Cards) -> list[Any]:
    """Melds, in the order of how many hidden twins they use."""
    return sorted(melds, key=lambda move: len(move.cards & twins))


def known_cards_first(melds: Iterable[Any], cards: Cards, twins: Cards) -> Iterator[Any]:
    """What :func:`fewest_twins_first` does for melds among `cards` that are too many to sort.

    The search tries like cards in deck order, so it is enough to have them change names.
    """
    if not twins:
        yield from melds
        return
    renamed: dict[Card, Card] = {}
    for twin in twins:
        alike = cards & like_cards(twin)
        renamed.update(zip(alike, (*alike - twins, *alike & twins), strict=True))
    for move in melds:
        yield evolve(move, cards=gather(renamed.get(card, card) for card in move.cards))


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
