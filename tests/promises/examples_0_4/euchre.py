"""Euchre to 10, in which the dealer can't pass twice: cardrules play examples/euchre.py"""

from collections.abc import Iterable
from typing import Literal

from attrs import evolve, frozen

from cardrules import (
    DECK_36,
    BaseMove,
    Card,
    Cards,
    Item,
    Match,
    MatchRules,
    Play,
    Ranking,
    Seat,
    Suit,
    TrickState,
    TrickView,
    Zone,
    added_field,
    face_up,
    hand_zones,
    hidden_field,
    make_game,
    presets,
    trumps_zone,
)
from cardrules.core.positions import require


def with_bowers(trumps: str, same_colour: str) -> Ranking:
    others = [rank + trumps for rank in "AKQT9"]
    return Ranking(trump_order=["J" + trumps, "J" + same_colour, *others])


RANKINGS = {
    None: Ranking(),
    Suit.CLUBS: with_bowers("C", "S"),
    Suit.DIAMONDS: with_bowers("D", "H"),
    Suit.HEARTS: with_bowers("H", "D"),
    Suit.SPADES: with_bowers("S", "C"),
}


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(4, 5)

    def sides_of(self, players: int) -> tuple[tuple[int, ...], ...]:
        return (0, 2), (1, 3)


@frozen
class Pass(BaseMove):
    form = "pass"
    phase = ("order", "name")


@frozen
class Make(BaseMove):
    form = "make {trumps} [{alone}]"
    phase = ("order", "name")
    trumps: Suit
    alone: Literal["alone"] | None = None


@frozen
class Discard(BaseMove):
    form = "discard {card}"
    phase = "discard"
    card: Card


Move = Pass | Make | Discard | Play
MAKES = {suit: [Make(suit), Make(suit, "alone")] for suit in Suit}


@frozen
class State(TrickState[Rules]):
    deck = Cards(card for card in DECK_36 if card.rank.value not in "678")
    phases = ("order", "name", "discard", "play")
    honours_sit_out = True

    turned: Card
    trumps: Suit | None = None
    maker: Seat | None = None
    discard: Cards = hidden_field(default=Cards())
    is_alone: bool = added_field(False)

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        hands, rest = match.deal(cards, 5)
        return cls(match, "order", match.first, hands, turned=rest[0])

    @property
    def ranking(self) -> Ranking:
        return RANKINGS[self.trumps]

    def moves(self) -> Iterable[Move]:
        if self.phase == "play":
            return super().moves()
        if self.phase == "discard":
            return map(Discard, self.hands[self.dealer])
        if self.phase == "order":
            return [Pass(), *MAKES[self.turned.suit]]
        makes = [make for suit in MAKES if suit != self.turned.suit for make in MAKES[suit]]
        return makes if self.bids_last() else [Pass(), *makes]

    def bids_last(self) -> bool:
        return self.left_of(self.to_move) == self.match.first

    def check_move(self, move: Move) -> None:
        super().check_move(move)  # It checks a card without listing the others.

    def play(self, move: Move) -> "State":
        match move:
            case Play():
                return super().play(move)
            case Pass():
                phase = "name" if self.bids_last() else self.phase
                return evolve(self, phase=phase, to_move=self.left_of(self.to_move))
            case Make():
                return self.make(move.trumps, is_alone=move.alone is not None)
            case Discard():
                hands = evolve(self, hands=self.hands_without(move.card)).hands_with(self.turned)
                first = self.match.first
                return evolve(self, hands=hands, discard=move.cards, phase="play", to_move=first)

    def make(self, trumps: Suit, *, is_alone: bool) -> "State":
        maker = self.to_move
        state = evolve(
            self,
            trumps=trumps,
            maker=maker,
            is_alone=is_alone,
            phase="discard",
            to_move=self.left_of(self.dealer - 1),  # The dealer, unless that seat sits out.
        ).settled()
        return state.sit_out((maker + 2) % 4) if is_alone else state

    def settled(self) -> "State":
        """The dealer takes the turned card only if its suit is trumps, and the dealer plays."""
        is_to_take = self.trumps == self.turned.suit and self.to_move == self.dealer
        if self.trumps is None or is_to_take:
            return self
        return evolve(self, phase="play", to_move=self.match.first)

    def score(self) -> list[Item]:
        if self.maker is None or len(self.match.sides_playing) == 1:
            return []
        won = len(self.tricks_of(self.maker))
        if won == 5:
            return [Item("march", self.maker, 4 if self.is_alone else 2)]
        if won >= 3:
            return [Item("made", self.maker, 1)]
        return [Item("euchre", (self.maker + 1) % 4, 2)]

    def check(self) -> None:
        super().check()
        if self.match.house_ruled:
            return  # A variant may have dealt or moved cards in other ways.
        if self.in_round and self.phase != "play":
            sizes = {len(self.hands[seat]) for seat in range(4) if not self.sits_out(seat)}
            require(sizes == {5} and not self.discard, "The bidding needs the hands as dealt.")
        if self.phase == "discard":
            require(self.trumps == self.turned.suit, "The turned card hasn't been ordered up.")
            require(self.to_move == self.dealer, "Only the dealer discards.")

    def zones(self) -> list[Zone]:
        labels = ["Maker" if seat == self.maker else "Hand" for seat in range(4)]
        zones = hand_zones(self, labels, known=self.turned)
        if self.discard:
            only_the_dealer = (self.dealer,)
            zones.append(Zone("discard", "pile", None, self.discard, only_the_dealer, "Discard"))
        elif self.phase == "order" or self.trumps == self.turned.suit:
            zones.append(trumps_zone(self, self.trumps, self.turned))
        else:
            zones.append(face_up(self, "turned", "table", self.turned, "Turned down"))
        return self.zones_with(*zones)


@frozen
class View(TrickView[Rules]):
    turned: Card
    trumps: Suit | None
    maker: Seat | None
    is_alone: bool


game = make_game("euchre", State, View, Move, presets(Rules(target=10)))
