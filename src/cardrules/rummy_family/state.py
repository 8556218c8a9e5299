"""What the states of both games have: a stock, discards and melds."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from cardrules.core.cards import Card, Cards
from cardrules.core.match import MatchState, check_distinct
from cardrules.core.positions import check_number, check_seat, require
from cardrules.rummy_family.rules import R

if TYPE_CHECKING:
    from cardrules.rummy_family.knowledge import View

MOST = 10**12
"""The bound on what a state counts, such as turns."""

BLOCKED = "There is nothing to draw, so the round would be blocked."


class BaseMeld:
    """What the melds of both games have."""

    __slots__ = ()

    cards: Collection[Card]
    owner: int


class BaseTurn:
    """What the turns of both games have."""

    __slots__ = ()

    played: int
    taken: Card | None


class BaseState(MatchState[R]):
    """Each game declares these fields itself, since their order is part of its interface."""

    __slots__ = ()

    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    melds: tuple[BaseMeld, ...]
    turn: BaseTurn
    shown: Cards
    reshuffled: Cards

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        deck, melded = self._deck_to_deal(), [meld.cards for meld in self.melds]
        check_distinct(*self.hands, self.stock, self.discards, *melded, deck=deck)
        check_distinct(self.shown, deck=deck)
        check_open_fields(self, deck)
        if self.phase == "draw":
            require(self.stock or self.discards, BLOCKED)

    def _deck_to_deal(self) -> Cards:
        raise NotImplementedError


State: TypeAlias = BaseState[Any]
"""A state of either game."""
S = TypeVar("S", bound=State)


def check_open_fields(table: "State | View", deck: Cards) -> None:
    """What the fields that a state and a view share must be like, whatever the house rules."""
    check_distinct(table.reshuffled | (table.turn.taken or ()), deck=deck)
    check_number(table.turn.played, "The turns played", 0, MOST)
    for meld in table.melds:  # A house rule may leave any cards as a meld, or none.
        check_seat(meld.owner, table.players, "The owner of a meld")
