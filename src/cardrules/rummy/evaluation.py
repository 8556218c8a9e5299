"""How a round of Rummy stands, for bots. It goes by each hand's burden: how far it is from out."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import inf, tanh

from cardrules.core.cards import Card, Cards, gather, in_order, like_cards
from cardrules.core.deck import packs
from cardrules.core.match import with_seat
from cardrules.core.melds import Melding, each_meld, wild_among
from cardrules.core.positions import check_seat, check_type
from cardrules.core.values import values_by_card
from cardrules.rummy.melding import ANY_CARD, Meld, melding_in
from cardrules.rummy.rules import Rules
from cardrules.rummy.state import State

_LOOSE_CARD = 4.0
"""What a card costs by standing in the way of going out, besides half its penalty."""
_WAITING_CARD = (30.0, 10.0, 7.0, 5.0)
"""The same in a hand too small to meld, when 0, 1, 2 or more cards could be laid off."""
_WILD_CARD = 2.0
"""What a wild card costs while it is kept, since it will soon find a place."""
_GOING_OUT = -100.0
"""What a hand costs that can go out in this turn. Nothing else may outweigh that."""
_SMALL_HAND = 6
"""Up to this size, every way to lay a hand down is tried, and so is keeping it."""
_LARGE_HAND = 11
"""Up to this size, the first few ways are tried. Beyond it, only the first is."""
_MOST_MELDS = 300
"""How many of a hand's melds are looked at. Only wild cards and like cards make more."""


def evaluate(state: State, seat: int) -> float:
    """A guess from -1 to 1 at how the round will end for a seat's side."""
    check_type(state, State)
    match, melding = state.match, melding_in(state)
    seat, sides = check_seat(seat, match.players), match.sides_playing
    if seat in match.seats_out_of_round:
        return -1.0
    outlets = _outlets_by_seat(state.melds, match.rules, melding, match.players)
    discarder = state.to_move if state.phase == "play" else None
    theirs = []
    for side in sides:
        burden = 0.0
        for member in side:
            burden += _burden(state.hands[member], outlets[member], member == discarder)
        if seat in side:
            ours = burden
        else:
            theirs.append(burden)
    taken, hand = state.turn.taken, state.hands[seat]
    if taken and state.turn.seat == seat and taken in hand:
        is_melded = taken in gather(islice(each_meld(melding, hand), _MOST_MELDS))
        is_of_use = is_melded or taken in outlets[seat].ends | wild_among(melding, hand)
        ours += -25 if is_of_use else 25  # Otherwise a fresh card is the better bet.
    return tanh((min(theirs or [0.0]) - ours) / 80)


class _Outlets:
    """The melds on which one player may lay off, given the cards that haven't been laid."""

    def __init__(
        self, open_melds: tuple[Cards, ...], unlaid: Cards, rules: Rules, melding: Melding
    ) -> None:
        self.open_melds, self.unlaid, self.rules, self.melding = open_melds, unlaid, rules, melding
        self.ends_by_meld = [melding.extensions(meld, among=ANY_CARD) for meld in open_melds]
        self.ends = gather(self.ends_by_meld) & unlaid

    def ways_to_lay(self, hand: Cards) -> Iterator[tuple[Cards, "_Outlets"]]:
        """The cards of each meld, the longest first, and of each lay-off, with what they leave."""
        before, wild = self.open_melds, wild_among(self.melding, hand)
        melds = sorted(islice(each_meld(self.melding, hand), _MOST_MELDS), key=len, reverse=True)
        if wild:  # They fit nearly anywhere, so try only a few ways, which spend the fewest.
            melds = sorted(melds, key=lambda meld: len(meld & wild))[:3]
        for meld in melds:
            yield meld, self._after(meld, (*before, meld))
        untried = hand & self.ends
        for n, ends in enumerate(self.ends_by_meld if untried else ()):
            for card in ends & untried:
                yield Cards(card), self._after(card, with_seat(before, n, before[n] | card))
                untried -= wild if card in wild else ()

    def _after(self, laid: Card | Cards, open_melds: tuple[Cards, ...]) -> "_Outlets":
        return _outlets(open_melds, self.unlaid - laid, self.rules, self.melding)


_outlets = lru_cache(maxsize=1024)(_Outlets)


@lru_cache(maxsize=256)
def _outlets_by_seat(
    table: tuple[Meld, ...], rules: Rules, melding: Melding, players: int
) -> list[_Outlets]:
    every = tuple([meld.cards for meld in table])
    unlaid, by_seat = rules.deck_of(players) - gather(every), []
    for seat in range(players):
        own = tuple([meld.cards for meld in table if meld.owner == seat])
        may_use_all = rules.layoffs == "any" or (rules.layoffs == "opened" and own)
        by_seat.append(_outlets(every if may_use_all else own, unlaid, rules, melding))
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
        least = min(least, _cost_of_keeping(hand, outlets, is_to_discard))
    return least


def _cost_of_keeping(hand: Cards, outlets: _Outlets, is_to_discard: bool) -> float:
    """What the cards cost if none is laid down, less the dearest if one is to be discarded."""
    must_discard, penalty = outlets.rules.must_discard_last, values_by_card(outlets.rules.penalties)
    if is_to_discard and len(hand) <= 1:
        return _GOING_OUT if hand or not must_discard else inf
    wild = wild_among(outlets.melding, hand)
    naturals, costs = in_order(hand - wild), [_WILD_CARD] * len(wild)
    if len(hand) - is_to_discard < 2 + must_discard:
        waiting = _WAITING_CARD[min(len(outlets.ends), 3)]
        costs += [waiting + penalty[card][0] / 2 for card in naturals]
    else:
        lacks, neighbours = set(naturals).isdisjoint, _neighbours(outlets.melding)
        for card in naturals:
            alike, beside, gapped = neighbours[card]
            relief = 0.0 if lacks(gapped) else 0.18  # A card near a meld costs less.
            if not lacks(alike):
                relief += 0.35
            if not lacks(beside):
                relief = min(relief + 0.35, 0.6)
            costs.append((_LOOSE_CARD + penalty[card][0] / 2) * (1 - relief))
    return sum(costs) - max(costs) if is_to_discard else sum(costs)


@lru_cache(maxsize=64)
def _neighbours(melding: Melding) -> dict[Card, list[tuple[Card, ...]]]:
    """For each card, those of its rank, those beside it in its suit, and those one further away."""
    found, ranks = {}, melding.ranks
    for card in packs(2):
        place, barred = (
            ranks.find(card.rank.value),
            card if melding.like_cards else like_cards(card),
        )
        found[card] = [tuple(ANY_CARD.of_rank(card.rank) - barred)]
        for step in (1, 2):
            near = [rank for n, rank in enumerate(ranks) if abs(n - place) == step and place >= 0]
            found[card].append(tuple(gather(map(ANY_CARD.of_rank, near)).of_suit(card.suit)))
    return found
