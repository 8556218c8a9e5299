"""What each move of Rummy does."""

from functools import lru_cache

from attrs import evolve
from typing_extensions import assert_never

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.deck import shuffled
from cardrules.core.moves import Deal
from cardrules.core.positions import check_type
from cardrules.rummy import refusals
from cardrules.rummy.dealing import deal_round
from cardrules.rummy.moves import (
    NOTATION,
    CallRummy,
    Discard,
    DrawDiscard,
    DrawStock,
    LayOff,
    MakeMeld,
    Move,
    Pass,
)
from cardrules.rummy.scoring import score
from cardrules.rummy.state import Meld, State, Turn, is_blocked, may_be_called

_new_turn = lru_cache(maxsize=4096)(Turn)


def apply(state: State, move: Move | str) -> State:
    """The state after a move, or after its text. An illegal one raises ``IllegalMove``."""
    check_type(state, State)
    move = NOTATION.admit(state, move)
    match move:
        case Discard():
            return _discard(state, move.card)
        case DrawStock():
            return _draw_stock(state if state.stock else _restock(state))
        case DrawDiscard():
            return _draw_discard(state)
        case MakeMeld():
            return _meld(state, move.cards)
        case LayOff():
            return _lay_off(state, move.card, move.meld)
        case CallRummy():
            return _call(state, move.meld)
        case Pass():
            return _pass(state)
        case Deal():
            return deal_round(state.match.next_round())
        case _:
            assert_never(move)


def _draw_stock(state: State) -> State:
    seat, hands, stock = state.to_move, state.hands_with(state.stock[0]), state.stock[1:]
    return State(
        state.match,
        "play",
        seat,
        hands,
        stock,
        state.discards,
        state.melds,
        state.shown,
        state.turn,
    )


def _draw_discard(state: State) -> State:
    refusals.check_draw_discard(state)
    seat, card, discards = state.to_move, state.discards[-1], state.discards[:-1]
    hands, shown = state.hands_with(card), state.shown | card
    turn = Turn(seat, state.turn.played, card)
    return State(state.match, "play", seat, hands, state.stock, discards, state.melds, shown, turn)


def _restock(state: State) -> State:
    """Make a new stock of the discards. Everybody knows its order, unless it is shuffled."""
    cards = gather(state.discards)
    if state.rules.empty_stock == "shuffle":
        stock = shuffled(cards, state.seed, f"{state.round}.{state.turn.played}")
        return evolve(state, stock=stock, discards=(), shown=state.shown - cards)
    return evolve(state, stock=state.discards, discards=(), shown=state.shown | cards)


def _meld(state: State, cards: Cards) -> State:
    refusals.check_meld(state, cards)
    turn = evolve(state.turn, new_melds=state.turn.new_melds + 1)
    return _lay_down(state, cards, (*state.melds, Meld(cards, state.to_move)), turn)


def _lay_off(state: State, card: Card, number: int) -> State:
    refusals.check_lay_off(state, card, number)
    return _lay_down(state, card, _extended(state, number, card), state.turn)


def _extended(state: State, number: int, card: Card) -> tuple[Meld, ...]:
    meld = state.melds[number]
    return (*state.melds[:number], Meld(meld.cards | card, meld.owner), *state.melds[number + 1 :])


def _lay_down(state: State, cards: Card | Cards, melds: tuple[Meld, ...], turn: Turn) -> State:
    after = evolve(state, hands=state.hands_without(cards), melds=melds, turn=turn)
    return after if after.hands[state.to_move] else _close(after)


def _discard(state: State, card: Card) -> State:
    refusals.check_discard(state, card)
    seat, left = state.to_move, (state.to_move + 1) % state.match.players
    hands, discards = state.hands_without(card), state.discards + (card,)
    called = may_be_called(state, card) and bool(hands[seat])
    phase = "call" if called else "draw"
    turn = _new_turn(seat if called else left, state.turn.played + 1)
    after = State(
        state.match, phase, left, hands, state.stock, discards, state.melds, state.shown, turn
    )
    return _close(after) if not hands[seat] or (not called and is_blocked(after)) else after


def _call(state: State, number: int) -> State:
    refusals.check_fit(state, state.discards[-1], number)
    melds = _extended(state, number, state.discards[-1])
    return _next_turn(evolve(state, melds=melds, discards=state.discards[:-1]))


def _pass(state: State) -> State:
    refusals.check_pass(state)
    asked = (state.to_move + 1) % state.players
    return _next_turn(state) if asked == state.turn.seat else evolve(state, to_move=asked)


def _next_turn(state: State) -> State:
    """After the calls, the seat left of the discarder draws."""
    left = (state.turn.seat + 1) % state.players
    after = evolve(state, phase="draw", to_move=left, turn=Turn(left, state.turn.played))
    return _close(after) if is_blocked(after) else after


def _close(state: State) -> State:
    return state.end_round(score(state))
