"""What each move of Ruder 7 does, and what follows it."""

from typing_extensions import assert_never

from cardrules.core.match import with_seat
from cardrules.core.match._match import is_forfeited
from cardrules.core.moves import Deal
from cardrules.core.positions import check_type
from cardrules.ruder7.following import trumps_in
from cardrules.ruder7.legal import check_move
from cardrules.ruder7.moves import NOTATION, Bid, Move, Pass, Play, RoundMove
from cardrules.ruder7.rounds import deal_round, score
from cardrules.ruder7.rules import tricks_to_play
from cardrules.ruder7.state import State, evolve


def apply(state: State, move: Move | str) -> State:
    """The state after a move, or after its text. An illegal one raises ``IllegalMove``."""
    if type(state) is not State:
        check_type(state, State)
    move = NOTATION.admit(state, move)
    if isinstance(move, Deal):
        return deal_round(state.match.next_round())
    check_move(state, move)
    return _settle(_effect(state, move))


def stages(state: State, move: Move) -> tuple[State, ...]:
    """The whole trick before it is collected, if a legal move completes one."""
    if not isinstance(move, Play | Pass):
        return ()
    played = _passed_over(_effect(state, move))
    return (played,) if len(played.trick) == state.players else ()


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
    match = state.match
    if state.phase == "bid":
        if None in state.bids and not match.seats_out_of_round:
            return state
        if (declarer := state.declarer) is not None:
            return evolve(state, phase="play", to_move=declarer)
    if match.seats_out_of_round:
        state = _passed_over(state)
    if len(state.trick) < match.players:
        return state
    trick = trumps_in(state).ranking.finish(state.trick, leader=state.to_move)
    state = evolve(state, to_move=trick.winner, trick=(), tricks=state.tricks + (trick,))
    if len(state.tricks) >= tricks_to_play(match):
        return state.end_round(score(state))
    return _passed_over(state) if match.seats_out_of_round else state


def _passed_over(state: State) -> State:
    """The turn moves on from seats that sit out. In a trick that has been led, they pass."""
    while state.to_move in state.match.seats_out_of_round and len(state.trick) < state.players:
        trick = state.trick + (None,) if state.trick else ()
        state = evolve(state, to_move=(state.to_move + 1) % state.players, trick=trick)
    return state


def play_on_without(state: State, seat: int) -> State:
    """A bid is withdrawn if the bidding is still on. Later, bids and played cards stand."""
    is_over = is_forfeited(state.match)
    if state.phase == "bid":
        bids = (None,) * state.players if is_over else with_seat(state.bids, seat, None)
        state = evolve(state, bids=bids)
    return state.end_round(score(state)) if is_over else _settle(state)
