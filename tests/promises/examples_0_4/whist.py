"""Partnership Whist to 5, with a turned card for trumps: cardrules play examples/whist.py"""

from attrs import frozen

from cardrules import (
    Card,
    Item,
    Match,
    MatchRules,
    Play,
    Suit,
    TrickState,
    TrickView,
    Zone,
    hand_zones,
    make_game,
    presets,
)


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(4, 5)

    def sides_of(self, players: int) -> tuple[tuple[int, ...], ...]:
        return (0, 2), (1, 3)


@frozen
class State(TrickState[Rules]):
    honours_sit_out = True

    turned: Card  # The dealer's last card.

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        hands, rest = match.deal(cards, len(cards) // 4)
        return cls(match, "play", match.first, hands, turned=cards[-1 - len(rest)])

    @property
    def trumps(self) -> Suit:
        return self.turned.suit

    def score(self) -> list[Item]:
        odd = {side[0]: len(self.tricks_of(side[0])) - 6 for side in self.match.sides_playing}
        return [Item("odd_tricks", seat, tricks) for seat, tricks in odd.items() if tricks > 0]

    def zones(self) -> list[Zone]:
        return self.zones_with(*hand_zones(self, known=self.turned))


@frozen
class View(TrickView[Rules]):
    turned: Card


game = make_game("whist", State, View, Play, presets(Rules(target=5)))
