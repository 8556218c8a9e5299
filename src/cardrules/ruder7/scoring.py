"""The score of a round of Ruder 7."""

from functools import cache

from cardrules.core.scoring import Item
from cardrules.ruder7.state import State


def score(state: State) -> tuple[Item, ...]:
    declarer = state.tricks[0].leader
    taken = [trick.winner for trick in state.tricks].count(declarer)
    return _items(state.players, declarer, state.bids[declarer] or 0, taken)


@cache
def _items(players: int, declarer: int, bid: int, taken: int) -> tuple[Item, ...]:
    """The declarer scores an exact bid. Otherwise each opponent scores the miss."""
    if taken == bid:
        return (Item("bid_made", declarer, max(bid, 1)),)  # So that a bid of 0 has a winner.
    opponents = [seat for seat in range(players) if seat != declarer]
    return tuple(Item("bid_missed", seat, abs(taken - bid)) for seat in opponents)
