"""How a round of Casino stands, for bots."""

from functools import lru_cache
from math import sqrt, tanh

from cardrules.casino.rounds import PRIZES
from cardrules.casino.rules import Scoring
from cardrules.casino.state import State
from cardrules.core.cards import Cards, Suit, in_order
from cardrules.core.deck import packs
from cardrules.core.positions import check_seat, check_type

_CARDS = packs(2)
_SPADES = _CARDS.of_suit(Suit.SPADES)


def evaluate(state: State, seat: int) -> float:
    """A guess from -1 to 1 at how the round will end for a seat's side. It sees no other hand."""
    check_type(state, State)
    rules, players = state.match.rules, state.match.players
    seat, points = check_seat(seat, players), rules.scoring
    prices = _prices(points)
    _, cards_left, spades_left = prices.count(state.match.deck)
    their_points = their_cards = their_spades = 0  # The most that any other side has.
    if seat in state.match.seats_out_of_round:
        return -1.0
    for side in state.match.sides_playing:
        sure = cards = spades = 0
        for member in side:
            prizes, own_cards, own_spades = prices.count(state.captured[member])
            sure += prizes + points.sweep * len(state.sweeps[member])
            cards, spades = cards + own_cards, spades + own_spades
        cards_left, spades_left = cards_left - cards, spades_left - spades
        if seat in side:
            allies, our_points, our_cards, our_spades = side, sure, cards, spades
        else:
            their_points = max(their_points, sure)
            their_cards, their_spades = max(their_cards, cards), max(their_spades, spades)
    ahead = (
        (our_points - their_points)
        + points.most_cards * _majority((our_cards - their_cards) / 2, cards_left)
        + points.most_spades * _majority(our_spades - their_spades, spades_left)
        + _prospects(state, seat, allies, prices)
    )
    return tanh(ahead / 8)


def _majority(ahead: float, left: int) -> float:
    """From -1 to 1, how surely a side will have the most. A lead is safer when few are left."""
    return tanh(0.8 * ahead / sqrt(left + 0.5))


def _prospects(state: State, seat: int, allies: tuple[int, ...], prices: "_Prices") -> float:
    """The points still in play: those in the hand, in builds, and lying for the next player."""
    rules, table, worth = state.match.rules, in_order(state.table), prices.worth.__getitem__
    ours = 1 if state.to_move in allies else -1
    hope = 0.3 * (sum(map(worth, in_order(state.hands[seat]))) + ours * sum(map(worth, table)))
    for build in state.builds:
        hope += (0.6 if build.owner in allies else -0.6) * sum(map(worth, build.cards))
    if not state.builds and 0 < len(table) <= 3 and rules.table_values.total(state.table) <= 14:
        hope += 0.2 * ours * rules.scoring.sweep
    if not state.stock and state.last_taker is not None:
        hope += (0.2 if state.last_taker in allies else -0.2) * rules.scoring.last_take
    return hope


class _Prices:
    """What cards are worth under one way of scoring."""

    def __init__(self, points: Scoring) -> None:
        self._prizes = dict.fromkeys(_CARDS, 0)
        for code, cards in PRIZES.items():
            self._prizes |= dict.fromkeys(cards, getattr(points, code))
        self.worth = {
            card: prize + points.most_cards / 15 + points.most_spades / 5 * (card in _SPADES)
            for card, prize in self._prizes.items()
        }
        """By card, its prize and its share in the majorities."""
        self.count = lru_cache(maxsize=64)(self._count)

    def _count(self, pile: Cards) -> tuple[int, int, int]:
        """The points for a pile's prizes, and the numbers of its cards and of its spades."""
        cards = in_order(pile)
        return sum(map(self._prizes.__getitem__, cards)), len(cards), len(pile & _SPADES)


_prices = lru_cache(maxsize=16)(_Prices)
