"""A position in Ruder 7."""

from typing import TYPE_CHECKING

from attrs import frozen

from cardrules.core._fast import evolver
from cardrules.core.cards import NO_CARDS, Card
from cardrules.core.deck import DECK_36
from cardrules.core.match import MatchState, check_distinct, with_seat
from cardrules.core.positions import check_by_seat, check_number, check_seat, require
from cardrules.core.tricks import Trick
from cardrules.ruder7.following import Played, is_allowed
from cardrules.ruder7.rules import RANKING, TRICKS, Rules

if TYPE_CHECKING:
    from cardrules.ruder7.views import View


@frozen
class State(MatchState[Rules]):
    """A position in Ruder 7. It holds every secret: show players a :func:`view` of it."""

    phases = ("bid", "play")

    bids: tuple[int | None, ...]
    """By seat. ``None`` until the seat has bid."""
    trick: tuple[Card | None, ...]
    """What has been played to the open trick, from the leader's card. ``None`` is a pass."""
    tricks: tuple[Trick, ...]
    """The finished ones."""

    @property
    def declarer(self) -> int | None:
        """The highest bidder. ``None`` until all have bid."""
        return None if None in self.bids else highest_bidder(self.bids, self.match.dealer)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        check_by_seat(self.players, bids=self.bids)
        played = self.trick + tuple(card for trick in self.tricks for card in trick.cards)
        if not self.match.house_ruled:
            _check_bids(self)
            _check_tricks(self)
        strangers = check_distinct(*self.hands, filter(None, played)) - DECK_36
        require(not strangers, f"The deck goes from six to ace, and has no {strangers}.")
        require(len(self.trick) < self.players, "The open trick has too many cards.")
        for trick in self.tricks:
            check_seat(trick.winner, self.players, "The winner of a trick")
        if not self.match.house_ruled:
            _check_plays(self)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


def highest_bidder(bids: tuple[int | None, ...], dealer: int) -> int:
    """Among equal bids, the last one made. The dealer bids last."""
    highest, seat = max([0, *filter(None, bids)]), dealer
    while bids[seat] != highest:
        seat -= 1
    return seat % len(bids)


def open_trick(state: "State | View") -> list[tuple[int, Played, Card | None]]:
    """Each play to the open trick: its seat, the trick before it, and its card."""
    leader = state.to_move - len(state.trick)
    if state.phase != "play":  # A house rule has ended the round, and the turn has moved on.
        leader = state.tricks[-1].winner if state.tricks else state.declarer or 0
    return _plays_of(state.trick, leader, state.players)


def plays(state: "State | View") -> list[tuple[int, Played, Card | None]]:
    """Each play of the round, as in :func:`open_trick`."""
    finished = [_plays_of(trick.cards, trick.leader, state.players) for trick in state.tricks]
    return [play for trick in (*finished, open_trick(state)) for play in trick]


def _plays_of(cards: Played, leader: int, players: int) -> list[tuple[int, Played, Card | None]]:
    return [((leader + place) % players, cards[:place], card) for place, card in enumerate(cards)]


def _check_bids(state: State) -> None:
    first = state.match.first
    made = (state.to_move - first) % state.players if state.phase == "bid" else state.players
    if not state.in_round:  # It may have been ended early.
        made -= state.bids.count(None)
    for place, bid in enumerate(state.bids[first:] + state.bids[:first]):
        require((bid is not None) == (place < made), "The bids don't fit the turn.")
        check_number(bid or 0, "A bid", 0, TRICKS)


def _check_tricks(state: State) -> None:
    leader = state.declarer
    for trick in state.tricks:
        is_whole = len(trick.cards) == state.players and trick.cards[0]
        fits = leader is not None and is_whole and trick == RANKING.finish(trick.cards, leader)
        require(fits, "A finished trick has the wrong leader, cards or winner.")
        leader = trick.winner
    if leader is None:
        fits = not state.trick
    elif state.in_round:
        fits = (
            len(state.tricks) < TRICKS
            and len(state.trick) == (state.to_move - leader) % state.players
        )
    else:
        fits = len(state.tricks) + bool(state.trick) <= TRICKS
    require(fits and state.trick[:1] != (None,), "The tricks don't fit the phase and the turn.")


def _check_plays(state: State) -> None:
    """Take the plays back, last first, to see that each was legal and the deal was right."""
    hands = state.hands
    for seat, before, card in reversed(plays(state)):
        hands = with_seat(hands, seat, hands[seat] | (card or NO_CARDS))
        is_legal = is_allowed(state.rules, before, hands[seat], card)
        require(is_legal, f"Seat {seat} has broken the rules of following.")
    require(all(len(hand) == TRICKS for hand in hands), f"Each hand is dealt {TRICKS} cards.")
