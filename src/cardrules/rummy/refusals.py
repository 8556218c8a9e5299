"""The rules of Rummy. The questions at the end serve both for refusing and for listing moves."""

from typing_extensions import assert_never

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.melds import extensions, is_meld
from cardrules.core.moves import check_held
from cardrules.rummy.moves import (
    CallRummy,
    Discard,
    DrawDiscard,
    DrawStock,
    LayOff,
    MakeMeld,
    Pass,
    RoundMove,
)
from cardrules.rummy.state import Meld, State


def check_move(state: State, move: RoundMove) -> None:
    """Raise :class:`IllegalMove` if the move breaks a rule."""
    match move:
        case Discard():
            _check_discard(state, move.card)
        case DrawStock():
            pass  # An empty stock is made anew, or the round would have been blocked.
        case DrawDiscard():
            if not state.discards:
                raise IllegalMove.because(
                    "empty-pile", "The discard pile is empty, so draw from the stock."
                )
        case MakeMeld():
            _check_meld(state, move.cards)
        case LayOff():
            _check_lay_off(state, move.card, move.meld)
        case CallRummy():
            _check_fit(state, state.discards[-1], move.meld)
        case Pass():
            if not may_pass(state):
                raise IllegalMove.because(
                    "must-call",
                    "{card} fits a meld, so you must call RUMMY.",
                    card=state.discards[-1],
                )
        case _:
            assert_never(move)


def _check_discard(state: State, card: Card) -> None:
    check_held(state.hands[state.to_move], card)
    if card is state.turn.taken and not may_return(state):
        raise IllegalMove.because(
            "just-taken",
            "You just took {card}, so you may discard it only as your last card.",
            card=card,
        )


def _check_meld(state: State, cards: Cards) -> None:
    check_held(state.hands[state.to_move], cards)
    if not is_meld(cards, aces=state.rules.aces):
        raise _not_a_meld(state, cards)
    if not may_meld(state):
        raise IllegalMove.because(
            "meld-limit",
            "You may lay down no more new melds this turn: the limit is {value}.",
            value=state.rules.melds_per_turn,
        )
    _check_keeps_discard(state, len(cards))


def _not_a_meld(state: State, cards: Cards) -> IllegalMove:
    if not is_meld(cards, aces="wrap"):
        return IllegalMove.because(
            "not-a-meld",
            "A meld is three or four cards of one rank, or three or more in a row in one suit.",
            cards=cards,
        )
    if state.rules.aces == "low":
        return IllegalMove.because(
            "not-a-meld/ace-is-low", "{cards} is no run, because the ace is low.", cards=cards
        )
    return IllegalMove.because(
        "not-a-meld/round-the-corner",
        "A run can't go round the corner, as {cards} does.",
        cards=cards,
    )


def _check_lay_off(state: State, card: Card, number: int) -> None:
    check_held(state.hands[state.to_move], card)
    if not may_lay_off(state, _meld(state, number)):
        if state.rules.layoffs == "opened":
            raise IllegalMove.because(
                "not-your-meld/not-opened",
                "You need a meld of your own before you lay off on another player's.",
                meld=number,
            )
        raise IllegalMove.because(
            "not-your-meld", "You may lay off only on your own melds.", meld=number
        )
    _check_fit(state, card, number)
    _check_keeps_discard(state, 1)


def _check_fit(state: State, card: Card, number: int) -> None:
    cards = _meld(state, number).cards
    if card not in extensions(cards, aces=state.rules.aces):
        raise IllegalMove.because(
            "does-not-fit",
            "{card} doesn't fit meld {meld}, which is {cards}.",
            card=card,
            meld=number,
            cards=cards,
        )


def _meld(state: State, number: int) -> Meld:
    if not 0 <= number < len(state.melds):
        raise IllegalMove.because(
            "no-such-meld",
            "There is no meld {meld}. Melds are numbered from 0, as they were laid.",
            meld=number,
        )
    return state.melds[number]


def _check_keeps_discard(state: State, count: int) -> None:
    if not may_lay_down(state, count):
        raise IllegalMove.because(
            "must-keep-discard",
            "You must keep a card to discard, because only a discard closes the round.",
        )


def may_return(state: State) -> bool:
    """Whether the card just taken from the discard pile may go back."""
    return state.match.rules.may_return_discard or len(state.hands[state.to_move]) == 1


def may_meld(state: State) -> bool:
    limit = state.rules.melds_per_turn
    return limit is None or state.turn.new_melds < limit


def may_lay_off(state: State, meld: Meld) -> bool:
    layoffs = state.match.rules.layoffs
    if meld.owner == state.to_move or layoffs == "any":
        return True
    return layoffs == "opened" and any(m.owner == state.to_move for m in state.melds)


def may_lay_down(state: State, count: int) -> bool:
    """Whether so many cards can go to the table, with a discard left if one is needed."""
    return count < len(state.hands[state.to_move]) or not state.rules.must_discard_last


def may_pass(state: State) -> bool:
    return state.rules.rummy_call != "forced"
