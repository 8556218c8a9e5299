import pytest
from attrs import evolve
from helpers import after, raises, refusal, texts

from cardrules import Card, Cards, InvalidSetup, rummy
from cardrules.core.cards import pile
from cardrules.core.deck import shuffled
from cardrules.core.scoring import Item
from cardrules.core.zones import Announcement, Zone
from cardrules.rummy import Meld, Rules, Turn

MELDS = [Meld("4C 5C 6C", 0), Meld("9C 9D 9H", 1)]


def position(hand="7C 9S QH KH AH 2H", phase="play", **keywords):
    keywords = {"stock": "2D 3D", "discards": "8D", "melds": MELDS} | keywords
    return rummy.position([hand, "JS 3S"], phase=phase, **keywords)


def play_of(hand="7C 9S QH KH AH 2H", **options):
    return position(hand, rules=Rules(**options))


CALL = position(phase="call", discards="3C")
NO_MELD = "A meld is three or four cards of one rank, or three or more in a row in one suit."
KEEP = "You must keep a card to discard, because only a discard closes the round."


@pytest.mark.parametrize(
    ("state", "move", "code", "message", "details"),
    [
        (
            position(phase="draw", discards=""),
            "draw discard",
            "empty-pile",
            "The discard pile is empty, so draw from the stock.",
            "",
        ),
        (play_of(), "meld 7C 9S QH", "not-a-meld", NO_MELD, "cards=7C QH 9S"),
        (
            play_of(),
            "meld QH KH AH",
            "not-a-meld",
            "AH QH KH is no run, because the ace is low.",
            "cards=AH QH KH",
        ),
        (
            play_of(aces="either"),
            "meld KH AH 2H",
            "not-a-meld",
            "A run can't go round the corner, as AH 2H KH does.",
            "cards=AH 2H KH",
        ),
        (play_of(), "meld 7C 7D 7H", "not-in-hand", "You don't hold 7D 7H.", "card=7D cards=7D 7H"),
        (play_of("7C 7D 7H"), "meld 7C 7D 7H", "must-keep-discard", KEEP, ""),
        (play_of("7C"), "layoff 7C on 0", "must-keep-discard", KEEP, ""),
        (
            rummy.apply(play_of("7C 7D 7H AC AD AH KS", melds_per_turn=1), "meld 7C 7D 7H"),
            "meld AC AD AH",
            "meld-limit",
            "You may lay down no more new melds this turn: the limit is 1.",
            "value=1",
        ),
        (
            play_of(),
            "layoff 7C on 2",
            "no-such-meld",
            "There is no meld 2. Melds are numbered from 0, as they were laid.",
            "meld=2",
        ),
        (
            CALL,
            "rummy on -1",
            "no-such-meld",
            "There is no meld -1. Melds are numbered from 0, as they were laid.",
            "meld=-1",
        ),
        (
            play_of(),
            "layoff 9S on 1",
            "not-your-meld",
            "You may lay off only on your own melds.",
            "meld=1",
        ),
        (
            position(melds=MELDS[1:], rules=Rules(layoffs="opened")),
            "layoff 9S on 0",
            "not-your-meld",
            "You need a meld of your own before you lay off on another player's.",
            "meld=0",
        ),
        (
            play_of(),
            "layoff 9S on 0",
            "does-not-fit",
            "9S doesn't fit meld 0, which is 4C 5C 6C.",
            "card=9S meld=0 cards=4C 5C 6C",
        ),
        (
            rummy.apply(position(phase="draw", rules="basic"), "draw discard"),
            "discard 8D",
            "just-taken",
            "You just took 8D, so you may discard it only as your last card.",
            "card=8D",
        ),
        (
            position(phase="call", discards="3C", rules=Rules(rummy_call="forced")),
            "pass",
            "must-call",
            "3C fits a meld, so you must call RUMMY.",
            "card=3C",
        ),
    ],
)
def test_refusals_teach(state, move, code, message, details):
    error = refusal(rummy, state, move)
    assert (error.code, str(error)) == (code, message)
    assert " ".join(f"{name}={value}" for name, value in error.details.items()) == details


def test_the_ace_rule_reaches_lay_offs_and_calls():
    melds = [Meld("JC QC KC", 0)]
    for aces, fits in [("low", False), ("either", True), ("low", False)]:
        state = position("AC 5H", melds=melds, rules=Rules(aces=aces))
        assert ("layoff AC on 0" in texts(rummy, state)) == fits
        assert (rummy.apply(state, "discard AC").phase == "call") == fits
        assert not fits or rummy.apply(state, "layoff AC on 0").melds == (Meld("JC QC KC AC", 0),)


def test_the_others_are_asked_in_turn_and_then_the_discarders_left_draws():
    state = rummy.position(["3C KH", "JS", "QS"], phase="play", stock="2D", melds=MELDS)
    asked = after(rummy, state, "discard 3C", "pass")
    assert (asked.phase, asked.to_move) == ("call", 2)
    called, passed = rummy.apply(asked, "rummy on 0"), rummy.apply(asked, "pass")
    assert (called.discards, called.melds[0]) == ((), Meld("3C 4C 5C 6C", 0))
    assert {(s.phase, s.to_move, s.turn) for s in (called, passed)} == {("draw", 1, Turn(1, 1))}
    assert (CALL.turn, position().turn) == (Turn(1, played=1), Turn(0))


def test_the_last_discard_closes_the_round_with_no_call():
    state = rummy.apply(play_of("7C"), "discard 7C")
    assert (state.results[0].items, state.winners) == ((Item("cards_left", 1, 13, "JS 3S"),), (0,))
    assert rummy.view(state, None).known_hands == (Cards(), Cards("JS 3S"))
    assert rummy.zones(state)[1].open_to == (0, 1)


def test_the_card_just_taken_may_go_back_as_the_last():
    state = after(rummy, position("7C", "draw", rules="basic"), "draw discard", "layoff 7C on 0")
    assert rummy.apply(state, "discard 8D").is_over


def test_a_turned_stock_is_known_and_a_shuffled_one_is_not():
    cards = "8D KS AD QD"
    turned = rummy.apply(position(phase="draw", stock="", discards=cards), "draw stock")
    view = rummy.view(turned, 1)
    assert (view.known_stock, view.known_hands) == (pile("KS AD QD"), (Cards("8D"), Cards()))
    sample = rummy.sample(view, 3)
    assert (sample.stock, "8D" in sample.hands[0]) == (turned.stock, True)

    state = position(phase="draw", stock="", discards=cards, rules=Rules(empty_stock="shuffle"))
    state = after(rummy, state, "draw discard", "discard QD", "draw stock")
    assert (state.stock, state.discards) == (shuffled(cards, state.seed, "0.1")[1:], ())
    view = rummy.view(state, 0)
    assert (view.known_stock, view.known_hands) == ((), (Cards(), Cards()))


def test_the_turn_limit_waits_for_the_call():
    state = rummy.apply(play_of(turn_limit=1), "discard 7C")
    assert state.phase == "call"
    move = rummy.CallRummy(0)
    assert rummy.announcements(state, move, rummy.apply(state, move)) == (
        Announcement("rummy", 1, "RUMMY!"),
        Announcement("blocked", None, "The round is blocked."),
    )
    state, move = play_of("7C"), rummy.Discard("7C")
    assert rummy.announcements(state, move, rummy.apply(state, move)) == ()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"phase": "deal"}, "The phase must be draw, play or call, not 'deal'."),
        ({"to_move": 2}, "The seat to move must be"),
        ({"stock": "8D"}, "8D is in two places."),
        ({"stock": "4C"}, "4C is in two places."),
        ({"melds": 3}, "melds must be a list"),
        ({"melds": [Meld("4C 5C 7D", 0)]}, "'4C 5C 7D' is not a meld."),
        ({"melds": [{"cards": "4C 5C 6C", "owner": 2}]}, "The owner of a meld must be"),
        ({"phase": "call"}, "There is no discard that can be called."),
        ({"phase": "call", "discards": ""}, "There is no discard that can be called."),
    ],
)
def test_bad_positions(keywords, message):
    with pytest.raises(InvalidSetup) as caught:
        position(**keywords)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("changes", "code", "message"),
    [
        ({"shown": Cards("2D")}, "bad-position", "Only part of the stock is shown."),
        ({"turn": Turn(2)}, "bad-seat", "The seat whose turn it is must be"),
        ({"turn": Turn(1)}, "bad-position", "The wrong seat is to move."),
        ({"turn": Turn(0, -1)}, "bad-position", "The turns played must be"),
        ({"turn": Turn(0, new_melds=3)}, "bad-position", "The turn's new melds must be"),
        ({"turn": Turn(0, 0, Card("7C"))}, "bad-position", "The card just taken must be shown"),
        ({"turn": Turn(0, 0, Card("AC")), "shown": Cards("AC")}, "bad-position", "and kept."),
    ],
)
def test_bad_states(changes, code, message):
    raises(InvalidSetup, code, message, evolve(position(), **changes).check)


def test_a_view_checks_its_known_hands():
    view = evolve(rummy.view(position(), 0), known_hands=())
    raises(InvalidSetup, "bad-position", "known_hands needs an entry", view.check)


def test_zones():
    melds = [MELDS[0], Meld("KC AC 2C", 1)]
    assert rummy.zones(position("7C", melds=melds, rules=Rules(aces="wrap"))) == (
        Zone("hand-0", "hand", 0, "7C", (0,), "Hand"),
        Zone("hand-1", "hand", 1, "3S JS", (1,), "Hand"),
        Zone("stock", "stock", None, "2D 3D", (), "Stock"),
        Zone("discards", "pile", None, "8D", (0, 1), "Discards"),
        Zone("meld-0", "meld", 0, "4C 5C 6C", (0, 1), "Meld 0"),
        Zone("meld-1", "meld", 1, "KC AC 2C", (0, 1), "Meld 1"),
    )


def test_a_turn_counts_its_melds():
    state = rummy.apply(play_of("7C 7D 7H AC AD AH KS", melds_per_turn=1), "meld 7C 7D 7H")
    assert state.turn == Turn(0, new_melds=1)
    assert "meld AC AD AH" not in texts(rummy, state)


@pytest.mark.parametrize(
    ("call", "moves"),
    [
        ("optional", {"rummy on 0", "pass"}),
        ("forced", {"rummy on 0"}),
        ("off", {"draw stock", "draw discard"}),
    ],
)
def test_what_follows_a_discard_that_fits(call, moves):
    assert texts(rummy, rummy.apply(play_of(rummy_call=call), "discard 7C")) == moves


def test_a_position_in_a_call_follows_the_turn_of_the_seat_before():
    state = rummy.position(["AS", "2S", "3S"], phase="call", discards="3C", melds=MELDS)
    assert state.turn == Turn(2, played=1)


def test_an_empty_stock_can_block_the_round():
    for empty_stock, goes_on in [("turn", True), ("block", False)]:
        state = position(stock="", rules=Rules(empty_stock=empty_stock))
        assert rummy.apply(state, "discard KH").in_round == goes_on


def test_a_card_may_cost_nothing():
    assert Rules(penalties=Rules().penalties.replace({"A": 0})).penalties["AS"] == (0,)


def test_a_sample_keeps_a_taken_card_and_a_turned_stock_of_one():
    state = after(rummy, position(phase="draw", stock="", discards="KD QD"), "draw stock")
    assert rummy.view(state, 1).known_stock == pile("QD")
    for seen in (
        state,
        rummy.apply(position(phase="draw", discards="9S", hand="2C 3H"), "draw discard"),
    ):
        guess = rummy.sample(rummy.view(seen, 1), 0)
        guess.check()
        assert guess.shown == seen.shown
