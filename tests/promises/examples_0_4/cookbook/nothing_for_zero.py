"""A made bid of 0 scores nothing."""

from cardrules import Item, ruder7, variant


def without_made_zero(state: ruder7.State) -> list[Item]:
    return [
        item for item in ruder7.score(state) if item.code != "bid_made" or state.bids[item.seat]
    ]


nothing_for_zero = variant(ruder7, "nothing-for-zero", score=without_made_zero)
