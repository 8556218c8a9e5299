"""The score of a round of Ruder 7."""

from cardrules.core.scoring import Item
from cardrules.ruder7.state import State


def score(state: State) -> list[Item]:
    """The declarer scores an exact bid. Otherwise each opponent scores the miss."""
    declarer = state.tricks[0].leader
    bid = state.bids[declarer] or 0
    taken = [trick.winner for trick in state.tricks].count(declarer)
    if taken == bid:
        return [Item("bid_made", declarer, max(bid, 1))]  # So that a bid of 0 has a winner.
    opponents = [seat for seat in range(state.players) if seat != declarer]
    return [Item("bid_missed", seat, abs(taken - bid)) for seat in opponents]
