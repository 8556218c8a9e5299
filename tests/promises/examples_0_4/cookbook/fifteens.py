"""A card may also take loose cards that make 15 together with it."""

from attrs import frozen

from cardrules import BaseMove, Card, Cards, casino, variant
from cardrules.core.sums import sums


@frozen
class Fifteen(BaseMove):
    form = "fifteen {taken} with {card}"
    card: Card
    taken: Cards

    @classmethod
    def offered(cls, state: casino.State) -> list["Fifteen"]:
        seat, rules = state.to_move, state.rules
        takes = [
            cls(card, taken)
            for card in state.hands[seat]
            for value in rules.hand_values[card]
            if value < 15
            for taken in sums(state.table, 15 - value, rules.table_values)
        ]
        return [take for take in takes if casino.builds_are_backed(take.capture(state), seat)]

    def capture(self, state: casino.State) -> casino.State:
        return casino.capture(state, self.card, self.taken)

    def play(self, state: casino.State) -> casino.State:
        return casino.end_turn(self.capture(state))


fifteens = variant(casino, "fifteens", moves=[Fifteen])
