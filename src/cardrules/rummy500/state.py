"""A position in 500."""

from typing import TYPE_CHECKING

from attrs import frozen

from cardrules.core._fast import evolver
from cardrules.core.cards import Card, Cards
from cardrules.core.match import MatchState, added_field, check_distinct
from cardrules.core.positions import check_by_seat, check_number, require, suspect
from cardrules.rummy500.laying import can_use
from cardrules.rummy500.melding import Meld, is_laid_out
from cardrules.rummy500.rules import Rules, deck_to_deal
from cardrules.rummy_family import checks, piles

_NOTHING_OWED = "Nothing has been drawn, so nothing can be owed."


@frozen
class Turn:
    """The turn in progress."""

    played: int = 0
    """How many turns of the round have ended, with their discard."""
    taken: Card | None = None
    """The card that it began by taking with ``draw discard``."""
    owes_meld: bool = False
    """Whether the whole pile was taken, and no new meld has been made since."""
    must_use: Card | None = None
    """The card that was drawn down to, until it has been laid down."""


@frozen
class State(MatchState[Rules]):
    """A position in 500. It holds every secret: show players a :func:`view` of it."""

    phases = ("draw", "play")

    stock: tuple[Card, ...]
    """Top first."""
    discards: tuple[Card, ...]
    """Top last."""
    melds: tuple[Meld, ...]
    laid: tuple[Cards, ...]
    """By seat, the cards in the melds that score for it."""
    pile_penalties: tuple[int, ...]
    """By seat, what it has lost in this round by taking the pile and making no new meld."""
    turn: Turn
    shown: Cards
    """The cards that everybody could follow into a hand, or into a stock that was turned over."""
    reshuffled: Cards
    """The discards that were last shuffled into a new stock, wherever they have gone since."""
    turns_missed: int = added_field(0)
    """How often a seat that sits out has lost its turn. That counts towards the first lap."""

    def play_on_without(self, seat: int) -> "State":
        """What follows when a seat has left the round."""
        from cardrules.rummy500 import play  # The rules of play are written on top of the state.

        return play.play_on_without(self, seat)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        checks.check_playable(self, deck_to_deal(self.match))
        check_by_seat(self.players, laid=self.laid, pile_penalties=self.pile_penalties)
        for penalty in self.pile_penalties:
            check_number(penalty, "A penalty", 0, 10**12)
        check_number(self.turns_missed, "The turns missed", 0, 10**12)
        if self.in_round and (card := self.turn.must_use):
            hand = self.hands[self.to_move]
            require(self.phase == "play", _NOTHING_OWED)
            is_usable = card in hand and can_use(self, card, hand)
            require(is_usable, "The card that was drawn down to can't be laid down.")
        if not self.match.house_ruled:
            check_bookkeeping(self)
            checks.check_as_played(self)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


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
