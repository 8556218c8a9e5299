"""What people type is read if it has one reading, and never as one of several."""

from typing import Literal

import pytest
from attrs import frozen
from helpers import random_play, refusal

from cardrules import Cards, ParseError, Rank, Suit, casino, ruder7, rummy, rummy500, variant
from cardrules.core.deck import DECK_52, packs
from cardrules.core.moves import BaseMove
from cardrules.frontend import read_move, say, why_not

RULES = rummy500.Rules(packs=2, first_turn_melds=True, layoffs="any")
MELDS = [rummy500.Meld("5H 6H 7H2", 0, "5"), rummy500.Meld("AC 2C 3C", 1, "A")]
HAND = "4H 7H 9H TH JD QS KS AS JK2"
PLAYING = rummy500.position([HAND, "KC"], stock="2S", phase="play", melds=MELDS, rules=RULES)
DRAWING = rummy500.position([HAND, "KC"], stock="2S", discards="3D 4D", rules=RULES)
TAKING = casino.position(["TC 3H 2S", "KH"], table="4C 6H 7D")
BIDDING = ruder7.position(["9H 6C 7C", "6H KH 8S"])
LEADING = ruder7.apply(ruder7.apply(BIDDING, "bid 1"), "bid 0")
GAME_OF = {game.State: game for game in (casino, ruder7, rummy, rummy500)}


def read(state, text, game=None):
    game = game or GAME_OF[type(state)]
    return read_move(game, game.view(state, state.to_move), text, language="da")


@pytest.mark.parametrize(
    ("state", "text", "move"),
    [
        (PLAYING, "meld 7h joker 9h", "meld 7H 9H JK2 from 7"),
        (PLAYING, "layoff joker on 1", "layoff JK2 on 1 as 4"),
        (PLAYING, "lay off 4h on meld 0", "layoff 4H on 0"),
        (PLAYING, "lay off 4h", "layoff 4H on 0"),
        (PLAYING, "Add the four of hearts to meld number zero.", "layoff 4H on 0"),
        (PLAYING, "put the joker on 0 as an eight", "layoff JK2 on 0 as 8"),
        (PLAYING, "meld qs, ks and as", "meld AS QS KS"),
        (PLAYING, "lay down Q♠-K♠-A♠", "meld AS QS KS"),
        (PLAYING, "meld 9h 10h joker from nine", "meld 9H TH JK2 from 9"),
        (PLAYING, "discard the queen of spades", "discard QS"),
        (PLAYING, "discard a spades", "discard AS"),
        (PLAYING, "discard 10 ♥ from my hand", "discard TH"),
        (PLAYING, "smid hjerter syv", "discard 7H"),
        (PLAYING, "smid ruder bonde", "discard JD"),
        (PLAYING, "smid jokeren", "discard JK2"),
        (PLAYING, "læg 4h til 0", "layoff 4H on 0"),
        (PLAYING, "læg spar dame, spar konge og spar es ned", "meld AS QS KS"),
        (DRAWING, "draw from stock", "draw stock"),
        (DRAWING, "draw a card from the deck", "draw stock"),
        (DRAWING, "draw from the discard pile", "draw discard"),
        (DRAWING, "pick up the top discard", "draw discard"),
        (DRAWING, "take the pile", "draw pile"),
        (DRAWING, "tag bunken", "draw pile"),
        (DRAWING, "træk fra talon", "draw stock"),
        (
            TAKING,
            "take the 4 of clubs and the 6 of hearts with the 10 of clubs",
            "take 4C 6H with TC",
        ),
        (DRAWING, "take the top card of the discard pile", "draw discard"),
        (DRAWING, "draw from the stock pile", "draw stock"),
        (PLAYING, "smid spardame", "discard QS"),
        (PLAYING, "layoff 4h on #0", "layoff 4H on 0"),
        (TAKING, "build 10 with 3h on 7d", "build 10 on 7D with 3H"),
        (TAKING, "build on 7d with 3h", "build 10 on 7D with 3H"),
        (TAKING, "byg ti på ruder 7 med hjerter 3", "build 10 on 7D with 3H"),
        (TAKING, "læg spar to ud", "trail 2S"),
        (BIDDING, "I bid two tricks", "bid 2"),
        (BIDDING, "meld nul", "bid 0"),
        (LEADING, "9h", "play 9H"),
    ],
)
def test_one_reading_is_enough(state, text, move):
    assert str(read(state, text)) == move
    assert move in GAME_OF[type(state)].legal_moves(state)


@pytest.mark.parametrize(
    ("state", "text", "reason"),
    [
        (DRAWING, "draw", "bad-move/ambiguous"),
        (DRAWING, "draw from the pile", "bad-move/ambiguous"),
        (DRAWING, "take the discard pile", "bad-move/ambiguous"),
        (PLAYING, "layoff joker", "bad-move/ambiguous"),
        (BIDDING, "bid", "bad-move/ambiguous"),
        (PLAYING, "4h", "bad-move/ambiguous"),
        (PLAYING, "don't discard 4h", "bad-move/unknown"),
        (PLAYING, "discard", "bad-move/ambiguous"),
        (PLAYING, "discard 4h on 0", "bad-card"),
        (PLAYING, "discard 4h 7h", "bad-card"),
        (PLAYING, "meld 9h th joker to 9", "bad-card"),
        (PLAYING, "meld 9h 9h th", "card-twice"),
        (PLAYING, "", "bad-move/unknown"),
        (PLAYING, "meld" + " a h a" * 66, "bad-card"),
        (PLAYING, "meld" + " a h 7 s a" * 39, "bad-card"),
        (PLAYING, "meld" + " a" * 490, "bad-card"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_no_move_is_guessed(state, text, reason):
    with pytest.raises(ParseError) as refused:
        read(state, text)
    assert refused.value.reason == reason


@pytest.mark.parametrize(
    ("state", "text", "reason"),
    [
        (PLAYING, "meld 9h th joker", "not-a-meld/which-start"),
        (PLAYING, "layoff joker on 0", "does-not-fit/which-rank"),
        (PLAYING, "læg hjerter 4 til 1", "does-not-fit"),
        (PLAYING, "meld 9h joker joker", "not-in-hand"),
        (PLAYING, "meld 4h", "not-a-meld"),
        (PLAYING, "draw", "wrong-phase/not-now"),
        (DRAWING, "smid spar dame", "wrong-phase/not-now"),
        (BIDDING, "bid -1", "bad-bid"),
        (TAKING, "take four of clubs with ten of clubs", "no-match"),
    ],
)
def test_the_rules_explain_a_reading_that_is_not_legal(state, text, reason):
    assert refusal(GAME_OF[type(state)], state, read(state, text)).reason == reason


def test_an_error_lists_what_is_on_offer_in_the_players_words():
    with pytest.raises(ParseError) as refused:
        read(DRAWING, "hop")
    danish = "'træk fra talonen' eller 'tag det øverste afkast' eller 'tag hele bunken'."
    assert say(refused.value, language="da") == f"'hop' er ikke et træk. Skriv {danish}"
    with pytest.raises(ParseError) as refused:
        read(DRAWING, "tag")
    assert say(refused.value, language="da") == f"'tag' kan betyde {danish}"


@pytest.mark.parametrize(("deeper", "nearer"), [("7H", "7H2"), ("7H2", "7H"), ("JK1", "JK4")])
def test_of_like_cards_in_the_pile_the_nearer_is_drawn(deeper, nearer):
    rules = rummy500.Rules(packs=2, first_turn_melds=True, pile="deep")
    pile = f"{deeper} 3S {nearer} 4S"
    state = rummy500.position(["7C 7D 2C", "KC"], stock="2S", discards=pile, rules=rules)
    face = "joker" if "JK" in pile else "7h"
    assert read(state, f"draw down to {face}") == rummy500.DrawDownTo(nearer)
    if deeper == "7H2":
        assert read(state, "draw down to 7H2") == rummy500.DrawDownTo("7H2")


@pytest.mark.parametrize("verb", ["meld", "lay down"])
def test_a_small_word_is_first_taken_for_what_it_can_mean(verb):
    state = rummy500.position(["AH JK1 JK2 2C", "KC"], stock="2S", phase="play", rules=RULES)
    assert read(state, f"{verb} ah joker joker").start is None
    for ending in ("from a", "a", "from an ace", "from a please"):
        assert read(state, f"{verb} ah joker joker {ending}").start is Rank.ACE


def test_a_refusal_is_about_the_card_in_the_place_that_was_meant():
    rules = rummy500.Rules(packs=2, first_turn_melds=True, pile="deep")
    state = rummy500.position(["7H 2C", "KC"], stock="2S", discards="7H2 4S", rules=rules)
    assert read(state, "draw down to 7h") == rummy500.DrawDownTo("7H2")
    game = with_deck(casino, packs(2))
    state = game.position(["7H 9C2", "KC"], table="7H2 9C")
    assert read(state, "take 7h with 9c", game) == casino.Take("9C2", "7H2")
    assert read(state, "take 7h with 7h", game) == casino.Take("7H", "7H2")


def with_deck(game, deck, **options):
    @frozen(kw_only=True)
    class Rules(game.Rules):
        def deck_of(self, players):
            return deck

    return variant(game, "other-deck", rules=Rules(**options))


@pytest.mark.parametrize(
    "game",
    [
        with_deck(casino, packs(2)),
        with_deck(ruder7, packs(2)),
        with_deck(
            rummy, packs(2, jokers=4), penalties=rummy.Rules().penalties.replace({"joker": 25})
        ),
        with_deck(rummy, Cards(card for card in DECK_52 if card.rank.value not in "89T")),
        with_deck(rummy500, packs(1, jokers=6)),
    ],
)
def test_faces_are_typed_and_picked_with_any_deck(game):
    for state, move, _ in random_play(game, game.new_game(3, seed=2), most=30):
        view = game.view(state, state.to_move)
        meant = read(state, say(move, language="da", signs=True), game)
        assert (say(meant), meant in game.legal_moves(state)) == (say(move), True)
        if len(move.cards) == 1:
            assert why_not(game, view, say(min(move.cards))) is None


@frozen
class Name(BaseMove):
    form = "name {tricks} in {trumps} [{how}]"
    tricks: int
    trumps: Suit | Literal["no trumps"]
    how: Literal["alone"] | None = None

    @classmethod
    def offered(cls, state):
        return [cls(3, trumps, how) for trumps in (*Suit, "no trumps") for how in (None, "alone")]

    def play(self, state):
        return state


def test_the_moves_of_a_variant_are_read_by_their_forms():
    game = variant(ruder7, "naming", moves=[Name])
    assert read(BIDDING, "name three hearts", game) == Name(3, Suit.HEARTS)
    assert read(BIDDING, "name 3 tricks in no-trumps, alone", game) == Name(3, "no trumps", "alone")
    assert read(BIDDING, "name spar alone", game) == Name(3, Suit.SPADES, "alone")
