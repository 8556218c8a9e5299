"""What a player of Rummy knows, and the states that fit it."""

from attrs import frozen

from cardrules.core.cards import NO_CARDS, Card, Cards
from cardrules.core.match import added_field
from cardrules.core.positions import check_type
from cardrules.rummy.melding import Meld
from cardrules.rummy.rules import Rules
from cardrules.rummy.state import State, Turn, check_turn
from cardrules.rummy_family import knowledge


@frozen
class View(knowledge.BaseView[Rules]):
    """What one seat may know: the open cards, and where open play has left others.

    The fields that every view has, such as ``seat``, ``hand`` and ``hand_sizes``, are explained
    in :class:`~cardrules.core.views.MatchView`.

    :param stock_size: How many cards are in the stock.
    :param discards: The discard pile, top last.
    :param melds: The melds on the table, each a :class:`Meld`, in the order in which they were
        laid. A move names one by its place here, from 0.
    :param turn: What has happened in this turn, as a :class:`Turn`.
    :param known_hands: By seat, the cards that everybody knows it to hold, having seen it pick them
        up. After the round, the whole hands.
    :param known_stock: The stock, top first, if it was made by turning the discards over.
        Otherwise it is empty.
    :param reshuffled: The discards that were last shuffled into a new stock. The stock holds no
        others.
    :param reshuffled_held: By seat, how many of those it has drawn face down and still holds. It
        is empty until the first shuffle.
    """

    stock_size: int
    discards: tuple[Card, ...]
    melds: tuple[Meld, ...]
    turn: Turn
    known_hands: tuple[Cards, ...]
    known_stock: tuple[Card, ...]
    reshuffled: Cards = added_field(NO_CARDS)
    reshuffled_held: tuple[int, ...] = added_field(())

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the fields of a loaded view don't agree."""
        super().check()
        check_turn(self.turn, self.players)


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    return View.of(state, seat, **knowledge.known_to_all(state))


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view. Known cards stay where they are."""
    check_type(view, View)
    return view.to_state(State, seed, **knowledge.guess_hidden(view, seed))
