"""Other seats and spectators can't tell one secret move from another."""

import pytest
from attrs import evolve, frozen

from cardrules import Card, Cards, IllegalMove, frontend
from cardrules.core.builder import GameState, make_game
from cardrules.core.cards import NO_CARDS
from cardrules.core.match import MatchRules, with_seat
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.views import MatchView
from cardrules.core.zones import face_down, face_up, hand_zones
from cardrules.frontend import Moved, Record


@frozen
class Stake(BaseMove):
    """Put a card in the pot unseen, after swapping some with the stock."""

    form = "stake after {swaps}"
    swaps: int


@frozen
class State(GameState[MatchRules]):
    stock: tuple[Card, ...]
    pot: Cards = NO_CARDS

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", 0, *match.deal(cards, 3))

    def moves(self):
        return [Stake(swaps) for swaps in range(4)]

    def is_secret(self, move):
        return self.to_move < self.players - 1

    def play(self, move):
        held = [*self.hands[self.to_move]]
        stock = (*self.stock[move.swaps :], *held[: move.swaps])
        staked, *kept = *self.stock[: move.swaps], *held[move.swaps :]
        hands = with_seat(self.hands, self.to_move, Cards(kept))
        state = evolve(self, hands=hands, stock=stock, pot=self.pot | staked)
        if self.is_secret(move):
            return evolve(state, to_move=self.to_move + 1)
        return state.end_round([Item("pot", 0, 1)])

    def zones(self):
        piles = [face_down("stock", self.stock, "Stock"), face_down("pot", self.pot, "Pot")]
        return [*hand_zones(self), *piles]


@frozen
class View(MatchView[MatchRules]):
    pass


GAME = make_game("stakes", State, View, Stake, presets(MatchRules()))
START = Record(GAME, GAME.new_game(3, seed=1))


@pytest.mark.parametrize("staged", [False, True])
@pytest.mark.parametrize("seat", [1, 2, None])
def test_every_secret_move_looks_the_same(seat, staged):
    replays = [START.play(Stake(n)).replay(seat, staged=staged) for n in range(4)]
    assert all(frontend.to_data(replay) == frontend.to_data(replays[0]) for replay in replays)
    step = replays[3][1]
    assert (step.mover, step.move, step.events) == (0, None, (Moved("hand-0", "pot", (), 1),))
    assert step.events == frontend.events(GAME, START.state, "stake after 2", seat, staged=staged)
    assert not staged or step.events[0].zone in step.table


def test_the_mover_sees_all_of_it():
    step = START.play(Stake(2)).replay(0)[1]
    assert step.move == Stake(2)
    ways = {(moved.source, moved.target, moved.count) for moved in step.events}
    assert ways == {("hand-0", "stock", 2), ("stock", "hand-0", 1), ("stock", "pot", 1)}


def test_the_last_move_is_no_secret():
    record = START.play(Stake(1)).play(Stake(2)).play(Stake(3))
    assert [step.move for step in record.replay(1)] == [None, None, Stake(2), Stake(3)]
    assert [step.move for step in record.replay(None, since=2)] == [None, Stake(3)]


@frozen
class Show(BaseMove):
    """Show a card and take it back, as with a marriage in Schnapsen."""

    form = "show {card}"
    card: Card


@frozen
class Showing(State):
    def moves(self):
        return [Show(card) for card in self.hands[self.to_move]]

    def is_secret(self, move):
        return False

    def play(self, move):
        return evolve(self, to_move=self.left_of(self.to_move))

    def stages(self, move):
        return [evolve(self, hands=self.hands_without(move.card), pot=Cards(move.card))]

    def zones(self):
        pot = face_up(self, "pot", "table", self.pot, "Shown")
        return [*hand_zones(self), face_down("stock", self.stock, "Stock"), pot]

    def refusal(self, move):
        return IllegalMove("not-yours", "You can show only your own cards.")


@frozen
class PotView(View):
    pot: Cards


SHOWING = Record.new(make_game("showing", Showing, PotView, Show, presets(MatchRules())), seed=1)


def test_a_move_is_told_if_a_stage_shows_its_card():
    move = SHOWING.legal_moves()[0]
    assert SHOWING.play(move).replay(1)[1].move == move


def test_why_not_gives_a_games_own_refusal_of_a_card_that_is_not_held():
    refusal = frontend.why_not(SHOWING.game, SHOWING.view(0), SHOWING.state.stock[0])
    assert refusal.code == "not-yours"
