"""A move that is typed in part is completed if just one legal move fits, and never guessed."""

import random

import pytest
from helpers import each_game, raises, random_play, refusal

from cardrules import CardRulesError, IllegalMove, ParseError, casino, ruder7, rummy, rummy500
from cardrules.core.deck import DECK_52
from cardrules.frontend import read_move, say

FISHING = casino.position(["TC 3H 2S KH", "KD"], table="4C 6H 7D")
TWO_TENS = casino.position(["TC TH KH", "KD"], table="4C 6H KS")
KINGS = casino.position(["KH 2C", "KD"], table="KS")
MELDS = [rummy.Meld("4S 5S 6S", 0)]
PLAYING = rummy.position(["7C 7D 7H 3S KH QC QD", "KC"], stock="2C", phase="play", melds=MELDS)
DRAWING = rummy.position(["KH 2D", "KC"], stock="2C", discards="3D 9D")
DRAWING_500 = rummy500.position(["KH 2D", "KC"], stock="2C", discards="3D 9D")
BIDDING = ruder7.position(["9H 6C 7C", "6H KH AS"])
FOLLOWING = ruder7.apply(ruder7.apply(ruder7.apply(BIDDING, "bid 1"), "bid 0"), "play 9H")
GAME_OF = {game.State: game for game in (casino, ruder7, rummy, rummy500)}


def read(state, text, seat=None):
    game = GAME_OF[type(state)]
    view = game.view(state, state.to_move if seat is None else seat)
    return read_move(game, view, text, language="da")


@pytest.mark.parametrize(
    ("state", "move", "texts"),
    [
        (PLAYING, "discard KH", "discard king|kh|king|discard a king|smid kongen|hjerter konge"),
        (PLAYING, "meld 7C 7D 7H", "meld|meld 7 7 7|meld sevens|7c 7d 7h|meld 7c 7 7|7c7d7h"),
        (PLAYING, "meld 7C 7D 7H", "læg syvere ned|læg 7'erne ned|læg .7.7.7 ned"),
        (PLAYING, "layoff 3S on 0", "layoff|layoff 3|add the three to 0|læg 3 til"),
        (PLAYING, "discard 3S", "discard spade|smid en spar|throw 3_of_spades.png away|smid 🂣"),
        (FISHING, "trail 2S", "trail 2|trail two|læg 2 ud|læg toeren ud"),
        (casino.position(["KH 4D", "KD"], table="4C"), "trail KH", "kh|king"),
        (FISHING, "take 4C 6H with TC", "take 4c 6h|tag 4c 6h|take 4 6|take 6 and 4 with 10"),
        (FISHING, "take 4C 6H with TC", "take with tc|take 10|tag 4c6h med 0c|4c 6h tc"),
        (FISHING, "take 4C 6H with TC", "tag klør 4 og hjerter 6|take 4 clubs 6 hearts"),
        (FISHING, "build 10 on 7D with 3H", "build on 7 with 3|build 10 7 3|byg 10 på 7"),
        (DRAWING, "draw discard", "draw 9d|take the nine|9d|tag ruder 9|draw 9d from the pile"),
        (DRAWING_500, "draw discard", "draw 9d|træk 9d"),
        (DRAWING_500, "draw pile", "take 3d 9d"),
        (FOLLOWING, "play KH", "play|play king|play heart|spil konge"),
    ],
)
def test_the_one_move_that_fits_is_made(state, move, texts):
    assert {text: str(read(state, text)) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), move
    )


@pytest.mark.parametrize(
    ("state", "text", "moves"),
    [
        (PLAYING, "discard queen", {"discard QC", "discard QD"}),
        (PLAYING, "3s", {"discard 3S", "layoff 3S on 0"}),
        (TWO_TENS, "take 4c 6h", {"take 4C 6H with TC", "take 4C 6H with TH"}),
        (KINGS, "kh", {"trail KH", "take KS with KH"}),
        (KINGS, "king", {"trail KH", "take KS with KH"}),
    ],
)
def test_where_several_fit_they_are_named(state, text, moves):
    error = raises(ParseError, "bad-move", "may mean", read, state, text)
    assert set(error.details["expected"]) == moves


def test_of_very_many_moves_some_are_named():
    state = casino.position(["TC 9C", "KD"], table="AC 2C 3C 4C 5C 6C 7C")
    error = raises(ParseError, "bad-move", "moves, such as 'take", read, state, "take")
    assert "forskellige træk, f.eks. 'tag" in say(error, language="da")


@pytest.mark.parametrize(
    ("state", "text"),
    [
        (PLAYING, "discard ace"),
        (PLAYING, "meld 7 7"),
        (PLAYING, "meld queens"),
        (PLAYING, "layoff 7"),
        (FISHING, "take 4c"),
        (FISHING, "take 4c 6h 7d"),
        (FISHING, "take 4d 6h"),
        (FISHING, "take 4 6 with king"),
        (FISHING, "trail 4"),
        (DRAWING, "draw 3d"),
        (DRAWING, "draw 2c"),
        (DRAWING, "discard nine"),
    ],
)
def test_a_card_that_is_named_is_never_swapped_for_another(state, text):
    raises(ParseError, "bad-move", "No move that you can make now fits", read, state, text)


@pytest.mark.parametrize(
    ("state", "text"),
    [(PLAYING, "k"), (PLAYING, "layoff 0"), (FISHING, "with"), (FISHING, "build 7")],
)
def test_stray_words_make_no_move(state, text):
    raises(ParseError, "bad-move", "is not a move", read, state, text)


@pytest.mark.parametrize(
    ("state", "text", "code"),
    [
        (FOLLOWING, "play ace", "must-follow"),
        (FOLLOWING, "play 6", "must-beat"),
        (FOLLOWING, "play qh", "not-in-hand"),
        (DRAWING, "discard king", "wrong-phase"),
        (DRAWING, "kh", "wrong-phase"),
        (DRAWING_500, "draw 3d", "wrong-phase"),
        (PLAYING, "ks", "not-in-hand"),
    ],
)
def test_the_rules_say_why_the_card_that_is_meant_cannot_be_played(state, text, code):
    assert refusal(GAME_OF[type(state)], state, read(state, text)).code == code


def test_like_cards_are_one_choice():
    rules = rummy500.Rules(packs=2, first_turn_melds=True, pile="deep")
    state = rummy500.position(["KH KH2 2C", "KC"], stock="2S", phase="play", rules=rules)
    assert say(read(state, "discard king")) == "discard KH"
    assert read(state, "kh2") == rummy500.Discard("KH2")
    state = rummy500.position(["7C 7D 2C", "KC"], stock="2S", discards="7H 3S 7H2 4S", rules=rules)
    assert read(state, "draw down to 7") == rummy500.DrawDownTo("7H2")


@pytest.mark.parametrize("text", ["discard joker", "joker", "discard JK1"])
def test_the_like_card_that_the_others_know_leaves(text):
    state = rummy500.position(["JK1 3C", "KH"], stock="9C", discards="JK2")
    assert read(rummy500.apply(state, "draw discard"), text) == rummy500.Discard("JK2")


def test_a_call_is_read_out_of_turn():
    state = rummy.position(["7S 2D", "KC", "KD"], stock="2C", phase="play", melds=MELDS)
    race = rummy.apply(state, "discard 7S")
    assert read(race, "RUMMY!", seat=2) == read(race, "rummy 7s", seat=2) == rummy.CallRummy(0)
    raises(IllegalMove, "not-your-turn", "", read, state, "RUMMY!", seat=2)
    raises(ParseError, "bad-move", "is not a move", read, state, "hello", seat=2)


def test_a_move_is_completed_among_more_than_can_be_listed():
    table = DECK_52 - DECK_52.of_rank("K") - "TC 2H"
    state = casino.position(["TC 2H", "KD"], table=table)
    assert str(read(state, "trail 2")) == "trail 2H"
    assert str(read(state, "take 4c 6h")) == "take 4C 6H with TC"
    raises(ParseError, "bad-move", "name each card", read, state, "take with tc")


@each_game
def test_any_words_give_our_error_or_a_move_with_the_cards_that_they_name(game):
    rng, completed = random.Random(0), 0
    junk = ["a", "7", "10", "king", "hearts", "joker", "0h", "..", "6\u0441", "🂡", "\ud800", "til"]
    for state, move, _ in random_play(game, game.new_game(3, seed=1), most=12):
        legal = game.legal_moves(state)
        for _ in range(4):
            words = [word for word in str(move).split() if rng.random() < 0.7]
            if rng.random() < 0.5:
                words.insert(rng.randint(0, len(words)), rng.choice(junk))
            try:
                meant = read(state, " ".join(words))
            except CardRulesError:
                continue
            if meant in legal:
                named = {card.face for card in move.cards if str(card) in words}
                assert named <= {card.face for card in meant.cards}
                completed += 1
    assert completed > 5
