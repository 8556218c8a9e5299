"""What each move of Ruder 7 does, and what follows it."""

from typing_extensions import assert_never

from cardrules.core.match import with_seat
from cardrules.core.moves import Deal
from cardrules.core.positions import check_type
from cardrules.ruder7.dealing import deal_round
from cardrules.ruder7.moves import NOTATION, Bid, Move, Pass, Play, RoundMove
from cardrules.ruder7.refusals import check_move
from cardrules.ruder7.rules import RANKING, TRICKS
from cardrules.ruder7.scoring import score
from cardrules.ruder7.state import State, evolve, highest_bidder


def apply(state: State, move: Move | str) -> State:
    """The state after a move, or after its text. An illegal one raises ``IllegalMove``."""
    check_type(state, State)
    move = NOTATION.admit(state, move)
    if isinstance(move, Deal):
        return deal_round(state.match.next_round())
    check_move(state, move)
    return _settle(_effect(state, move))


def stages(state: State, move: Move) -> tuple[State, ...]:
    """The whole trick before it is collected, if a legal move completes one."""
    if isinstance(move, Play | Pass) and len(state.trick) + 1 == state.players:
        return (_effect(state, move),)
    return ()


def _effect(state: State, move: RoundMove) -> State:
    seat = state.to_move
    left = (seat + 1) % state.match.players
    match move:
        case Play():
            hands = state.hands_without(move.card)
            return evolve(state, to_move=left, hands=hands, trick=state.trick + (move.card,))
        case Pass():
            return evolve(state, to_move=left, trick=state.trick + (None,))
        case Bid():
            return evolve(state, to_move=left, bids=with_seat(state.bids, seat, move.tricks))
        case _:
            assert_never(move)


def _settle(state: State) -> State:
    """Once all have bid, the declarer leads. Once all have played, the trick is collected."""
    if state.phase == "bid" and None not in state.bids:
        return evolve(state, phase="play", to_move=highest_bidder(state.bids, state.match.dealer))
    if len(state.trick) < state.match.players:
        return state
    trick = RANKING.finish(state.trick, leader=state.to_move)
    state = evolve(state, to_move=trick.winner, trick=(), tricks=state.tricks + (trick,))
    return state if len(state.tricks) < TRICKS else state.end_round(score(state))
