"""Euchre to 10, in which the dealer can't pass twice: cardrules play examples/euchre.py"""

from collections.abc import Iterable
from typing import Any, Literal

from attrs import evolve, frozen

from cardrules import Card, Cards, Suit
from cardrules.core.builder import make_game
from cardrules.core.deck import DECK_36
from cardrules.core.match import Match, MatchRules
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.trick_games import Play, TrickState, TrickView
from cardrules.core.tricks import Ranking
from cardrules.core.zones import Zone, hand_zones, trumps_zone

NONE = Cards()
TRUMP_ORDERS = {a: f"J{a} J{b} A{a} K{a} Q{a} T{a} 9{a}" for a, b in ("CS", "DH", "HD", "SC")}


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(4, 5)

    def sides_of(self, players: int) -> tuple[tuple[int, ...], ...]:
        return (0, 2), (1, 3)


@frozen
class Pass(BaseMove):
    form, phase = "pass", ("order", "name")


@frozen
class Make(BaseMove):
    form, phase = "make {trumps} [{alone}]", ("order", "name")
    trumps: Suit
    alone: Literal["alone"] | None = None


@frozen
class Discard(BaseMove):
    form, phase = "discard {card}", "discard"
    card: Card


@frozen
class State(TrickState[Rules]):
    phases, honours_sit_out = ("order", "name", "discard", "play"), True
    deck = Cards(card for card in DECK_36 if card.rank.value not in "678")
    turned: Card
    trumps: Suit | None = None
    maker: int | None = None
    discard: Cards = NONE

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        hands, rest = match.deal(cards, 5)
        return cls(match, "order", match.first, hands, rest[0])

    @property
    def ranking(self) -> Ranking:
        return Ranking(trump_order=TRUMP_ORDERS.get(str(self.trumps), ""))

    def moves(self) -> Iterable[Pass | Make | Discard | Play]:
        if self.phase == "play":
            return super().moves()
        if self.phase == "discard":
            return map(Discard, self.hands[self.dealer])
        suits = [suit for suit in Suit if (suit == self.turned.suit) == (self.phase == "order")]
        makes = [move for suit in suits for move in (Make(suit), Make(suit, "alone"))]
        is_stuck = self.phase == "name" and self.left_of(self.to_move) == self.match.first
        return makes if is_stuck else [Pass(), *makes]

    def play(self, move: Pass | Make | Discard | Play) -> "State":
        seat, first = self.to_move, self.match.first
        match move:
            case Pass():
                phase = "name" if self.left_of(seat) == first else self.phase
                return evolve(self, phase=phase, to_move=self.left_of(seat))
            case Make():
                state = evolve(self, trumps=move.trumps, maker=seat, phase="discard")
                state = evolve(state, to_move=self.left_of(self.dealer - 1)).settled()
                return state.sit_out((seat + 2) % 4) if move.alone else state
            case Discard():
                state = evolve(self, hands=self.hands_without(move.card), discard=move.cards)
                hands = state.hands_with(self.turned)
                return evolve(state, hands=hands, phase="play", to_move=first)
        return super().play(move)

    def settled(self) -> "State":
        """The dealer takes the turned card only if its suit is trumps, and the dealer plays."""
        waits = not self.trumps or (self.trumps == self.turned.suit and self.to_move == self.dealer)
        return self if waits else evolve(self, phase="play", to_move=self.match.first)

    def score(self) -> list[Item]:
        if self.maker is None or len(self.match.sides_playing) == 1:
            return []
        if (won := len(self.tricks_of(self.maker))) < 3:
            return [Item("euchre", (self.maker + 1) % 4, 2)]
        march = 4 if self.sits_out((self.maker + 2) % 4) else 2
        return [Item("march", self.maker, march) if won == 5 else Item("made", self.maker, 1)]

    def zones(self) -> list[Zone]:
        labels = ["Maker" if seat == self.maker else "Hand" for seat in range(4)]
        is_taken = self.turned in self.hands[self.dealer].union(*map(self.cards_of, (0, 1)))
        up = () if is_taken or self.turned in self.trick else self.turned
        hands = hand_zones(self, labels, known=self.turned)
        return self.zones_with(*hands, trumps_zone(self, self.trumps, up))


@frozen
class View(TrickView[Rules]):
    turned: Card
    trumps: Suit | None
    maker: int | None
    discard: Cards  # Only the dealer knows it.

    @classmethod
    def of(cls, state: Any, seat: int | None, **fields: Any) -> "View":
        return super().of(state, seat, discard=state.discard if seat == state.dealer else NONE)


game = make_game("euchre", State, View, Pass | Make | Discard | Play, presets(Rules(target=10)))
