import pickle
from itertools import combinations
from types import SimpleNamespace

import pytest
from attrs import frozen
from helpers import GAMES, each_game, raises, refusal
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    Card,
    Cards,
    Deal,
    IllegalMove,
    InvalidSetup,
    ParseError,
    Rank,
    Suit,
    casino,
    ruder7,
    rummy,
)
from cardrules.core.moves import BaseMove, Notation

MOVES = [
    (casino, casino.Trail("5H"), "trail 5H", "5H"),
    (casino, casino.Take("TC", "6H 4C"), "take 4C 6H with TC", "4C TC 6H"),
    (casino, casino.MakeBuild("3H", "7C", 10), "build 10 on 7C with 3H", "7C 3H"),
    (casino, casino.TableBuild("5S", "3H 7C", 10), "build 10 on 7C 3H trailing 5S", "7C 3H 5S"),
    (casino, Deal(), "deal", ""),
    (rummy, rummy.DrawStock(), "draw stock", ""),
    (rummy, rummy.DrawDiscard(), "draw discard", ""),
    (rummy, rummy.MakeMeld("7H 7C 7D"), "meld 7C 7D 7H", "7C 7D 7H"),
    (rummy, rummy.LayOff("7S", 0), "layoff 7S on 0", "7S"),
    (rummy, rummy.Discard("5H"), "discard 5H", "5H"),
    (rummy, rummy.CallRummy(0), "rummy on 0", ""),
    (rummy, rummy.Pass(), "pass", ""),
    (ruder7, ruder7.Bid(0), "bid 0", ""),
    (ruder7, ruder7.Play("5H"), "play 5H", "5H"),
    (ruder7, ruder7.Pass(), "pass", ""),
]


@pytest.mark.parametrize(("game", "move", "text", "cards"), MOVES, ids=[m[2] for m in MOVES])
def test_a_move_and_its_text(game, move, text, cards):
    assert (str(move), move.cards) == (text, Cards(cards))
    assert game.parse_move(text) == game.parse_move(f" {text.swapcase().replace(' ', '  ')}\n")
    assert game.parse_move(text) == pickle.loads(pickle.dumps(move)) == move


def test_moves_of_different_kinds_or_games_are_never_equal():
    assert all(a[1] != b[1] for a, b in combinations(MOVES, 2))


def test_cards_in_a_move_may_be_typed_any_way():
    assert casino.parse_move("TAKE 6♥,4c WITH 10c") == casino.Take("TC", "4C 6H")


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("take 4C", "bad-move", "'take 4C' is not a move. Expected 'take CARDS with CARD'."),
        ("TAKE", "bad-move", "'TAKE' is not a move. Expected 'take CARDS with CARD'."),
        ("fold", "bad-move", "Expected 'trail CARD' or 'take CARDS with CARD' or 'build NUMBER"),
        ("build x on 7C with 3H", "bad-move", "'x' doesn't fit in 'build NUMBER on CARDS with"),
        ("take , with 3H", "bad-move", "',' doesn't fit in 'take CARDS with CARD'."),
        ("trail 5X", "bad-card", "'5X' is not a card."),
        ("take 4C 4C with 8C", "card-twice", "4C is named twice."),
        ("trail " + "5" * 995, "too-long", "Expected a move of at most 1000 characters."),
        (None, "bad-move", "Expected the text of a move, not None."),
    ],
)
def test_what_is_no_move_says_what_was_expected(text, code, message):
    raises(ParseError, code, message, casino.parse_move, text)


@each_game
@given(
    words=st.lists(st.sampled_from(" ".join(m[2] for m in MOVES).split()) | st.text(), max_size=6)
)
def test_any_text_is_a_move_or_a_parse_error(game, words):
    try:
        move = game.parse_move(" ".join(words))
    except ParseError:
        return
    assert game.parse_move(str(move)) == move


@pytest.mark.parametrize("number", [True, 1.0, "1", 2**96])
def test_a_number_in_a_move_must_survive_being_written(number):
    raises(ParseError, "bad-move", "Expected a whole number, not ", ruder7.Bid, number)


@each_game
def test_a_move_of_another_game_is_refused(game):
    state = game.new_game(seed=0)
    for _, move, _, _ in MOVES:
        if not isinstance(move, game.Move):
            error = refusal(game, state, move)
            assert (error.code, error.details) == ("wrong-phase", {"phase": state.phase})
            kind = f"{type(move).__module__}.{type(move).__name__}"
            assert str(error) == f"A {kind} is not a move of this game."
    message = "A cardrules.core.cards.Card is not a move of this game."
    assert str(refusal(game, state, Card("AS"))) == message
    assert {refusal(game, state, junk).code for junk in (None, 3, Card("AS"), [])} == {
        "wrong-phase"
    }


@frozen
class Plain(BaseMove):
    form = "bid {tricks}"
    phase = "bid"
    tricks: int


def test_the_wrong_phase_says_what_fits():
    assert str(refusal(rummy, rummy.new_game(seed=0), "pass")) == "Draw a card first."
    assert str(refusal(ruder7, ruder7.new_game(seed=0), "play AC")) == "Bid first."
    assert str(refusal(casino, casino.new_game(), "deal")) == "The round isn't over yet."
    with pytest.raises(IllegalMove, match=r"'bid 1' isn't allowed now\. Expected 'trail CARD'"):
        Notation(casino.Trail, Plain).admit(casino.new_game(), Plain(1))


def test_errors_can_be_pickled():
    error = refusal(GAMES[0], casino.position(["AC", "2C"]), "trail KS")
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, ValueError)
    assert (type(copy), copy.code, str(copy)) == (type(error), "not-in-hand", "You don't hold KS.")
    assert copy.details == {"card": Card("KS"), "cards": Cards("KS")}


@frozen
class Wish(BaseMove):
    form = "wish {rank} of {suit}"
    phase = "wish"
    rank: Rank
    suit: Suit


@frozen
class Shout(BaseMove):
    form = "shout {words}"
    words: list


def test_a_move_may_name_a_rank_and_a_suit():
    notation = Notation(Wish, Shout)
    assert notation.parse("wish 10 of ♥") == notation.parse("wish ten of Hearts")
    assert str(notation.parse("wish t of h")) == "wish T of H"
    raises(ParseError, "bad-card", "'cups' is not a suit.", notation.parse, "wish A of cups")
    raises(ParseError, "bad-move", "Expected 'wish RANK of SUIT'.", notation.parse, "wish")
    message = "Shout.words must be a Card, Cards, Suit, Rank, int or Literal."
    raises(InvalidSetup, "bad-game", message, notation.parse, "shout hi")
    message = "No kind of move has the phase 'bid'."
    raises(IllegalMove, "wrong-phase", message, notation.admit, ruder7.new_game(), "wish A of S")


def test_a_move_may_belong_to_several_phases():
    @frozen
    class Wait(BaseMove):
        form = "wait"
        phase = ("order", "name")

    notation = Notation(Wait, Deal)
    for phase in Wait.phase:
        assert notation.admit(SimpleNamespace(phase=phase), "wait") == Wait()
        with pytest.raises(IllegalMove) as refused:
            notation.admit(SimpleNamespace(phase=phase), "deal")
        assert refused.value.details["expected"] == ("wait",)
    with pytest.raises(IllegalMove):
        notation.admit(SimpleNamespace(phase="deal"), "wait")
