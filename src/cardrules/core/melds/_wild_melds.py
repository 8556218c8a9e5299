"""Melds among cards that may include wild cards and a second pack.

The search finds *shapes* first: some faces, and a number of wild cards. Only then does it
spell out which of two like cards, and which of the wild cards, a meld has.

A *row* is the text of the ranks in the order that runs follow. One that goes round the corner
has ranks twice.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from cardrules.core.cards import NO_CARDS, Card, Cards, Rank, from_bits
from cardrules.core.cards._bits import (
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

ACE_LOW = "A23456789TJQK"
ACE_AT_EITHER_END = ACE_LOW + "A"

Fillings: TypeAlias = Callable[[int, int], tuple[int, ...]]
"""Gives the ways to choose so many of some wild cards."""
_Shape: TypeAlias = tuple[int, int, Rank | None]
"""The bits of the faces, the number of wild cards, and a run's lowest rank."""


@lru_cache(maxsize=2**10)
def stretches(size: int, row: str) -> tuple[tuple[Rank, int], ...]:
    """The lowest rank of each run of a size, and its bits in clubs. Equal runs come once."""
    runs: dict[int, Rank] = {}
    for place in range(len(row) - size + 1):
        if (run := clubs_of(row[place : place + size])).bit_count() == size >= 3:
            runs.setdefault(run, Rank(row[place]))
    return tuple([(start, run) for run, start in runs.items()])


@lru_cache(maxsize=2**10)
def clubs_of(row: str) -> int:
    return sum({1 << ACE_LOW.index(rank) for rank in row})


def runs_through(naturals: int, size: int, row: str) -> list[tuple[Rank, int]]:
    """Each run of a size that has a place for all these cards: its lowest rank, and its faces."""
    faces = natural_faces(naturals)
    if not faces or faces.bit_count() != naturals.bit_count():
        return []
    suit = ROWS[(faces.bit_length() - 1) // 13]
    return [
        (start, run << suit) for start, run in stretches(size, row) if not faces & ~(run << suit)
    ]


def run_starts(cards: Cards, row: str, wild: int = ALL_JOKERS) -> list[Rank]:
    """The ranks from which all the cards make a run. Wild cards may leave a choice."""
    return [start for start, _ in runs_through(cards._bits & ~wild, len(cards), row)]


def set_through(naturals: int, size: int, like_cards: bool) -> int:
    """The cards of their rank, if a set of a size has a place for all these. Otherwise none."""
    faces = natural_faces(naturals)
    if not faces or size < 3:
        return 0
    if not like_cards and (size > 4 or faces.bit_count() != naturals.bit_count()):
        return 0
    same_rank = in_every_suit(1 << (faces.bit_length() - 1) % 13)
    return 0 if faces & ~same_rank else same_rank


def leading_wilds(wilds: int, row: str) -> list[int]:
    """The wild cards that can count as themselves, starting with those that can do so in a run."""
    in_runs = wilds & in_every_suit(clubs_of(row))
    return single_bits(in_runs) + single_bits(wilds & ~in_runs & ~ALL_JOKERS)


def may_hold_meld(cards: Cards) -> bool:
    """A quick test that rules out most hands with no meld, and none that has one."""
    faces = natural_faces(bits := cards._bits)
    if bits >= FIRST_JOKER:
        return bits.bit_count() >= 3
    if faces & faces >> 1 & faces >> 2:
        return True
    aces_and_kings = faces & faces >> 12 & ACES
    return bool(aces_and_kings & (faces >> 11 | faces >> 1) or _ranks_held(faces, 3))


@lru_cache(maxsize=2**10)
def every_choice(wilds: int, count: int) -> tuple[int, ...]:
    return tuple(map(sum, combinations(single_bits(wilds), count)))


def wild_melds(
    cards: Cards,
    row: str,
    *,
    wild: int = ALL_JOKERS,
    like_cards: bool = False,
    including: Card | Cards = NO_CARDS,
    most: int | None = None,
    fillings: Fillings = every_choice,
) -> Iterator[tuple[Cards, Rank | None]]:
    """Each meld of at most `most` cards, with its lowest rank, or ``None`` if it is a set.

    The smallest come first. Cards that can be read in several ways come once for each.
    """
    wilds = cards._bits & wild
    pools = [(cards._bits & ~wild, wilds)]
    for leader in leading_wilds(wilds, row) if wilds & ~ALL_JOKERS else ():
        wilds ^= leader  # In a meld of wild cards alone, the first counts as itself.
        pools.append((leader, wilds))
    needed = including._bits
    needed_faces = natural_faces(needed & ~wild)
    for size in range(3, 1 + (len(cards) if most is None else most)):
        is_found = False
        for naturals, wilds in pools:
            for shape, used, start in _shapes(naturals, wilds.bit_count(), size, row, like_cards):
                is_found = True
                if needed_faces and needed_faces & ~natural_faces(shape):
                    continue
                is_spelled_out = not naturals & SECOND_PACK or (like_cards and start is None)
                ways_to_fill = fillings(wilds, used) if used else (0,)
                for chosen in (shape,) if is_spelled_out else _choices_of_packs(shape, naturals):
                    for filling in ways_to_fill:
                        if not needed & ~(chosen | filling):
                            yield from_bits(chosen | filling), start
        if not is_found:
            return  # A larger meld would have one of this size inside it.


def _shapes(naturals: int, wilds: int, size: int, row: str, like_cards: bool) -> list[_Shape]:
    """Where a set may have like cards, its shape has the very cards, and not their faces."""
    shapes: list[_Shape] = []
    faces, wilds = natural_faces(naturals), min(wilds, size - 1)
    if like_cards:
        for club in single_bits(_ranks_held(faces, 1)):
            shapes += _filled(naturals & in_every_suit(club), wilds, size, None)
    elif size <= 4 and (clubs := _ranks_held(faces, size - wilds)):
        for club in single_bits(clubs):
            shapes += _filled(faces & in_every_suit(club), wilds, size, None)
    for suit in ROWS:
        if (ranks := faces >> suit & ONE_SUIT).bit_count() + wilds >= size:
            for shape, used, start in _run_shapes(ranks, wilds, size, row):
                shapes.append((shape << suit, used, start))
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
def _run_shapes(ranks: int, wilds: int, size: int, row: str) -> tuple[_Shape, ...]:
    """The shapes of the runs among some clubs."""
    shapes: list[_Shape] = []
    for start, run in stretches(size, row):
        if (ranks & run).bit_count() + wilds >= size:
            shapes += _filled(ranks & run, wilds, size, start)
    return tuple(shapes)


@lru_cache(maxsize=2**12)
def _filled(faces: int, wilds: int, size: int, start: Rank | None) -> tuple[_Shape, ...]:
    """The ways to make up a size from some of the faces, and at most so many wild cards."""
    return tuple(
        (sum(chosen), used, start)
        for used in range(wilds + 1)
        for chosen in combinations(single_bits(faces), size - used)
    )


def _choices_of_packs(faces: int, held: int) -> list[int]:
    """The ways to pick one of the held cards for each face."""
    first, second = faces & held, faces & held >> 52
    choices = [first | (faces ^ first) << 52]
    for twice in single_bits(first & second):
        choices += [choice ^ twice ^ twice << 52 for choice in choices]
    return choices
