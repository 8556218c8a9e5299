import re
from xml.etree import ElementTree

import numpy as np
import pytest
from attrs import evolve
from helpers import each_game, raises, wrapped
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    Card,
    Cards,
    InvalidSetup,
    Suit,
    casino,
    frontend,
    ruder7,
    rummy,
    rummy500,
    testing,
    variant,
)
from cardrules.core.deck import DECK_52
from cardrules.core.zones import face_down, played_zones, trumps_zone

NAMES = ["Ann", "Bo"]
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
        "    Hand: 3♥ 10♦",
        "    Taken: -",
        "  Bo (4 points, dealer)",
        "    Hand: 1 card",
        "    Taken: -",
    ]
    assert "Hand: 3H TD" in frontend.text(casino, STATE, 0, signs=False)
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


@pytest.mark.slow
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


def test_a_state_needs_a_seat_and_a_view_has_its_own():
    view = casino.view(STATE, 1)
    for show in (frontend.table, frontend.text, frontend.svg):
        seen = show(game=casino, state=STATE, seat=np.int64(1))
        assert show(casino, view) == show(casino, view, 1) == seen
        raises(InvalidSetup, "bad-seat", "A state needs a seat", show, casino, STATE)
        raises(InvalidSetup, "bad-seat", "the view of seat 1, not of 0", show, casino, view, 0)
        raises(InvalidSetup, "wrong-game", "Expected a", show, rummy500, view)


def test_partners_the_last_taker_and_a_sides_win():
    rules = casino.Rules(partners=True, rounds=1)
    state = casino.position(["AC", "", "", ""], table="AS", rules=rules)
    state = casino.apply(state, "take AS with AC")
    for show in (frontend.text, frontend.svg):
        drawn = show(casino, state, None, names=["Ann", "Bo", "Cy", "Di"])
        assert "match won by Ann and Cy" in drawn
        assert "points, with Cy, took last" in drawn
        assert "0 points, with Bo, dealer" in drawn


def test_jokers_like_cards_and_cards_that_were_taken_openly():
    rules = rummy500.Rules(packs=2)
    state = rummy500.position(["9S 7H2 JK4", "KH"], stock="AS", discards="2C2", rules=rules)
    state = rummy500.apply(state, "draw discard")
    assert "Hand: 2C 7H 9S joker\n" in frontend.text(rummy500, state, 0, signs=False)
    assert "Hånd: 4 kort, heriblandt 2♣\n" in frontend.text(rummy500, state, 1, language="da")
    own, other = (ElementTree.fromstring(frontend.svg(rummy500, state, seat)) for seat in (0, 1))
    [joker] = own.findall(".//*[@data-card='JK4']")
    assert "".join(joker.itertext()) == "jokerJOKER"
    assert "7H2" not in "".join(own.itertext())
    assert {g.get("data-card") for g in other.iter()} == {None, "2C2", "KH"}
    assert "Hand: two of clubs, 3 cards face down." in other.find(f"{SVG}desc").text


@each_game
def test_face_up_shows_every_card_of_a_state(game):
    state = testing.random_record(game, game.new_game(3, seed=1), 11).state
    zones = game.zones(state)
    for seat in ((), (None,), (1,)):
        seen = frontend.table(game, state, *seat, face_up=True)
        assert [zone.cards for zone in seen] == [zone.cards for zone in zones]
    cards = [card for zone in zones for card in zone.cards]
    drawn = re.findall(r'data-card="(\w+)"', frontend.svg(game, state, face_up=True))
    assert sorted(drawn) == sorted(map(str, cards))
    written = frontend.text(game, state, face_up=True, signs=False).split()
    assert {str(card.face) for card in cards if not card.is_joker} <= set(written)
    view = game.view(state, 0)
    for show in (frontend.table, frontend.text, frontend.svg):
        raises(InvalidSetup, "bad-option", "face_up needs a state", show, game, view, face_up=True)


def test_who_is_out():
    state = rummy.new_game(4, seed=1).sit_out(1).sit_out(2, for_good=True)
    for seen, seat in [(state, None), (rummy.view(state, 1), 1)]:
        for show in (frontend.text, frontend.svg):
            drawn = show(rummy, seen, seat)
            assert re.findall(
                r"Seat (\d)\W+0 points, (out of the round|out of the match)", drawn
            ) == [
                ("1", "out of the round"),
                ("2", "out of the match"),
            ]
    faded = ElementTree.fromstring(frontend.svg(rummy, state, 0)).findall(".//*[@opacity]")
    assert [next(panel.itertext()) for panel in faded] == ["Seat 1", "Seat 2"]


def with_zones(*more):
    return wrapped(casino, zones=lambda state: [*casino.zones(state), *more])


@pytest.mark.parametrize(
    ("trumps", "turned", "line", "signs"),
    [
        (Suit.HEARTS, "", "Trumps: hearts", 1),
        (Suit.HEARTS, "9H", "Trumps: hearts, 9H", 0),
        (Cards("7D"), "", "Trumps: 7D", 0),
        (None, "", "No trumps", 0),
    ],
)
def test_the_place_for_trumps(trumps, turned, line, signs):
    game = with_zones(trumps_zone(STATE, trumps, turned))
    assert f"  {line}" in frontend.text(game, STATE, 0, signs=False).splitlines()
    picture = frontend.svg(game, STATE, 0)
    assert picture.count("<circle") == signs
    assert turned or f'aria-label="{line}."' in picture


def test_who_played_each_card_of_a_trick():
    game = with_zones(*played_zones(STATE, [Card("KH"), Card("2H")], [1, 0]))
    assert "  Led (Bo): K♥\n  Played (Ann): 2♥\n" in frontend.text(game, STATE, 0, names=NAMES)
    for caption in (">Led (Bo)<", ">Played (Ann)<"):
        assert caption in frontend.svg(game, STATE, 0, names=NAMES)


@pytest.mark.parametrize(
    ("cards", "known", "line"),
    [
        ("2C 3C 4C", "4C", "3 cards, among them 4♣"),
        ("4C", "4C", "1 card, among them 4♣"),
        ("3C 4C", "3C 4C", "2 cards"),
    ],
)
def test_a_card_that_is_known_to_be_in_a_stock(cards, known, line):
    game = with_zones(face_down("talon", cards, "Talon", known=known))
    assert f"  Talon: {line}\n" in frontend.text(game, STATE, 0)
    assert ('data-card="4C"' in frontend.svg(game, STATE, 0)) == ("4♣" in line)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_what_the_mover_in_500_must_or_may_not_lay_down(seat):
    first = rummy500.new_game(seed=3)
    later = rummy500.position(["9S 7H", "KH"], stock="AS", discards="2C 3C")
    for state, duty in [
        (first, "(no melds in the first turn)"),
        (rummy500.apply(later, "draw pile"), "(must meld or pay 50)"),
    ]:
        assert duty in frontend.text(rummy500, state, seat)
        assert f"{duty}</text>" in frontend.svg(rummy500, state, seat)


def test_a_long_label_is_drawn_whole():
    label = "Hand, 135 laid, penalty 100 (can't meld yet, so pays 50)"
    root = ElementTree.fromstring(frontend.svg(with_zones(face_down("x", "", label)), STATE, 0))
    assert label in [caption.text for caption in root.iter(f"{SVG}text")]


def test_a_hand_is_drawn_in_the_order_of_its_zone():
    state = ruder7.position(["7D AC 6C 8D", "6H KH AS 9S"], rules=ruder7.Rules(tricks_per_round=4))
    assert "6♣ A♣ 8♦ 7♦" in frontend.text(ruder7, state, 0)
    drawn = re.findall(r'data-card="(\w+)"', frontend.svg(ruder7, state, 0))
    assert drawn[-4:] == ["6C", "AC", "8D", "7D"]


def test_a_trick_that_lies_by_seat_has_no_empty_place_beside_it():
    state = ruder7.position(["9H 6C 7C", "6H KH AS"])
    for move in ("bid 1", "bid 0", "play 9H"):
        state = ruder7.apply(state, move)
    assert "Led (Seat 0): 9♥" in frontend.text(ruder7, state, 1)
    assert "Trick: -" not in frontend.text(ruder7, state, 1)


def test_every_seat_that_has_a_sealed_choice_to_make_is_marked():
    game = variant(ruder7, "sealed", sealed_phases=["bid"])
    drawn = frontend.text(game, game.apply(game.new_game(3, seed=1), "bid 1"), 0)
    assert "Seat 1 and Seat 2 to bid" in drawn
    assert re.findall(r"> (Seat \d)", drawn) == ["Seat 1", "Seat 2"]
