"""The legal moves of Rummy, and the refusal of each move that breaks a rule."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from attrs import evolve
from typing_extensions import assert_never

from cardrules.core._fast import constructor
from cardrules.core.cards import Card, Cards, has_like_card, per_card
from cardrules.core.errors import IllegalMove
from cardrules.core.melds import Melding, each_meld, wild_among
from cardrules.core.melds._wild_melds import ACE_LOW
from cardrules.core.move_lists import MoveList, Moves
from cardrules.core.moves import check_held
from cardrules.core.positions import check_type
from cardrules.rummy.melding import melding_in, room_in
from cardrules.rummy.moves import (
    CallRummy,
    LayOff,
    MakeMeld,
    Move,
    Pass,
    RoundMove,
    parse_move,
)
from cardrules.rummy.state import State, may_be_called
from cardrules.rummy_family import listing, turns
from cardrules.rummy_family.listing import MANY_MELDS
from cardrules.rummy_family.moves import Discard, DrawDiscard, DrawStock

_EITHER_DRAW = MoveList[Move]([DrawStock(), DrawDiscard()])
_ONLY_THE_STOCK = MoveList[Move]([DrawStock()])
_discards, _make_meld, _lay_off = per_card(Discard), constructor(MakeMeld), constructor(LayOff)


def legal_moves(state: State) -> Moves[Move]:
    """Every legal move, as a tuple. Melds come before lay-offs, and those before discards.

    Of two like cards, one that the others know to be in the hand comes before a hidden one.

    Under a house rule with wild cards, a hand may make 1,000 melds or more. The moves are then a
    :class:`~cardrules.core.move_lists.LazyMoves`, in which the melds come last.
    """
    if type(state) is not State:
        check_type(state, State)
    match state.phase:
        case "draw":
            return _EITHER_DRAW if state.discards else _ONLY_THE_STOCK
        case "play":
            return _plays(state)
        case "call":
            fitting = room_in(state).fits(state.discards[-1])
            calls = [CallRummy(number) for number, _ in fitting]
            return MoveList([*calls, Pass()] if may_pass(state) else calls)
        case _:
            return state.moves_between_rounds()


def _plays(state: State) -> Moves[Move]:
    hand, taken, room = state.hands[state.to_move], state.turn.taken, room_in(state)
    twins = listing.hidden_twins(state) if has_like_card(state.shown, hand) else None
    spare = hand if not taken or turns.may_return(state) else hand - taken
    of_one_card: tuple[Move, ...] = _discards(spare)
    if twins:
        of_one_card = listing.twins_last(of_one_card, twins)
    if state.melds and not hand.isdisjoint(room.anywhere):
        of_one_card = _lay_offs(state, room.fits(hand), twins) + of_one_card
    if not (ready := each_meld(room.melding, hand)) or not may_meld(state):
        return MoveList(of_one_card)
    melds = [*islice(_new_melds(state, ready), MANY_MELDS)]
    if len(melds) >= MANY_MELDS:
        search, check = partial(_every_meld, state), partial(check_move, state)
        return listing.lazy_plays(hand, of_one_card, search, _readings, check, parse_move)
    if twins:
        melds = listing.fewest_twins_first(melds, twins)
    return MoveList((*melds, *of_one_card))


def _new_melds(state: State, ready: Iterable[Cards]) -> Iterator[MakeMeld]:
    return (_make_meld(cards) for cards in ready if turns.may_lay_down(state, len(cards)))


def _every_meld(state: State) -> Iterator[MakeMeld]:
    hand = state.hands[state.to_move]
    melds = _new_melds(state, each_meld(melding_in(state), hand))
    return listing.known_cards_first(melds, hand, listing.hidden_twins(state))


def _readings(cards: Cards) -> list[MakeMeld]:
    return [MakeMeld(cards)]


def _lay_offs(
    state: State, fitting: list[tuple[int, Cards]], twins: Cards | None
) -> tuple[LayOff, ...]:
    lay_offs = [
        _lay_off(card, number)
        for number, cards in fitting
        if turns.may_lay_off(state, state.melds[number]) and turns.may_lay_down(state, 1)
        for card in cards
    ]
    return listing.twins_last(lay_offs, twins) if twins else tuple(lay_offs)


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
    limit = state.match.rules.melds_per_turn
    return limit is None or state.turn.new_melds < limit


def may_pass(state: State) -> bool:
    return state.rules.rummy_call != "forced" or not may_be_called(state, state.discards[-1])
