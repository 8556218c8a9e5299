"""A position in Ruder 7."""

from typing import TYPE_CHECKING

from attrs import frozen

from cardrules.core._fast import evolver
from cardrules.core.cards import NO_CARDS, Card
from cardrules.core.match import MatchState, check_distinct, with_seat
from cardrules.core.positions import check_by_seat, check_number, check_seat, require, suspect
from cardrules.core.tricks import Trick
from cardrules.ruder7.following import Played, is_allowed, trumps_in
from cardrules.ruder7.rules import Rules, deck_to_deal


@frozen
class State(MatchState[Rules]):
    """A position in Ruder 7. It holds every secret: show players a :func:`view` of it."""

    phases = ("bid", "play")

    bids: tuple[int | None, ...]
    """By seat. ``None`` until the seat has bid."""
    trick: tuple[Card | None, ...]
    """What has been played to the open trick, from the leader's card. ``None`` is a pass, or a
    seat that sits out."""
    tricks: tuple[Trick, ...]
    """The finished ones."""

    @property
    def declarer(self) -> int | None:
        """The highest bidder. ``None`` until all have bid."""
        for seat, bid in enumerate(self.bids):
            if bid is None and seat not in self.match.seats_out_of_round:
                return None
        return highest_bidder(self.bids, self.match.dealer)

    def play_on_without(self, seat: int) -> "State":
        """What follows when a seat has left the round."""
        from cardrules.ruder7 import play  # The rules of play are written on top of the state.

        return play.play_on_without(self, seat)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        check_by_seat(self.players, bids=self.bids)
        played = self.trick + tuple(card for trick in self.tricks for card in trick.cards)
        check_distinct(*self.hands, filter(None, played), deck=deck_to_deal(self.match))
        require(len(self.trick) < self.players, "The open trick has too many cards.")
        for trick in self.tricks:
            check_seat(trick.winner, self.players, "The winner of a trick")
        if not self.match.house_ruled:
            _check_bids(self)
            _check_tricks(self)
            _check_plays(self)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


def highest_bidder(bids: tuple[int | None, ...], dealer: int) -> int:
    """Among equal bids, the last one made. The dealer bids last."""
    highest, seat = max([bid for bid in bids if bid is not None], default=None), dealer
    while bids[seat] != highest:
        seat -= 1
    return seat % len(bids)


def open_trick(state: State) -> list[tuple[int, Played, Card | None]]:
    """Each play to the open trick: its seat, the trick before it, and its card."""
    leader = state.to_move - len(state.trick)
    if state.phase != "play":  # The round was ended early, and the turn has moved on.
        leader = state.tricks[-1].winner if state.tricks else state.declarer or 0
    return _plays_of(state, state.trick, leader)


def plays(state: State) -> list[tuple[int, Played, Card | None]]:
    """Each play of the round, as in :func:`open_trick`."""
    finished = [_plays_of(state, trick.cards, trick.leader) for trick in state.tricks]
    return [play for trick in (*finished, open_trick(state)) for play in trick]


def _plays_of(state: State, cards: Played, leader: int) -> list[tuple[int, Played, Card | None]]:
    seats = [(leader + place) % state.players for place in range(len(cards))]
    return [
        (seat, cards[:place], card)
        for place, (seat, card) in enumerate(zip(seats, cards, strict=True))
        if card or seat not in state.match.seats_out_of_round
    ]


def check_bookkeeping(state: State) -> None:
    """What a house rule that changes the order of play can forget."""
    for trick in state.tricks:
        require(len(trick.cards) == state.players, "A trick needs a card or None from each seat.")
    if state.in_round and (played := plays(state)):
        dealt = [len(hand) for hand in state.hands]
        for seat, _, card in played:
            dealt[seat] += card is not None
        sizes = {dealt[seat] for side in state.match.sides_playing for seat in side}
        message = (
            "The tricks credit a card to the wrong seat. A skipped seat needs a None in trick."
        )
        suspect(len(sizes) == 1, message)


def _check_bids(state: State) -> None:
    order = [(state.dealer + 1 + place) % state.players for place in range(state.players)]
    bids = [state.bids[seat] for seat in order if seat not in state.match.seats_out_of_round]
    made = len(bids) - bids.count(None)
    fits = None not in bids[:made]
    if state.phase == "bid":
        waiting = [seat for seat in order if seat not in state.match.seats_out_of_round][made:]
        fits = fits and waiting[:1] == [state.to_move]
    require(fits and (state.phase != "play" or made == len(bids)), "The bids don't fit the turn.")
    for bid in state.bids:
        check_number(bid or 0, "A bid", 0, state.rules.tricks_per_round)


def _check_tricks(state: State) -> None:
    due, most = state.declarer, state.rules.tricks_per_round
    for trick in state.tricks:
        is_whole = len(trick.cards) == state.players and trick.cards[0]
        fits = is_whole and _may_lead(state, trick.leader, due)
        fits = fits and trick == trumps_in(state).ranking.finish(trick.cards, trick.leader)
        require(fits, "A finished trick has the wrong leader, cards or winner.")
        due = trick.winner
    if due is None:
        fits = not state.trick
    elif state.in_round:
        leader = (state.to_move - len(state.trick)) % state.players
        fits = len(state.tricks) < most and _may_lead(state, leader, due)
    else:
        fits = len(state.tricks) + bool(state.trick) <= most
    require(fits and state.trick[:1] != (None,), "The tricks don't fit the phase and the turn.")


def _may_lead(state: State, leader: int, due: int | None) -> bool:
    return leader == due or (due in state.match.seats_out_of_round and 0 <= leader < state.players)


def _check_plays(state: State) -> None:
    """Take the plays back, last first, to see that each was legal and the deal was right."""
    hands, out, size = state.hands, state.match.seats_out_of_round, state.rules.tricks_per_round
    if out and not state.in_round:
        return
    for seat, before, card in reversed(plays(state)):
        hands = with_seat(hands, seat, hands[seat] | (card or NO_CARDS))
        is_legal = is_allowed(state, before, hands[seat], card)
        require(is_legal, f"Seat {seat} has broken the rules of following.")
    for seat, hand in enumerate(hands):
        require(len(hand) == size or seat in out, f"Each hand is dealt {size} cards.")
