"""American Casino in which a court card takes one card of its rank, or all three."""

from attrs import frozen

from cardrules import BaseMove, Card, Cards, casino, variant


@frozen
class TakeThree(BaseMove):
    form = "take three {taken} with {card}"
    card: Card
    taken: Cards

    @classmethod
    def offered(cls, state: casino.State) -> list["TakeThree"]:
        courts = [card for card in state.hands[state.to_move] if not state.rules.hand_values[card]]
        takes = [cls(card, state.table.of_rank(card.rank)) for card in courts]
        return [take for take in takes if len(take.taken) == 3]

    def play(self, state: casino.State) -> casino.State:
        return casino.end_turn(casino.capture(state, self.card, self.taken))


three_courts = variant(casino, "three-courts", rules="american", moves=[TakeThree])
