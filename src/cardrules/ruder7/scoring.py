"""The score of a round of Ruder 7."""

from cardrules.core._fast import constructor
from cardrules.core.positions import check_type
from cardrules.core.scoring import Item
from cardrules.ruder7.state import State

_new_item = constructor(Item)


def score(state: State) -> list[Item]:
    """The usual items for the tricks taken so far. There are none until all have bid.

    The declarer scores an exact bid. Otherwise each opponent scores the miss.
    """
    check_type(state, State)
    if (declarer := state.declarer) is None:
        return []
    bid, taken = state.bids[declarer] or 0, [trick.winner for trick in state.tricks].count(declarer)
    match = state.match
    if taken == bid:
        made = _new_item("bid_made", declarer, max(bid, 1))  # So that a bid of 0 has a winner.
        return [] if declarer in match.seats_out_of_round else [made]
    [allies] = [side for side in match.rules.sides_of(match.players) if declarer in side]
    opponents = [side[0] for side in match.sides_playing if side[0] not in allies]
    return [_new_item("bid_missed", seat, abs(taken - bid)) for seat in opponents]
