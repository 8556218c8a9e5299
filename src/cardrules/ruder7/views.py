"""What a player of Ruder 7 knows, and the states that fit it."""

from attrs import frozen

from cardrules.core.cards import NO_CARDS, Card
from cardrules.core.errors import InvalidSetup
from cardrules.core.positions import check_type
from cardrules.core.tricks import Trick
from cardrules.core.views import MatchView
from cardrules.ruder7.following import ruled_out
from cardrules.ruder7.rules import Rules
from cardrules.ruder7.state import State, evolve, plays


@frozen
class View(MatchView[Rules]):
    """What one seat may know: all of :class:`State` but the other hands."""

    bids: tuple[int | None, ...]
    declarer: int | None
    trick: tuple[Card | None, ...]
    tricks: tuple[Trick, ...]


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    return View.of(state, seat)


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view, in which every play so far was legal."""
    check_type(view, View)
    state = view.to_state(State, seed, hands=(NO_CARDS,) * view.players)
    unplayed = deck = state.match.deck
    possible = [deck] * view.players
    for seat, before, card in plays(state):
        unplayed -= card or ()
        possible[seat] -= ruled_out(state, before, card)
    clues = [
        [] if cards == deck else [cards] * size
        for cards, size in zip(possible, view.hand_sizes, strict=True)
    ]
    try:
        return evolve(state, hands=view.guess_hands(unplayed, seed, clues=clues))
    except InvalidSetup:  # Under a house rule, a play needn't show what it usually does.
        return evolve(state, hands=view.guess_hands(unplayed, seed))
