"""What a player of Casino knows, and the states that fit it."""

from attrs import frozen

from cardrules.casino.rules import Rules
from cardrules.casino.state import Build, State, cards_to_back, check_open_fields
from cardrules.core.cards import Cards, gather
from cardrules.core.deck import shuffled
from cardrules.core.match._rules import checked_deck
from cardrules.core.positions import check_number, check_type
from cardrules.core.views import MatchView


@frozen
class View(MatchView[Rules]):
    """What one seat may know: all of :class:`State` but the other hands and the stock.

    The fields that every view has, such as ``seat``, ``hand`` and ``hand_sizes``, are explained
    in :class:`~cardrules.core.views.MatchView`.

    :param table: The loose cards, which are those on the table outside builds.
    :param builds: The builds on the table, each a :class:`Build`.
    :param stock_size: How many cards are still to be dealt.
    :param captured: The cards that each seat has taken, by seat.
    :param sweeps: By seat, the cards with which it has swept the table. They are among its
        captured cards.
    :param last_taker: The seat that took last, or ``None`` if none has.
    """

    table: Cards
    builds: tuple[Build, ...]
    stock_size: int
    captured: tuple[Cards, ...]
    sweeps: tuple[Cards, ...]
    last_taker: int | None

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the fields of a loaded view don't agree."""
        super().check()
        check_open_fields(self)
        deck = checked_deck(self.rules, self.players)
        check_number(self.stock_size, "The size of the stock", 0, len(deck))


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    return View.of(state, seat, stock_size=len(state.stock))


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view. The owner of a build holds its value."""
    check_type(view, View)
    played = gather([view.table, *view.captured, *[build.cards for build in view.builds]])
    unplayed = checked_deck(view.rules, view.players) - played
    clues = [
        [*cards_to_back(view.builds, seat, view.rules, among=unplayed).values()]
        for seat in range(view.players)
    ]
    hands = view.guess_hands(unplayed, seed, clues=clues)
    stock = shuffled(unplayed - gather(hands), seed, "stock")[: view.stock_size]
    return view.to_state(State, seed, hands=hands, stock=stock)
