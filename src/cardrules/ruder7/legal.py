"""The legal moves of Ruder 7."""

from cardrules.core.cards import per_card
from cardrules.core.move_lists import MoveList
from cardrules.core.positions import check_type
from cardrules.ruder7.following import allowed_plays
from cardrules.ruder7.moves import Bid, Move, Pass, Play
from cardrules.ruder7.rules import BIDS
from cardrules.ruder7.state import State

_BID_MOVES = MoveList(map(Bid, BIDS))
_PASS = Pass()
_plays = per_card(Play)


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every legal move."""
    check_type(state, State)
    if state.phase != "play":
        return _BID_MOVES if state.phase == "bid" else state.moves_between_rounds()
    cards, may_pass = allowed_plays(state.match.rules, state.trick, state.hands[state.to_move])
    return MoveList(_plays(cards) + (_PASS,) if may_pass else _plays(cards))
