from helpers import each_game, raises
from house_rules import forced_casino
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Cards, InvalidSetup, casino, frontend, rummy, testing, variant
from cardrules.core.deck import DECK_52
from cardrules.frontend import choices, options


@each_game
@given(data=st.data())
def test_every_move_can_be_clicked_in_any_order(game, data):
    state = data.draw(testing.states(game, max_moves=60).filter(lambda state: not state.is_over))
    moves = game.legal_moves(state)
    move, picked = data.draw(st.sampled_from(moves[:100])), Cards()
    for card in data.draw(st.permutations(list(move.cards))):
        assert card in choices(moves, picked).cards
        picked |= card
    assert move in choices(moves, picked).moves
    assert all(offered.cards == picked for offered in choices(moves, picked).moves)


def test_only_cards_that_lead_somewhere_are_offered():
    moves = casino.legal_moves(casino.position(["TC 2H", "KH"], table="4C 6H 9S"))
    assert choices(moves).cards == Cards("TC 2H 4C 6H")
    assert choices(moves, "9S") == (Cards(), ())


def test_a_table_with_too_many_moves_can_still_be_clicked():
    state = casino.position(["KC KD", "KH"], table=DECK_52 - Cards("KC KD KH"))
    cards, moves = choices(casino.legal_moves(state), "KD QS AS")
    assert list(map(str, moves)) == ["take AS QS with KD", "build 13 on AS QS trailing KD"]
    assert "KC" in cards
    assert "KH" not in cards
    assert choices(forced_casino.legal_moves(state), "KD QS AS").moves == moves[:1]


def test_options_describe_themselves():
    by_name = {option.name: option for option in options(casino)}
    assert by_name["target"] == frontend.Option(
        "target", "int", 21, (), "End the match when a total reaches this.", True, 1, ()
    )
    assert by_name["building"].choices == ("simple", "none", "compound")
    assert {field.name: field.default for field in by_name["scoring"].fields}["most_spades"] == 2
    kinds = {name: by_name[name].type for name in ("scoring", "clearing_card", "hand_values")}
    assert kinds == {"scoring": "group", "clearing_card": "card", "hand_values": "values"}


@each_game
def test_every_option_has_help(game):
    assert all(option.help.endswith(".") and option.type != "other" for option in options(game))


def test_a_variants_defaults_are_its_own():
    defaults = {o.name: o.default for o in options(variant(rummy, "mine", rules="basic"))}
    assert defaults["layoffs"] == "any"


def test_text_is_not_taken_for_a_game_or_for_moves():
    state = casino.new_game()
    for show in (frontend.table, frontend.text, frontend.svg):
        raises(InvalidSetup, "bad-game", "get_game()", show, "casino", state, 0)
    raises(InvalidSetup, "bad-game", "get_game()", frontend.events, "casino", state, "deal", 0)
    raises(InvalidSetup, "bad-option", "Expected moves", choices, ["trail AS"])
    partial = {"hand_values": {"A": 14}}
    raises(InvalidSetup, "bad-data", "Name every rank", frontend.from_data, partial, casino.Rules)
