"""What a player of Rummy knows, and the states that fit it."""

from attrs import frozen

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.deck import DECK_52, shuffled
from cardrules.core.positions import check_by_seat, check_type
from cardrules.core.views import MatchView
from cardrules.rummy.rules import Rules
from cardrules.rummy.state import Meld, State, Turn


@frozen
class View(MatchView[Rules]):
    """What one seat may know: the open cards, and where open play has left others."""

    stock_size: int
    discards: tuple[Card, ...]
    melds: tuple[Meld, ...]
    turn: Turn
    known_hands: tuple[Cards, ...]
    """By seat, the cards that everybody knows it holds. After the round, all of them."""
    known_stock: tuple[Card, ...]
    """The stock, top first, if it was made by turning the discards over. Otherwise empty."""

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the seats of a loaded view don't agree."""
        super().check()
        check_by_seat(self.players, known_hands=self.known_hands)


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    known = tuple([hand & state.shown for hand in state.hands]) if state.in_round else state.hands
    turned_over = state.stock and state.stock[0] in state.shown
    stock = state.stock if turned_over else ()
    return View.of(state, seat, stock_size=len(state.stock), known_hands=known, known_stock=stock)


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view. Known cards stay where they are."""
    check_type(view, View)
    shown = gather([*view.known_hands, *view.known_stock])
    unknown = DECK_52 - gather([shown, *view.discards, *[meld.cards for meld in view.melds]])
    hands = view.guess_hands(unknown, seed, known=view.known_hands)
    stock = view.known_stock or shuffled(unknown - gather(hands), seed, "stock")[: view.stock_size]
    shown |= view.turn.taken or ()
    return view.to_state(State, seed, hands=hands, stock=stock, shown=shown)
