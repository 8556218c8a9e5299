"""The rules of Rummy. The questions at the end serve both for refusing and for listing moves."""

from attrs import evolve
from typing_extensions import assert_never

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.melds import Melding, wild_among
from cardrules.core.melds._wild_melds import ACE_LOW
from cardrules.core.moves import check_held
from cardrules.rummy.melding import melding_in, room_in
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
from cardrules.rummy.state import State, may_be_called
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
        case MakeMeld():
            _check_meld(state, move.cards)
        case LayOff():
            _check_lay_off(state, move.card, move.meld)
        case CallRummy():
            turns.check_meld_exists(state, move.meld)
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


def _check_meld(state: State, cards: Cards) -> None:
    check_held(state.hands[state.to_move], cards)
    if not melding_in(state).is_meld(cards):
        raise _not_a_meld(melding_in(state), cards)
    if not may_meld(state):
        raise IllegalMove.because(
            "meld-limit",
            "You may lay down no more new melds this turn: the limit is {value}.",
            value=state.rules.melds_per_turn,
        )
    turns.check_keeps_discard(state, len(cards))


def _not_a_meld(melding: Melding, cards: Cards) -> IllegalMove:
    naturals = cards - wild_among(melding, cards)
    is_one_suit = len(cards) >= 3 and len({card.suit for card in naturals}) == 1
    is_ace_low = melding.aces == "low" and melding.ranks.startswith("A")
    if is_ace_low and evolve(melding, aces="wrap").is_meld(cards):
        return IllegalMove.because(
            "not-a-meld/ace-is-low", "{cards} is no run, because the ace is low.", cards=cards
        )
    if is_one_suit and melding.ranks not in (ACE_LOW, ""):
        return IllegalMove.because(
            "not-a-meld/other-ranks",
            "{cards} is no run, because the ranks go {ranks}.",
            cards=cards,
            ranks=" ".join(melding.ranks).replace("T", "10"),
        )
    if (usual := turns.not_a_meld(melding, cards)).reason != "not-a-meld":
        return usual
    if melding.wild and len(cards) >= 3 and not evolve(melding, like_cards=True).is_meld(cards):
        return IllegalMove.because(
            "not-a-meld/wild",
            "{cards} is no set and no run, even with {wild} wild.",
            cards=cards,
            wild=melding.wild,
        )
    if melding.like_cards:
        return IllegalMove.because(
            "not-a-meld/any-size",
            "A meld is three or more cards of one rank, or three or more in a row in one suit.",
            cards=cards,
        )
    return usual


def _check_lay_off(state: State, card: Card, number: int) -> None:
    check_held(state.hands[state.to_move], card)
    turns.check_may_lay_off(state, number)
    _check_fit(state, card, number)
    turns.check_keeps_discard(state, 1)


def _check_fit(state: State, card: Card, number: int) -> None:
    if card not in room_in(state).by_meld[number]:
        raise turns.does_not_fit(state, card, number)


def may_meld(state: State) -> bool:
    limit = state.rules.melds_per_turn
    return limit is None or state.turn.new_melds < limit


def may_pass(state: State) -> bool:
    return state.rules.rummy_call != "forced" or not may_be_called(state, state.discards[-1])
