import pytest

from cardrules import Card, Cards
from cardrules._extras import need
from cardrules.core.cards import per_card
from cardrules.core.deck import DECK_52, packs
from cardrules.frontend.card_text import WRITTEN_CARD, face, printable


@pytest.mark.parametrize(
    "cards", [Cards(), Cards("AC 9C TD KS"), DECK_52, packs(2, jokers=6)], ids=len
)
def test_an_object_for_each_card(cards):
    assert per_card(str)(cards) == tuple(str(card) for card in cards)


@pytest.mark.parametrize(
    ("card", "signs", "color", "written"),
    [
        ("TD", False, False, "TD"),
        ("TD", True, False, "10♦"),
        ("TD", True, True, "\x1b[31m10♦\x1b[0m"),
        ("KS", True, True, "K♠"),
        ("TD2", False, False, "TD"),
        ("TD2", True, True, "\x1b[31m10♦\x1b[0m"),
        ("JK4", True, True, "joker"),
    ],
)
def test_a_card_for_people(card, signs, color, written):
    assert face(Card(card), signs=signs, color=color) == written


def test_cards_are_found_in_a_text():
    assert WRITTEN_CARD.findall("meld 7H 9H2 JK1 from 6, 7H3 JK7") == ["7H", "9H2", "JK1"]


def test_control_characters_are_not_printed():
    assert printable("Søren X\x1b[2J\n\ud800\ufffe\uffff") == "Søren X?[2J????"


def test_a_missing_package_names_its_extra():
    assert need("pytest", "testing") is pytest
    with pytest.raises(ImportError, match=r"needs absent, .* cardrules\[plot\]") as caught:
        need("absent.figure", "plot")
    assert caught.value.name == "absent"
