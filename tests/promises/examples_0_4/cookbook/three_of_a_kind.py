"""With three of a kind you may knock in place of a bid. You show your hand, and score 3."""

from attrs import evolve, frozen

from cardrules import Announcement, BaseMove, Item, Zone, ruder7, variant


@frozen
class Knock(BaseMove):
    form = "knock"

    @classmethod
    def offered(cls, state: ruder7.State) -> list["Knock"]:
        hand = state.hands[state.to_move]
        has_three = any(len(hand.of_rank(card.rank)) >= 3 for card in hand)
        return [cls()] if state.phase == "bid" and has_three else []

    def play(self, state: ruder7.State) -> ruder7.State:
        return state.end_round([Item("knock", state.to_move, 3)])


def lay_face_up(state: ruder7.State, zones: tuple[Zone, ...]) -> list[Zone]:
    items = () if state.in_round else state.results[-1].items
    shown = [f"hand-{item.seat}" for item in items if item.code == "knock"]
    everybody = tuple(range(state.players))
    return [evolve(zone, open_to=everybody) if zone.id in shown else zone for zone in zones]


def say_so(before: ruder7.State, move: BaseMove, after: ruder7.State) -> list[Announcement]:
    return [Announcement("knock", before.to_move, "Three of a kind!")] if move == Knock() else []


three_of_a_kind = variant(
    ruder7, "three-of-a-kind", moves=[Knock], zones=lay_face_up, announce=say_so
)
