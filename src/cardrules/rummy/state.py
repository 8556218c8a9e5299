"""A position in Rummy."""

from attrs import field, frozen

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core._cards.meld_room import room_in
from cardrules.core.cards import Card, Cards, as_cards, gather
from cardrules.core.match import MatchState, check_distinct
from cardrules.core.melds import is_meld
from cardrules.core.positions import check_seat, require
from cardrules.rummy.rules import Rules


@frozen
class Meld:
    """A set or a run on the table. Its number is its place in ``State.melds``."""

    cards: Cards = field(converter=as_cards)
    owner: int


@frozen
class Turn:
    """The turn in progress. In the ``call`` phase, it is the one that has just ended."""

    seat: int
    played: int = 0
    """How many turns of the round have ended, with their discard."""
    taken: Card | None = None
    """The card that it began by taking from the discard pile."""
    new_melds: int = 0


@frozen
class State(MatchState[Rules]):
    """A position in Rummy. It holds every secret: show players a :func:`view` of it."""

    phases = ("draw", "play", "call")

    stock: tuple[Card, ...]
    """Top first."""
    discards: tuple[Card, ...]
    """Top last."""
    melds: tuple[Meld, ...]
    shown: Cards
    """The cards that everybody could follow out of the discard pile, taken or turned over."""
    turn: Turn

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        check_distinct(*self.hands, self.stock, self.discards, *[meld.cards for meld in self.melds])
        for meld in self.melds:
            check_seat(meld.owner, self.players, "The owner of a meld")
            require(is_meld(meld.cards, aces=self.rules.aces), f"'{meld.cards}' is not a meld.")
        stock = gather(self.stock)
        require(stock <= self.shown or not stock & self.shown, "Only part of the stock is shown.")
        check_seat(self.turn.seat, self.players, "The seat whose turn it is")
        check_int(self.turn.played, "The turns played", 0, LARGEST**2, "bad-position")
        check_int(self.turn.new_melds, "The turn's new melds", 0, len(self.melds), "bad-position")
        if taken := self.turn.taken:
            kept = self.hands[self.turn.seat].union(*[meld.cards for meld in self.melds])
            require(taken in kept & self.shown, "The card just taken must be shown, and kept.")
        if self.in_round:
            require(all(self.hands), "A hand is empty, so the round would have closed.")
            asked = self.to_move != self.turn.seat
            require(asked == (self.phase == "call"), "The wrong seat is to move.")
        if self.phase == "draw":
            require(
                not is_blocked(self), "There is nothing to draw, so the round would be blocked."
            )
        if self.phase == "call":
            can_call = self.discards and may_be_called(self, self.discards[-1])
            require(can_call, "There is no discard that can be called.")


def may_be_called(state: State, discard: Card) -> bool:
    rules = state.match.rules
    return rules.rummy_call != "off" and bool(room_in(state.melds, rules.aces).fits(discard))


def is_blocked(state: State) -> bool:
    """Whether the round must end, now that a player is to draw."""
    rules = state.match.rules
    if rules.turn_limit is not None and state.turn.played >= rules.turn_limit:
        return True
    return not state.stock and (rules.empty_stock == "block" or not state.discards)
