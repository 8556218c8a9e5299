"""What a player of Ruder 7 knows, and the states that fit it."""

from attrs import frozen

from cardrules.core.cards import NO_CARDS, Card, gather
from cardrules.core.errors import InvalidSetup
from cardrules.core.match._rules import checked_deck
from cardrules.core.positions import check_seat, check_type
from cardrules.core.tricks import Trick
from cardrules.core.views import MatchView
from cardrules.ruder7.rules import Rules
from cardrules.ruder7.state import State, cards_lacking, check_open_fields, evolve


@frozen
class View(MatchView[Rules]):
    """What one seat may know: all of :class:`State` but the other hands.

    The fields that every view has, such as ``seat``, ``hand`` and ``hand_sizes``, are explained
    in :class:`~cardrules.core.views.MatchView`.

    :param bids: The number of tricks that each seat has bid, or ``None`` until it has.
    :param trick: What has been played to the open trick, starting with the leader's card. A pass
        is ``None``, and so is a seat that sits out.
    :param tricks: The finished tricks, each with its leader, cards and winner.
    :param declarer: The seat with the highest bid, or ``None`` until all have bid.
    """

    bids: tuple[int | None, ...]
    declarer: int | None
    trick: tuple[Card | None, ...]
    tricks: tuple[Trick, ...]

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the fields of a loaded view don't agree."""
        super().check()
        check_open_fields(self, highest_bid=len(checked_deck(self.rules, self.players)))
        if self.declarer is not None:
            check_seat(self.declarer, self.players, "The declarer")


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    return View.of(state, seat)


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view, in which every play so far was legal."""
    check_type(view, View)
    state = view.to_state(State, seed, hands=(NO_CARDS,) * view.players)
    played = [*view.trick, *[card for trick in view.tricks for card in trick.cards]]
    unplayed = state.match.deck - gather(filter(None, played))
    clues = [
        [unplayed - lacks] * size if lacks else []
        for lacks, size in zip(cards_lacking(state, view.hand_sizes), view.hand_sizes, strict=True)
    ]
    try:
        return evolve(state, hands=view.guess_hands(unplayed, seed, clues=clues))
    except InvalidSetup:  # Under a house rule, a play needn't show what it usually does.
        return evolve(state, hands=view.guess_hands(unplayed, seed))
