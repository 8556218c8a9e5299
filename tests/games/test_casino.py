import pytest
from attrs import evolve
from helpers import after, raises, refusal

from cardrules import Cards, InvalidSetup, casino
from cardrules.casino import Build, Rules
from cardrules.core.cards import pile
from cardrules.core.zones import Announcement, Zone

THEIRS = {"builds": [Build(9, "4D 5D", 1)]}
MINE = {"builds": [Build(10, "4D 6D", 0)]}
FRESH = {"builds": [Build(10, "4D 6D", 0, fresh=True)]}
MULTIPLE = {"builds": [Build(9, "9C 9D", 1, multiple=True)]}


def position(hand="TC 3H AH", table="7C 3C 2C 8D", **keywords):
    return casino.position([hand, "9S"], table=table, **keywords)


@pytest.mark.parametrize(
    ("keywords", "move", "code", "message", "details"),
    [
        ({}, "take KS with TC", "not-on-table", "The table has no KS.", "card=KS cards=KS"),
        (
            THEIRS,
            "take 4D with TC",
            "build-split",
            "4D 5D is a build, so you must use all of it or none.",
            "cards=4D 5D value=9",
        ),
        (
            {},
            "take 7C with AH",
            "no-match",
            "AH takes cards, sums and builds that are all worth 1 or all worth 14.",
            "card=AH values=(1, 14)",
        ),
        (
            {"hand": "5S"},
            "take 7C with 5S",
            "no-match",
            "5S takes cards, sums and builds that are all worth 5. "
            "It may also take the whole table.",
            "card=5S values=(5,)",
        ),
        (
            {"hand": "KH", "rules": "american"},
            "take 7C with KH",
            "no-match",
            "KH has no value, so it takes one loose card of its own rank.",
            "card=KH values=()",
        ),
        (
            {},
            "build 10 on 8D with 3H",
            "bad-build",
            "3H on 8D doesn't make a build of 10.",
            "card=3H value=10 cards=8D",
        ),
        (
            {},
            "build 10 on 7C 2C 8D with 3H",
            "bad-build",
            "A build is one action: make one sum of 10, or add an equal card.",
            "card=3H value=10",
        ),
        (
            THEIRS,
            "build 10 on 4D 5D with 3H",
            "bad-build",
            "3H alone must raise a build to 10, or be worth as much.",
            "card=3H value=10",
        ),
        (
            MULTIPLE,
            "build 10 on 9C 9D with AH",
            "bad-build",
            "A multiple build can't be raised.",
            "card=AH value=10",
        ),
        (
            {"rules": "swedish"},
            "build 10 on 7C with 3H",
            "bad-build",
            "There is no building under these rules.",
            "",
        ),
        (
            {"rules": "danish"},
            "build 10 on 7C 3C trailing AH",
            "bad-build",
            "The card that you play must be part of the build.",
            "card=AH value=10",
        ),
        (
            {},
            "build 10 on 7C trailing AH",
            "bad-build",
            "A build beside a trailed card is made of exactly two loose cards.",
            "card=AH value=10",
        ),
        (
            {},
            "build 10 on 7C 2C trailing AH",
            "bad-build",
            "2C 7C must add up to 10, or each be worth that.",
            "card=AH value=10 cards=2C 7C",
        ),
        (
            FRESH,
            "trail AH",
            "must-take",
            "You must take something this turn, because you built on your last one.",
            "",
        ),
        (
            MINE | {"rules": "royal"},
            "trail AH",
            "may-not-trail",
            "You may not trail while you own a build.",
            "",
        ),
        (
            MINE,
            "build 10 on 7C with 3H",
            "one-build",
            "While you own a build, you may build no more.",
            "",
        ),
        (
            MINE | {"rules": "norwegian"},
            "build 10 on 7C with 3H",
            "one-build",
            "While you own a build, you may build only on it.",
            "",
        ),
        (
            {},
            "build 11 on 8D with 3H",
            "must-hold-value",
            "You must keep a card worth 11 in your hand, to take what you build.",
            "value=11 values=(11,)",
        ),
        (
            MINE | {"rules": "royal"},
            "build 11 on 8D with 3H",
            "must-hold-value",
            "You must keep a card worth 10 and another worth 11 in your hand, "
            "to take what you build.",
            "value=11 values=(10, 11)",
        ),
    ],
)
def test_refusals_teach(keywords, move, code, message, details):
    error = refusal(casino, position(**keywords), move)
    assert (error.code, str(error)) == (code, message)
    assert " ".join(f"{name}={value}" for name, value in error.details.items()) == details


def test_a_move_that_names_nothing_on_the_table():
    assert refusal(casino, position("5S", ""), casino.Take("5S", "")).code == "no-match"
    error = refusal(casino, position("TC TH", rules="danish"), casino.MakeBuild("TC", "", 10))
    assert str(error) == "A build needs at least one card from the table."


@pytest.mark.parametrize(
    ("keywords", "move", "build", "table"),
    [
        ({}, "build 10 on 7C with 3H", (10, "7C 3H", False), "3C 2C 8D"),
        ({"hand": "3H 3S"}, "build 3 on 3C with 3H", (3, "3C 3H", True), "7C 2C 8D"),
        (THEIRS, "build 10 on 4D 5D with AH", (10, "4D 5D AH", False), "7C 3C 2C 8D"),
        ({}, "build 10 on 7C 3C trailing AH", (10, "7C 3C", False), "2C 8D AH"),
        ({"table": "3C 3D"}, "build 3 on 3C 3D trailing AH", (3, "3C 3D", True), "AH"),
        ({"rules": "danish"}, "build 10 on 7C 2C 8D with 3H", (10, "7C 2C 8D 3H", True), "3C"),
        (
            THEIRS | {"rules": "danish"},
            "build 10 on 4D 5D 7C 3C with AH",
            (10, "4D 5D 7C 3C AH", True),
            "2C 8D",
        ),
    ],
)
def test_what_a_build_leaves(keywords, move, build, table):
    state = casino.apply(position(**keywords), move)
    value, cards, multiple = build
    assert state.builds == (Build(value, cards, owner=0, multiple=multiple, fresh=True),)
    assert state.table == Cards(table)


def test_a_build_is_fresh_until_its_owners_next_move():
    state = after(casino, position(), "build 10 on 7C with 3H", "trail 9S")
    assert state.builds[0].fresh
    assert casino.apply(position(**FRESH), "take 3C with 3H").builds == (Build(10, "4D 6D", 0),)


def test_one_card_cannot_back_two_values():
    builds = [Build(10, "4D 6D", 0), Build(16, "7D 9D", 0)]
    state = position("TD TC 3H", builds=builds, rules=Rules(owner_builds="any"))
    assert refusal(casino, state, "trail TC").code == "must-hold-value"
    assert casino.apply(state, "trail 3H").to_move == 1


def test_the_turn_skips_an_empty_hand_and_a_short_stock_is_dealt():
    state = casino.position(["", "3C", ""], stock="AC 2C 4C 5C 6C")
    assert state.to_move == 1
    state = casino.apply(state, "trail 3C")
    assert (state.hands, state.to_move) == ((Cards("AC 2C 4C 5C"), Cards("6C"), Cards()), 0)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"stock": "7C"}, "7C is in two places."),
        ({"captured": ["TC", ""]}, "TC is in two places."),
        ({"builds": [Build(10, "7C 3D", 0)]}, "7C is in two places."),
        ({"captured": [""]}, "captured needs an entry for each of the 2 seats, but has 1."),
        ({"sweeps": [""]}, "sweeps needs an entry"),
        ({"sweeps": "AS"}, "sweeps must be a list"),
        ({"captured": "AS"}, "captured must be a list"),
        ({"last_taker": 2}, "The last taker must be"),
        ({"to_move": 2}, "The seat to move must be"),
        ({"builds": Build(9, "4D 5D", 1)}, "builds must be a list"),
        ({"builds": [9]}, "Expected a Build, not 9."),
        ({"builds": [{"value": 9}]}, "Not a Build: "),
        ({"builds": [Build(9, "4D 5D", 2)]}, "The owner of a build must be"),
        (
            {"builds": [Build(21, "4D", 1)]},
            "The value of a build must be a whole number from 1 to 20",
        ),
        ({"builds": [Build(9, "4D 5D", 1, 0)]}, "multiple and fresh must be True or False."),
        ({"builds": [Build(9, "9D", 1)]}, "'9D' is not a single build of 9."),
        ({"builds": [Build(9, "9D 9C", 1)]}, "'9C 9D' is not a single build of 9."),
        ({"builds": [Build(9, "9D 8C", 1, True)]}, "'8C 9D' is not a multiple build of 9."),
        ({"builds": [Build(9, "4D 5D", 0)]}, "Seat 0 must hold a card for each value among its"),
        (THEIRS | {"rules": "swedish"}, "These rules have no builds."),
    ],
)
def test_bad_positions(keywords, message):
    with pytest.raises(InvalidSetup) as caught:
        position(**keywords)
    assert message in str(caught.value)


def test_states_that_play_cannot_go_on_from():
    raises(InvalidSetup, "bad-position", "Somebody must have a card", casino.position, ["", ""])
    state = casino.position(["3C", ""])
    for bad, message in [
        (evolve(state, to_move=1), "The seat to move has no cards."),
        (evolve(state, sweeps=(Cards("AS"), Cards())), "A card that swept must be among its"),
        (evolve(state, sweeps=()), "sweeps needs an entry"),
    ]:
        raises(InvalidSetup, "bad-position", message, bad.check)


def test_zones():
    builds = THEIRS["builds"] + MULTIPLE["builds"]
    state = position(builds=builds, stock="KS 2S", sweeps=["JC QC", "KC"])
    assert casino.zones(state) == (
        Zone("hand-0", "hand", 0, "AH 3H TC", (0,), "Hand"),
        Zone("hand-1", "hand", 1, "9S", (1,), "Hand"),
        Zone("stock", "stock", None, pile("KS 2S"), (), "Stock"),
        Zone("table", "table", None, "2C 3C 7C 8D", (0, 1), "Table"),
        Zone("build-4D", "build", 1, "4D 5D", (0, 1), "Build of 9"),
        Zone("build-9C", "build", 1, "9C 9D", (0, 1), "Multiple build of 9"),
        Zone("captured-0", "pile", 0, "JC QC", (0, 1), "Taken, 2 sweeps"),
        Zone("captured-1", "pile", 1, "KC", (0, 1), "Taken, 1 sweep"),
    )
    assert casino.zones(position())[-1].label == "Taken"


def test_announcements():
    def said(state, text):
        return casino.announcements(state, casino.parse_move(text), casino.apply(state, text))

    assert said(casino.position(["3C", ""], table="3D", stock="AC"), "take 3D with 3C") == (
        Announcement("sweep", 0, "Sweep!"),
        Announcement("last-deal", 1, "Last deal."),
    )
    assert said(position(stock="AC"), "take 3C with 3H") == said(position(), "trail 3H") == ()


def test_a_sample_gives_the_owner_of_a_build_its_value():
    builds = [Build(10, "4D 6D", 1), Build(16, "7D 9D", 1)]
    view = casino.view(casino.position(["3C", "TD TC"], builds=builds), 0)
    hands = {str(casino.sample(view, seed).hands[1]) for seed in range(40)}
    assert hands == {"TC TD", "TD TH", "TD TS"}
