import re
from xml.etree import ElementTree

import pytest
from attrs import evolve
from helpers import each_game, raises, wrapped
from hypothesis import given
from hypothesis import strategies as st

from cardrules import InvalidSetup, casino, frontend, testing
from cardrules.core.deck import DECK_52

SVG = "{http://www.w3.org/2000/svg}"
STATE = casino.position(
    ["TD 3H", "9S"], table="7C", builds=[casino.Build(9, "4D 5D", 1)], stock="AS 2S", scores=[1, 4]
)


def test_the_table_in_text():
    assert frontend.text(casino, STATE, 0, names=["Ann", "Bo"]).splitlines() == [
        "Round 1: Ann to play",
        "  Stock: 2 cards",
        "  Table: 7♣",
        "  Build of 9 (Bo): 4♦ 5♦",
        "> Ann (1 point)",
        "    Hand: 10♦ 3♥",
        "    Taken: -",
        "  Bo (4 points, dealer)",
        "    Hand: 1 card",
        "    Taken: -",
    ]
    assert "Hand: TD 3H" in frontend.text(casino, STATE, 0, signs=False)
    assert "Table: 7♣\n  Build of 9 (Seat 1): \x1b[31m4♦" in frontend.text(
        casino, STATE, 0, color=True
    )


def test_the_picture_is_described_for_screen_readers():
    root = ElementTree.fromstring(frontend.svg(casino, STATE, 0))
    assert (root.get("role"), root.get("aria-label")) == ("img", "casino. Round 1: Seat 0 to play")
    words = root.find(f"{SVG}desc").text
    assert "Build of 9 (Seat 1): four of diamonds, five of diamonds." in words
    assert "Seat 1, 4 points, dealer. Hand: 1 card face down." in words
    assert {g.get("data-card") for g in root.iter()} == {None, "TD", "3H", "7C", "4D", "5D"}


def card_corners(element, x=0, y=0):
    if moved := re.fullmatch(r"translate\((-?\d+) (-?\d+)\)", element.get("transform", "")):
        x, y = x + int(moved[1]), y + int(moved[2])
    if element.get("data-card"):
        yield x, y
    for child in element:
        yield from card_corners(child, x, y)


def check_that_cards_are_inside_and_legible(game, state, seat):
    root = ElementTree.fromstring(frontend.svg(game, state, seat))
    corners = list(card_corners(root))
    width, height = int(root.get("width")), int(root.get("height"))
    assert all(0 <= x <= width - 52 and 0 <= y <= height - 74 for x, y in corners)
    for n, (x, y) in enumerate(corners):
        assert all(abs(x - x2) > 20 or abs(y - y2) >= 74 for x2, y2 in corners[:n])


@each_game
@given(data=st.data())
def test_any_table_fits_its_picture(game, data):
    seat = data.draw(st.sampled_from([0, 1, None]))
    check_that_cards_are_inside_and_legible(game, data.draw(testing.states(game)), seat)


def test_a_crowded_table_fits():
    check_that_cards_are_inside_and_legible(
        casino, casino.position(["AS", ""], table=DECK_52 - "AS"), 0
    )


@pytest.mark.parametrize(
    "words", ['"><script>a</script>', "A & B ]]>", "\x00\x1b[2J\n\ud800\uffff"]
)
def test_names_and_labels_stay_text(words):
    def zones(state):
        return [evolve(zone, label=words, id=words) for zone in casino.zones(state)]

    game = wrapped(casino, NAME=words, zones=zones)
    root = ElementTree.fromstring(frontend.svg(game, STATE, 0, names=[words, words]).encode())
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags == {"svg", "title", "desc", "g", "rect", "path", "text"}
    assert not words.isprintable() or words in root.find(f"{SVG}desc").text
    lines = frontend.text(game, STATE, 0, names=[words, words]).split("\n")
    assert (len(lines), all(line.isprintable() for line in lines)) == (10, True)


@pytest.mark.parametrize("names", ["AB", ["Ann"], 3])
def test_wrong_names(names):
    message = "names must be a list with one for each of 2 seats"
    raises(InvalidSetup, "bad-seat", message, frontend.svg, casino, STATE, 0, names=names)
