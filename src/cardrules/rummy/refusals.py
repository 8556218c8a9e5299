"""The rules of Rummy, as the reasons to refuse a move."""

from typing_extensions import assert_never

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.melds import extensions, is_meld
from cardrules.core.moves import Deal, check_held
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
from cardrules.rummy.state import Meld, State


def check(state: State, move: Move) -> None:
    """Raise :class:`IllegalMove` if a move that the phase allows breaks a rule."""
    hand = state.hands[state.to_move]
    match move:
        case Discard():
            check_held(hand, move.card)
            if move.card == card_to_keep(state):
                message = (
                    f"You just took {move.card}, so you may discard it only as your last card."
                )
                raise IllegalMove("just-taken", message, card=move.card)
        case DrawStock() | Deal():
            pass
        case DrawDiscard():
            if not state.discards:
                raise IllegalMove(
                    "empty-pile", "The discard pile is empty, so draw from the stock."
                )
        case MakeMeld():
            check_held(hand, move.cards)
            _check_meld(state, move.cards)
            _check_keeps_discard(state, len(move.cards))
        case LayOff():
            check_held(hand, move.card)
            _check_lay_off(state, move)
            _check_keeps_discard(state, 1)
        case CallRummy():
            _check_fit(state, state.discards[-1], move.meld)
        case Pass():
            if not may_pass(state):
                message = f"{state.discards[-1]} fits a meld, so you must call RUMMY."
                raise IllegalMove("must-call", message, card=state.discards[-1])
        case _:
            assert_never(move)


def card_to_keep(state: State) -> Card | None:
    """The card that may not be discarded, because it was just taken from the discards."""
    if state.match.rules.may_return_discard or len(state.hands[state.to_move]) == 1:
        return None
    return state.turn.taken


def may_meld(state: State) -> bool:
    limit = state.rules.melds_per_turn
    return limit is None or state.turn.new_melds < limit


def may_lay_off(state: State, meld: Meld) -> bool:
    if meld.owner == state.to_move or state.rules.layoffs == "any":
        return True
    return state.rules.layoffs == "opened" and any(m.owner == state.to_move for m in state.melds)


def may_lay_down(state: State, count: int) -> bool:
    """Whether so many cards can go to the table, with a discard left if one is needed."""
    return count < len(state.hands[state.to_move]) or not state.rules.must_discard_last


def may_pass(state: State) -> bool:
    return state.rules.rummy_call != "forced"


def _check_meld(state: State, cards: Cards) -> None:
    if not is_meld(cards, aces=state.rules.aces):
        message = (
            "A meld is three or four cards of one rank, or three or more in a row in one suit."
        )
        if is_meld(cards, aces="wrap"):
            low = state.rules.aces == "low"
            message += " The ace is low." if low else " A run can't go round the corner."
        raise IllegalMove("not-a-meld", message, cards=cards)
    if not may_meld(state):
        limit = state.rules.melds_per_turn
        message = f"You may lay down no more new melds this turn: the limit is {limit}."
        raise IllegalMove("meld-limit", message, value=limit)


def _check_lay_off(state: State, move: LayOff) -> None:
    if not may_lay_off(state, _meld(state, move.meld)):
        if state.rules.layoffs == "opened":
            message = "You need a meld of your own before you lay off on another player's."
        else:
            message = "You may lay off only on your own melds."
        raise IllegalMove("not-your-meld", message, meld=move.meld)
    _check_fit(state, move.card, move.meld)


def _check_fit(state: State, card: Card, number: int) -> None:
    cards = _meld(state, number).cards
    if card not in extensions(cards, aces=state.rules.aces):
        message = f"{card} doesn't fit meld {number}, which is {cards}."
        raise IllegalMove("does-not-fit", message, card=card, meld=number)


def _meld(state: State, number: int) -> Meld:
    if not 0 <= number < len(state.melds):
        message = f"There is no meld {number}. Melds are numbered from 0, as they were laid."
        raise IllegalMove("no-such-meld", message, meld=number)
    return state.melds[number]


def _check_keeps_discard(state: State, count: int) -> None:
    if not may_lay_down(state, count):
        message = "You must keep a card to discard, because only a discard closes the round."
        raise IllegalMove("must-keep-discard", message)
