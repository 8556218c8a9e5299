"""Which bot sits where in the matches on one deal, and what each is called."""

from collections.abc import Sequence
from typing import TypeAlias

from cardrules.sim.bots.levels import Bot, name_of

Sides: TypeAlias = tuple[tuple[int, ...], ...]
Seating: TypeAlias = tuple[int, ...]
"""For each seat, the number of the bot that sits there."""


def seatings(bots: Sequence[Bot], *sides_by_game: Sides) -> tuple[Seating, ...]:
    """The bots move round the table, until each has had the cards of every seat.

    Partners stay partners. Where they are alike, it is enough that each side has each side's
    cards. Bots that are all alike don't move.
    """
    ring = _ring(min(sides_by_game, key=len))
    turns = max(_turns(bots, sides) for sides in sides_by_game)
    return tuple(
        tuple(ring[(ring.index(seat) + turn) % len(ring)] for seat in range(len(bots)))
        for turn in range(turns)
    )


def are_even(sides: Sides) -> bool:
    """Whether the sides are of one size, so that they can change places whole."""
    return len({len(side) for side in sides}) == 1


def are_alike(sides: Sides, others: Sides) -> bool:
    return set(map(frozenset, sides)) == set(map(frozenset, others))


def distinct_names(bots: Sequence[Bot]) -> tuple[str, ...]:
    """The bots' names. Different bots of one name get a number, as in ``hard #2``."""
    names = []
    for bot in bots:
        namesakes = _distinct([other for other in bots if name_of(other) == name_of(bot)])
        number = f" #{namesakes.index(bot) + 1}" if len(namesakes) > 1 else ""
        names.append(name_of(bot) + number)
    return tuple(names)


def _ring(sides: Sides) -> list[int]:
    """The seats in an order in which one step takes each side to the next one's seats."""
    if are_even(sides):
        return [seat for one_of_each in zip(*sides, strict=True) for seat in one_of_each]
    return sorted(seat for side in sides for seat in side)


def _turns(bots: Sequence[Bot], sides: Sides) -> int:
    if len(_distinct(bots)) == 1:
        return 1
    partners_alike = all(bots[seat] == bots[side[0]] for side in sides for seat in side)
    return len(sides) if partners_alike and are_even(sides) else len(bots)


def _distinct(bots: Sequence[Bot]) -> list[Bot]:
    """Each different bot once. Bots needn't be hashable."""
    return [bot for place, bot in enumerate(bots) if bot not in bots[:place]]
