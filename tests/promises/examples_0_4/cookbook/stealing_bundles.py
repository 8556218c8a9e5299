"""With no builds, a card may take another player's whole pile by matching its top card."""

from attrs import evolve, frozen

from cardrules import BaseMove, Card, Cards, Zone, casino, variant
from cardrules.casino import Move, Rules, State, capture, end_turn


@frozen
class Tops:
    cards: Cards


@frozen
class Steal(BaseMove):
    form = "steal {top} with {card}"
    card: Card
    top: Card

    @classmethod
    def offered(cls, state: State) -> list["Steal"]:
        if any(build.owner == state.to_move for build in state.builds):
            return []  # Under a preset with builds, the card may be needed to take one.
        tops = state.recall(Tops).cards - state.captured[state.to_move]
        return [cls(c, top) for top in tops for c in state.hands[state.to_move].of_rank(top.rank)]

    def play(self, state: State) -> State:
        [pile] = [cards for cards in state.captured if self.top in cards]
        return end_turn(capture(state, self.card, pile))


def forget(state: State) -> State:
    return state.remember(Tops(Cards()))


def note_top(before: State, move: Move, state: State) -> State:
    pile, tops = state.captured[before.to_move], state.recall(Tops).cards
    if played := before.hands[before.to_move] & pile:
        tops = tops - pile | played
    return state.remember(Tops(tops))


def top_last(state: State, zones: tuple[Zone, ...]) -> list[Zone]:
    tops = state.recall(Tops).cards
    return [evolve(zone, cards=sorted(zone.cards, key=lambda c: c in tops)) for zone in zones]


stealing = variant(
    casino, "stealing", moves=[Steal], memo=Tops(Cards()), deal=forget, after=note_top
)
stealing_bundles = variant(stealing, "bundles", rules=Rules(building="none"), zones=top_last)
