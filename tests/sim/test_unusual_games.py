"""Bots in games that are unlike the library's: with moves that undo each other, or for one."""

from random import Random

import pytest
from attrs import evolve, frozen

from cardrules import Card, Cards, sim, variant
from cardrules.core.builder import GameState, make_game
from cardrules.core.match import MatchRules
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.views import MatchView
from cardrules.core.zones import face_down, face_up, hand_zones

each_level = pytest.mark.parametrize("level", ["easy", "hard"])


def pips(cards):
    return sum(min(card.rank.number, 10) for card in cards)


@frozen
class Take(BaseMove):
    form = "take"
    phase = "draw"


@frozen
class Draw(BaseMove):
    form = "draw"
    phase = "draw"


@frozen
class Drop(BaseMove):
    form = "drop {card}"
    phase = "drop"
    card: Card


@frozen(kw_only=True)
class LowWins(MatchRules):
    low_wins = True


@frozen
class Golf(GameState):
    """Take the discard or draw, and drop a card. The round ends with the stock."""

    phases = ("draw", "drop")

    stock: tuple[Card, ...]
    discards: tuple[Card, ...]

    @classmethod
    def dealt(cls, match, cards):
        hands, rest = match.deal(cards, 2)
        return cls(match, "draw", match.first, hands, rest[1:7], rest[:1])

    def moves(self):
        return [Take(), Draw()] if self.phase == "draw" else map(Drop, self.hands[self.to_move])

    def play(self, move):
        if move == Take():
            hands = self.hands_with(self.discards[-1])
            return evolve(self, phase="drop", hands=hands, discards=self.discards[:-1])
        if move == Draw():
            hands = self.hands_with(self.stock[0])
            return evolve(self, phase="drop", hands=hands, stock=self.stock[1:])
        hands, discards = self.hands_without(move.card), (*self.discards, move.card)
        left = self.left_of(self.to_move)
        state = evolve(self, phase="draw", to_move=left, hands=hands, discards=discards)
        if self.stock:
            return state
        return state.end_round([Item("pips", seat, pips(hand)) for seat, hand in enumerate(hands)])

    def zones(self):
        discards = face_up(self, "discards", "discards", self.discards, "Discards")
        return [*hand_zones(self), discards, face_down("stock", self.stock, "Stock")]


@frozen
class GolfView(MatchView):
    discards: tuple[Card, ...]
    stock_size: int

    @classmethod
    def of(cls, state, seat):
        return super().of(state, seat, stock_size=len(state.stock))


GOLF = make_game("golf", Golf, GolfView, Take | Draw | Drop, presets(LowWins()))


def never_draw(state, seat):
    return (len(state.stock) - pips(state.hands[seat]) / 100) / 10


@each_level
@pytest.mark.parametrize(
    "game", [GOLF, variant(GOLF, "stubborn", evaluate=never_draw)], ids=["ties", "a liking"]
)
def test_no_bot_takes_a_card_and_puts_it_back_for_ever(level, game):
    bots = [sim.bot(level, iterations=1)] * 2
    assert sim.play(game, bots, seed=1, max_moves=2000).state.is_over


def test_easy_picks_at_random_among_moves_that_look_as_good():
    state = GOLF.new_game(seed=1)
    view, moves = GOLF.view(state, 0), GOLF.legal_moves(state)
    made = [sim.bot("easy")(GOLF, view, moves, Random(seed)) for seed in range(100)]
    assert 35 < made.count(Take()) < 65


@frozen
class Hit(BaseMove):
    form = "hit"


@frozen
class Stand(BaseMove):
    form = "stand"


@frozen(kw_only=True)
class Alone(MatchRules):
    player_counts = range(1, 2)


@frozen
class Blackjack(GameState):
    """An ace counts 1, and the bank draws to 17."""

    stock: tuple[Card, ...]

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", 0, *match.deal(cards, 2))

    def moves(self):
        return [Stand(), Hit()]

    def play(self, move):
        if move == Hit():
            state = evolve(self, hands=self.hands_with(self.stock[0]), stock=self.stock[1:])
            return state.end_round([Item("bust", 0, -1)]) if pips(state.hands[0]) > 21 else state
        bank = next(pips(self.stock[:n]) for n in range(20) if pips(self.stock[:n]) >= 17)
        has_won = bank > 21 or pips(self.hands[0]) > bank
        return self.end_round([Item("stake", 0, 1 if has_won else -1)])

    def zones(self):
        return [*hand_zones(self), face_down("stock", self.stock, "Stock")]


BLACKJACK = make_game("blackjack", Blackjack, MatchView, Hit | Stand, presets(Alone()))


def score_the_pips(state):
    return [Item("pips", 0, pips(state.hands[0]) if pips(state.hands[0]) <= 21 else 0)]


@pytest.mark.slow
@each_level
@pytest.mark.parametrize("rounds", [1, 5])
@pytest.mark.parametrize(
    "game",
    [
        BLACKJACK,
        variant(BLACKJACK, "pips", score=score_the_pips),
        variant(BLACKJACK, "judged", evaluate=lambda state, seat: pips(state.hands[0]) / 21),
    ],
    ids=lambda game: game.NAME,
)
def test_a_player_alone_goes_by_points(level, rounds, game):
    def choices(hand):
        start = game.new_game(seed=1, rules=game.Rules(rounds=rounds))
        view = game.view(evolve(start, hands=(Cards(hand),)), 0)
        return {sim.bot(level)(game, view, [Stand(), Hit()], Random(seed)) for seed in range(10)}

    assert choices("2C 3D") == choices("4C 5D") == choices("5C 6D") == {Hit()}
    assert choices("KC QD") == {Stand()}
