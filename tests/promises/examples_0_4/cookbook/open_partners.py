"""Partners see each other's hands."""

from attrs import evolve

from cardrules import Zone, casino, variant


def show_partner(state: casino.State, zones: tuple[Zone, ...]) -> list[Zone]:
    def for_its_side(hand: Zone) -> Zone:
        [side] = [side for side in state.rules.sides_of(state.players) if hand.owner in side]
        return evolve(hand, open_to=side)

    return [for_its_side(zone) if zone.kind == "hand" else zone for zone in zones]


open_partners = variant(
    casino, "open-partners", rules=casino.Rules(partners=True), zones=show_partner
)
