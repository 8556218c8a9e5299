"""What `make_game` takes from a state, beyond the four methods that every game writes."""

from copy import deepcopy

import pytest
from attrs import evolve, frozen
from helpers import raises

from cardrules import Card, Cards, Deal, InvalidSetup, frontend, variant
from cardrules.core.builder import GameState, make_game
from cardrules.core.deck import DECK_36, DECK_40, DECK_52
from cardrules.core.description import describe
from cardrules.core.match import MatchRules
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.views import MatchView
from cardrules.core.zones import face_down, hand_zones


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


def game_of(state, view=MatchView, rules=MatchRules):
    return make_game("x", state, view, Bid, presets(rules()))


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


def test_score_and_stages_come_from_the_state():
    @frozen
    class Scored(Bidding):
        def score(self):
            yield Item("left", 1, 5)

        def stages(self, move):
            return [self]

    game = game_of(Scored)
    state = game.new_game()
    assert (game.score(state), game.stages(state, Bid(0))) == ((Item("left", 1, 5),), (state,))
    assert state.sit_out(0).scores == (0, 5)


def test_a_field_with_the_name_of_a_method_is_left_alone():
    @frozen
    class WithFields(Bidding):
        stages: int = 3
        score: int = 7

    game = game_of(WithFields)
    assert (hasattr(game, "score"), hasattr(game, "stages")) == (False, False)
    assert game.new_game().sit_out(0).results[0].items == ()


def test_a_method_with_optional_arguments_is_the_games():
    @frozen
    class Doubling(Bidding):
        def score(self, double=False):
            return [Item("left", 1, 10 if double else 5)]

    game = game_of(Doubling)
    assert game.score(game.new_game()) == (Item("left", 1, 5),)


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("score", lambda self, seat: 7),
        ("score", property(lambda self: 7)),
        ("evaluate", lambda self: 0),
        ("stages", lambda self: ()),
        ("is_secret", True),
        ("check_move", lambda self, move, *, seat: None),
    ],
)
def test_a_method_that_does_not_fit_is_refused(name, method):
    state = frozen(type("Odd", (Bidding,), {name: method}))
    raises(InvalidSetup, "bad-game", f"Odd.{name} must be a method that", game_of, state)


@frozen
class Drawing(Bidding):
    """The mover's lowest card was taken in the open."""

    stock: tuple[Card, ...]
    taken: Card | None

    @classmethod
    def dealt(cls, match, cards):
        hands, stock = match.deal(cards, 2)
        return cls(match, "play", match.first, hands, stock, min(hands[match.first]))

    def zones(self):
        return [*hand_zones(self, known=self.taken), face_down("stock", self.stock, "Stock")]


@frozen
class DrawingView(MatchView[MatchRules]):
    taken: Card | None


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_card_that_the_zones_show_in_a_hand_stays_there(seat):
    game = game_of(Drawing, DrawingView)
    state = game.new_game(3, seed=1)
    view = frontend.from_data(frontend.to_data(game.view(state, seat)), DrawingView)
    for seed in range(9):
        guess = game.sample(view, seed)
        assert state.taken in guess.hands[0]
        assert Cards(guess.stock).union(*guess.hands) == DECK_52
    assert state.taken in view.guess_hands(DECK_52, 0, known=state.taken)[0]


def test_a_card_that_the_view_only_names_is_not_lost():
    @frozen
    class Calling(Drawing):
        def zones(self):
            return [*hand_zones(self), face_down("stock", self.stock, "Stock")]

    game = game_of(Calling, DrawingView)
    view = game.view(game.new_game(4, seed=1), None)
    guesses = [game.sample(view, seed) for seed in range(40)]
    assert all(Cards(guess.stock).union(*guess.hands) == DECK_52 for guess in guesses)
    assert {view.taken in guess.stock for guess in guesses} == {True, False}


def cards_of(game, state):
    return Cards(card for zone in game.zones(state) for card in zone.cards)


def test_the_rules_choose_the_deck():
    aces = DECK_52.of_rank("A")

    @frozen(kw_only=True)
    class Shared(MatchRules):
        pass

    @frozen(kw_only=True)
    class NoAces(Shared):
        def deck_of(self, players):
            return super().deck_of(players) - aces

    @frozen
    class Short(Drawing):
        deck = DECK_40

    @frozen
    class Shorter(Drawing):
        deck = DECK_36

    short, shorter = (game_of(state, DrawingView, Shared) for state in (Short, Shorter))
    no_aces = variant(short, "no-aces", rules=NoAces(rounds=2))
    for game, deck in [(short, DECK_40), (shorter, DECK_36), (no_aces, DECK_40 - aces)]:
        state = game.new_game(seed=1)
        state.check()
        loaded = frontend.loads(frontend.dumps(frontend.Record(game, state)), game).state
        assert state.match.deck == loaded.match.deck == loaded.rules.deck_of(2) == deck
        assert deepcopy(state).match.deck == deck
        assert cards_of(game, state) == cards_of(game, game.sample(game.view(state, 0), 0)) == deck
    assert len(cards_of(no_aces, no_aces.apply(state.end_round([]), "deal"))) == 36
    assert MatchRules().deck_of(2) == Shared().deck_of(2) == DECK_52


def test_a_deck_that_cannot_be_dealt_is_blamed():
    @frozen(kw_only=True)
    class Empty(MatchRules):
        def deck_of(self, players):
            return Cards()

    game = game_of(Drawing, DrawingView, Empty)
    raises(InvalidSetup, "bad-deck", "The deck from Empty.deck_of can't be dealt", game.new_game)
