"""A position in Ruder 7."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from attrs import frozen

from cardrules.core._fast import evolver
from cardrules.core.cards import NO_CARDS, Card, Cards
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import Match, MatchState, check_distinct, with_seat
from cardrules.core.positions import check_by_seat, check_number, check_seat, require, suspect
from cardrules.core.tricks import Trick
from cardrules.ruder7.following import Played, is_allowed, ruled_out, trumps_in
from cardrules.ruder7.rules import Rules, deck_to_deal, tricks_to_play

if TYPE_CHECKING:
    from cardrules.ruder7.views import View

_WRONG_BIDS = "The bids don't fit the turn."

_Play: TypeAlias = tuple[int, Played, Card | None]
"""A seat, the trick as that seat found it, and the card that it played or ``None`` for a pass."""


@frozen
class State(MatchState[Rules]):
    """A position in Ruder 7. It holds every secret, so show players a :func:`view` of it.

    :param match: What outlasts a round. Its parts are properties of the state too, such as
        ``rules``, ``players``, ``dealer`` and ``scores``.
    :param phase: ``"bid"`` or ``"play"`` during a round, then ``"deal"`` between rounds,
        and ``"over"`` when the match has ended.
    :param to_move: The seat whose turn it is.
    :param hands: The cards that each seat holds, by seat.
    :param bids: The number of tricks that each seat has bid, or ``None`` until it has.
    :param trick: What has been played to the open trick, starting with the leader's card. A pass
        is ``None``, and so is a seat that sits out.
    :param tricks: The finished tricks, each with its leader, cards and winner.
    """

    phases = ("bid", "play")

    bids: tuple[int | None, ...]
    trick: tuple[Card | None, ...]
    tricks: tuple[Trick, ...]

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
        played = self.trick + tuple(card for trick in self.tricks for card in trick.cards)
        check_distinct(*self.hands, filter(None, played), deck=deck_to_deal(self.match))
        most = tricks_to_play(self.match)
        if self.match.house_ruled:  # A house rule may have dealt more cards.
            most = max(most, len(self.tricks) + bool(self.trick) + max(map(len, self.hands)))
        check_open_fields(self, highest_bid=most)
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


def check_open_fields(table: "State | View", highest_bid: int) -> None:
    """What the bids and tricks of a state or a view must be like, whatever the house rules."""
    check_by_seat(table.players, bids=table.bids)
    for bid in table.bids:
        if bid is not None:
            check_number(bid, "A bid", 0, highest_bid)
    require(len(table.trick) < table.players, "The open trick has too many cards.")
    for trick in table.tricks:
        check_seat(trick.leader, table.players, "The leader of a trick")
        check_seat(trick.winner, table.players, "The winner of a trick")
        require(any(trick.cards), "A finished trick has the wrong cards: every seat passed.")


def leader_of_trick(state: State, hand_sizes: Sequence[int] = ()) -> int:
    """The seat that led to the open trick. `hand_sizes` stand in for a state's unknown hands."""
    if state.phase == "play" or not state.trick:
        return (state.to_move - len(state.trick)) % state.players
    # The round was cut short, so to_move no longer tells. The lead may have passed over seats
    # that had left, so find the first seat that is short of a card.
    due = state.tricks[-1].winner if state.tricks else state.declarer or 0
    dealt = [*(hand_sizes or map(len, state.hands))]
    for player, _, card in _finished_plays(state):
        dealt[player] += card is not None
    for later in range(state.players):
        seat = (due + later) % state.players
        if state.bids[seat] is not None and dealt[seat] < tricks_to_play(state.match):
            return seat
    return due


def open_trick(state: State, hand_sizes: Sequence[int] = ()) -> list[_Play]:
    """Each play to the open trick."""
    return _plays_of(state, state.trick, leader_of_trick(state, hand_sizes))


def plays(state: State, hand_sizes: Sequence[int] = ()) -> list[_Play]:
    """Each play of the round, in order."""
    return _finished_plays(state) + open_trick(state, hand_sizes)


def cards_lacking(state: State, hand_sizes: Sequence[int] = ()) -> list[Cards]:
    """By seat, the cards that its plays have shown it not to hold."""
    lacks = [NO_CARDS] * state.players
    for seat, before, card in plays(state, hand_sizes):
        lacks[seat] |= ruled_out(state, before, card)
    return lacks


def _finished_plays(state: State) -> list[_Play]:
    return [play for trick in state.tricks for play in _plays_of(state, trick.cards, trick.leader)]


def _plays_of(state: State, cards: Played, leader: int) -> list[_Play]:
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


def bidders_in_turn(match: Match[Rules]) -> list[int]:
    """The seats that play the round, from the dealer's left."""
    seats = [(match.dealer + 1 + place) % match.players for place in range(match.players)]
    return [seat for seat in seats if seat not in match.seats_out_of_round]


def _check_bids(state: State) -> None:
    """The seats bid in turn, and the tricks start when all have."""
    order = bidders_in_turn(state.match)
    waiting = [seat for seat in order if state.bids[seat] is None]
    if waiting:
        for seat in order[order.index(waiting[0]) :]:
            cause = f"Seat {seat} has bid, but seat {waiting[0]} bids before it."
            require(seat in waiting, f"{_WRONG_BIDS} {cause}")
    if state.phase == "bid":
        require(waiting[:1] == [state.to_move], _WRONG_BIDS)
    if state.phase == "play":
        require(not waiting, _WRONG_BIDS)


def _check_tricks(state: State) -> None:
    due, most = state.declarer, tricks_to_play(state.match)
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
    hands, out, size = state.hands, state.match.seats_out_of_round, tricks_to_play(state.match)
    if out and not state.in_round:
        return
    for seat, before, card in reversed(plays(state)):
        hands = with_seat(hands, seat, hands[seat] | (card or NO_CARDS))
        if not is_allowed(state, before, hands[seat], card):
            cause = f"With its cards, it couldn't {f'play {card}' if card else 'pass'}."
            message = f"Seat {seat} has broken the rules of following. {cause}"
            raise InvalidSetup("bad-position", message)
    each = "1 card" if size == 1 else f"{size} cards"
    for seat, dealt in enumerate(hands):
        held = len(state.hands[seat])
        cause = f"Seat {seat} has played {len(dealt) - held}, and holds {held}."
        require(len(dealt) == size or seat in out, f"Each hand is dealt {each}. {cause}")
