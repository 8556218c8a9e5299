"""Rummy's legal moves."""

from cardrules.core.cards import per_card
from cardrules.core.checks import wrong_type
from cardrules.core.melds import fits, melds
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
    if not isinstance(state, State):
        raise wrong_type(state, State)
    match state.phase:
        case "draw":
            return _DRAWS if state.discards else _DRAWS[:1]
        case "play":
            return _plays(state)
        case "call":
            fitting = fits(state.discards[-1], state.melds, state.rules.aces)
            calls = [CallRummy(number) for number, _ in fitting]
            return (*calls, Pass()) if refusals.may_pass(state) else tuple(calls)
        case _:
            return state.moves_between_rounds()


def _plays(state: State) -> tuple[Move, ...]:
    hand, aces = state.hands[state.to_move], state.match.rules.aces
    moves: list[Move] = []
    for cards in melds(hand, aces=aces):
        if refusals.may_meld(state) and refusals.may_lay_down(state, len(cards)):
            moves.append(MakeMeld(cards))
    for number, cards in fits(hand, state.melds, aces):
        if refusals.may_lay_off(state, state.melds[number]) and refusals.may_lay_down(state, 1):
            moves += [LayOff(card, number) for card in cards]
    taken = state.turn.taken
    discards = _discards(hand if taken is None or refusals.may_return(state) else hand - taken)
    return (*moves, *discards) if moves else discards
