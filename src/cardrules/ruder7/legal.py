"""The legal moves of Ruder 7."""

from functools import cache

from cardrules.core.cards import per_card
from cardrules.core.move_lists import MoveList
from cardrules.core.positions import check_type
from cardrules.ruder7.following import allowed_plays
from cardrules.ruder7.moves import Bid, Move, Pass, Play
from cardrules.ruder7.state import State

_PASS = Pass()
_plays = per_card(Play)


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every legal move."""
    check_type(state, State)
    if state.phase == "bid":
        return _bids(state.match.rules.tricks_per_round)
    if state.phase != "play":
        return state.moves_between_rounds()
    cards, may_pass = allowed_plays(state, state.trick, state.hands[state.to_move])
    return MoveList(_plays(cards) + (_PASS,) if may_pass else _plays(cards))


@cache
def _bids(most: int) -> tuple[Bid, ...]:
    return MoveList(map(Bid, range(most + 1)))
