"""Oh Hell, where you must take just the tricks that you bid: cardrules play examples/oh_hell.py"""

from collections.abc import Iterable

from attrs import evolve, frozen

from cardrules import Card, Suit
from cardrules.core.builder import make_game
from cardrules.core.match import Match, MatchRules, with_seat
from cardrules.core.moves import BaseMove
from cardrules.core.options import option, presets
from cardrules.core.scoring import Item
from cardrules.core.trick_games import Play, TrickState, TrickView
from cardrules.core.zones import Zone, hand_zones, trumps_zone


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(3, 8)
    hand_size: int = option(7, "The cards in the first round. Each round has one fewer.", least=1)


@frozen
class Bid(BaseMove):
    form, phase, if_skipped = "bid {tricks}", "bid", "Bid first."
    tricks: int


@frozen
class State(TrickState[Rules]):
    phases, honours_sit_out = ("bid", "play"), True
    turned: Card
    bids: tuple[int | None, ...]

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        most = min(match.rules.hand_size, (len(cards) - 1) // match.players)
        hands, rest = match.deal(cards, most - match.round % most)
        return cls(match, "bid", match.first, hands, rest[0], (None,) * match.players)

    @property
    def trumps(self) -> Suit:
        return self.turned.suit

    def moves(self) -> Iterable[Bid | Play]:
        if self.phase == "play":
            return super().moves()
        size = len(self.hands[self.to_move])
        even = size - sum(filter(None, self.bids)) if self.to_move == self.dealer else None
        return [Bid(tricks) for tricks in range(size + 1) if tricks != even]  # Someone must fail.

    def play(self, move: Bid | Play) -> "State":
        if isinstance(move, Play):
            return super().play(move)
        bids, left = with_seat(self.bids, self.to_move, move.tricks), self.left_of(self.to_move)
        return evolve(self, bids=bids, to_move=left).settled()

    def settled(self) -> "State":
        return self if self.bids[self.to_move] is None else evolve(self, phase="play")

    def score(self) -> list[Item]:
        made = [s for s, *_ in self.match.sides_playing if len(self.tricks_of(s)) == self.bids[s]]
        return [*super().score(), *[Item("bid_made", seat, 10) for seat in made]]

    def zones(self) -> list[Zone]:
        labels = ["Hand" if bid is None else f"Hand, bid {bid}" for bid in self.bids]
        hands = hand_zones(self, labels, facts=[{"bid": bid} for bid in self.bids])
        return self.zones_with(*hands, trumps_zone(self, self.trumps, self.turned))


@frozen
class View(TrickView[Rules]):
    turned: Card
    bids: tuple[int | None, ...]


game = make_game("oh-hell", State, View, Bid | Play, presets(Rules(rounds=7)))
