"""How a round of Rummy stands, for bots. It goes by each hand's burden: how far it is from out."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import inf, tanh

from cardrules.core.cards import Card, Cards, gather, in_order
from cardrules.core.deck import DECK_52
from cardrules.core.melds import extensions, melds
from cardrules.core.positions import check_seat, check_type
from cardrules.core.values import values_by_card
from cardrules.rummy.rules import Rules
from cardrules.rummy.state import Meld, State

_LOOSE_CARD = 4.0
"""What a card costs by standing in the way of going out, besides half its penalty."""
_WAITING_CARD = (30.0, 10.0, 7.0, 5.0)
"""The same in a hand too small to meld, when 0, 1, 2 or more cards could be laid off."""
_GOING_OUT = -100.0
"""What a hand costs that can go out in this turn. Nothing else may outweigh that."""
_SMALL_HAND = 6
"""Up to this size, every way to lay a hand down is tried, and so is keeping it."""
_LARGE_HAND = 11
"""Up to this size, the first few ways are tried. Beyond it, only the first is."""


def evaluate(state: State, seat: int) -> float:
    """A guess from -1 to 1 at how the round will end for a seat's side."""
    check_type(state, State)
    rules, players = state.match.rules, state.match.players
    seat, outlets = check_seat(seat, players), _outlets_by_seat(state.melds, rules, players)
    discarder = state.to_move if state.phase == "play" else None
    if not any(seat in side for side in state.match.sides_playing):
        return -1.0
    theirs = []
    for side in state.match.sides_playing:
        burden = 0.0
        for member in side:
            burden += _burden(state.hands[member], outlets[member], member == discarder)
        if seat in side:
            ours = burden
        else:
            theirs.append(burden)
    taken, hand = state.turn.taken, state.hands[seat]
    if taken and state.turn.seat == seat and taken in hand:
        is_of_use = taken in outlets[seat].ends or taken in gather(melds(hand, aces=rules.aces))
        ours += -25 if is_of_use else 25  # Otherwise a fresh card is the better bet.
    return tanh((min(theirs or [0.0]) - ours) / 80)


class _Outlets:
    """The melds on which one player may lay off, given all the cards that have been laid."""

    def __init__(self, open_melds: tuple[Cards, ...], laid: Cards, rules: Rules) -> None:
        self.open_melds, self.laid, self.rules = open_melds, laid, rules
        self.ends_by_meld = [extensions(meld, aces=rules.aces) for meld in open_melds]
        self.ends = gather(self.ends_by_meld) - laid

    def ways_to_lay(self, hand: Cards) -> Iterator[tuple[Cards, "_Outlets"]]:
        """The cards of each meld, the longest first, and of each lay-off, with what they leave."""
        before = self.open_melds
        for meld in sorted(melds(hand, aces=self.rules.aces), key=len, reverse=True):
            yield meld, _outlets((*before, meld), self.laid | meld, self.rules)
        for n, ends in enumerate(() if hand.isdisjoint(self.ends) else self.ends_by_meld):
            for card in ends & hand:
                after = (*before[:n], before[n] | card, *before[n + 1 :])
                yield Cards(card), _outlets(after, self.laid | card, self.rules)


_outlets = lru_cache(maxsize=1024)(_Outlets)


@lru_cache(maxsize=256)
def _outlets_by_seat(table: tuple[Meld, ...], rules: Rules, players: int) -> list[_Outlets]:
    every = tuple([meld.cards for meld in table])
    by_seat = []
    for seat in range(players):
        own = tuple([meld.cards for meld in table if meld.owner == seat])
        may_use_all = rules.layoffs == "any" or (rules.layoffs == "opened" and own)
        by_seat.append(_outlets(every if may_use_all else own, gather(every), rules))
    return by_seat


@lru_cache(maxsize=4096)
def _burden(hand: Cards, outlets: _Outlets, is_to_discard: bool) -> float:
    """The least that a hand can be made to cost. A card that can be laid down costs only 1."""
    size = len(hand)
    most_ways = None if size <= _SMALL_HAND else 4 if size <= _LARGE_HAND else 1
    least = inf
    for cards, after in islice(outlets.ways_to_lay(hand), most_ways):
        least = min(least, len(cards) + _burden(hand - cards, after, is_to_discard))
    if size <= _SMALL_HAND or least == inf:
        least = min(least, _cost_of_keeping(in_order(hand), outlets, is_to_discard))
    return least


def _cost_of_keeping(hand: tuple[Card, ...], outlets: _Outlets, is_to_discard: bool) -> float:
    """What the cards cost if none is laid down, less the dearest if one is to be discarded."""
    must_discard, penalties = outlets.rules.must_discard_last, outlets.rules.penalties
    if is_to_discard and len(hand) <= 1:
        return _GOING_OUT if hand or not must_discard else inf
    penalty = values_by_card(penalties)
    if len(hand) - is_to_discard < 2 + must_discard:
        waiting = _WAITING_CARD[min(len(outlets.ends), 3)]
        costs = [waiting + penalty[card][0] / 2 for card in hand]
    else:
        lacks, costs = set(hand).isdisjoint, []
        for card in hand:
            alike, beside, gapped = _NEIGHBOURS[card]
            relief = 0.0 if lacks(gapped) else 0.18  # A card near a meld costs less.
            if not lacks(alike):
                relief += 0.35
            if not lacks(beside):
                relief = min(relief + 0.35, 0.6)
            costs.append((_LOOSE_CARD + penalty[card][0] / 2) * (1 - relief))
    return sum(costs) - max(costs) if is_to_discard else sum(costs)


def _neighbours(card: Card) -> tuple[tuple[Card, ...], ...]:
    """Those of the card's rank, those beside it in its suit, and those one further away."""
    suit, number = DECK_52.of_suit(card.suit), card.rank.number
    beside, gapped = (
        tuple(other for other in suit if abs(other.rank.number - number) == step) for step in (1, 2)
    )
    return tuple(DECK_52.of_rank(card.rank) - card), beside, gapped


_NEIGHBOURS = {card: _neighbours(card) for card in DECK_52}
