"""How a round of Casino stands, for bots."""

from math import sqrt, tanh

from cardrules.casino.scoring import PRIZES
from cardrules.casino.state import State
from cardrules.core._fast import gather
from cardrules.core.cards import Cards, Suit
from cardrules.core.deck import DECK_52
from cardrules.core.scoring import lead

_SPADES = DECK_52.of_suit(Suit.SPADES)
_ALL_PRIZES = gather(PRIZES.values())


def evaluate(state: State, seat: int) -> float:
    """A guess from -1 to 1 at how the round will end for a seat. It sees no other hand."""
    points = state.match.rules.scoring
    counts = [len(cards) for cards in state.captured]
    spades = [len(cards & _SPADES) for cards in state.captured]
    sure = [
        _prizes(state, cards) + points.sweep * len(sweeps)
        for cards, sweeps in zip(state.captured, state.sweeps, strict=True)
    ]
    ahead = (
        lead(sure, seat)
        + points.most_cards * _majority(lead(counts, seat) / 2, 52 - sum(counts))
        + points.most_spades * _majority(lead(spades, seat), 13 - sum(spades))
        + _prospects(state, seat)
    )
    return tanh(ahead / 8)


def _majority(ahead: float, left: int) -> float:
    """A lead is safer when fewer cards are left."""
    return tanh(0.8 * ahead / sqrt(left + 0.5))


def _prospects(state: State, seat: int) -> float:
    """The points still in play: those in the hand, in builds, and lying for the next player."""
    points = state.match.rules.scoring
    mine = 1 if state.to_move == seat else -1
    hope = 0.3 * _worth(state, state.hands[seat]) + 0.3 * mine * _worth(state, state.table)
    for build in state.builds:
        hope += (0.6 if build.owner == seat else -0.6) * _worth(state, build.cards)
    if 0 < len(state.table) <= 3 and not state.builds:
        could_sweep = state.match.rules.table_values.total(state.table) <= 14
        hope += 0.2 * mine * points.sweep * could_sweep
    if not state.stock and state.last_taker is not None:
        hope += (0.2 if state.last_taker == seat else -0.2) * points.last_take
    return hope


def _worth(state: State, cards: Cards) -> float:
    points = state.match.rules.scoring
    shares = points.most_cards * len(cards) / 15 + points.most_spades * len(cards & _SPADES) / 5
    return _prizes(state, cards) + shares


def _prizes(state: State, cards: Cards) -> int:
    if cards.isdisjoint(_ALL_PRIZES):
        return 0
    points = state.match.rules.scoring
    return sum([getattr(points, code) * len(cards & prize) for code, prize in PRIZES.items()])
