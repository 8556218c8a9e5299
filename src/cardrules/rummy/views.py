"""What a player of Rummy knows, and the states that fit it."""

from attrs import frozen

from cardrules.core.cards import NO_CARDS, Card, Cards
from cardrules.core.match import added_field
from cardrules.core.positions import check_by_seat, check_type
from cardrules.core.views import MatchView
from cardrules.rummy.melding import Meld
from cardrules.rummy.rules import Rules
from cardrules.rummy.state import State, Turn
from cardrules.rummy_family import knowledge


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
    reshuffled: Cards = added_field(NO_CARDS)
    """The discards that were last shuffled into a new stock. The stock holds no others."""
    reshuffled_held: tuple[int, ...] = added_field(())
    """By seat, how many of those it has drawn face down and still holds. Empty before a shuffle."""

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the seats of a loaded view don't agree."""
        super().check()
        check_by_seat(self.players, known_hands=self.known_hands)
        if self.reshuffled_held:
            check_by_seat(self.players, reshuffled_held=self.reshuffled_held)


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    return View.of(state, seat, **knowledge.known_to_all(state))


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view. Known cards stay where they are."""
    check_type(view, View)
    return view.to_state(State, seed, **knowledge.guess_hidden(view, seed))
