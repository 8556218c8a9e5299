"""A position in 500."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from cardrules.core._fast import evolver
from cardrules.core.cards import Card, Cards, gather
from cardrules.core.match import MatchState, check_distinct
from cardrules.core.positions import check_by_seat, check_number, check_seat, require
from cardrules.rummy500.laying import can_use
from cardrules.rummy500.melding import Meld, is_laid_out
from cardrules.rummy500.rules import Rules, deck_of
from cardrules.rummy_family import piles

_BLOCKED = "There is nothing to draw, so the round would be blocked."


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

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        melded = [meld.cards for meld in self.melds]
        deck = deck_of(self.rules, self.players)
        check_distinct(*self.hands, self.stock, self.discards, *melded, deck=deck)
        check_by_seat(self.players, laid=self.laid, pile_penalties=self.pile_penalties)
        for meld in self.melds:
            check_seat(meld.owner, self.players, "The owner of a meld")
        for penalty in self.pile_penalties:
            check_number(penalty, "A penalty", 0, 10**12)
        check_number(self.turn.played, "The turns played", 0, 10**12)
        if self.phase == "draw":
            require(self.stock or self.discards, _BLOCKED)
        if not self.match.house_ruled:
            _check_as_played(self)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


def melded_cards(melds: Iterable[Meld]) -> Cards:
    return gather([card for meld in melds for card in meld.cards])


def _check_as_played(state: State) -> None:
    """What the game's own moves always leave true."""
    for meld in state.melds:
        cards = " ".join(map(str, meld.cards))
        require(is_laid_out(meld), f"'{cards}' is no set, and no run from its lowest rank up.")
    melded, stock, turn = melded_cards(state.melds), gather(state.stock), state.turn
    require(check_distinct(*state.laid) == melded, "laid must have just the cards of the melds.")
    require(stock <= state.shown or not stock & state.shown, "Only part of the stock is shown.")
    if state.phase == "play" and turn.taken:
        kept = state.hands[state.to_move] | melded
        require(turn.taken in kept & state.shown, "The card just taken must be shown, and kept.")
    if state.in_round:
        require(all(state.hands), "A hand is empty, so the round would have closed.")
    if state.phase == "draw":
        require(not piles.is_blocked(state), _BLOCKED)
        require(turn == Turn(turn.played), "Nothing has been drawn, so nothing can be owed.")
    if state.phase == "play" and turn.must_use:
        hand = state.hands[state.to_move]
        is_usable = turn.must_use in hand and can_use(state, turn.must_use, hand)
        require(is_usable, "The card that was drawn down to can't be laid down.")
