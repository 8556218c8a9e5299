"""Which bot sits where in the matches on one deal, and what each is called."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import TypeAlias

from cardrules.sim.bots.levels import Bot, name_of

Sides: TypeAlias = tuple[tuple[int, ...], ...]
Seating: TypeAlias = tuple[int, ...]
"""For each seat, the number of the bot that sits there."""


def matches_on_a_deal(bots: Sequence[Bot], sides: Sides) -> int:
    """How many matches it takes for each bot to have had the cards of every seat.

    Where partners are alike, it is enough that each side has had each side's cards.
    """
    if len(_distinct(bots)) == 1:
        return 1
    partners_alike = all(bots[seat] == bots[side[0]] for side in sides for seat in side)
    return len(sides) if partners_alike and are_even(sides) else len(bots)


def seatings(bots: Sequence[Bot], sides: Sides, deal: int, matches: int) -> list[Seating]:
    """Who sits where in each of the matches on one deal.

    The bots move one place round the table after each match, and sit in a new order for each
    deal. Partners stay partners, and bots that are all alike don't move.
    """
    seats = range(len(bots))
    if len(_distinct(bots)) == 1:
        return [tuple(seats)] * matches
    teams = sides if are_even(sides) and len(sides) > 1 else tuple((seat,) for seat in seats)
    places, seated = _ring(teams), _ring(_in_new_order(teams, deal))
    return [
        tuple(seated[(places.index(seat) + turn) % len(bots)] for seat in seats)
        for turn in range(matches)
    ]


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


def _ring(teams: Sides) -> list[int]:
    """The members in an order in which one step takes each team to the next one's places."""
    return [member for one_of_each in zip(*teams, strict=True) for member in one_of_each]


def _in_new_order(teams: Sides, deal: int) -> Sides:
    """The teams, and the partners in each, in the order in which they sit for a deal.

    The deal's number is read as digits. The lowest picks the order of the teams, and the next ones
    pick which partner of a team comes first. When all those have been used, the teams are
    shuffled, so that in the long run it is also even who sits two or more places after whom.
    """
    orders = _balanced_orders(len(teams))
    rest, chosen = divmod(deal, len(orders))
    turned = []
    for team in teams[1:]:
        rest, first = divmod(rest, len(team))
        turned.append(team[first:] + team[:first])
    if rest:
        Random(rest).shuffle(turned)
    return tuple([teams[0], *turned][number] for number in orders[chosen])


@cache
def _balanced_orders(count: int) -> list[tuple[int, ...]]:
    """Orders round a table, the first from 0 up, in which each follows each other equally often.

    This is Walecki's construction. One stays put, and the others form the zigzag 0, 1, -1, 2, -2
    and so on, which is taken in every rotation and in both directions.
    """
    others = count - 1
    zigzag = [(step + 1) // 2 * (1 if step % 2 else -1) % others for step in range(others)]
    orders = []
    for rotation in range(max(others, 1)):
        order = [1 + zigzag.index((place + rotation) % others) for place in zigzag]
        orders += [(0, *order), (0, *reversed(order))]
    return list(dict.fromkeys(orders))


def _distinct(bots: Sequence[Bot]) -> list[Bot]:
    """Each different bot once. Bots needn't be hashable."""
    return [bot for place, bot in enumerate(bots) if bot not in bots[:place]]
