"""What a player of Casino knows, and the states that fit it."""

from attrs import frozen

from cardrules.casino.rules import Rules
from cardrules.casino.state import Build, State
from cardrules.core.cards import Cards, gather
from cardrules.core.deck import shuffled
from cardrules.core.match._rules import checked_deck
from cardrules.core.positions import check_type
from cardrules.core.views import MatchView


@frozen
class View(MatchView[Rules]):
    """What one seat may know: all of :class:`State` but the other hands and the stock."""

    table: Cards
    builds: tuple[Build, ...]
    stock_size: int
    captured: tuple[Cards, ...]
    sweeps: tuple[Cards, ...]
    last_taker: int | None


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
        [view.rules.hand_values.worth(value, among=unplayed) for value in _values_built(view, seat)]
        for seat in range(view.players)
    ]
    hands = view.guess_hands(unplayed, seed, clues=clues)
    stock = shuffled(unplayed - gather(hands), seed, "stock")[: view.stock_size]
    return view.to_state(State, seed, hands=hands, stock=stock)


def _values_built(view: View, seat: int) -> list[int]:
    return sorted({build.value for build in view.builds if build.owner == seat})
