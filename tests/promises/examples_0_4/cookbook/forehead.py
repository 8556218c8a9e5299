"""While you bid, you hold your cards on your forehead, and see every hand but your own."""

from attrs import evolve

from cardrules import Zone, ruder7, variant


def facing_out(state: ruder7.State, zones: tuple[Zone, ...]) -> list[Zone]:
    def for_the_others(hand: Zone) -> Zone:
        others = tuple(seat for seat in range(state.players) if seat != hand.owner)
        return evolve(hand, open_to=others)

    is_bidding = state.phase == "bid"
    return [for_the_others(zone) if is_bidding and zone.kind == "hand" else zone for zone in zones]


forehead = variant(ruder7, "forehead", zones=facing_out)
