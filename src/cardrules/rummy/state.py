"""A position in Rummy."""

from typing import TYPE_CHECKING

from attrs import field, frozen

from cardrules.core._cards.meld_room import room_in
from cardrules.core._fast import evolver
from cardrules.core.cards import NO_CARDS, Card, Cards
from cardrules.core.match import MatchState, added_field, check_distinct
from cardrules.core.melds import is_meld
from cardrules.core.moves import as_cards
from cardrules.core.positions import as_int, check_number, check_seat, require
from cardrules.rummy.rules import Rules, checked_deck
from cardrules.rummy_family import checks

_NO_CALL = "There is no discard that can be called."


@frozen
class Meld:
    """A set or a run on the table. Its number is its place in ``State.melds``."""

    cards: Cards = field(converter=as_cards)
    owner: int = field(converter=as_int)


@frozen
class Turn:
    """The turn in progress. In the ``call`` phase, it is the one that has just ended."""

    seat: int
    played: int = 0
    """How many turns of the round have ended, with their discard."""
    taken: Card | None = None
    """The card that it began by taking from the discard pile."""
    new_melds: int = 0


@frozen
class State(MatchState[Rules]):
    """A position in Rummy. It holds every secret: show players a :func:`view` of it."""

    phases = ("draw", "play", "call")

    stock: tuple[Card, ...]
    """Top first."""
    discards: tuple[Card, ...]
    """Top last."""
    melds: tuple[Meld, ...]
    shown: Cards
    """The cards that everybody could follow out of the discard pile, taken or turned over."""
    turn: Turn
    reshuffled: Cards = added_field(NO_CARDS)
    """The discards that were last shuffled into a new stock, wherever they have gone since."""

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        deck = checked_deck(self.match)
        checks.check_playable(self, deck)
        check_distinct(self.shown | self.reshuffled, deck=deck)
        check_seat(self.turn.seat, self.players, "The seat whose turn it is")
        if self.phase == "call":
            require(self.discards, _NO_CALL)
        if not self.match.house_ruled:
            check_bookkeeping(self)
            _check_as_played(self)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


def may_be_called(state: State, discard: Card) -> bool:
    rules = state.match.rules
    return rules.rummy_call != "off" and bool(room_in(state.melds, rules.aces).fits(discard))


def check_bookkeeping(state: State) -> None:
    """Refuse fields that contradict each other, whatever the house rules."""
    if state.in_round:
        seat, is_asked = state.turn.seat, state.to_move != state.turn.seat
        message = f"The wrong seat is to move. turn.seat is {seat}, and to_move {state.to_move}."
        require(is_asked == (state.phase == "call"), message)
    for meld in state.melds:
        checks.expect(is_meld(meld.cards, aces=state.rules.aces), f"'{meld.cards}' is not a meld.")


def _check_as_played(state: State) -> None:
    """What Rummy's own moves always leave true."""
    checks.check_as_played(state)
    check_number(state.turn.new_melds, "The turn's new melds", 0, len(state.melds))
    if state.phase == "call":
        require(may_be_called(state, state.discards[-1]), _NO_CALL)
