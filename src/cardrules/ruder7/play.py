"""What each move of Ruder 7 does."""

from functools import lru_cache

from typing_extensions import assert_never

from cardrules.core.cards import Card
from cardrules.core.match import with_seat
from cardrules.core.moves import Deal
from cardrules.core.positions import check_type
from cardrules.ruder7 import refusals
from cardrules.ruder7.dealing import deal_round
from cardrules.ruder7.moves import NOTATION, Bid, Move, Pass, Play
from cardrules.ruder7.rules import RANKING, TRICKS
from cardrules.ruder7.scoring import score
from cardrules.ruder7.state import State, highest_bidder

_finish = lru_cache(maxsize=4096)(RANKING.finish)


def apply(state: State, move: Move | str) -> State:
    """The state after a move, or after its text. An illegal one raises ``IllegalMove``."""
    check_type(state, State)
    move = NOTATION.admit(state, move)
    match move:
        case Play():
            return _play(state, move.card)
        case Pass():
            return _play(state, None)
        case Bid():
            return _bid(state, move)
        case Deal():
            return deal_round(state.match.next_round())
        case _:
            assert_never(move)


def _bid(state: State, bid: Bid) -> State:
    refusals.check_bid(bid)
    match, seat = state.match, state.to_move
    bids = with_seat(state.bids, seat, bid.tricks)
    if seat != match.dealer:
        return State(match, "bid", (seat + 1) % match.players, state.hands, bids, (), ())
    return State(match, "play", highest_bidder(bids, seat), state.hands, bids, (), ())


def _play(state: State, card: Card | None) -> State:
    refusals.check_play(state, card)
    match = state.match
    hands = state.hands if card is None else state.hands_without(card)
    trick, left = state.trick + (card,), (state.to_move + 1) % match.players
    if len(trick) < match.players:
        return State(match, "play", left, hands, state.bids, trick, state.tricks)
    finished = _finish(trick, left)
    tricks = state.tricks + (finished,)
    after = State(match, "play", finished.winner, hands, state.bids, (), tricks)
    return after if len(tricks) < TRICKS else after.end_round(score(after))
