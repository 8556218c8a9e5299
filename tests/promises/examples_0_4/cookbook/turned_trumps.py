"""A card is turned from those put away, and its suit is trumps."""

from attrs import evolve, frozen

from cardrules import DECK_36, Card, Cards, Zone, gather, ruder7, shuffled, variant


@frozen
class Turned:
    cards: tuple[Card, ...] = ()  # None is left to turn if the whole deck is dealt.


@frozen(kw_only=True)
class TurnedSuit(ruder7.Rules):
    def trumps_of(self, state: ruder7.State | ruder7.View) -> Cards:
        turned = state.recall(Turned).cards
        return DECK_36.of_suit(turned[0].suit) if turned else super().trumps_of(state)


def turn(state: ruder7.State) -> ruder7.State:
    put_away = DECK_36 - gather(state.hands)
    return state.remember(Turned(shuffled(put_away, state.seed, f"turn {state.round}")[:1]))


def show(state: ruder7.State, zones: tuple[Zone, ...]) -> list[Zone]:
    turned = state.recall(Turned).cards
    return [evolve(zone, shown=turned) if zone.id == "aside" else zone for zone in zones]


turned_trumps = variant(
    ruder7, "turned-trumps", rules=TurnedSuit(), memo=Turned(), deal=turn, zones=show
)
