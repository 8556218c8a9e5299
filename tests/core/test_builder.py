"""What `make_game` takes from a state, beyond the four methods that every game writes."""

from attrs import evolve, frozen

from cardrules import Deal, variant
from cardrules.core.builder import GameState, make_game
from cardrules.core.description import describe
from cardrules.core.match import MatchRules
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.views import MatchView
from cardrules.core.zones import hand_zones


@frozen
class Bid(BaseMove):
    form = "bid {number}"
    number: int


@frozen
class Bidding(GameState[MatchRules]):
    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", match.first, match.deal(cards, 2)[0])

    def moves(self):
        return [Bid(0), Bid(1)]

    def play(self, move):
        return evolve(self, to_move=self.left_of(self.to_move))

    def zones(self):
        return hand_zones(self)


def game_of(state, view=MatchView):
    return make_game("x", state, view, Bid, presets(MatchRules()))


def test_a_secret_move_is_told_by_the_description():
    @frozen
    class Sealed(Bidding):
        def is_secret(self, move):
            return move.number == 1

    for game in (game_of(Sealed), variant(game_of(Sealed), "y")):
        state, is_secret = game.new_game(), describe(game).is_secret
        assert [is_secret(state, move) for move in (Bid(0), Bid(1))] == [False, True]
        assert not is_secret(state.end_round([]), Deal())


def test_a_field_called_is_secret_is_not_called():
    @frozen
    class WithField(Bidding):
        is_secret: bool = True

    for game in (game_of(WithField), game_of(Bidding)):
        assert not describe(game).is_secret(game.new_game(), Bid(1))
