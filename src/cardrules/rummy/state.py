"""A position in Rummy."""

from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import frozen

from cardrules.core._fast import evolver
from cardrules.core.cards import NO_CARDS, Card, Cards
from cardrules.core.match import MatchState, added_field, check_distinct
from cardrules.core.match._match import MissingMemo
from cardrules.core.positions import check_number, check_seat, require, suspect
from cardrules.rummy.melding import Meld, melding_in, room_in
from cardrules.rummy.rules import Rules, deck_to_deal
from cardrules.rummy_family import checks

_NO_CALL = "There is no discard that can be called."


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
    reshuffled: Cards = added_field(NO_CARDS)
    """The discards that were last shuffled into a new stock, wherever they have gone since."""

    def play_on_without(self, seat: int) -> "State":
        """What follows when a seat has left the round."""
        from cardrules.rummy import play  # The rules of play are written on top of the state.

        return play.play_on_without(self, seat)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        deck = deck_to_deal(self.match)
        checks.check_playable(self, deck)
        check_distinct(self.shown | self.reshuffled, deck=deck)
        check_seat(self.turn.seat, self.players, "The seat whose turn it is")
        if self.phase == "call":
            require(self.discards, _NO_CALL)
        if not self.match.house_ruled:
            checks.check_as_played(self)
            with suppress(MissingMemo):  # A variant's position is checked before it gets its memos.
                _check_as_played(self)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


def may_be_called(state: State, discard: Card) -> bool:
    if state.match.rules.rummy_call == "off" or not state.melds:
        return False
    return discard in room_in(state).anywhere


def check_bookkeeping(state: State) -> None:
    """Refuse fields that contradict each other, whatever the house rules."""
    if state.in_round:
        seat, is_asked = state.turn.seat, state.to_move != state.turn.seat
        message = f"The wrong seat is to move. turn.seat is {seat}, and to_move {state.to_move}."
        require(is_asked == (state.phase == "call"), message)
    for meld in state.melds:
        suspect(melding_in(state).is_meld(meld.cards), f"'{meld.cards}' is not a meld.")


def _check_as_played(state: State) -> None:
    """What Rummy's own moves always leave true."""
    check_number(state.turn.new_melds, "The turn's new melds", 0, len(state.melds))
    check_bookkeeping(state)
    if state.phase == "call":
        require(may_be_called(state, state.discards[-1]), _NO_CALL)
