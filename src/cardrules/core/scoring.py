"""Itemised scores, and who has the most of something."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from attrs import field, frozen

from cardrules.core.cards import NO_CARDS, Cards, as_cards, gather
from cardrules.core.errors import InvalidSetup, quote

__all__ = ["Item", "Result", "lead", "leaders", "majority", "most"]

Sides: TypeAlias = Sequence[Sequence[int]]


@frozen
class Item:
    """One line of a round's score."""

    code: str
    """What the points are for, such as ``most_spades``."""
    seat: int
    """Who scored. The points count for every seat on that side."""
    points: int
    cards: Cards = field(default=NO_CARDS, converter=as_cards)
    """The cards that earned them, if any did."""


@frozen
class Result:
    """The score of one round."""

    items: tuple[Item, ...]
    points: tuple[int, ...]
    """The items added up, by seat. Partners have the same points."""

    @classmethod
    def of(cls, items: Iterable[Item], players: int, *, sides: Sides = ()) -> "Result":
        """Add up the items, for each seat or for each of the `sides`.

        >>> Result.of([Item("ace", 1, 2, "AC AS"), Item("sweep", 1, 1)], players=2).points
        (0, 3)
        """
        items = tuple(items)
        points = [0] * players
        for item in items:
            if not isinstance(item, Item) or not 0 <= item.seat < players:
                message = f"Expected an Item for one of {players} seats, not {quote(item)}."
                raise InvalidSetup("bad-position", message)
            points[item.seat] += item.points
        for side in sides if len(sides) < players else ():
            together = sum([points[seat] for seat in side])
            for seat in side:
                points[seat] = together
        return cls(items, tuple(points))


def leaders(scores: Sequence[int], *, low_wins: bool = False) -> tuple[int, ...]:
    """The seats that share the best score.

    :param scores: By seat.
    :param low_wins: Whether the lowest score is best.

    >>> leaders([3, 7, 7]), leaders([3, 7, 7], low_wins=True)
    ((1, 2), (0,))
    """
    best = min(scores) if low_wins else max(scores)
    return tuple([seat for seat, score in enumerate(scores) if score == best])


def lead(scores: Sequence[int], seat: int, *, low_wins: bool = False, sides: Sides = ()) -> int:
    """How far a seat is ahead of the best of the others. With `sides`, partners aren't others.

    :param scores: By seat.
    :param low_wins: Whether the lowest score is best.

    >>> lead([3, 7, 5], seat=1), lead([3, 7, 5], seat=0)
    (2, -4)
    """
    if 0 < len(sides) < len(scores):
        others = [scores[other] for side in sides if seat not in side for other in side] or [0]
    else:
        others = [*scores[:seat], *scores[seat + 1 :]] or [0]
    return min(others) - scores[seat] if low_wins else scores[seat] - max(others)


def majority(counts: Sequence[int]) -> int | None:
    """The seat that alone has the highest count, or ``None`` on a tie."""
    first, *tied = leaders(counts)
    return None if tied else first


def most(code: str, points: int, piles: Sequence[Cards], *, sides: Sides = ()) -> list[Item]:
    """The item for the seat with the largest pile, or no item on a tie.

    With `sides`, partners' piles count together, and the item goes to the side's first seat.

    >>> most("most_cards", 1, [Cards("2C"), Cards("3C 4C")])
    [Item(code='most_cards', seat=1, points=1, cards=Cards('3C 4C'))]
    """
    sides = sides or [(seat,) for seat in range(len(piles))]
    pooled = [gather([Cards(piles[seat]) for seat in side]) for side in sides]
    best = majority([len(cards) for cards in pooled])
    return [] if best is None else [Item(code, sides[best][0], points, pooled[best])]
