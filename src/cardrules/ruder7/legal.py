"""The legal moves of Ruder 7."""

from cardrules.core.cards import per_card
from cardrules.core.positions import check_type
from cardrules.ruder7.moves import Bid, Move, Pass, Play
from cardrules.ruder7.rules import SUIT_OF, TRICKS, TRUMP, higher_than
from cardrules.ruder7.state import State

_BIDS = tuple(Bid(tricks) for tricks in range(TRICKS + 1))
_PASS, _TRUMP_OR_PASS = (Pass(),), (Play(TRUMP), Pass())
_plays = per_card(Play)


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every legal move."""
    check_type(state, State)
    if state.phase != "play":
        return _BIDS if state.phase == "bid" else state.moves_between_rounds()
    hand, trick, rules = state.hands[state.to_move], state.trick, state.match.rules
    led = trick[0] if trick else None
    if led is None:
        return _plays(hand)
    allowed = SUIT_OF[led]
    if hand.isdisjoint(allowed):
        if rules.when_void == "discard":
            return _plays(hand)
        return _TRUMP_OR_PASS if TRUMP in hand else _PASS
    if rules.must_beat and not hand.isdisjoint(higher := higher_than(trick)):
        allowed = higher
    if TRUMP in hand and (rules.trump_is_free or led.suit == TRUMP.suit):
        allowed |= TRUMP
    return _plays(hand & allowed)
