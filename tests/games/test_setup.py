"""Starting a match, and all that can be wrong with it."""

import random

import pytest
from helpers import GAMES, each_game, python, raises, random_play

import cardrules
from cardrules import Cards, InvalidSetup, casino, ruder7, rummy, rummy500
from cardrules.core.cards import pile
from cardrules.core.deck import DECK_36, DECK_52, packs
from cardrules.core.match import Match
from cardrules.core.options import presets
from cardrules.core.values import CardValues


def test_games_by_name():
    assert cardrules.list_games() == ("casino", "rummy", "ruder7", "rummy500")
    names = ["Kasino", "ROMMY", "Windows 7", "rutersju", "Ruder 7"]
    assert [cardrules.get_game(name) for name in names] == [casino, rummy, ruder7, ruder7, ruder7]
    assert cardrules.get_game("500") is cardrules.get_game("Femhundrede") is rummy500
    for name in ("poker", None):
        message = f"There is no game called {name!r}. The games are casino, rummy, ruder7, "
        raises(InvalidSetup, "bad-game", message, cardrules.get_game, name)


def test_the_games_and_their_constants():
    assert [(g.PLAYERS, g.LOW_WINS) for g in GAMES] == [
        (range(2, 5), False),
        (range(2, 7), True),
        (range(2, 11), False),
        (range(2, 9), False),
    ]
    with pytest.raises(TypeError):
        casino.PRESETS["mine"] = casino.Rules()


@each_game
def test_the_defaults(game):
    state = game.new_game()
    assert (state.players, state.dealer, state.to_move, state.round) == (2, 1, 0, 0)
    assert (state.rules, state.scores, state.results) == (game.Rules(), (0, 0), ())
    assert len(bytes.fromhex(state.seed)) == 16
    assert state.seed != game.new_game().seed


@each_game
def test_a_chosen_deck_is_dealt_from_the_dealers_left(game):
    deck = list({ruder7: DECK_36, rummy500: packs(jokers=3)}.get(game, DECK_52))[::-1]
    state = game.new_game(3, dealer=0, deck=deck, rules="DEFAULT")
    size = len(state.hands[0])
    assert state.to_move == 1
    assert state.hands == tuple(Cards(deck[n * size : (n + 1) * size]) for n in (2, 0, 1))


def test_what_is_dealt_after_the_hands():
    state = casino.new_game(deck=DECK_52)
    assert (state.table, state.stock[:2]) == (Cards("9C TC JC QC"), pile("KC AD"))
    state = rummy.new_game(deck=DECK_52)
    assert (state.discards, state.stock[:2]) == (pile("8D"), pile("9D TD"))
    assert [len(rummy.new_game(n).hands[0]) for n in rummy.PLAYERS] == [10, 7, 7, 6, 6]


@each_game
@pytest.mark.parametrize(
    ("keywords", "code", "message"),
    [
        ({"players": 1}, "bad-players", "The number of players must be a whole number from 2 to"),
        ({"players": 11}, "bad-players", "not 11."),
        ({"players": "2"}, "bad-players", "not '2'."),
        ({"dealer": 2}, "bad-seat", "The dealer must be a whole number from 0 to 1, not 2."),
        ({"seed": 1.5}, "bad-seed", "not 1.5."),
        ({"rules": "dutch"}, "bad-rules", "Expected this game's Rules or a preset (default, "),
        ({"rules": None}, "bad-rules", "), not None."),
        ({"rules": casino.Scoring()}, "bad-rules", "not a cardrules.casino.rules.Scoring."),
        ({"deck": "AC"}, "bad-deck", " cards, but lacks "),
        ({"deck": "AC AC"}, "bad-deck", "AC is named twice."),
        ({"deck": "1X"}, "bad-deck", "'1X' is not a card."),
    ],
)
def test_bad_starts(game, keywords, code, message):
    raises(InvalidSetup, code, message, game.new_game, **keywords)


def test_a_wrong_deck_names_the_cards():
    error = raises(InvalidSetup, "bad-deck", "", ruder7.new_game, deck=DECK_36 | "2C")
    assert (str(error), error.details) == ("This game's deck has no 2C.", {"cards": Cards("2C")})
    error = raises(InvalidSetup, "bad-deck", "", ruder7.new_game, deck=DECK_36 - "AS")
    assert str(error) == "The deck needs all 36 cards, but lacks AS."
    assert error.details == {"cards": Cards("AS")}


@pytest.mark.parametrize(
    ("cls", "options", "message"),
    [
        (casino.Rules, {"target": 0}, "target must be a whole number from 1 to 1000000, not 0."),
        (casino.Rules, {"rounds": True}, "rounds must be a whole number"),
        (casino.Rules, {"building": "x"}, "building must be 'simple' or 'none' or 'compound', not"),
        (casino.Rules, {"ties_carry": 1}, "ties_carry must be True or False, not 1."),
        (casino.Rules, {"ties_carry": None}, "ties_carry must be True or False, not None."),
        (casino.Rules, {"scoring": 2}, "scoring must be a Scoring, not 2."),
        (casino.Rules, {"clearing_card": "5X"}, "'5X' is not a card."),
        (
            casino.Rules,
            {"hand_values": CardValues({"A": 21})},
            "hand values may give a card up to two values",
        ),
        (
            casino.Rules,
            {"hand_values": CardValues({"A": 0})},
            "from 1 to 20, but the ace of clubs has 0.",
        ),
        (
            casino.Rules,
            {"table_values": CardValues({"A": (1, 2, 3)})},
            "table values may give a card up to",
        ),
        (casino.Rules, {"hand_values": {"A": 14}}, "leave out 2C. Name every rank, with [] for no"),
        (casino.Scoring, {"sweep": -1}, "sweep must be a whole number from 0 to"),
        (rummy.Rules, {"melds_per_turn": 0}, "melds_per_turn must be a whole number from 1"),
        (
            rummy.Rules,
            {"penalties": CardValues({"A": 1})},
            "one value of 0 or more, but the two of clubs has none.",
        ),
        (rummy.Rules, {"penalties": CardValues({"A": -1})}, "but the ace of clubs has -1."),
        (rummy500.Rules, {"packs": 3}, "packs must be 1 or 2, not 3."),
        (rummy500.Rules, {"jokers": 4}, "jokers must be 0 or 1 or 2 or 3, not 4."),
        (
            rummy500.Rules,
            {"values": CardValues({"A": 1})},
            "0 or more, but the two of clubs has none.",
        ),
        (ruder7.Rules, {"when_void": None}, "when_void must be 'pass' or 'discard', not None."),
    ],
)
def test_nonsense_options(cls, options, message):
    raises(InvalidSetup, "bad-rules", message, cls, **options)


def test_options_at_their_bounds():
    rules = casino.Rules(hand_values=CardValues({"A": (1, 20)}), clearing_card="ks", target=10**6)
    assert (rules.hand_values["AS"], str(rules.clearing_card)) == ((1, 20), "KS")


@each_game
@pytest.mark.parametrize(
    ("hands", "keywords", "message"),
    [
        ("AC KC", {}, "hands must be a list, not 'AC KC'."),
        (["AC KC QC", "AC 7H 8H"], {}, "AC is in two places."),
        (["AC KC 1X", "6H 7H 8H"], {}, "'1X' is not a card."),
        (["AC KC QC", "6H 7H 8H"], {"scores": [1]}, "scores needs an entry for each of the 2"),
        (["AC KC QC", "6H 7H 8H"], {"scores": 5}, "scores must be a list, not 5."),
        (["AC KC QC", "6H 7H 8H"], {"scores": [1, 0.5]}, "A score must be a whole number from -1"),
    ],
)
def test_bad_positions(game, hands, keywords, message):
    raises(InvalidSetup, "bad-position", message, game.position, hands, **keywords)


@each_game
def test_a_position_keeps_its_arguments(game):
    hands, extra = ["AC KC QC", "6H 7H 8H"], {"stock": "2C"} if game in (rummy, rummy500) else {}
    state = game.position(hands, dealer=0, scores=[-3, 4], seed="s", **extra)
    assert (state.dealer, state.scores, state.seed) == (0, (-3, 4), "s")
    assert game.position(hands, **extra).seed != game.position(hands, **extra).seed


@each_game
def test_a_state_of_another_game_is_refused(game):
    other = GAMES[GAMES.index(game) - 1]
    state = other.new_game()
    message = f"Expected a cardrules.{game.NAME}.state.State, not a cardrules.{other.NAME}.state."
    for function, *args in [[game.legal_moves], [game.zones], [game.apply, "deal"], [game.view, 0]]:
        raises(InvalidSetup, "wrong-game", message, function, state, *args)
    message = f"{game.NAME}.views.View, not a cardrules.{other.NAME}.views.View."
    raises(InvalidSetup, "wrong-game", message, game.sample, other.view(state, 0), 0)


@each_game
def test_the_global_random_generator_is_left_alone(game):
    before = random.getstate()
    assert list(random_play(game, game.new_game()))
    assert random.getstate() == before


def test_deals_and_move_order_are_the_same_in_every_process():
    program = """
import random, cardrules
for game in map(cardrules.get_game, cardrules.list_games()):
    for preset in game.PRESETS:
        state, rng = game.new_game(3, seed="same", rules=preset), random.Random(1)
        while state.in_round:
            print(game.legal_moves(state)[:50], game.sample(game.view(state, 0), 1).hands)
            state = game.apply(state, rng.choice(game.legal_moves(state)))
"""
    one, other = (python("-c", program, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert one == other != ""


def test_a_preset_of_your_own_is_found_in_any_case():
    loose = ruder7.Rules(must_beat=False)
    known = presets(ruder7.Rules(), Loose=loose)
    assert Match.start(known, 2, seed=1, rules="lOOSE").rules is loose
