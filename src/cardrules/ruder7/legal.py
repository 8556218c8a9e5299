"""The legal moves of Ruder 7."""

from cardrules.core.cards import PerCard
from cardrules.core.checks import wrong_type
from cardrules.ruder7.moves import Bid, Move, Pass, Play
from cardrules.ruder7.rules import RANKING, TRICKS, TRUMP
from cardrules.ruder7.state import State

_BIDS = tuple(Bid(tricks) for tricks in range(TRICKS + 1))
_PLAYS = PerCard(Play)
_PASS = (Pass(),)


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every legal move."""
    if not isinstance(state, State):
        raise wrong_type(state, State)
    if state.phase == "bid":
        return _BIDS
    if state.phase != "play":
        return state.moves_between_rounds()
    hand = state.hands[state.to_move]
    led = state.trick[0] if state.trick else None
    if led is None:
        return _PLAYS.of(hand)
    rules = state.match.rules
    following = hand.of_suit(led.suit)
    if not following:
        return _PLAYS.of(hand & TRUMP) + _PASS if rules.when_void == "pass" else _PLAYS.of(hand)
    if rules.must_beat:
        following = (following & RANKING.beating(RANKING.best(state.trick))) - TRUMP or following
    if TRUMP in hand and (rules.trump_is_free or led.suit == TRUMP.suit):
        following |= TRUMP
    return _PLAYS.of(following)
