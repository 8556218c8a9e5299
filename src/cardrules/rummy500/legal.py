"""The legal moves of 500: listed for an ordinary hand, and lazy for one with very many melds."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from cardrules.core._cards.wild_melds import may_hold_meld
from cardrules.core.cards import NO_CARDS, Cards, Rank, per_card
from cardrules.core.errors import IllegalMove
from cardrules.core.move_lists import LazyMoves, MoveList
from cardrules.core.positions import check_type
from cardrules.rummy500.laying import additions, new_melds
from cardrules.rummy500.moves import (
    Discard,
    DrawDiscard,
    DrawDownTo,
    DrawPile,
    DrawStock,
    LayOff,
    MakeMeld,
    Move,
    Swap,
    parse_move,
)
from cardrules.rummy500.refusals import check_move, may_draw_down_to
from cardrules.rummy500.state import State
from cardrules.rummy_family import turns

MANY_MELDS = 1000
"""From this many melds in a hand, the moves are made only when they are asked for."""

_EVERY_DRAW = MoveList[Move]([DrawStock(), DrawDiscard(), DrawPile()])
_DRAWS = (_EVERY_DRAW[:1], _EVERY_DRAW[:2], _EVERY_DRAW)
"""The ways to draw from a pile of no card, of one, and of more."""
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
    return LazyMoves(
        partial(_smallest_first, state),
        is_legal=partial(_is_legal, state),
        candidates=partial(_candidates, state),
        cards=hand,
        parse=parse_move,
    )


def _draws(state: State) -> Sequence[Move]:
    if state.match.rules.pile == "whole" or len(state.discards) < 2:
        return _DRAWS[min(len(state.discards), 2)]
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


def _smallest_first(state: State) -> Iterator[Move]:
    yield from _plays_of_one_card(state)
    yield from _melds(state)


def _candidates(state: State, named: Cards) -> list[Move]:
    """Every move that names exactly these cards, legal or not."""
    if len(named) == 1:
        return [move for move in _plays_of_one_card(state) if move.cards == named]
    return [MakeMeld(named, start) for start in (None, *Rank)]


def _is_legal(state: State, move: object) -> bool:
    if not isinstance(move, MakeMeld | LayOff | Swap | Discard):
        return False
    try:
        check_move(state, move)
    except IllegalMove:
        return False
    return True
