"""Four-card Golf, over nine rounds: cardrules play examples/golf.py

You have four cards face down, and nobody has seen them. Draw a card, and either put it face up in
the place of one of those, or discard it and turn one over. When all are face up, the lowest total
is best.
"""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve, frozen

from cardrules import (
    FACE_VALUES,
    BaseMove,
    BySeat,
    Card,
    Cards,
    GameState,
    Item,
    Match,
    MatchRules,
    MatchView,
    Zone,
    face_down,
    face_up,
    hand_zones,
    hidden_field,
    make_game,
    presets,
    with_seat,
)
from cardrules.core.positions import require

VALUES = FACE_VALUES.replace({"J": 10, "Q": 10, "K": 0})
PLACES = range(4)


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(2, 7)
    low_wins = True


@frozen
class Draw(BaseMove):
    form = "draw {pile}"
    phase = "draw"
    target_zone = "{pile}"
    pile: Literal["stock", "discards"]


@frozen
class Swap(BaseMove):
    form = "swap {place}"
    place: int


@frozen
class Turn(BaseMove):
    form = "turn {place}"
    place: int


@frozen
class State(GameState[Rules]):
    phases = ("draw", "play")

    discards: tuple[Card, ...]
    turned: BySeat[frozenset[int]]  # The places that are face up.
    stock: tuple[Card, ...]
    grids: BySeat[tuple[Card, ...]] = hidden_field()

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        seats = range(match.players)
        rest = cards[4 * match.players :]
        return cls(
            match,
            "draw",
            match.first,
            hands=tuple(Cards() for _ in seats),
            discards=rest[:1],
            turned=tuple(frozenset() for _ in seats),
            stock=rest[1:],
            grids=tuple(cards[4 * seat : 4 * seat + 4] for seat in seats),
        )

    def moves(self) -> Iterator[Draw | Swap | Turn]:
        if self.phase == "draw":
            if self.stock:
                yield Draw("stock")
            if self.discards:
                yield Draw("discards")
            return
        for place in PLACES:
            if place not in self.turned[self.to_move]:
                yield Swap(place)
                yield Turn(place)

    def play(self, move: Draw | Swap | Turn) -> "State":
        if isinstance(move, Draw):
            return self.draw(move.pile)
        seat = self.to_move
        [drawn] = self.hands[seat]
        grid = self.grids[seat]
        discard = drawn
        if isinstance(move, Swap):
            discard = grid[move.place]
            grid = with_seat(grid, move.place, drawn)
        state = evolve(
            self,
            phase="draw",
            to_move=self.left_of(seat),
            hands=self.hands_without(drawn),
            discards=(*self.discards, discard),
            turned=with_seat(self.turned, seat, self.turned[seat] | {move.place}),
            grids=with_seat(self.grids, seat, grid),
        )
        is_finished = len(state.turned[state.to_move]) == len(PLACES)
        return state.end_round(state.score()) if is_finished else state

    def draw(self, pile: str) -> "State":
        if pile == "stock":
            state = evolve(self, hands=self.hands_with(self.stock[0]), stock=self.stock[1:])
        else:
            top = self.discards[-1]
            state = evolve(self, hands=self.hands_with(top), discards=self.discards[:-1])
        return evolve(state, phase="play")

    def score(self) -> list[Item]:
        return [Item("cards", seat, VALUES.total(grid)) for seat, grid in enumerate(self.grids)]

    def check(self) -> None:
        for grid in self.grids:
            require(len(grid) == len(PLACES), "Each seat needs four cards.")
        super().check()
        if self.match.house_ruled:
            return  # A variant may have dealt or moved cards in other ways.
        drawn = [int(self.phase == "play" and seat == self.to_move) for seat in range(self.players)]
        require([len(hand) for hand in self.hands] == drawn, "Only a drawn card may be held.")
        if self.in_round:
            require(len(self.turned[self.to_move]) < len(PLACES), "The mover has no card to turn.")

    def zones(self) -> list[Zone]:
        places = [self.zone_of(seat, place) for seat in range(self.players) for place in PLACES]
        return [
            *hand_zones(self, "Drawn", shown=True),
            face_down("stock", self.stock, "Stock"),
            face_up(self, "discards", "pile", self.discards, "Discards"),
            *places,
        ]

    def zone_of(self, seat: int, place: int) -> Zone:
        open_to = tuple(range(self.players)) if place in self.turned[seat] else ()
        card = self.grids[seat][place]
        return Zone(f"place{place}-{seat}", "pile", seat, card, open_to, f"Place {place}")


@frozen
class View(MatchView[Rules]):
    discards: tuple[Card, ...]
    turned: BySeat[frozenset[int]]


game = make_game("golf", State, View, Draw | Swap | Turn, presets(Rules(rounds=9)))
