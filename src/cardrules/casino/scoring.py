"""The score of a round of Casino."""

from collections.abc import Iterator
from itertools import takewhile

from cardrules.casino.state import State
from cardrules.core.cards import Suit, gather, like_cards
from cardrules.core.positions import check_type
from cardrules.core.scoring import Item, most

PRIZES = {
    "big_casino": like_cards("TD"),
    "little_casino": like_cards("2S"),
    "ace": like_cards("AC AD AH AS"),
}
"""The cards that score by themselves, by the code of their item."""


def score(state: State) -> list[Item]:
    """The usual items for the cards taken so far, were the round to end in this position."""
    check_type(state, State)
    out = state.match.seats_out_of_round
    return [item for item in _items(state) if item.points and item.seat not in out]


def sweeps_count(state: State) -> bool:
    """Whether clearing the table now is a sweep."""
    rules = state.rules
    if not state.stock and not rules.sweeps_in_last_deal:
        return False
    return rules.sweeps_until is None or max(state.scores) < rules.sweeps_until


def _items(state: State) -> Iterator[Item]:
    points, sides = state.rules.scoring, state.match.sides_playing
    spades = [cards.of_suit(Suit.SPADES) for cards in state.captured]
    for code, piles in [("most_spades", spades), ("most_cards", state.captured)]:
        stake = getattr(points, code) * _stakes(state, code)
        yield from (item for item in most(code, stake, piles, sides=sides) if item.cards)
    for code, prizes in PRIZES.items():
        for seat, captured in enumerate(state.captured):
            won = captured & prizes
            yield Item(code, seat, getattr(points, code) * len(won), won)
    if state.last_taker is not None:
        yield Item("last_take", state.last_taker, points.last_take)
    swept = {side[0]: gather([state.sweeps[seat] for seat in side]) for side in sides}
    cancels = state.rules.sweeps_cancel and len(sides) > 1
    cancelled = min(map(len, swept.values())) if cancels else 0
    for seat, sweeps in swept.items():
        yield Item("sweep", seat, points.sweep * (len(sweeps) - cancelled), sweeps)


def _stakes(state: State, code: str) -> int:
    """How many rounds' points ride on a majority: this one's, and those carried by ties."""
    if not state.rules.ties_carry:
        return 1
    earlier = reversed(state.results[: state.round])
    tied = takewhile(lambda past: all(i.code != code for i in past.items), earlier)
    return 1 + len(list(tied))
