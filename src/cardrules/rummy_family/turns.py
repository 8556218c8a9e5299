"""A turn in either game: what a player may draw, lay down and discard, and what that does.

Each question of what is allowed serves both to list moves and to refuse them.
"""

from attrs import evolve

from cardrules.core._fast import evolver_of
from cardrules.core.cards import Card, Cards, gather
from cardrules.core.errors import IllegalMove
from cardrules.core.melds import Melding, wild_among
from cardrules.core.moves import check_held
from cardrules.rummy_family import piles
from cardrules.rummy_family.moves import DrawStock
from cardrules.rummy_family.state import BaseMeld, S, State


def after_drawing(state: S) -> S:
    """The mover takes the top card of the stock, which is first made anew if it is empty."""
    if not state.stock:
        state = piles.restocked(state)
    hands = state.hands_with(state.stock[0])
    return evolver_of(state)(state, phase="play", hands=hands, stock=state.stock[1:])


def stages(state: S, move: object) -> tuple[S, ...]:
    """The new stock, if a legal move has the discards made into one before it draws."""
    return (piles.restocked(state),) if isinstance(move, DrawStock) and not state.stock else ()


def check_draw_discard(state: State) -> None:
    if not state.discards:
        raise IllegalMove.because(
            "empty-pile", "The discard pile is empty, so draw from the stock."
        )


def may_return(state: State) -> bool:
    """Whether the card just taken from the discard pile may go back."""
    return state.match.rules.may_return_discard or len(state.hands[state.to_move]) == 1


def check_discard(state: State, discard: Card) -> None:
    if discard not in (hand := state.hands[state.to_move]):
        check_held(hand, discard)
    if discard is state.turn.taken and not may_return(state):
        raise IllegalMove.because(
            "just-taken",
            "You just took {card}, so you may discard it only as your last card.",
            card=discard,
        )


def may_lay_down(state: State, count: int) -> bool:
    """Whether so many cards can go to the table, with a discard left if one is needed."""
    return count < len(state.hands[state.to_move]) or not state.match.rules.must_discard_last


def check_keeps_discard(state: State, count: int) -> None:
    if not may_lay_down(state, count):
        raise IllegalMove.because(
            "must-keep-discard",
            "You must keep a card to discard, because only a discard closes the round.",
        )


def not_a_meld(melding: Melding, cards: Cards) -> IllegalMove:
    """The reason why some cards make no meld."""
    naturals = cards - wild_among(melding, cards)
    if cards and all(card.is_joker for card in cards):
        return IllegalMove.because(
            "not-a-meld/only-jokers", "A meld needs a card that is no joker.", cards=cards
        )
    if not melding.like_cards and len({card.face for card in naturals}) < len(naturals):
        return IllegalMove.because(
            "not-a-meld/like-cards", "A meld can't have two cards that are alike.", cards=cards
        )
    if evolve(melding, aces="wrap").is_meld(cards):
        return IllegalMove.because(
            "not-a-meld/round-the-corner",
            "A run can't go round the corner, as {cards} does.",
            cards=cards,
        )
    return IllegalMove.because(
        "not-a-meld",
        "A meld is three or four cards of one rank, or three or more in a row in one suit.",
        cards=cards,
    )


def may_lay_off(state: State, meld: BaseMeld) -> bool:
    layoffs = state.match.rules.layoffs
    if meld.owner == state.to_move or layoffs == "any":
        return True
    return layoffs == "opened" and state.to_move in [laid.owner for laid in state.melds]


def check_may_lay_off(state: State, number: int) -> None:
    check_meld_exists(state, number)
    if may_lay_off(state, state.melds[number]):
        return
    if state.match.rules.layoffs == "opened":
        raise IllegalMove.because(
            "not-your-meld/not-opened",
            "You need a meld of your own before you lay off on another player's.",
            meld=number,
        )
    raise IllegalMove.because(
        "not-your-meld", "You may lay off only on your own melds.", meld=number
    )


def does_not_fit(state: State, card: Card, number: int) -> IllegalMove:
    return IllegalMove.because(
        "does-not-fit",
        "{card} doesn't fit meld {meld}, which is {cards}.",
        card=card,
        meld=number,
        cards=gather(state.melds[number].cards),
    )


def check_meld_exists(state: State, number: int) -> None:
    if not 0 <= number < len(state.melds):
        raise IllegalMove.because(
            "no-such-meld",
            "There is no meld {meld}. Melds are numbered from 0, as they were laid.",
            meld=number,
        )
