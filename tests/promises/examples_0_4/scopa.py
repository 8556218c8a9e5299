"""Italian Scopa, on the toolkit's public names: cardrules play examples/scopa.py"""

from collections.abc import Iterator

from attrs import evolve, frozen

from cardrules import (
    DECK_40,
    FACE_VALUES,
    Announcement,
    BaseMove,
    BySeat,
    Card,
    Cards,
    GameState,
    IllegalMove,
    Item,
    Match,
    MatchRules,
    MatchView,
    Seat,
    Suit,
    Zone,
    face_down,
    face_up,
    hand_zones,
    majority,
    make_game,
    option,
    presets,
    seat_zones,
    with_seat,
)
from cardrules.core.positions import require
from cardrules.core.scoring import most
from cardrules.core.sums import sums

VALUES = FACE_VALUES.replace({"J": 8, "Q": 9, "K": 10})
PRIMIERA = {1: 16, 2: 12, 3: 13, 4: 14, 5: 15, 6: 18, 7: 21}  # Any other card is worth 10.


@frozen(kw_only=True)
class Rules(MatchRules):
    target: int | None = option(11, "End the match when a total reaches this.", least=1)


@frozen
class Trail(BaseMove):
    form = "trail {card}"
    card: Card


@frozen
class Take(BaseMove):
    form = "take {taken} with {card}"
    card: Card
    taken: Cards


@frozen
class State(GameState[Rules]):
    deck = DECK_40

    table: Cards
    captured: BySeat[Cards]
    sweeps: BySeat[int]
    last_taker: Seat | None
    stock: tuple[Card, ...]

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        hands, rest = match.deal(cards, 3)
        return cls(
            match,
            "play",
            match.first,
            hands,
            table=Cards(rest[:4]),
            captured=(Cards(),) * match.players,
            sweeps=(0,) * match.players,
            last_taker=None,
            stock=rest[4:],
        )

    def moves(self) -> Iterator[Trail | Take]:
        """A card must take if it can: one equal card if there is one, or else one sum."""
        for card in self.hands[self.to_move]:
            value = VALUES.total(card)
            equals = [Cards(equal) for equal in self.table & VALUES.worth(value)]
            takes = [Take(card, taken) for taken in equals or sums(self.table, value, VALUES)]
            yield from takes or (Trail(card),)

    def refusal(self, move: Trail | Take) -> IllegalMove:
        if move.card not in self.hands[self.to_move]:
            return super().refusal(move)
        allowed = [str(other) for other in self.moves() if other.card == move.card]
        return IllegalMove("no-match", f"You must {' or '.join(allowed)}.")

    def play(self, move: Trail | Take) -> "State":
        seat = self.to_move
        hands = self.hands_without(move.card)
        state = evolve(self, hands=hands, table=self.table | move.card, to_move=self.left_of(seat))
        if isinstance(move, Take):
            state = state.capture(seat, move.cards)
            if not state.table and (any(hands) or state.stock):
                state = evolve(state, sweeps=with_seat(self.sweeps, seat, self.sweeps[seat] + 1))
        if any(hands):
            return state
        if state.stock:
            hands, stock = state.match.deal(state.stock, 3)
            return evolve(state, hands=hands, stock=stock)
        if state.last_taker is not None:
            state = state.capture(state.last_taker, state.table)
        return state.end_round(state.score())

    def capture(self, seat: int, cards: Cards) -> "State":
        captured = with_seat(self.captured, seat, self.captured[seat] | cards)
        return evolve(self, table=self.table - cards, captured=captured, last_taker=seat)

    def score(self) -> Iterator[Item]:
        yield from most("most_cards", 1, self.captured)
        yield from most("most_diamonds", 1, [cards.of_suit("D") for cards in self.captured])
        yield from most("seven_of_diamonds", 1, [cards & "7D" for cards in self.captured])
        if (best := majority([primiera(cards) for cards in self.captured])) is not None:
            yield Item("primiera", best, 1)
        for seat, sweeps in enumerate(self.sweeps):
            if sweeps:
                yield Item("sweep", seat, sweeps)

    def check(self) -> None:
        super().check()
        if self.match.house_ruled:
            return  # A variant may have dealt or moved cards in other ways.
        if self.in_round:
            in_turn = self.hands[self.to_move :] + self.hands[: self.to_move]
            sizes = [len(hand) for hand in in_turn]
            is_even = sizes == sorted(sizes, reverse=True) and sizes[0] - sizes[-1] <= 1
            require(sizes[0] and is_even, "The sizes of the hands don't fit the turn.")

    def zones(self) -> list[Zone]:
        table = face_up(self, "table", "table", self.table, "Table")
        taken = seat_zones(self, "taken", "pile", self.captured, "Taken")
        return [*hand_zones(self), face_down("stock", self.stock, "Stock"), table, *taken]

    def announcements(self, move: BaseMove, after: "State") -> list[Announcement]:
        swept = sum(after.sweeps) > sum(self.sweeps)
        return [Announcement("sweep", self.to_move, "Scopa!")] if swept else []


def primiera(cards: Cards) -> int:
    """The best card of each suit, added up. It takes all four suits."""
    suits = [[PRIMIERA.get(card.rank.number, 10) for card in cards.of_suit(suit)] for suit in Suit]
    return sum(map(max, suits)) if all(suits) else 0


@frozen
class View(MatchView[Rules]):
    table: Cards
    captured: BySeat[Cards]
    sweeps: BySeat[int]
    last_taker: Seat | None


game = make_game("scopa", State, View, Trail | Take, presets(Rules()))
