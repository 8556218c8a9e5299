"""The list of moves, and what can be typed: in two languages, and with like cards."""

import re
from itertools import islice

import pytest
from helpers import random_play

from cardrules import Cards, casino, frontend, ruder7, rummy, rummy500, variant
from cardrules.cli.menu import Menu
from cardrules.cli.screen import Screen
from cardrules.core.deck import packs
from cardrules.frontend.picking.like_cards import known_first

TWO_PACKS = rummy500.Rules(packs=2, first_turn_melds=True, layoffs="any")


def listed(printed):
    return re.findall(r"\d+\. (.+?)(?=  |$)", printed, re.MULTILINE)


def holding(hand, rules=TWO_PACKS, phase="play", **others):
    return rummy500.position([hand, "KC KD"], rules=rules, phase=phase, stock="2S2", **others)


@pytest.mark.parametrize("language", ["en", "da"])
@pytest.mark.parametrize("game", [casino, rummy, ruder7, rummy500], ids=lambda game: game.NAME)
def test_a_move_can_be_typed_as_it_is_shown_or_as_its_own_text(game, language):
    start = game.new_game(game.PLAYERS[-1], seed=1)
    for state, move, _ in islice(random_play(game, start), 70):
        legal, shown = game.legal_moves(state), frontend.say(move, language=language, signs=True)
        view = game.view(state, state.to_move)
        meant = frontend.read_move(game, view, shown.upper(), language=language)
        assert meant in legal
        assert frontend.say(meant) == frontend.say(move)
        as_written = frontend.read_move(game, view, str(move), language=language)
        assert as_written == known_first(game, state, move)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("discard 7h", "discard 7H2"),
        ("smid hjerter 7", "discard 7H2"),
        ("discard as", "discard AS2"),
        ("layoff joker on 0 as 7", "layoff JK4 on 0 as 7"),
        ("discard joker", "discard JK4"),
        ("discard 9H2", "discard 9H2"),
        ("meld 9h, 7h, joker from 7", "meld 9H 7H2 JK4 from 7"),
        ("meld joker joker 7h", "meld 7H2 JK4 JK6"),
        ("læg joker 9♥ joker ned fra 9", "meld 9H JK4 JK6 from 9"),
        ("læg joker til kombination 0 som knægt", "layoff JK4 on 0 as J"),
    ],
)
def test_a_face_means_the_card_that_is_held(resume, saved, typed, move):
    state = holding(
        "7H2 9H 9H2 AS2 JK4 JK6", discards="7H JK1", melds=[rummy500.Meld("8S 9S TS", 1, "8")]
    )
    resume(rummy500, state, typed, flags="--language da")
    assert str(saved().moves[0]) == move


def test_of_two_like_cards_the_one_that_may_be_played_is_meant(resume, saved):
    rules = rummy500.Rules(packs=2, may_return_discard=False)
    state = holding("7H2 2C", rules, phase="draw", discards="7H")
    resume(rummy500, state, "draw discard", "discard 7h")
    assert str(saved().moves[1]) == "discard 7H2"


def test_like_cards_are_offered_once_and_no_pack_is_shown(resume):
    printed = resume(rummy500, holding("7H 7H2 JK2 JK5"), "discard 8H2", "hint", "help")
    assert [move for move in listed(printed) if "discard" in move] == [
        "discard 7♥",
        "discard joker",
    ]
    assert len(set(listed(printed))) == len(listed(printed))
    assert "You don't hold 8♥." in printed
    assert not re.search(r"JK|[CDHS♣♦♥♠]2", printed)


def test_like_cards_at_two_depths_of_the_pile_are_two_moves(resume, saved):
    rules = rummy500.Rules(packs=2, first_turn_melds=True, pile="deep")
    state = holding("7C 7D 2C", rules, phase="draw", discards="7H2 3S 7H 4S")
    printed = resume(rummy500, state, "draw down to 7♥ (4 cards)")
    assert {"draw down to 7♥ (2 cards)", "draw down to 7♥ (4 cards)"} <= set(listed(printed))
    assert str(saved().moves[0]) == "draw down to 7H2"


def test_a_long_list_comes_in_pages_and_any_move_can_be_typed(resume, saved):
    hand = Cards(card for card in packs(2, jokers=6) if card.is_joker or str(card)[1] == "H")
    typed = ["more", "61", "undo", "læg ah 2h 3h 4h 5h 6h 7h 8h 9h joker joker ned fra es"]
    printed = resume(rummy500, holding(hand), *typed, flags="--language da")
    first, second, after_61 = re.split(r"\n> (?!Plads 0 \()", printed)[:3]
    assert (len(listed(first)), len(set(listed(first + second)))) == (60, 120)
    assert "Skriv flere" in first
    assert after_61.startswith(f"Plads 0: {listed(second)[0]}\n")
    assert str(saved().moves[0]) == "meld AH 2H 3H 4H 5H 6H 7H 8H 9H JK1 JK2 from A"


def test_like_cards_on_the_table_are_one_move(capsys):
    class TwoPacks(casino.Rules):
        def deck_of(self, players):
            return packs(2)

    game = variant(casino, "two packs", rules=TwoPacks())
    state = game.position(["7S", "KH"], table="7H 7H2")
    Menu(Screen(game, "en"), frontend.Record(game, state)).show_more()
    takes = [move for move in listed(capsys.readouterr().out) if move.startswith("take")]
    assert sorted(takes) == ["take 7♥ 7♥ with 7♠", "take 7♥ with 7♠"]
