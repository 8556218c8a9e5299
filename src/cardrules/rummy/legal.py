"""Rummy's legal moves."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from cardrules.core._fast import constructor
from cardrules.core.cards import Cards, per_card
from cardrules.core.melds import each_meld
from cardrules.core.move_lists import MoveList
from cardrules.core.positions import check_type
from cardrules.rummy.melding import melding_in, room_in
from cardrules.rummy.moves import (
    CallRummy,
    Discard,
    DrawDiscard,
    DrawStock,
    LayOff,
    MakeMeld,
    Move,
    Pass,
    parse_move,
)
from cardrules.rummy.refusals import check_move, may_meld, may_pass
from cardrules.rummy.state import State
from cardrules.rummy_family import turns
from cardrules.rummy_family.lazy_plays import MANY_MELDS, lazy_plays

_EITHER_DRAW = MoveList[Move]([DrawStock(), DrawDiscard()])
_discards, _make_meld = per_card(Discard), constructor(MakeMeld)


def legal_moves(state: State) -> Sequence[Move]:
    """Every legal move, as a tuple. Melds come before lay-offs, and those before discards.

    Under a house rule with wild cards, a hand may make 1,000 melds or more. The moves are then a
    :class:`~cardrules.core.move_lists.LazyMoves`, in which the melds come last.
    """
    check_type(state, State)
    match state.phase:
        case "draw":
            return _EITHER_DRAW if state.discards else _EITHER_DRAW[:1]
        case "play":
            return _plays(state)
        case "call":
            fitting = room_in(state).fits(state.discards[-1])
            calls = [CallRummy(number) for number, _ in fitting]
            return MoveList([*calls, Pass()] if may_pass(state) else calls)
        case _:
            return state.moves_between_rounds()


def _plays(state: State) -> Sequence[Move]:
    hand, taken, room = state.hands[state.to_move], state.turn.taken, room_in(state)
    spare = hand if not taken or turns.may_return(state) else hand - taken
    of_one_card: tuple[Move, ...] = _discards(spare)
    if state.melds and not hand.isdisjoint(room.anywhere):
        of_one_card = _lay_offs(state, room.fits(hand)) + of_one_card
    if not (ready := each_meld(room.melding, hand)) or not may_meld(state):
        return MoveList(of_one_card)
    melds = [*islice(_new_melds(state, ready), MANY_MELDS)]
    if len(melds) < MANY_MELDS:
        return MoveList((*melds, *of_one_card))
    search, check = partial(_every_meld, state), partial(check_move, state)
    return lazy_plays(hand, of_one_card, search, _readings, check, parse_move)


def _new_melds(state: State, ready: Iterable[Cards]) -> Iterator[MakeMeld]:
    return (_make_meld(cards) for cards in ready if turns.may_lay_down(state, len(cards)))


def _every_meld(state: State) -> Iterator[MakeMeld]:
    return _new_melds(state, each_meld(melding_in(state), state.hands[state.to_move]))


def _readings(cards: Cards) -> list[MakeMeld]:
    return [MakeMeld(cards)]


def _lay_offs(state: State, fitting: list[tuple[int, Cards]]) -> tuple[LayOff, ...]:
    lay_offs = [
        LayOff(card, number)
        for number, cards in fitting
        if turns.may_lay_off(state, state.melds[number]) and turns.may_lay_down(state, 1)
        for card in cards
    ]
    return tuple(lay_offs)
