"""What a player of Rummy knows, and the states that fit it."""

from attrs import frozen

from cardrules.core._fast import NO_CARDS, gather
from cardrules.core.cards import Card, Cards
from cardrules.core.deck import DECK_52, shuffled
from cardrules.core.match import added_field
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
    known = tuple([hand & state.shown for hand in state.hands]) if state.in_round else state.hands
    drawn = state.reshuffled - gather(known) if state.reshuffled else None
    return View.of(
        state,
        seat,
        stock_size=len(state.stock),
        known_hands=known,
        known_stock=known_stock(state),
        reshuffled_held=() if drawn is None else tuple([len(hand & drawn) for hand in state.hands]),
    )


def known_stock(state: State) -> tuple[Card, ...]:
    """The stock, if it was made by turning the discards over."""
    stock, shown = state.stock, state.shown
    return stock if stock and stock[0] in shown and gather(stock) <= shown else ()


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view. Known cards stay where they are."""
    check_type(view, View)
    shown = gather([*view.known_hands, *view.known_stock])
    unknown = DECK_52 - gather([shown, *view.discards, *[meld.cards for meld in view.melds]])
    hands = view.guess_hands(unknown, seed, known=view.known_hands, clues=_clues(view))
    left = shuffled(unknown - gather(hands), seed, "stock")
    if view.reshuffled:  # A position may have cards that are out of play, and so left over too.
        left = tuple(sorted(left, key=lambda card: card not in view.reshuffled))
    stock = view.known_stock or left[: view.stock_size]
    shown |= view.turn.taken or ()
    return view.to_state(State, seed, hands=hands, stock=stock, shown=shown)


def _clues(view: View) -> list[list[Cards]]:
    """After a shuffle, each hidden card in a hand is known to be one of the shuffled, or not."""
    return [
        [view.reshuffled] * held + [DECK_52 - view.reshuffled] * (size - len(known) - held)
        for held, size, known in zip(
            view.reshuffled_held, view.hand_sizes, view.known_hands, strict=False
        )
    ]
