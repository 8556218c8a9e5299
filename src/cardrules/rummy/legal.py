"""Rummy's legal moves."""

from cardrules.core._cards.meld_room import room_in
from cardrules.core.cards import Cards, per_card
from cardrules.core.melds import melds
from cardrules.core.positions import check_type
from cardrules.rummy import refusals
from cardrules.rummy.moves import (
    CallRummy,
    Discard,
    DrawDiscard,
    DrawStock,
    LayOff,
    MakeMeld,
    Move,
    Pass,
)
from cardrules.rummy.state import State

_DRAWS = (DrawStock(), DrawDiscard())
_discards = per_card(Discard)


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every legal move. Melds come before lay-offs, and those before discards."""
    check_type(state, State)
    match state.phase:
        case "draw":
            return _DRAWS if state.discards else _DRAWS[:1]
        case "play":
            return _plays(state)
        case "call":
            fitting = room_in(state.melds, state.rules.aces).fits(state.discards[-1])
            calls = [CallRummy(number) for number, _ in fitting]
            return (*calls, Pass()) if refusals.may_pass(state) else tuple(calls)
        case _:
            return state.moves_between_rounds()


def _plays(state: State) -> tuple[Move, ...]:
    seat, rules, taken = state.to_move, state.match.rules, state.turn.taken
    hand = state.hands[seat]
    spare = hand if taken is None or refusals.may_return(state) else hand - taken
    moves: tuple[Move, ...] = _discards(spare)
    if room_in(state.melds, rules.aces).fits(hand):
        moves = _lay_offs(state) + moves
    if ready := melds(hand, aces=rules.aces):
        moves = _melds(state, ready) + moves
    return moves


def _melds(state: State, ready: list[Cards]) -> tuple[MakeMeld, ...]:
    if not refusals.may_meld(state):
        return ()
    return tuple([MakeMeld(cards) for cards in ready if refusals.may_lay_down(state, len(cards))])


def _lay_offs(state: State) -> tuple[LayOff, ...]:
    if not refusals.may_lay_down(state, 1):
        return ()
    return tuple(
        LayOff(card, number)
        for number, cards in room_in(state.melds, state.rules.aces).fits(state.hands[state.to_move])
        if refusals.may_lay_off(state, state.melds[number])
        for card in cards
    )
