import pytest
from attrs import evolve
from helpers import after, raises, refusal

from cardrules import Card, Cards, InvalidSetup, ruder7
from cardrules.core.cards import pile
from cardrules.core.scoring import Item
from cardrules.core.tricks import Trick
from cardrules.core.zones import Announcement, Zone

HANDS = ["TC 8H 6S", "AC 6C 7D", "9S TS JS"]
BIDS = ["bid 1", "bid 0", "bid 0"]


def played(*moves, rules="default"):
    return after(ruder7, ruder7.position(HANDS, rules=rules), *moves)


@pytest.mark.parametrize(
    ("state", "move", "code", "message", "details"),
    [
        (played(), "bid 4", "bad-bid", "You must bid from 0 to 3 tricks.", "value=4"),
        (played(), "bid -1", "bad-bid", "You must bid from 0 to 3 tricks.", "value=-1"),
        (
            played(*BIDS),
            "pass",
            "must-play",
            "You lead to this trick, so you must play a card.",
            "",
        ),
        (
            played(*BIDS, "play TC"),
            "play 6C",
            "must-beat",
            "You must beat TC, because one of your clubs can.",
            "card=TC suit=C",
        ),
        (
            played(*BIDS, "play TC"),
            "pass",
            "must-follow",
            "You must follow suit, because clubs were led and you have some.",
            "suit=C",
        ),
        (
            played(*BIDS, "play 8H"),
            "play AC",
            "must-pass",
            "You have no hearts, so you must pass.",
            "suit=H",
        ),
        (
            played(*BIDS, "play 8H", rules="swedish"),
            "pass",
            "must-play",
            "You have no hearts, so you must play some other card.",
            "suit=H",
        ),
    ],
)
def test_refusals_teach(state, move, code, message, details):
    error = refusal(ruder7, state, move)
    assert (error.code, str(error)) == (code, message)
    assert " ".join(f"{name}={value}" for name, value in error.details.items()) == details


def test_the_last_of_the_highest_bidders_declares():
    state = ruder7.position(HANDS, dealer=0)
    assert after(ruder7, state, "bid 2", "bid 2").declarer is None
    assert after(ruder7, state, "bid 2", "bid 2", "bid 1").declarer == 2
    assert after(ruder7, state, "bid 0", "bid 0", "bid 0").declarer == 0


def test_a_missed_bid_scores_for_each_opponent():
    tricks = ["play TC", "play AC", "pass", "play 6C", "pass", "pass", "play 7D", "pass", "pass"]
    state = played("bid 2", "bid 0", "bid 0", *tricks)
    assert state.results[0].items == (Item("bid_missed", 1, 2), Item("bid_missed", 2, 2))
    assert state.tricks[0] == Trick(0, (Card("TC"), Card("AC"), None), winner=1)


def test_a_sample_honours_what_the_plays_have_shown():
    state = ruder7.position(["TC 8H 6S", "9C 6C 8D", "9S TS JS"])
    view = ruder7.view(after(ruder7, state, *BIDS, "play TC", "play 6C", "pass"), 0)
    hands = [ruder7.sample(view, seed).hands for seed in range(200)]
    assert Cards().union(*[h[1] for h in hands]).of_suit("C") == Cards("7C 8C 9C")
    assert not Cards().union(*[h[2] for h in hands]).of_suit("C")


MIDWAY = played(*BIDS, "play TC", "play AC", "pass", "play 6C", "pass")


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (evolve(played(), bids=()), "bids needs an entry"),
        (evolve(played(), bids=(1, None, None)), "The bids don't fit the turn."),
        (evolve(played(*BIDS), bids=(4, 0, 0)), "A bid must be a whole number from 0 to 3, not 4."),
        (evolve(played(), trick=pile("KC")), "The tricks don't fit the phase and the turn."),
        (evolve(played(*BIDS), to_move=1), "The tricks don't fit the phase and the turn."),
        (evolve(played(*BIDS), to_move=1, trick=(None,)), "The tricks don't fit the phase"),
        (evolve(MIDWAY, bids=(0, 1, 0)), "A finished trick has the wrong leader, cards or winner."),
        (evolve(MIDWAY, tricks=(Trick(0, (None,) * 3, 0),)), "A finished trick has the wrong"),
        (evolve(MIDWAY, tricks=(Trick(0, pile("KC"), 0),)), "A finished trick has the wrong"),
        (evolve(MIDWAY, trick=(Card("AC"), None)), "AC is named twice."),
        (evolve(MIDWAY, trick=(Card("8H"), None)), "8H is in two places."),
        (evolve(MIDWAY, trick=(Card("AS"), None)), "Seat 2 has broken the rules of following."),
    ],
)
def test_bad_states(state, message):
    raises(InvalidSetup, "bad-position", message, state.check)


def test_bad_positions():
    message = "This game's deck has no 2C."
    raises(InvalidSetup, "bad-position", message, ruder7.position, ["2C 8H 6S", HANDS[1]])
    message = "Each hand is dealt 3 cards."
    raises(InvalidSetup, "bad-position", message, ruder7.position, ["8H 6S", HANDS[1]])


def test_zones():
    aside, *zones = ruder7.zones(MIDWAY)
    assert evolve(aside, cards=()) == Zone("aside", "stock", None, (), (), "Put away")
    assert len(aside.cards) == 27
    assert zones == [
        Zone("hand-0", "hand", 0, "8H 6S", (0,), "Declarer, bid 1"),
        Zone("hand-1", "hand", 1, "7D", (1,), "Hand, bid 0"),
        Zone("hand-2", "hand", 2, "9S TS JS", (2,), "Hand, bid 0"),
        Zone("trick", "table", None, "", (0, 1, 2), "Trick"),
        Zone("played-1", "table", 1, "6C", (0, 1, 2), "Led"),
        Zone("played-2", "table", 2, "", (0, 1, 2), "Passed"),
        Zone("trick-0", "trick", 1, "TC AC", (0, 1, 2), "Trick 1"),
    ]
    assert ruder7.zones(played())[1].label == "Hand"
    assert ruder7.zones(played(*BIDS, "play TC", "play AC"))[-1].label == "Played"


def test_announcements():
    moves = [*BIDS, "play TC", "play AC", "pass"]
    said = [
        ruder7.announcements(played(*moves[:n]), ruder7.parse_move(move), played(*moves[: n + 1]))
        for n, move in enumerate(moves)
    ]
    declarer = Announcement("declarer", 0, "Declarer, with a bid of 1.")
    assert said == [(), (), (declarer,), (), (), (Announcement("trick-won", 1, "Trick 1 won."),)]
