"""A declarer who misses the bid loses the difference, and nobody else scores."""

from attrs import evolve

from cardrules import Item, ruder7, variant


def charge_the_declarer(state: ruder7.State) -> list[Item]:
    items = ruder7.score(state)
    if state.declarer is None or not items or items[0].code == "bid_made":
        return items
    return [evolve(items[0], seat=state.declarer, points=-items[0].points)]


declarer_pays = variant(ruder7, "declarer-pays", score=charge_the_declarer)
