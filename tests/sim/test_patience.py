"""Bots play a patience, in which every move keeps the turn and the hand stays empty."""

from random import Random

import pytest
from attrs import evolve, frozen

from cardrules import (
    DECK_52,
    BaseMove,
    Card,
    Cards,
    GameState,
    Item,
    MatchRules,
    MatchView,
    Zone,
    face_down,
    face_up,
    hidden_field,
    make_game,
    presets,
    sim,
    variant,
    with_seat,
)

each_level = pytest.mark.parametrize("level", ["easy", "hard"])

RED = DECK_52.of_suit("D") | DECK_52.of_suit("H")


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(1, 2)

    def has_won_alone(self, state):
        return state.home == state.deck


@frozen
class Resign(BaseMove):
    form = "resign"


@frozen
class Turn(BaseMove):
    form = "turn"


@frozen
class Home(BaseMove):
    form = "home {card}"
    card: Card


@frozen
class Shift(BaseMove):
    form = "shift {card} to {column}"
    card: Card
    column: int


def fits_on(card, column):
    if not column:
        return card.rank.number == 5
    top = column[-1]
    return card.rank.number + 1 == top.rank.number and (card in RED) != (top in RED)


@frozen
class Klondike(GameState[Rules]):
    """With five ranks and four columns. The stock may be gone through any number of times."""

    deck = Cards(card for card in DECK_52 if card.rank.number <= 5)

    columns: tuple[tuple[Card, ...], ...]
    waste: tuple[Card, ...]
    home: Cards
    stock: tuple[Card, ...]
    covered: tuple[tuple[Card, ...], ...] = hidden_field()

    @classmethod
    def dealt(cls, match, cards):
        piles = [cards[n * (n + 1) // 2 :][: n + 1] for n in range(4)]
        columns, covered = tuple(p[:1] for p in piles), tuple(p[1:] for p in piles)
        return cls(match, "play", 0, (Cards(),), columns, (), Cards(), cards[10:], covered=covered)

    def moves(self):
        yield Resign()
        if self.stock or self.waste:
            yield Turn()
        for pile in filter(None, (self.waste, *self.columns)):
            if pile[-1].rank.number == len(self.home.of_suit(pile[-1].suit)) + 1:
                yield Home(pile[-1])
        tops = [max(self.home.of_suit(suit)) for suit in "CDHS" if self.home.of_suit(suit)]
        for card in (*self.waste[-1:], *sum(self.columns, ()), *tops):
            yield from (Shift(card, n) for n, on in enumerate(self.columns) if fits_on(card, on))

    def play(self, move):
        if move == Resign():
            return self.end_round(self.score())
        if move == Turn():
            if not self.stock:
                return evolve(self, stock=self.waste, waste=())
            return evolve(self, stock=self.stock[1:], waste=(*self.waste, self.stock[0]))
        state, lifted = self.without(move.card)
        if isinstance(move, Shift):
            column = state.columns[move.column] + lifted
            return evolve(state, columns=with_seat(state.columns, move.column, column))
        state = evolve(state, home=state.home | move.card)
        return state.end_round(state.score()) if state.home == self.deck else state

    def without(self, card):
        for n, column in enumerate(self.columns):
            if card in column:
                left, covered = column[: column.index(card)], self.covered[n]
                if not left:
                    left, covered = covered[:1], covered[1:]
                state = evolve(self, columns=with_seat(self.columns, n, left))
                state = evolve(state, covered=with_seat(self.covered, n, covered))
                return state, column[column.index(card) :]
        waste = self.waste[:-1] if card in self.waste else self.waste
        return evolve(self, waste=waste, home=self.home - card), (card,)

    def score(self):
        return [Item("home", 0, len(self.home))]

    def zones(self):
        return [
            Zone("hand-0", "hand", 0, (), (0,), "Hand"),
            face_down("stock", self.stock, "Stock"),
            face_up(self, "waste", "pile", self.waste, "Waste"),
            face_up(self, "home", "table", self.home, "Home"),
            *[face_up(self, f"up{n}", "pile", up, "Up") for n, up in enumerate(self.columns)],
            *[face_down(f"down{n}", down, "Down") for n, down in enumerate(self.covered)],
        ]


@frozen
class View(MatchView[Rules]):
    columns: tuple[tuple[Card, ...], ...]
    waste: tuple[Card, ...]
    home: Cards


KLONDIKE = make_game("klondike", Klondike, View, Resign | Turn | Home | Shift, presets(Rules()))
JUDGED = variant(KLONDIKE, "judged", evaluate=lambda state, seat: len(state.home) / 20 - 0.9)
COUNTED_AT_THE_END = variant(KLONDIKE, "blind", evaluate=lambda state, seat: 0)


def position(columns, covered, *, waste="", stock=""):
    """The cards that aren't named are at home."""

    def pile(text):
        return tuple(map(Card, text.split()))

    home = Klondike.deck - " ".join([*columns, *covered, waste, stock])
    state = evolve(KLONDIKE.new_game(seed=1), waste=pile(waste), stock=pile(stock), home=home)
    return evolve(state, columns=tuple(map(pile, columns)), covered=tuple(map(pile, covered)))


def played_from(state, level, game=KLONDIKE):
    moves, rng, player = [], Random(1), sim.bot(level, iterations=50)
    while state.in_round and len(moves) < 300:
        moves.append(player(game, game.view(state, 0), game.legal_moves(state), rng))
        state = game.apply(state, moves[-1])
    return state, [str(move) for move in moves]


@each_level
@pytest.mark.parametrize("game", [KLONDIKE, JUDGED, COUNTED_AT_THE_END], ids=lambda g: g.NAME)
def test_sure_points_are_taken(level, game):
    state = position(["5C", "5D 4C", "5H", "5S 4H"], [""] * 4)
    end, moves = played_from(state, level, game)
    assert (end.winners, end.scores) == ((0,), (20,))
    assert len(moves) <= 8


@each_level
def test_moves_that_only_prepare_for_a_point_are_made(level):
    """The stock must be turned, and the four of hearts shifted off the three."""
    state = position(["4H", "5S", "5C", "5H"], ["3H", "", "", ""], stock="4C 5D 3C")
    assert played_from(state, level)[0].winners == (0,)


@each_level
def test_a_game_that_is_lost_is_given_up_though_moves_are_left(level):
    covered = ["AC", "AD", "AH", "AS"]
    stock = "3C 3D 3H 3S 5C 5D 5H 5S 4C 4D 4H 4S"
    end, moves = played_from(position(["2C", "2D", "2H", "2S"], covered, stock=stock), level)
    assert (end.is_over, end.winners, moves[-1]) == (True, (), "resign")


def test_a_covered_card_is_turned_up_before_the_stock_is_tried():
    stock = "2C 2D 2H 2S 3C 3D 3H 3S 4D"
    state = position(["4H", "5S", "4C", "4S"], ["5C AC AD AH AS 5D 5H", "", "", ""], stock=stock)
    assert played_from(state, "easy")[1][0] == "shift 4H to 1"


def test_a_hint_is_not_to_resign():
    state = KLONDIKE.new_game(seed=1)
    hints = sim.hint(KLONDIKE, KLONDIKE.view(state, 0), seed=1, iterations=50)
    assert {hint.move for hint in hints} == set(KLONDIKE.legal_moves(state))
    assert hints[0].move != Resign()


def test_easy_wins_whole_deals_and_a_study_counts_them():
    for level, wins in [("easy", 1), ("random", 0)]:
        report = sim.simulate(KLONDIKE, [level], matches=2, seed=1, max_moves=500)
        assert report.wins_by_seat[0].mean == wins
