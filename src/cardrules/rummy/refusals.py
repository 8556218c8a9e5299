"""The rules of Rummy, as the reasons to refuse a move."""

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.melds import extensions, is_meld
from cardrules.core.moves import check_held
from cardrules.rummy.state import Meld, State


def check_draw_discard(state: State) -> None:
    if not state.discards:
        raise IllegalMove("empty-pile", "The discard pile is empty, so draw from the stock.")


def check_meld(state: State, cards: Cards) -> None:
    check_held(state.hands[state.to_move], cards)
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
    _check_keeps_discard(state, len(cards))


def check_lay_off(state: State, card: Card, number: int) -> None:
    check_held(state.hands[state.to_move], card)
    if not may_lay_off(state, _meld(state, number)):
        if state.rules.layoffs == "opened":
            message = "You need a meld of your own before you lay off on another player's."
        else:
            message = "You may lay off only on your own melds."
        raise IllegalMove("not-your-meld", message, meld=number)
    check_fit(state, card, number)
    _check_keeps_discard(state, 1)


def check_discard(state: State, card: Card) -> None:
    check_held(state.hands[state.to_move], card)
    if card is state.turn.taken and not may_return(state):
        message = f"You just took {card}, so you may discard it only as your last card."
        raise IllegalMove("just-taken", message, card=card)


def check_pass(state: State) -> None:
    if not may_pass(state):
        message = f"{state.discards[-1]} fits a meld, so you must call RUMMY."
        raise IllegalMove("must-call", message, card=state.discards[-1])


def check_fit(state: State, card: Card, number: int) -> None:
    cards = _meld(state, number).cards
    if card not in extensions(cards, aces=state.rules.aces):
        message = f"{card} doesn't fit meld {number}, which is {cards}."
        raise IllegalMove("does-not-fit", message, card=card, meld=number)


def may_return(state: State) -> bool:
    """Whether the card just taken from the discard pile may go back."""
    return state.match.rules.may_return_discard or len(state.hands[state.to_move]) == 1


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


def _meld(state: State, number: int) -> Meld:
    if not 0 <= number < len(state.melds):
        message = f"There is no meld {number}. Melds are numbered from 0, as they were laid."
        raise IllegalMove("no-such-meld", message, meld=number)
    return state.melds[number]


def _check_keeps_discard(state: State, count: int) -> None:
    if not may_lay_down(state, count):
        message = "You must keep a card to discard, because only a discard closes the round."
        raise IllegalMove("must-keep-discard", message)
