import json
import pickle

import pytest
from helpers import raises, refusal

from cardrules import (
    Card,
    Cards,
    IllegalMove,
    InvalidSetup,
    Suit,
    casino,
    frontend,
    ruder7,
    rummy,
    rummy500,
    variant,
)
from cardrules.core.scoring import Item, Result
from cardrules.core.words import counted_phrase, phrase
from cardrules.frontend import Announcement, Moved, SeenZone, rules_in_force, say

HELD = "You don't hold {cards}."
NAMES = ["Asta", "Bo"]
STATE = casino.position(["AC 2H", "KH"], table="4C")


@pytest.mark.parametrize(
    ("thing", "english", "danish"),
    [
        (Card("QH2"), "queen of hearts", "hjerter dame"),
        (Cards("JK4 2S AC2"), "ace of clubs, two of spades, joker", "klør es, spar 2, joker"),
        (Suit.DIAMONDS, "diamonds", "ruder"),
        (ruder7.Bid(2), "bid 2", "meld 2"),
        (
            rummy500.MakeMeld("9H 7H2 JK3", "7"),
            "meld 7H 9H joker from 7",
            "læg 7H 9H joker ned fra 7",
        ),
        (
            Item("bid_missed", 0, 3),
            "The declarer missed the bid",
            "Spilføreren holdt ikke meldingen",
        ),
        (Item("seven_of_coins", 0, 1), "Seven of coins", "Seven of coins"),
        (Result((), (1, -2)), "Asta: 1 point, Bo: -2 points", "Asta: 1 point, Bo: -2 point"),
        (Announcement("sweep", 1, "Sweep!"), "Bo: Sweep!", "Bo: Svupper!"),
        (
            Moved("stock", "hand-1", (), 4),
            "4 cards from the stock to the hand of Bo",
            "4 kort fra talonen til hånden hos Bo",
        ),
        (Moved("crib", "meld-7", (Card("AS"),), 1), "AS from crib to meld 7", None),
        (casino.view(STATE, 1), "Round 1: Asta to play", "Runde 1: Asta skal spille"),
        (frontend.options(ruder7)[3], "You must beat the best card if you can", None),
        (casino, "Casino", "Kasino"),
        ("swedish", "swedish", "svensk"),
        ("{my} own text", "{my} own text", "{my} own text"),
        (IllegalMove.because("odd", "Not {card.name}.", card=Card("JK1")), "Not joker.", None),
        (
            refusal(casino, STATE, "take 4C with AC"),
            "AC takes cards, sums and builds that are all worth 1 or all worth 14.",
            "AC tager kort, summer og bygninger, der alle har værdien 1 eller alle har værdien 14.",
        ),
        (
            refusal(rummy, rummy.position(["7C", "KH"], stock="AS", phase="play"), "draw stock"),
            "You have already drawn.",
            "Du har allerede trukket.",
        ),
        (
            refusal(
                variant(casino, "mine", forbid=lambda _, m: phrase(HELD, cards=m.card)),
                STATE,
                "trail AC",
            ),
            "You don't hold AC.",
            "Du har ikke AC på hånden.",
        ),
        (
            rummy500.LayOff("JK2", 1, "T"),
            "layoff joker on 1 as 10",
            "læg joker til kombination 1 som 10",
        ),
    ],
)
def test_words(thing, english, danish):
    assert say(thing, names=NAMES) == english
    assert danish in (None, say(thing, language="da", names=NAMES))


@pytest.mark.parametrize(
    ("label", "facts", "danish"),
    [
        ("Taken, 1 sweep", {"took_last": True, "sweeps": 1}, "Stik, 1 svupper"),
        ("Taken, 2 sweeps", {"sweeps": 2}, "Stik, 2 svuppere"),
        ("Build of 9", {"value": 9, "multiple": False}, "Bygning på 9"),
        (
            "Hand, 5 laid, penalty 5",
            {"pile_penalty": 5, "points_laid": 5},
            "Hånd, 5 lagt ned, 5 i straf",
        ),
        ("2 tricks", {"seat": 2, "tricks": 2}, "2 stik"),
        ("Build of 9 (out of the round)", {"value": 9}, "Bygning på 9 (ude af runden)"),
        ("", {"value": 9}, ""),
        ("Build of 9, doubled", {"value": 9}, "Build of 9, doubled"),
    ],
)
def test_a_label_is_translated_after_json(label, facts, danish):
    sent = json.dumps(frontend.to_data(SeenZone("z", "pile", 0, (), 0, label, facts=facts)))
    assert say(frontend.from_data(json.loads(sent), SeenZone), language="da") == danish


def test_a_label_with_a_remark_is_translated_after_json():
    state = rummy500.position(["7C 2D", "KH"], stock="AS", discards="3S 4S")
    for zone in frontend.table(rummy500, rummy500.apply(state, "draw pile"), 0):
        read = frontend.from_data(json.loads(json.dumps(frontend.to_data(zone))), SeenZone)
        assert say(read, language="da") == say(zone, language="da") != zone.label


def test_a_phrase_needs_no_facts():
    label = pickle.loads(pickle.dumps(counted_phrase("{count} card", "{count} cards", count=3)))
    assert say(SeenZone("z", "pile", 0, (), 0, label), language="da") == "3 kort"
    assert say(phrase("{cards}, among them", cards=label), language="da") == "3 kort, heriblandt"


def test_language_codes_and_wrong_arguments():
    assert {say(Suit.CLUBS, language=code) for code in ("DA", "da-DK", "da_DK.UTF-8")} == {"klør"}
    with pytest.warns(UserWarning, match="none of en, da"):
        assert say(Suit.CLUBS, language="../da") == "clubs"
    raises(InvalidSetup, "bad-option", "language must be", say, Suit.CLUBS, language=None)
    raises(InvalidSetup, "bad-option", "Expected a card", say, 3)
    raises(InvalidSetup, "bad-seat", "names must be", say, Result((), (1, 2)), names=["Asta"])


def test_options_have_labels():
    by_name = {option.name: option for option in frontend.options(casino)}
    assert by_name["owner_must"].choice_labels == ("take on the next turn", "never trail")
    [scoring] = [o for o in frontend.options(casino, language="da") if o.name == "scoring"]
    assert (scoring.fields[-1].label, scoring.fields[-1].help) == ("Svuppere", "For hver svupper.")


def test_the_rules_in_force():
    game = variant(casino, "mine")
    rules = casino.Rules(scoring=casino.Scoring(sweep=2), clearing_card=None, target=None)
    assert rules_in_force(game, rules, changed_only=True) == (
        "House rules: mine",
        "Play to: no target",
        "Points, sweeps: 2",
        "Card that clears the table: none",
    )
    values = "2 to 10 = their number; ace = 1; jack, queen and king = 10"
    assert f"Penalties for cards left: {values}" in rules_in_force(rummy, "default")
    assert "Man skal stikke, hvis man kan: nej" in rules_in_force(ruder7, "swedish", language="da")
    raises(InvalidSetup, "bad-rules", "this game's Rules", rules_in_force, rummy, rules)
