"""Melds among cards that may include jokers and a second pack.

The search finds *shapes* first: some faces, and a number of jokers. Only then does it
spell out which of two like cards, and which of the jokers, a meld has.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import Literal, TypeAlias

from cardrules.core._cards.bits import (
    ACES,
    ALL_JOKERS,
    FIRST_JOKER,
    ONE_SUIT,
    ROWS,
    SECOND_PACK,
    in_every_suit,
    natural_faces,
    single_bits,
)
from cardrules.core.cards import NO_CARDS, Card, Cards, Rank, from_bits
from cardrules.core.errors import InvalidSetup, quote

Aces: TypeAlias = Literal["low", "either", "wrap"]

_Shape: TypeAlias = tuple[int, int, Rank | None]
"""The bits of the faces, the number of jokers, and a run's lowest rank."""

_PLACES_IN_A_ROW = {"low": 13, "either": 14, "wrap": 25}


@cache
def stretches(size: int, aces: Aces) -> tuple[tuple[Rank, int], ...]:
    """The lowest rank of each run of a size, and its bits in clubs. A whole suit starts at A."""
    if aces not in _PLACES_IN_A_ROW:
        message = f"aces must be 'low', 'either' or 'wrap', not {quote(aces)}."
        raise InvalidSetup("bad-rules", message)
    starts = [*Rank][: 1 if size == 13 else _PLACES_IN_A_ROW[aces] - size + 1]
    runs = [(1 << size) - 1 << place for place in range(13)] if 3 <= size <= 13 else []
    return tuple(zip(starts, [(run | run >> 13) & ONE_SUIT for run in runs], strict=False))


def run_starts(cards: Cards, aces: Aces) -> list[Rank]:
    """The ranks from which all the cards make a run. Jokers may leave a choice."""
    candidates = stretches(len(cards), aces)
    faces = natural_faces(cards._bits)
    suits = [ranks for row in ROWS if (ranks := faces >> row & ONE_SUIT)]
    if len(suits) != 1 or faces.bit_count() != (cards._bits & ~ALL_JOKERS).bit_count():
        return []
    return [start for start, run in candidates if not suits[0] & ~run]


def may_hold_meld(cards: Cards) -> bool:
    """A quick test that rules out most hands with no meld, and none that has one."""
    faces = natural_faces(bits := cards._bits)
    if bits >= FIRST_JOKER:
        return bits.bit_count() >= 3
    if faces & faces >> 1 & faces >> 2:
        return True
    aces_and_kings = faces & faces >> 12 & ACES
    return bool(aces_and_kings & (faces >> 11 | faces >> 1) or _ranks_held(faces, 3))


def wild_melds(
    cards: Cards, aces: Aces, including: Card | Cards = NO_CARDS, most: int = 13
) -> Iterator[tuple[Cards, Rank | None]]:
    """Each meld of at most `most` cards, with its lowest rank, or ``None`` if it is a set.

    The smallest come first. Cards that can be read in several ways come once for each.
    """
    bits, needed = cards._bits, including._bits
    faces, needed_faces = natural_faces(bits), natural_faces(needed)
    fillings, is_one_pack = _choices_of_jokers(bits & ALL_JOKERS), not bits & SECOND_PACK
    for size in range(3, most + 1):
        shapes = _shapes(faces, len(fillings) - 1, size, aces)
        if not shapes:
            return  # A larger meld would have one of this size inside it.
        for shape, jokers, start in shapes:
            if not needed_faces & ~shape:
                for naturals in (shape,) if is_one_pack else _choices_of_packs(shape, bits):
                    for filling in fillings[jokers]:
                        if not needed & ~(naturals | filling):
                            yield from_bits(naturals | filling), start


def _shapes(faces: int, jokers: int, size: int, aces: Aces) -> list[_Shape]:
    shapes: list[_Shape] = []
    if size <= 4 and (clubs := _ranks_held(faces, size - jokers)):
        for club in single_bits(clubs):
            shapes += _filled(faces & in_every_suit(club), jokers, size, None)
    for row in ROWS:
        if (ranks := faces >> row & ONE_SUIT).bit_count() + jokers >= size:
            for shape, used, start in _run_shapes(ranks, jokers, size, aces):
                shapes.append((shape << row, used, start))
    return shapes


def _ranks_held(faces: int, suits: int) -> int:
    """The ranks that are there in at least so many suits, as clubs."""
    c, d, h, s = faces, faces >> 13, faces >> 26, faces >> 39
    if suits <= 1:
        return (c | d | h | s) & ONE_SUIT
    if suits == 2:
        return (c & d | h & s | (c | d) & (h | s)) & ONE_SUIT
    return (c & d & (h | s) | h & s & (c | d) if suits == 3 else c & d & h & s) & ONE_SUIT


@lru_cache(maxsize=2**14)
def _run_shapes(ranks: int, jokers: int, size: int, aces: Aces) -> tuple[_Shape, ...]:
    """The shapes of the runs among some clubs."""
    shapes: list[_Shape] = []
    for start, run in stretches(size, aces):
        if (ranks & run).bit_count() + jokers >= size:
            shapes += _filled(ranks & run, jokers, size, start)
    return tuple(shapes)


@lru_cache(maxsize=2**12)
def _filled(faces: int, jokers: int, size: int, start: Rank | None) -> tuple[_Shape, ...]:
    """The ways to make up a size from one or more of the faces, and jokers."""
    return tuple(
        (sum(chosen), used, start)
        for used in range(min(jokers, size - 1) + 1)
        for chosen in combinations(single_bits(faces), size - used)
    )


@cache
def _choices_of_jokers(jokers: int) -> list[list[int]]:
    """For each number from none to all, the ways to pick so many of the jokers."""
    singles = single_bits(jokers)
    return [[*map(sum, combinations(singles, count))] for count in range(len(singles) + 1)]


def _choices_of_packs(faces: int, held: int) -> list[int]:
    """The ways to pick one of the held cards for each face."""
    first, second = faces & held, faces & held >> 52
    choices = [first | (faces ^ first) << 52]
    for twice in single_bits(first & second):
        choices += [choice ^ twice ^ twice << 52 for choice in choices]
    return choices
