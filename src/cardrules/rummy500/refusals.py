"""The rules of 500, as the reasons to refuse a move."""

from typing_extensions import assert_never

from cardrules.core.cards import Card, Cards, Rank, gather
from cardrules.core.errors import IllegalMove
from cardrules.core.melds import USUAL, is_set
from cardrules.core.melds._wild_melds import ACE_AT_EITHER_END, run_starts
from cardrules.core.moves import check_held
from cardrules.core.words import phrase
from cardrules.rummy500.laying import can_use, may_meld
from cardrules.rummy500.melding import JOKERS, room_of
from cardrules.rummy500.moves import (
    Discard,
    DrawDiscard,
    DrawDownTo,
    DrawPile,
    DrawStock,
    LayOff,
    MakeMeld,
    RoundMove,
    Swap,
)
from cardrules.rummy500.state import State
from cardrules.rummy_family import turns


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
