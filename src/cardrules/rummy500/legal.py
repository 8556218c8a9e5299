"""The legal moves of 500, and the refusal of each move that breaks a rule."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from typing_extensions import assert_never

from cardrules.core.cards import NO_CARDS, Card, Cards, Rank, gather, has_like_card, per_card
from cardrules.core.errors import IllegalMove
from cardrules.core.melds import USUAL, is_set
from cardrules.core.melds._wild_melds import ACE_AT_EITHER_END, may_hold_meld, run_starts
from cardrules.core.move_lists import MoveList, Moves
from cardrules.core.moves import check_held
from cardrules.core.positions import check_type
from cardrules.core.words import phrase
from cardrules.rummy500.laying import additions, can_use, may_meld, new_melds
from cardrules.rummy500.melding import JOKERS, room_of
from cardrules.rummy500.moves import (
    DrawDownTo,
    DrawPile,
    LayOff,
    MakeMeld,
    Move,
    RoundMove,
    Swap,
    parse_move,
)
from cardrules.rummy500.state import State
from cardrules.rummy_family import listing, turns
from cardrules.rummy_family.listing import MANY_MELDS
from cardrules.rummy_family.moves import Discard, DrawDiscard, DrawStock

_EVERY_DRAW = MoveList[Move]([DrawStock(), DrawDiscard(), DrawPile()])
_DRAWS = (MoveList(_EVERY_DRAW[:1]), MoveList(_EVERY_DRAW[:2]))
"""The ways to draw from a pile of no card, and of one."""
_discards = per_card(Discard)


def legal_moves(state: State) -> Moves[Move]:
    """Every legal move.

    For an ordinary hand this is a tuple, with melds before lay-offs, swaps and discards. From
    1,000 melds it is a :class:`~cardrules.core.move_lists.LazyMoves`, in which the melds come
    last, and the smallest of them first.

    Of two like cards, one that the others know to be in the hand comes before a hidden one.
    """
    if type(state) is not State:
        check_type(state, State)
    if state.phase == "draw":
        return _draws(state)
    if state.phase != "play":
        return state.moves_between_rounds()
    hand = state.hands[state.to_move]
    twins = listing.hidden_twins(state) if has_like_card(state.shown, hand) else None
    melds = [*islice(_melds(state), MANY_MELDS)] if may_hold_meld(hand) else []
    of_one_card = _plays_of_one_card(state, twins)
    if len(melds) >= MANY_MELDS:
        search, check = partial(_every_meld, state), partial(check_move, state)
        return listing.lazy_plays(hand, of_one_card, search, _readings, check, parse_move)
    if twins:
        melds = listing.fewest_twins_first(melds, twins)
    return MoveList((*melds, *of_one_card))


def _draws(state: State) -> Moves[Move]:
    if len(state.discards) < 2:
        return _DRAWS[len(state.discards)]
    if state.match.rules.pile == "whole":
        return _EVERY_DRAW
    deep = [DrawDownTo(card) for card in state.discards[-2::-1] if may_draw_down_to(state, card)]
    return MoveList([*_DRAWS[1], *deep])


def _melds(state: State) -> Iterator[MakeMeld]:
    return new_melds(state, state.hands[state.to_move], state.turn.must_use or NO_CARDS)


def _every_meld(state: State) -> Iterator[MakeMeld]:
    optional = state.hands[state.to_move] - (state.turn.must_use or NO_CARDS)
    return listing.known_cards_first(_melds(state), optional, listing.hidden_twins(state))


def _plays_of_one_card(state: State, twins: Cards | None) -> Sequence[Move]:
    hand, turn = state.hands[state.to_move], state.turn
    lay_offs, swaps = additions(state, hand & turn.must_use if turn.must_use else hand)
    if lay_offs and not turns.may_lay_down(state, 1):
        lay_offs = []
    if turn.must_use:
        return lay_offs
    spare = hand if not turn.taken or turns.may_return(state) else hand - turn.taken
    if twins:
        discards = _discards(spare - twins) + _discards(spare & twins)
        return (*listing.twins_last(lay_offs, twins), *listing.twins_last(swaps, twins), *discards)
    return (*lay_offs, *swaps, *_discards(spare))


def _readings(cards: Cards) -> list[MakeMeld]:
    return [MakeMeld(cards, start) for start in (None, *Rank)]


def check_move(state: State, move: RoundMove) -> None:
    """Raise :class:`IllegalMove` if the move breaks a rule."""
    match move:
        case Discard():
            turns.check_discard(state, move.card)
        case DrawStock():
            pass  # An empty stock is made anew, or the round would have been blocked.
        case DrawDiscard():
            turns.check_draw_discard(state)
        case DrawPile():
            _check_draw_pile(state)
        case MakeMeld():
            _check_may_play(state, move.cards)
            _check_meld(move.cards, move.start)
            turns.check_keeps_discard(state, len(move.cards))
        case LayOff():
            _check_may_play(state, move.card)
            _check_lay_off(state, move)
            turns.check_keeps_discard(state, 1)
        case Swap():
            _check_swap(state, move.card, move.meld)
        case DrawDownTo():
            _check_draw_down_to(state, move.card)
        case _:
            assert_never(move)
    card = state.turn.must_use
    if card and not (isinstance(move, MakeMeld | LayOff) and card in move.cards):
        raise IllegalMove.because(
            "must-use", "You drew down to {card}, so you must meld it or lay it off now.", card=card
        )


def _check_draw_pile(state: State) -> None:
    if state.match.rules.pile != "whole":
        raise IllegalMove.because(
            "wrong-phase/no-whole-pile",
            "Under these rules, you can't take the whole pile. "
            "Draw down to a card that you can lay down.",
            phase=state.phase,
        )
    if len(state.discards) < 2:
        raise IllegalMove.because(
            "empty-pile/too-short", "You can take the pile only if it has two cards or more."
        )


def _check_draw_down_to(state: State, card: Card) -> None:
    if state.rules.pile != "deep":
        raise IllegalMove.because(
            "wrong-phase/no-deep-draw",
            "These rules have no drawing down to a card. Take the top discard or the whole pile.",
            phase=state.phase,
        )
    if card not in state.discards[:-1]:
        raise IllegalMove.because(
            "empty-pile/not-below-top", "{card} isn't in the pile below the top discard.", card=card
        )
    if not may_draw_down_to(state, card):
        raise IllegalMove.because(
            "must-use/cannot-use",
            "You may draw down to {card} only if you can then meld it or lay it off.",
            card=card,
        )


def may_draw_down_to(state: State, card: Card) -> bool:
    drawn = gather(state.discards[state.discards.index(card) :])
    return can_use(state, card, state.hands[state.to_move] | drawn)


def _check_may_play(state: State, cards: Card | Cards) -> None:
    check_held(state.hands[state.to_move], cards)
    if not may_meld(state):
        raise IllegalMove.because(
            "first-turn", "Nobody may lay down cards until every player has had a turn."
        )


def _check_meld(cards: Cards, start: Rank | None) -> None:
    if start is None and is_set(cards):
        return
    starts = run_starts(cards, ACE_AT_EITHER_END)
    if not starts and is_set(cards):
        raise IllegalMove.because(
            "not-a-meld/set-has-no-start", "{cards} is a set, so leave out the 'from'.", cards=cards
        )
    if not starts:
        raise turns.not_a_meld(USUAL["either"], cards)
    if cards.isdisjoint(JOKERS):
        if start is not None:
            raise IllegalMove.because(
                "not-a-meld/needless-start",
                "Only a run with a joker names its lowest rank, so leave out the 'from'.",
                cards=cards,
            )
    elif start not in starts:
        raise IllegalMove.because(
            "not-a-meld/which-start",
            "A run with a joker names its lowest rank. Write {expected:or}.",
            cards=cards,
            expected=tuple([phrase("{move}", move=MakeMeld(cards, rank)) for rank in starts]),
        )


def _check_lay_off(state: State, move: LayOff) -> None:
    card, number = move.card, move.meld
    turns.check_may_lay_off(state, number)
    room = room_of(state.melds[number])
    if card not in room.lay_offs:
        raise turns.does_not_fit(state, card, number)
    if move.rank not in (ranks := room.joker_ranks if card.is_joker else (None,)):
        raise IllegalMove.because(
            "does-not-fit/which-rank",
            "A joker on a run names its rank, and no other card does. Write {expected:or}.",
            card=card,
            meld=number,
            expected=tuple([phrase("{move}", move=LayOff(card, number, r)) for r in ranks]),
        )


def _check_swap(state: State, card: Card, number: int) -> None:
    if not state.rules.joker_swap:
        raise IllegalMove.because(
            "wrong-phase/no-swap",
            "Under these rules, a joker stays in its meld.",
            phase=state.phase,
        )
    _check_may_play(state, card)
    turns.check_may_lay_off(state, number)
    if card.face not in room_of(state.melds[number]).swaps:
        raise IllegalMove.because(
            "does-not-fit/no-such-joker",
            "No joker in meld {meld} stands for {card}.",
            card=card,
            meld=number,
        )
