"""The legal moves of 500: listed for an ordinary hand, and lazy for one with very many melds."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from cardrules.core.cards import NO_CARDS, Cards, Rank, per_card
from cardrules.core.melds._wild_melds import may_hold_meld
from cardrules.core.move_lists import MoveList
from cardrules.core.positions import check_type
from cardrules.rummy500.laying import additions, new_melds
from cardrules.rummy500.moves import (
    Discard,
    DrawDiscard,
    DrawDownTo,
    DrawPile,
    DrawStock,
    MakeMeld,
    Move,
    parse_move,
)
from cardrules.rummy500.refusals import check_move, may_draw_down_to
from cardrules.rummy500.state import State
from cardrules.rummy_family import turns
from cardrules.rummy_family.lazy_plays import MANY_MELDS, lazy_plays

_EVERY_DRAW = MoveList[Move]([DrawStock(), DrawDiscard(), DrawPile()])
_DRAWS = (_EVERY_DRAW[:1], _EVERY_DRAW[:2])
"""The ways to draw from a pile of no card, and of one."""
_discards = per_card(Discard)


def legal_moves(state: State) -> Sequence[Move]:
    """Every legal move.

    For an ordinary hand this is a tuple, with melds before lay-offs, swaps and discards. From
    1,000 melds it is a :class:`~cardrules.core.move_lists.LazyMoves`, in which the melds come
    last, and the smallest of them first.
    """
    check_type(state, State)
    if state.phase == "draw":
        return _draws(state)
    if state.phase != "play":
        return state.moves_between_rounds()
    hand = state.hands[state.to_move]
    melds = [*islice(_melds(state), MANY_MELDS)] if may_hold_meld(hand) else []
    if len(melds) < MANY_MELDS:
        return MoveList((*melds, *_plays_of_one_card(state)))
    return lazy_plays(
        hand,
        _plays_of_one_card(state),
        partial(_melds, state),
        _readings,
        partial(check_move, state),
        parse_move,
    )


def _draws(state: State) -> Sequence[Move]:
    if len(state.discards) < 2:
        return _DRAWS[len(state.discards)]
    if state.match.rules.pile == "whole":
        return _EVERY_DRAW
    deep = [DrawDownTo(card) for card in state.discards[-2::-1] if may_draw_down_to(state, card)]
    return MoveList([*_DRAWS[1], *deep])


def _melds(state: State) -> Iterator[MakeMeld]:
    return new_melds(state, state.hands[state.to_move], state.turn.must_use or NO_CARDS)


def _plays_of_one_card(state: State) -> Sequence[Move]:
    hand, turn = state.hands[state.to_move], state.turn
    lay_offs, swaps = additions(state, hand & turn.must_use if turn.must_use else hand)
    if lay_offs and not turns.may_lay_down(state, 1):
        lay_offs = []
    if turn.must_use:
        return lay_offs
    spare = hand if not turn.taken or turns.may_return(state) else hand - turn.taken
    return (*lay_offs, *swaps, *_discards(spare))


def _readings(cards: Cards) -> list[MakeMeld]:
    return [MakeMeld(cards, start) for start in (None, *Rank)]
