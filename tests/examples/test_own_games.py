"""The games under examples/, and the helper that they are written on."""

import json
import pickle

import euchre
import golf
import oh_hell
import pytest
from attrs import frozen
from hearts import game as hearts
from helpers import DATA, after, each_size_of_run, raises, refusal, texts
from house_rules import MEANT, forced_casino, plain_five, run_first
from scopa import game as scopa
from scopa import primiera
from whist import game as whist

from cardrules import Cards, InvalidSetup, Play, casino, frontend, sim, testing
from cardrules.core.builder import GameState, make_game
from cardrules.core.deck import DECK_40, DECK_52

OLD_SAVE = (DATA / "0.1.0" / "saves" / "scopa.default.json").read_text()
GAMES = [scopa, whist, hearts, oh_hell.game, euchre.game, golf.game]


@each_size_of_run
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "game", [*GAMES, forced_casino, plain_five, run_first], ids=lambda game: game.NAME
)
def test_it_keeps_the_laws_with_no_warning(game, positions):
    testing.check_laws(game, positions=positions, accept=MEANT)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.NAME)
def test_it_pickles(game):
    assert pickle.loads(pickle.dumps(game)).new_game(seed=1) == game.new_game(seed=1)


def test_scopa_opens_its_old_saves():
    reached = frontend.to_data(frontend.loads(OLD_SAVE, scopa).state)
    expected = json.loads((DATA / "0.1.0" / "last-states.json").read_text())["scopa.default"]
    assert {key: reached[key] for key in expected} == expected


@pytest.mark.parametrize(("card", "message"), [(None, "is in two places"), ("8C", "has no 8C")])
def test_a_save_with_a_card_twice_or_from_another_deck_is_refused(card, message):
    data = json.loads(OLD_SAVE)
    data["start"]["table"].append(card or data["start"]["stock"][0])
    raises(InvalidSetup, "bad-data", message, frontend.loads, json.dumps(data), scopa)


def test_a_refusal_tells_nothing_of_a_hidden_card():
    state = whist.new_game(deck=DECK_52)
    assert refusal(whist, state, "play AD").code == "not-in-hand"
    assert refusal(whist, state, "deal").code == "wrong-phase"
    assert refusal(hearts, hearts.new_game(deck=DECK_52), "pass AC 2C").code == "not-allowed"
    raises(
        InvalidSetup, "wrong-game", "Expected a whist.State", whist.legal_moves, casino.new_game()
    )


def test_whist_shows_the_turned_card_and_ends_at_five():
    state = whist.new_game(seed=1)
    assert state.turned in state.hands[state.dealer]
    zones = {zone.id: zone for zone in frontend.table(whist, state, None)}
    assert (zones["hand-3"].shown, zones["trumps"].label) == ((state.turned,), "Trumps: ♣")
    guesses = [whist.sample(whist.view(state, 0), seed) for seed in range(9)]
    assert all(state.turned in guess.hands[state.dealer] for guess in guesses)
    end = sim.play(whist, ["random"] * 4, seed=1).state
    assert end.winners in [(0, 2), (1, 3)]
    assert min(end.scores) < 5 <= max(end.scores)


def test_whist_gives_a_point_for_each_trick_above_six():
    state = whist.new_game(deck=DECK_52)  # The dealer holds all the trumps.
    while state.in_round:
        state = whist.apply(state, whist.legal_moves(state)[0])
    assert state.scores == (0, 7, 0, 7)


def test_a_pass_in_hearts_is_secret_until_all_have_chosen():
    start = hearts.new_game(deck=DECK_52)
    one, other = (hearts.apply(start, move) for move in ("pass AC 2C 3C", "pass JC QC KC"))
    assert hearts.view(one, 1) == hearts.view(other, 1)
    assert frontend.Record(hearts, start).play("pass AC 2C 3C").replay(1)[1].move is None
    passed = after(hearts, one, "pass AD 2D 3D", "pass AH 2H 3H", "pass AS 2S 3S")
    assert passed.hands[0] == DECK_52.of_suit("C") - "AC 2C 3C" | "AS 2S 3S"


def test_a_seat_in_hearts_remembers_where_its_cards_went():
    passes = ["pass AC 2C 3C", "pass AD 2D 3D", "pass AH 2H 3H", "pass AS 2S 3S"]
    state = after(hearts, hearts.new_game(deck=DECK_52), *passes)
    assert all(hearts.sample(hearts.view(state, 0), n).hands[1] >= "AC 2C 3C" for n in range(9))
    assert (state.to_move, texts(hearts, state)) == (1, {"play 2C"})
    assert refusal(hearts, state, "play AC").code == "first-trick"


def test_in_euchre_only_the_dealer_knows_the_discard():
    game = euchre.game
    state = game.new_game(seed=1)
    state = game.apply(state, f"make {state.turned.suit} alone")
    assert (state.phase, state.sits_out(2)) == ("discard", True)
    one, other = (game.apply(state, move) for move in game.legal_moves(state)[:2])
    assert game.view(one, 0) == game.view(other, 0)
    for seed in range(9):
        assert state.turned in game.sample(game.view(one, 0), seed).hands[3]
        assert all(map(one.discard.isdisjoint, game.sample(game.view(one, 3), seed).hands))


@frozen
class Unfinished(GameState[whist.Rules]):
    pass


@pytest.mark.parametrize(
    ("place", "wrong", "message"),
    [
        (0, casino.State, "Expected a subclass of GameState"),
        (0, Unfinished, "Unfinished needs a method called dealt."),
        (1, dict, "View must derive from MatchView"),
        (2, "play", "Expected a subclass of BaseMove"),
        (3, whist.Rules(), "Expected presets(Rules())"),
    ],
)
def test_a_wrong_part_is_named(place, wrong, message):
    parts = [whist.State, whist.View, Play, whist.PRESETS]
    parts[place] = wrong
    raises(InvalidSetup, "bad-game", message, make_game, "x", *parts)


def test_a_game_with_other_secrets_is_told_to_write_its_own_sample():
    game = make_game("x", hearts.State, hearts.View, hearts.Move, hearts.PRESETS)
    view = game.view(game.new_game(), 0)
    raises(InvalidSetup, "bad-game", "leaves out the state's chosen", game.sample, view, 0)


def test_scopa_takes_an_equal_card_before_a_sum_and_only_one():
    top = ["5H", "KH", "2H", "AS", "2S", "3S", "5C", "AC", "4C", "6C"]
    state = scopa.new_game(deck=[*top, *DECK_40 - top])
    assert texts(scopa, state) == {
        "take 5C with 5H",
        "take 4C 6C with KH",
        "take AC 4C 5C with KH",
        "trail 2H",
    }
    assert str(refusal(scopa, state, "trail 5H")) == "You must take 5C with 5H."


def test_scopa_scores():
    assert primiera(Cards("7C 6C AD KH 2S")) == 21 + 16 + 10 + 12
    assert primiera(Cards("7C 7D 7H")) == 0
    piles = (Cards("7D 2C 2H"), Cards("AD KC QC JC 3C"))
    start = scopa.new_game(seed=1)
    state = scopa.State(
        start.match, "play", 0, (Cards("2S"), Cards()), Cards("2D"), piles, (0, 2), 1, ()
    )
    items = scopa.apply(state, "take 2D with 2S").results[0].items
    assert [(item.code, item.seat, item.points) for item in items] == [
        ("most_diamonds", 0, 1),
        ("seven_of_diamonds", 0, 1),
        ("primiera", 0, 1),
        ("sweep", 1, 2),
    ]
