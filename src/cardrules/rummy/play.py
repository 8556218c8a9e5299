"""What each move of Rummy does, and what follows it."""

from functools import lru_cache

from typing_extensions import assert_never

from cardrules.core._fast import constructor
from cardrules.core.cards import Card
from cardrules.core.match import with_seat
from cardrules.core.match._match import is_forfeited
from cardrules.core.moves import Deal
from cardrules.core.positions import check_type
from cardrules.rummy.legal import check_move
from cardrules.rummy.melding import Meld
from cardrules.rummy.moves import (
    NOTATION,
    CallRummy,
    LayOff,
    MakeMeld,
    Move,
    Pass,
    RoundMove,
)
from cardrules.rummy.rounds import deal_round, score
from cardrules.rummy.state import State, Turn, evolve, may_be_called
from cardrules.rummy_family import knowledge, piles, turns
from cardrules.rummy_family.moves import Discard, DrawDiscard, DrawStock

_new_turn = constructor(Turn)
_fresh_turn = lru_cache(maxsize=4096)(Turn)


def apply(state: State, move: Move | str) -> State:
    """The state after a move, or after its text. An illegal one raises ``IllegalMove``."""
    if type(state) is not State:
        check_type(state, State)
    move = NOTATION.admit(state, move)
    if isinstance(move, Deal):
        return deal_round(state.match.next_round())
    check_move(state, move)
    if state.phase == "draw":
        return _effect(state, move)  # A draw leaves nothing to settle.
    return _settle(_effect(state, move), move)


def _effect(state: State, move: RoundMove) -> State:
    turn = state.turn
    match move:
        case Discard():
            state = knowledge.before_playing(state, move.card)
            discards = state.discards + (move.card,)
            return evolve(state, hands=state.hands_without(move.card), discards=discards)
        case DrawStock():
            return turns.after_drawing(state)
        case DrawDiscard():
            card = state.discards[-1]
            return evolve(
                state,
                phase="play",
                hands=state.hands_with(card),
                discards=state.discards[:-1],
                shown=state.shown | card,
                turn=_new_turn(turn.seat, turn.played, taken=card),
            )
        case MakeMeld():
            state = knowledge.before_playing(state, move.cards)
            return evolve(
                state,
                hands=state.hands_without(move.cards),
                melds=(*state.melds, Meld(move.cards, state.to_move)),
                turn=_new_turn(turn.seat, turn.played, turn.taken, new_melds=turn.new_melds + 1),
            )
        case LayOff():
            state = knowledge.before_playing(state, move.card)
            melds = _extended(state, move.meld, move.card)
            return evolve(state, hands=state.hands_without(move.card), melds=melds)
        case CallRummy():
            melds = _extended(state, move.meld, state.discards[-1])
            return evolve(state, discards=state.discards[:-1], melds=melds)
        case Pass():
            return state
        case _:
            assert_never(move)


def _extended(state: State, number: int, card: Card) -> tuple[Meld, ...]:
    meld = state.melds[number]
    return with_seat(state.melds, number, Meld(meld.cards | card, meld.owner))


def _settle(state: State, move: RoundMove) -> State:
    """Ask for calls, pass the turn or close the round, as the move requires."""
    if type(move) is Discard:
        return _after_discard(state, move.card)
    if state.phase == "play":
        return state if state.hands[state.to_move] else _close(state)
    return _ask_next(state) if isinstance(move, Pass) else _after_calls(state)


def play_on_without(state: State, seat: int) -> State:
    """The seat's turn ends as it stands, and a call that it was asked for counts as passed."""
    if is_forfeited(state.match):
        return _close(state)
    if seat != state.to_move:
        return state
    if state.phase == "call":
        return _ask_next(state)
    return _next_turn(state, state.match.left_of(seat), state.turn.played)


def _after_discard(state: State, card: Card) -> State:
    seat, played = state.to_move, state.turn.played + 1
    left = state.match.left_of(seat)
    if not state.hands[seat]:
        return _close(evolve(state, turn=_fresh_turn(left, played)))
    if may_be_called(state, card) and left != seat:
        return evolve(state, phase="call", to_move=left, turn=_fresh_turn(seat, played))
    return _next_turn(state, left, played)


def _ask_next(state: State) -> State:
    """After a pass, ask the next seat. The asking stops when it has come round to the discarder."""
    match, discarder = state.match, state.turn.seat
    seat = (state.to_move + 1) % match.players
    while seat != discarder:
        if seat not in match.seats_out_of_round:
            return evolve(state, to_move=seat)
        seat = (seat + 1) % match.players
    return _after_calls(state)


def _after_calls(state: State) -> State:
    return _next_turn(state, state.match.left_of(state.turn.seat), state.turn.played)


def _next_turn(state: State, seat: int, played: int) -> State:
    state = evolve(state, phase="draw", to_move=seat, turn=_fresh_turn(seat, played))
    return _close(state) if piles.is_blocked(state) else state


def _close(state: State) -> State:
    return state.end_round(score(state))
