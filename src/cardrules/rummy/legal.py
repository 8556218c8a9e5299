"""Rummy's legal moves."""

from cardrules.core._cards.meld_room import room_in
from cardrules.core.cards import Cards, per_card
from cardrules.core.melds import melds
from cardrules.core.move_lists import MoveList
from cardrules.core.positions import check_type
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
from cardrules.rummy.refusals import may_meld, may_pass
from cardrules.rummy.state import State
from cardrules.rummy_family import turns

_EITHER_DRAW = MoveList[Move]([DrawStock(), DrawDiscard()])
_discards = per_card(Discard)


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every legal move. Melds come before lay-offs, and those before discards."""
    check_type(state, State)
    match state.phase:
        case "draw":
            return _EITHER_DRAW if state.discards else _EITHER_DRAW[:1]
        case "play":
            return MoveList(_plays(state))
        case "call":
            fitting = room_in(state.melds, state.rules.aces).fits(state.discards[-1])
            calls = [CallRummy(number) for number, _ in fitting]
            return MoveList([*calls, Pass()] if may_pass(state) else calls)
        case _:
            return state.moves_between_rounds()


def _plays(state: State) -> tuple[Move, ...]:
    hand, taken, aces = state.hands[state.to_move], state.turn.taken, state.match.rules.aces
    spare = hand if not taken or turns.may_return(state) else hand - taken
    moves: tuple[Move, ...] = _discards(spare)
    if fitting := room_in(state.melds, aces).fits(hand):
        moves = _lay_offs(state, fitting) + moves
    if (ready := melds(hand, aces=aces)) and may_meld(state):
        new = [MakeMeld(cards) for cards in ready if turns.may_lay_down(state, len(cards))]
        moves = (*new, *moves)
    return moves


def _lay_offs(state: State, fitting: list[tuple[int, Cards]]) -> tuple[LayOff, ...]:
    lay_offs = [
        LayOff(card, number)
        for number, cards in fitting
        if turns.may_lay_off(state, state.melds[number]) and turns.may_lay_down(state, 1)
        for card in cards
    ]
    return tuple(lay_offs)
