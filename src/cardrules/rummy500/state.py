"""A position in 500."""

from typing import TYPE_CHECKING

from attrs import frozen

from cardrules.core._fast import evolver
from cardrules.core.cards import Card, Cards
from cardrules.core.match import added_field, check_distinct
from cardrules.core.match._rules import checked_deck
from cardrules.core.positions import check_by_seat, check_number, require, suspect
from cardrules.rummy500.laying import is_stuck
from cardrules.rummy500.melding import Meld, is_laid_out
from cardrules.rummy500.rules import Rules, deck_to_deal
from cardrules.rummy_family import piles
from cardrules.rummy_family.state import MOST, BaseState, BaseTurn

if TYPE_CHECKING:
    from cardrules.rummy500.views import View

_NOTHING_OWED = "Nothing has been drawn, so nothing can be owed."


@frozen
class Turn(BaseTurn):
    """The turn in progress.

    :param played: How many turns of the round have ended with a discard.
    :param taken: The card that the turn began by taking with ``draw discard``, if it did.
    :param owes_meld: Whether the whole pile was taken, and no new meld has been made since.
    :param must_use: The card that was drawn down to, until it has been laid down.
    """

    played: int = 0
    taken: Card | None = None
    owes_meld: bool = False
    must_use: Card | None = None


@frozen
class State(BaseState[Rules]):
    """A position in 500. It holds every secret, so show players a :func:`view` of it.

    :param match: What outlasts a round. Its parts are properties of the state too, such as
        ``rules``, ``players``, ``dealer`` and ``scores``.
    :param phase: ``"draw"`` or ``"play"`` during a round, then ``"deal"`` between rounds,
        and ``"over"`` when the match has ended.
    :param to_move: The seat whose turn it is.
    :param hands: The cards that each seat holds, by seat.
    :param stock: The cards to draw from, top first.
    :param discards: The discard pile, top last.
    :param melds: The melds on the table, each a :class:`Meld`, in the order in which they were
        laid. A move names one by its place here, from 0.
    :param turn: What has happened in this turn, as a :class:`Turn`.
    :param laid: By seat, the cards in the melds that score for it.
    :param pile_penalties: By seat, the points that it has lost in this round by taking the pile
        and making no new meld.
    :param turns_missed: How many turns were skipped because a seat sits out. They count towards
        the first turns, in which nobody may meld.
    :param shown: The cards that everybody saw go into a hand, or into a stock that was turned over.
        Views treat those that are still there as known.
    :param reshuffled: The discards that were last shuffled into a new stock, wherever they have
        gone since.
    """

    phases = ("draw", "play")

    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    melds: tuple[Meld, ...]
    laid: tuple[Cards, ...]
    pile_penalties: tuple[int, ...]
    turn: Turn
    shown: Cards
    reshuffled: Cards
    turns_missed: int = added_field(0)

    def play_on_without(self, seat: int) -> "State":
        """What follows when a seat has left the round."""
        from cardrules.rummy500 import play  # The rules of play are written on top of the state.

        return play.play_on_without(self, seat)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        check_open_fields(self)
        if self.in_round and self.turn.must_use:
            require(self.phase == "play", _NOTHING_OWED)
        if not self.match.house_ruled:
            is_usable = not self.in_round or not is_stuck(self)
            require(is_usable, "The card that was drawn down to can't be laid down.")
            check_bookkeeping(self)
            piles.check_as_played(self)

    def _deck_to_deal(self) -> Cards:
        return deck_to_deal(self.match)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


def check_open_fields(table: "State | View") -> None:
    """What 500's own fields of a state or a view must be like, whatever the house rules."""
    check_by_seat(table.players, laid=table.laid, pile_penalties=table.pile_penalties)
    deck = checked_deck(table.rules, table.players)
    check_distinct(*table.laid, deck=deck)
    check_distinct(Cards(table.turn.must_use or ()), deck=deck)
    for penalty in table.pile_penalties:
        check_number(penalty, "A penalty", 0, MOST)
    check_number(table.turns_missed, "The turns missed", 0, MOST)


def check_bookkeeping(state: State) -> None:
    """Refuse fields that contradict each other, whatever the house rules."""
    astray = check_distinct(*state.laid) ^ piles.melded_cards(state.melds)
    require(not astray, f"laid must have just the cards of the melds. They differ in {astray}.")
    for meld in state.melds:
        cards = " ".join(map(str, meld.cards))
        message = f"'{cards}' is no set, and no run from its lowest rank up."
        suspect(is_laid_out(meld), message)
    if state.phase == "draw":
        suspect(state.turn == Turn(state.turn.played), _NOTHING_OWED)
