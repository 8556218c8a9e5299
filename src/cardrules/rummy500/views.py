"""What a player of 500 knows, and the states that fit it."""

from contextlib import suppress
from random import Random

from attrs import frozen

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import added_field
from cardrules.core.positions import check_by_seat, check_type
from cardrules.core.views import MatchView
from cardrules.rummy500.laying import can_use, may_meld, new_melds
from cardrules.rummy500.melding import Meld
from cardrules.rummy500.rules import Rules
from cardrules.rummy500.state import State, Turn
from cardrules.rummy_family import knowledge, piles


@frozen
class View(MatchView[Rules]):
    """What one seat may know: the open cards, and where open play has left others."""

    stock_size: int
    discards: tuple[Card, ...]
    melds: tuple[Meld, ...]
    laid: tuple[Cards, ...]
    pile_penalties: tuple[int, ...]
    turn: Turn
    known_hands: tuple[Cards, ...]
    """By seat, the cards that everybody knows it holds. After the round, all of them."""
    known_stock: tuple[Card, ...]
    """The stock, top first, if it was made by turning the discards over. Otherwise empty."""
    reshuffled: Cards
    """The discards that were last shuffled into a new stock. The stock holds no others."""
    reshuffled_held: tuple[int, ...]
    """By seat, how many of those it has drawn face down and still holds. Empty before a shuffle."""
    turns_missed: int = added_field(0)

    @property
    def may_meld(self) -> bool:
        """Whether the ban on laying down cards in the first turn is over, if there is one."""
        return may_meld(self)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the seats of a loaded view don't agree."""
        super().check()
        check_by_seat(
            self.players,
            laid=self.laid,
            pile_penalties=self.pile_penalties,
            known_hands=self.known_hands,
        )
        if self.reshuffled_held:
            check_by_seat(self.players, reshuffled_held=self.reshuffled_held)


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    return View.of(state, seat, **knowledge.known_to_all(state))


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view. Known cards stay where they are."""
    check_type(view, View)
    state = view.to_state(State, seed, **knowledge.guess_hidden(view, seed))
    card, hand = view.turn.must_use, state.hands[view.to_move]
    if not card or not state.in_round or view.seat == view.to_move or can_use(state, card, hand):
        return state
    # Drawing down to the card has shown that the mover holds some meld with it.
    hidden = state.match.deck - piles.melded_cards(view.melds) - view.discards - state.shown
    melds = [move.cards for move in new_melds(state, hand | hidden - view.hand, card, most=3)]
    Random(state.seed).shuffle(melds)
    for meld in melds:
        with suppress(InvalidSetup):  # The hand has no room for these cards.
            return view.to_state(State, seed, **knowledge.guess_hidden(view, seed, held=meld))
    return state
