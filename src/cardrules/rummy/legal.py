"""Rummy's legal moves."""

from cardrules.core.cards import PerCard
from cardrules.core.checks import wrong_type
from cardrules.core.melds import extensions, melds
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
from cardrules.rummy.state import State, fitting

_DRAWS = (DrawStock(), DrawDiscard())
_DISCARDS = PerCard(Discard)


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every legal move. Melds come before lay-offs, and those before discards."""
    if not isinstance(state, State):
        raise wrong_type(state, State)
    match state.phase:
        case "draw":
            return _DRAWS if state.discards else _DRAWS[:1]
        case "play":
            return (*_melds(state), *_lay_offs(state), *_discards(state))
        case "call":
            calls = tuple(map(CallRummy, fitting(state, state.discards[-1])))
            return (*calls, Pass()) if refusals.may_pass(state) else calls
        case _:
            return state.moves_between_rounds()


def _melds(state: State) -> list[MakeMeld]:
    return [
        MakeMeld(cards)
        for cards in melds(state.hands[state.to_move], aces=state.rules.aces)
        if refusals.may_meld(state) and refusals.may_lay_down(state, len(cards))
    ]


def _lay_offs(state: State) -> list[LayOff]:
    hand, aces = state.hands[state.to_move], state.rules.aces
    return [
        LayOff(card, number)
        for number, meld in enumerate(state.melds)
        if (cards := hand & extensions(meld.cards, aces=aces))
        and refusals.may_lay_off(state, meld)
        and refusals.may_lay_down(state, 1)
        for card in cards
    ]


def _discards(state: State) -> tuple[Discard, ...]:
    hand, kept = state.hands[state.to_move], refusals.card_to_keep(state)
    return _DISCARDS.of(hand if kept is None else hand - kept)
