"""The ways to lay cards on the table. Listing, refusing and checking a state all ask here."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardrules.core._fast import constructor
from cardrules.core.cards import NO_CARDS, Card, Cards, in_order
from cardrules.core.melds._wild_melds import ACE_AT_EITHER_END, may_hold_meld, wild_melds
from cardrules.rummy500.melding import JOKERS, table_of
from cardrules.rummy500.moves import LayOff, MakeMeld, Swap
from cardrules.rummy_family import turns

if TYPE_CHECKING:
    from cardrules.rummy500.state import State
    from cardrules.rummy500.views import View

_make_meld, _lay_off, _swap = constructor(MakeMeld), constructor(LayOff), constructor(Swap)


def may_meld(table: "State | View") -> bool:
    """Whether everybody has had a turn, if the rules ask for that."""
    return table.turn.played + table.turns_missed >= table.players or table.rules.first_turn_melds


def new_melds(
    state: "State", hand: Cards, including: Card | Cards = NO_CARDS, most: int = 13
) -> Iterator[MakeMeld]:
    """The melds of at most `most` cards that the mover may make from a hand, smallest first."""
    if may_meld(state):
        most = min(most, len(hand) - state.match.rules.must_discard_last)
        for cards, start in wild_melds(hand, ACE_AT_EITHER_END, including=including, most=most):
            names_start = start is not None and not cards.isdisjoint(JOKERS)
            yield _make_meld(cards, start if names_start else None)


def additions(state: "State", cards: Card | Cards) -> tuple[list[LayOff], list[Swap]]:
    """The lay-offs and the swaps that the table has room for, with any of these cards."""
    lay_offs: list[LayOff] = []
    swaps: list[Swap] = []
    if not state.melds:
        return lay_offs, swaps
    table = table_of(state.melds)
    if table.wanted.isdisjoint(cards) or not may_meld(state):
        return lay_offs, swaps
    for number, room in enumerate(table.rooms):
        if room.wanted.isdisjoint(cards) or not turns.may_lay_off(state, state.melds[number]):
            continue
        for card in in_order(room.wanted & cards):
            if card.is_joker:
                lay_offs += [_lay_off(card, number, rank) for rank in room.joker_ranks]
            elif card in room.lay_offs:
                lay_offs.append(_lay_off(card, number, None))
            if card.face in room.swaps and state.match.rules.joker_swap:
                swaps.append(_swap(card, number))
    return lay_offs, swaps


def can_use(state: "State", card: Card, hand: Cards) -> bool:
    """Whether the mover, holding this hand, could meld the card or lay it off."""
    lay_offs, _ = additions(state, card)
    if lay_offs and len(hand) > state.match.rules.must_discard_last:
        return True
    # A larger meld with the card has one of three cards inside it.
    return may_hold_meld(hand) and any(new_melds(state, hand, card, most=3))


def is_stuck(state: "State") -> bool:
    """Whether the mover has drawn down to a card that it can't lay down."""
    card, hand = state.turn.must_use, state.hands[state.to_move]
    return card is not None and not (card in hand and can_use(state, card, hand))
