import pickle

import pytest
from attrs import frozen
from helpers import each_game, raises
from house_rules import forced_casino
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Cards, InvalidSetup, casino, frontend, rummy, rummy500, testing, variant
from cardrules.core.deck import DECK_52
from cardrules.core.moves import BaseMove
from cardrules.frontend import choices, options


@pytest.mark.slow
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


@pytest.mark.slow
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


def test_zones_are_clicked():
    state = rummy.position(["7S 9H", "KH"], stock="AS", discards="2C")
    moves = rummy.legal_moves(state)
    assert choices(moves).zones == ("stock", "discards")
    assert choices(moves, zone="discards").moves == (rummy.DrawDiscard(),)
    melds = [rummy.Meld("7C 7D 7H", 0), rummy.Meld("4S 5S 6S", 0)]
    moves = rummy.legal_moves(
        rummy.position(["7S 9H", "KH"], stock="AS", phase="play", melds=melds)
    )
    assert choices(moves).zones == ()
    assert choices(moves, "7S").zones == ("meld-0", "meld-1", "discards")
    assert choices(moves, "7S", zone="meld-1").moves == (rummy.LayOff("7S", 1),)
    assert choices(moves, zone="meld-1") == (Cards("7S"), ())


def test_a_build_is_picked_as_one():
    state = casino.position(["9C 2H", "9S"], builds=[casino.Build(9, "4D 5D", 1)])
    moves, table = casino.legal_moves(state), frontend.table(casino, state, 0)
    assert choices(moves, "9C", table=table).zones == ("table", "build-4D")
    assert choices(moves, "2H", table=table).zones == ("table",)
    by_card = choices(moves, "9C 5D", table=table)
    assert by_card == choices(moves, "9C", zone="build-4D", table=table)
    assert frontend.to_data(pickle.loads(pickle.dumps(by_card))) == {
        "cards": [],
        "moves": ["take 4D 5D with 9C"],
        "zones": [],
        "picked": ["9C", "4D", "5D"],
    }
    assert list(frontend.to_data(choices(moves))) == ["cards", "moves"]
    raises(InvalidSetup, "bad-option", "Expected zones", choices, moves, table=state)
    raises(InvalidSetup, "bad-option", "the id of a zone", choices, moves, zone=0)


def two_packs(hand, **others):
    rules = rummy500.Rules(packs=2, pile="deep", first_turn_melds=True)
    return rummy500.position([hand, "KH"], stock="AS", rules=rules, **others)


def test_like_cards_give_one_move_and_stand_in_for_each_other():
    moves = rummy500.legal_moves(two_packs("7C 7D 7D2 JK2 JK5", phase="play"))
    sets = [str(move) for move in frontend.distinct(moves) if "from" not in str(move)]
    assert sorted(sets) == [
        "discard 7C",
        "discard 7D",
        "discard JK2",
        "meld 7C 7D JK2",
        "meld 7C 7D JK2 JK5",
        "meld 7C JK2 JK5",
        "meld 7D JK2 JK5",
    ]
    assert choices(moves, "7D2").moves == (rummy500.Discard("7D2"),)
    assert choices(moves, "7C2 7D joker").moves == (rummy500.MakeMeld("7C 7D JK2"),)


def test_like_cards_in_a_pile_are_kept_apart_by_the_hand():
    state = two_packs("7C 7D 2S", discards="7H 7H2 9S")
    moves = rummy500.legal_moves(state)
    assert (len(moves), len(frontend.distinct(moves))) == (4, 3)
    assert frontend.distinct(moves, hand=state.hands[0]) == moves


def test_distinct_moves_stay_lazy():
    state = casino.position(["KC KD", "KH"], table=DECK_52 - Cards("KC KD KH"))
    moves = frontend.distinct(casino.legal_moves(state))
    assert moves[:5] == casino.legal_moves(state)[:5]
    assert "take AS QS with KD" in moves
    raises(InvalidSetup, "bad-option", "Expected moves", frontend.distinct, None)


def test_moves_that_write_their_own_text():
    @frozen
    class Shout(BaseMove):
        word: str
        cards = Cards()

        def __str__(self):
            return self.word

    moves = (Shout("snap"), Shout("cheat"))
    assert choices(moves).moves == frontend.distinct(moves) == moves
    assert frontend.say(moves[0], language="da") == "snap"
    assert frontend.move_data(moves[1])["fields"] == {"word": "cheat"}
