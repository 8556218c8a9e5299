"""Oh Hell, where you must take just the tricks that you bid: cardrules play examples/oh_hell.py"""

from collections.abc import Iterable

from attrs import evolve, frozen

from cardrules import (
    BaseMove,
    BySeat,
    Card,
    IllegalMove,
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
    option,
    presets,
    trumps_zone,
    with_seat,
)
from cardrules.core.positions import require


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(3, 8)

    hand_size: int = option(7, "The cards in the first round. Each round has one fewer.", least=1)


@frozen
class Bid(BaseMove):
    form = "bid {tricks}"
    phase = "bid"
    if_skipped = "Bid first."
    tricks: int


@frozen
class State(TrickState[Rules]):
    phases = ("bid", "play")
    honours_sit_out = True

    turned: Card
    bids: BySeat[int | None]

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        most = min(match.rules.hand_size, (len(cards) - 1) // match.players)
        hands, rest = match.deal(cards, most - match.round % most)
        return cls(match, "bid", match.first, hands, turned=rest[0], bids=(None,) * match.players)

    @property
    def trumps(self) -> Suit:
        return self.turned.suit

    def allowed_bids(self) -> list[int]:
        """The dealer may not make the bids add up, so that someone must fail."""
        size = len(self.hands[self.to_move])
        even = size - sum(filter(None, self.bids)) if self.to_move == self.dealer else None
        return [tricks for tricks in range(size + 1) if tricks != even]

    def moves(self) -> Iterable[Bid | Play]:
        if self.phase == "bid":
            return map(Bid, self.allowed_bids())
        return super().moves()

    def check_move(self, move: Bid | Play) -> None:
        if isinstance(move, Play):
            super().check_move(move)
        elif move.tricks not in self.allowed_bids():
            allowed = ", ".join(map(str, self.allowed_bids()))
            raise IllegalMove("bad-bid", f"You must bid one of {allowed}.")

    def play(self, move: Bid | Play) -> "State":
        if isinstance(move, Play):
            return super().play(move)
        bids = with_seat(self.bids, self.to_move, move.tricks)
        return evolve(self, bids=bids, to_move=self.left_of(self.to_move)).settled()

    def settled(self) -> "State":
        return self if self.bids[self.to_move] is None else evolve(self, phase="play")

    def score(self) -> list[Item]:
        seats = [seat for seat, *_ in self.match.sides_playing]
        made = [seat for seat in seats if len(self.tricks_of(seat)) == self.bids[seat]]
        return [*super().score(), *[Item("bid_made", seat, 10) for seat in made]]

    def check(self) -> None:
        super().check()
        if self.match.house_ruled:
            return  # A variant may have dealt or moved cards in other ways.
        if self.phase == "bid":
            sizes = {len(self.hands[side[0]]) for side in self.match.sides_playing}
            require(len(sizes) == 1 and sizes != {0}, "The bidding needs the hands as dealt.")

    def zones(self) -> list[Zone]:
        labels = ["Hand" if bid is None else f"Hand, bid {bid}" for bid in self.bids]
        hands = hand_zones(self, labels, facts=[{"bid": bid} for bid in self.bids])
        return self.zones_with(*hands, trumps_zone(self, self.trumps, self.turned))


@frozen
class View(TrickView[Rules]):
    turned: Card
    bids: BySeat[int | None]


game = make_game("oh-hell", State, View, Bid | Play, presets(Rules(rounds=7)))
