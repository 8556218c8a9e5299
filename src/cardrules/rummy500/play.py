"""What each move of 500 does, and what follows it."""

from functools import lru_cache

from typing_extensions import assert_never

from cardrules.core._fast import constructor
from cardrules.core.cards import Card, Cards, gather
from cardrules.core.match import with_seat
from cardrules.core.match._match import is_forfeited
from cardrules.core.moves import Deal
from cardrules.core.positions import check_type
from cardrules.rummy500.legal import check_move
from cardrules.rummy500.melding import Meld, extended, laid_out, room_of, swapped
from cardrules.rummy500.moves import (
    NOTATION,
    DrawDownTo,
    DrawPile,
    LayOff,
    MakeMeld,
    Move,
    RoundMove,
    Swap,
)
from cardrules.rummy500.rounds import deal_round, score
from cardrules.rummy500.state import State, Turn, evolve
from cardrules.rummy_family import knowledge, piles, turns
from cardrules.rummy_family.moves import Discard, DrawDiscard, DrawStock

_new_turn = constructor(Turn)
_fresh_turn = lru_cache(maxsize=1024)(Turn)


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
            return _take_discards(state, -1, _new_turn(turn.played, taken=state.discards[-1]))
        case DrawPile():
            return _take_discards(state, 0, _new_turn(turn.played, owes_meld=True))
        case MakeMeld():
            melds = (*state.melds, laid_out(move.cards, state.to_move, move.start))
            return _lay_down(state, move.cards, melds, owes_meld=False)
        case LayOff():
            meld = extended(state.melds[move.meld], move.card, move.rank)
            melds = with_seat(state.melds, move.meld, meld)
            return _lay_down(state, move.card, melds, owes_meld=turn.owes_meld)
        case Swap():
            return _swap(state, move.card, move.meld)
        case DrawDownTo():
            lowest = state.discards.index(move.card)
            return _take_discards(state, lowest, _new_turn(turn.played, must_use=move.card))
        case _:
            assert_never(move)


def _take_discards(state: State, lowest: int, turn: Turn) -> State:
    cards = state.discards[-1] if lowest == -1 else gather(state.discards[lowest:])
    return evolve(
        state,
        phase="play",
        hands=state.hands_with(cards),
        discards=state.discards[:lowest],
        shown=state.shown | cards,
        turn=turn,
    )


def _lay_down(
    state: State, cards: Card | Cards, melds: tuple[Meld, ...], *, owes_meld: bool
) -> State:
    return evolve(
        knowledge.before_playing(state, cards),
        hands=state.hands_without(cards),
        melds=melds,
        laid=with_seat(state.laid, state.to_move, state.laid[state.to_move] | cards),
        turn=_new_turn(state.turn.played, state.turn.taken, owes_meld),
    )


def _swap(state: State, card: Card, number: int) -> State:
    """The card takes over the joker's place in the meld, and in the score of whoever laid it."""
    state = knowledge.before_playing(state, card)
    meld, seat = state.melds[number], state.to_move
    joker = room_of(meld).swaps[card.face]
    return evolve(
        state,
        hands=with_seat(state.hands, seat, state.hands[seat] - card | joker),
        melds=with_seat(state.melds, number, swapped(meld, joker, card)),
        laid=tuple([laid - joker | card if joker in laid else laid for laid in state.laid]),
        shown=state.shown | joker,
    )


def _settle(state: State, move: RoundMove) -> State:
    """End the turn after a discard or the last card, and close the round if it is over."""
    seat, turn = state.to_move, state.turn
    is_discard, is_out = type(move) is Discard, not state.hands[seat]
    if not is_discard and not is_out:
        return state
    if turn.owes_meld:
        penalty = state.pile_penalties[seat] + state.match.rules.pile_penalty
        state = evolve(state, pile_penalties=with_seat(state.pile_penalties, seat, penalty))
    state = _next_turn(state, turn.played + is_discard)
    return state.end_round(score(state)) if is_out or piles.is_blocked(state) else state


def play_on_without(state: State, seat: int) -> State:
    """The seat's turn ends as it stands, and whatever it owed is let go."""
    if is_forfeited(state.match):
        return evolve(state, turn=Turn(state.turn.played)).end_round(score(state))
    if seat != state.to_move:
        return state
    state = _next_turn(evolve(state, turns_missed=state.turns_missed + 1), state.turn.played)
    return state.end_round(score(state)) if piles.is_blocked(state) else state


def _next_turn(state: State, played: int) -> State:
    match, seat = state.match, state.to_move
    left, missed = (seat + 1) % match.players, state.turns_missed
    while left in match.seats_out_of_round:
        left, missed = (left + 1) % match.players, missed + 1
    return evolve(state, phase="draw", to_move=left, turn=_fresh_turn(played), turns_missed=missed)
