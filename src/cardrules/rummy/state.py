"""A position in Rummy."""

from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import frozen

from cardrules.core._fast import evolver
from cardrules.core.cards import NO_CARDS, Card, Cards
from cardrules.core.match import added_field
from cardrules.core.match._match import MissingMemo
from cardrules.core.positions import check_number, check_seat, require, suspect
from cardrules.rummy.melding import Meld, melding_in, room_in
from cardrules.rummy.rules import Rules, deck_to_deal
from cardrules.rummy_family import piles
from cardrules.rummy_family.state import MOST, BaseState, BaseTurn

_NO_CALL = "There is no discard that can be called."


@frozen
class Turn(BaseTurn):
    """The turn in progress. In the ``call`` phase, it is the one that has just ended.

    :param seat: Whose turn it is. In the ``call`` phase, this is the seat that discarded.
    :param played: How many turns of the round have ended with a discard.
    :param taken: The card that the turn began by taking from the discard pile, if it did.
    :param new_melds: How many melds have been laid down in this turn.
    """

    seat: int
    played: int = 0
    taken: Card | None = None
    new_melds: int = 0


@frozen
class State(BaseState[Rules]):
    """A position in Rummy. It holds every secret, so show players a :func:`view` of it.

    :param match: What outlasts a round. Its parts are properties of the state too, such as
        ``rules``, ``players``, ``dealer`` and ``scores``.
    :param phase: ``"draw"``, ``"play"`` or ``"call"`` during a round, then ``"deal"`` between
        rounds, and ``"over"`` when the match has ended.
    :param to_move: The seat whose turn it is.
    :param hands: The cards that each seat holds, by seat.
    :param stock: The cards to draw from, top first.
    :param discards: The discard pile, top last.
    :param melds: The melds on the table, each a :class:`Meld`, in the order in which they were
        laid. A move names one by its place here, from 0.
    :param turn: What has happened in this turn, as a :class:`Turn`.
    :param shown: The cards that everybody saw leave the discard pile, for a hand or for a stock
        that was turned over. Views treat those that are still there as known.
    :param reshuffled: The discards that were last shuffled into a new stock, wherever they have
        gone since.
    """

    phases = ("draw", "play", "call")

    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    melds: tuple[Meld, ...]
    shown: Cards
    turn: Turn
    reshuffled: Cards = added_field(NO_CARDS)

    def play_on_without(self, seat: int) -> "State":
        """What follows when a seat has left the round."""
        from cardrules.rummy import play  # The rules of play are written on top of the state.

        return play.play_on_without(self, seat)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        check_turn(self.turn, self.players)
        if self.phase == "call":
            require(self.discards, _NO_CALL)
        if not self.match.house_ruled:
            piles.check_as_played(self)
            with suppress(MissingMemo):  # A variant's position is checked before it gets its memos.
                _check_as_played(self)

    def _deck_to_deal(self) -> Cards:
        return deck_to_deal(self.match)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


def may_be_called(state: State, discard: Card) -> bool:
    if state.match.rules.rummy_call == "off" or not state.melds:
        return False
    return discard in room_in(state).anywhere


def check_turn(turn: Turn, players: int) -> None:
    check_seat(turn.seat, players, "The seat whose turn it is")
    check_number(turn.new_melds, "The turn's new melds", 0, MOST)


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
