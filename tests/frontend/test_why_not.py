import random

import pytest
from helpers import after, raises, random_play
from scopa import game as scopa

import cardrules
from cardrules import Cards, InvalidSetup, casino, frontend, ruder7, rummy, rummy500, variant
from cardrules.core.deck import DECK_52
from cardrules.frontend import refusals, why_not

BUILT = casino.position(
    ["9C 2H 3S", "KH"], table="7C", builds=[casino.Build(9, "4D 5D", 0, fresh=True)]
)
LOOSE = casino.position(["3H TC KH", "KS"], table="4C 6C")
MELDED = rummy.position(
    ["7S 9H 9D 2C", "KH"],
    stock="AS",
    phase="play",
    melds=[rummy.Meld("4C 5C 6C", 0), rummy.Meld("7C 7D 7H", 1)],
)
DRAWING = rummy.position(["7S 9H", "KH"], stock="AS")
LED = after(ruder7, ruder7.position(["9H 6C 7C", "6H KH 8S"]), "bid 1", "bid 0", "play 9H")
DEEP = rummy500.position(["7S 9H", "KH"], stock="AS", discards="2C 5D", rules="american")
JOKERS = rummy500.position(
    ["7H2 8H JK3 2C", "KH"], stock="AS", phase="play", rules=rummy500.Rules(packs=2)
)


@pytest.mark.parametrize(
    ("game", "state", "picked", "zone", "reason"),
    [
        (casino, BUILT, "2H", None, "must-take"),
        (casino, BUILT, "3S 7C", None, "no-match"),
        (casino, BUILT, "9C 4D", None, "build-split"),
        (casino, BUILT, "9C", "build-4D", None),
        (casino, BUILT, "7C", None, "not-in-hand/none-picked"),
        (casino, BUILT, "2H 3S", None, "no-such-move"),
        (casino, BUILT, "", "stock", "no-such-move/here"),
        (casino, LOOSE, "3H 6C", None, "must-hold-value"),
        (casino, LOOSE, "KH 6C", None, "no-match"),  # No card is worth 19.
        (casino, LOOSE, "TC 4C", None, "no-match"),  # It is on the way to a take.
        (rummy, MELDED, "9H", None, None),
        (rummy, MELDED, "9H 9D", None, "not-a-meld"),
        (rummy, MELDED, "9H", "meld-0", "does-not-fit"),
        (rummy, MELDED, "7S", "meld-1", "not-your-meld"),
        (rummy, MELDED, "", "stock", "wrong-phase/not-now"),
        (rummy, DRAWING, "7S", None, "wrong-phase/not-now"),
        (rummy, DRAWING, "", "discards", "empty-pile"),
        (ruder7, LED, "8S", None, "must-follow"),
        (ruder7, LED, "6H", None, "must-beat"),
        (ruder7, LED, "", None, "must-follow"),
        (ruder7, LED, "6H KH", None, "no-such-move"),
        (rummy500, DEEP, "7S", None, "wrong-phase/not-now"),
        (rummy500, DEEP, "2C", None, "must-use/cannot-use"),
        (rummy500, JOKERS, "7H", None, None),
        (rummy500, JOKERS, "joker", None, None),
    ],
)
def test_the_likeliest_reason(game, state, picked, zone, reason):
    error = why_not(game, game.view(state, state.to_move), picked, zone=zone)
    assert (error and error.reason) == reason


@pytest.mark.parametrize(
    ("game", "state", "picked", "reasons"),
    [
        (casino, LOOSE, "3H 6C", ["must-hold-value", "no-match"]),
        (casino, LOOSE, "TC 4C 6C", []),
        (casino, LOOSE, "KH 6C", ["no-match"]),  # No build can be worth 19.
        (casino, BUILT, "2H", ["must-take"]),
        (rummy, MELDED, "9H 9D", ["not-a-meld"]),
        (ruder7, LED, "8S", ["must-follow"]),
    ],
)
def test_each_move_that_may_well_be_meant_has_its_refusal(game, state, picked, reasons):
    found = refusals(game, game.view(state, state.to_move), picked)
    assert [refusal.reason for refusal in found] == reasons


def test_out_of_turn_and_after_the_end():
    for seat in (1, None):
        assert why_not(casino, casino.view(BUILT, seat), "KH").code == "not-your-turn"
    over = casino.apply(casino.position(["TC", ""], rules=casino.Rules(rounds=1)), "trail TC")
    assert why_not(casino, casino.view(over, 0), "").code == "game-over"
    raises(InvalidSetup, "wrong-game", "View", why_not, casino, BUILT, "2H")


def test_a_house_rule_explains_best():
    game = variant(casino, "flat", forbid=lambda _, m: type(m) is casino.MakeBuild and "No builds.")
    view = game.view(game.position(["3H TC", "KH"], table="7C"), 0)
    assert str(why_not(game, view, "3H 7C")) == "No builds."


def test_a_table_with_too_many_moves():
    view = casino.view(casino.position(["KC KD", "KH"], table=DECK_52 - "KC KD KH"), 0)
    assert why_not(casino, view, "KD QS AS") is None
    assert why_not(casino, view, "KD QS 2S 5C").code == "no-match"


@pytest.mark.slow
@pytest.mark.parametrize("game", [*map(cardrules.get_game, cardrules.list_games()), scopa])
def test_a_view_is_as_good_as_the_state(game):
    rng = random.Random(1)
    for _, _, state in random_play(game, game.new_game(3, seed=1), most=20):
        legal = game.legal_moves(state)
        for seat in (state.to_move, (state.to_move + 1) % 3, None):
            view = game.view(state, seat)
            assert frontend.moves(game, view) == (legal if seat == state.to_move else ())
            seen = frontend.to_data(frontend.table(game, state, seat))
            assert frontend.to_data(frontend.table(game, view)) == seen
        view = game.view(state, state.to_move)
        assert frontend.svg(game, view) == frontend.svg(game, state, state.to_move)
        cards = [card for zone in frontend.table(game, view) for card in zone.cards]
        for picked in [*view.hand, Cards(rng.sample(cards, min(len(cards), 2)))]:
            is_move = any(move.cards == Cards(picked) for move in legal)
            assert (why_not(game, view, picked) is None) == is_move


def test_a_card_on_a_meld_without_a_joker_is_taken_for_a_lay_off():
    melds = [rummy500.Meld("4S 5S 6S", 0), rummy500.Meld("9C 9D 9H", 0)]
    rules = rummy500.Rules(first_turn_melds=True)
    state = rummy500.position(["KH 2C", "KC"], stock="AS", phase="play", melds=melds, rules=rules)
    refused = frontend.why_not(rummy500, rummy500.view(state, 0), "KH", zone="meld-0")
    assert refused.reason == "does-not-fit"


@pytest.mark.parametrize(
    ("game", "state", "picked", "zone", "said"),
    [
        (rummy, DRAWING, "7S", None, "Draw a card first."),
        (rummy, DRAWING, "7S", "discards", "Draw a card first."),
        (rummy, MELDED, "", "stock", "You have already drawn."),
        (rummy500, DEEP, "7S 9H", None, "Draw a card first."),
        (rummy500, JOKERS, "", "discards", "You have already drawn."),
        (ruder7, ruder7.position(["9H 6C 7C", "6H KH 8S"]), "9H 6C", None, "Bid first."),
    ],
)
def test_a_click_at_the_wrong_time_is_told_what_to_do(game, state, picked, zone, said):
    assert str(why_not(game, game.view(state, 0), picked, zone=zone)) == said


def test_a_face_means_the_held_card_though_a_like_one_is_on_the_table():
    rules, melds = rummy500.Rules(packs=2), [rummy500.Meld("7H 8H JK1", 1, "7")]
    state = rummy500.position(
        ["7H2 JK3 2C", "KH"], stock="AS", phase="play", melds=melds, rules=rules
    )
    view = rummy500.view(state, 0)
    assert [why_not(rummy500, view, text) for text in ("joker", "7H")] == [None, None]
    assert why_not(rummy500, view, Cards("JK1")).reason == "not-in-hand/none-picked"
    legal, zones = rummy500.legal_moves(state), frontend.table(rummy500, view)
    assert frontend.choices(legal, "joker", table=zones).moves == (rummy500.Discard("JK3"),)
    assert frontend.choices(legal, "JK1", table=zones).moves == ()
