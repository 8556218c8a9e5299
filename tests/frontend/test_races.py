"""A record's side of a race: who may call, typed calls, and claims that come late."""

import pytest
from helpers import raises

from cardrules import IllegalMove, ParseError, Record, rummy, sim

CALL = rummy.CallRummy(0)


def race(**rules):
    hands = ["7S 2C", "3C 9H", "4C 9D", "5C 9S"]
    melds, rules = [rummy.Meld("7C 7D 7H", 0)], rummy.Rules(**rules)
    state = rummy.position(
        hands, stock="AS 2S KH KD", phase="play", melds=melds, rules=rules, seed=0
    )
    return Record(rummy, state).play("discard 7S")


def test_each_seat_has_its_own_moves():
    moves = [race().legal_moves(seat) for seat in range(4)]
    assert moves == [(), (CALL, rummy.Pass()), (CALL,), (CALL,)]
    assert "rummy on 0" in moves[3]
    assert race().play("pass").legal_moves(1) == race(rummy_call="forced").legal_moves(2) == ()


def test_a_claim_accepts_just_those_moves():
    for record in (race(), race().play("pass"), race().waive(), race(rummy_call="forced")):
        for seat in range(4):
            for move in (CALL, rummy.Pass(), rummy.CallRummy(1), rummy.DrawStock()):
                if move in record.legal_moves(seat):
                    assert record.claim(seat, move).replay(None)[-1].mover == seat
                else:
                    with pytest.raises(IllegalMove):
                        record.claim(seat, move)


def test_a_race_lasts_until_the_last_seat_has_been_asked():
    passed = [race(), race().play("pass"), race().play("pass").play("pass")]
    assert [record.in_race for record in passed] == [True, True, True]
    assert {record.waive() for record in passed} == {passed[2].play("pass")}
    for record in (race().undo(), race().waive(), race(rummy_call="forced")):
        assert not record.in_race
        assert record.waive() == record


def test_only_other_seats_passes_in_this_race_leave_a_claim_fresh():
    passed = race().play("pass")
    assert passed.claim(3, CALL, at=1) == race().claim(3, CALL)
    raises(IllegalMove, "stale", "", passed.claim, 1, CALL, at=1)
    raises(IllegalMove, "stale", "", passed.claim, 3, CALL, at=0)
    raises(IllegalMove, "stale", "", passed.claim, 3, CALL, at=3)
    raises(IllegalMove, "stale", "", passed.play_as, 2, CALL, at=1)
    raises(IllegalMove, "stale", "", passed.play(CALL).claim, 3, CALL, at=1)
    raises(IllegalMove, "stale", "", passed.waive().claim, 1, "draw stock", at=2)


@pytest.mark.parametrize(("text", "language"), [("RUMMY!", "en"), ("rommy", "da")])
def test_a_call_is_read_out_of_turn(text, language):
    assert race().read_move(3, text, language=language) == CALL


@pytest.mark.parametrize("loser", [1, 3])
@pytest.mark.parametrize("ended", [race().claim(2, CALL), race().waive()], ids=["won", "waived"])
def test_the_loser_of_a_race_is_told_so(ended, loser):
    for record in (ended, sim.play_bots(ended, {1: "easy"}) if loser == 3 else ended):
        move = record.read_move(loser, "RUMMY!")
        error = raises(IllegalMove, "not-your-turn", "Too late", record.claim, loser, move)
        assert error.reason == "not-your-turn/too-late"


def test_other_refusals_stay_as_they_are():
    record = race().claim(2, CALL)
    raises(IllegalMove, "wrong-phase", "Draw a card first.", record.claim, 1, "discard 3C")
    raises(IllegalMove, "not-your-turn", "not your turn", record.claim, 0, CALL)
    raises(IllegalMove, "not-your-turn", "not your turn", record.play_as, 3, "hello")
    raises(IllegalMove, "not-your-turn", "not your turn", race().undo().read_move, 3, "RUMMY!")
    raises(ParseError, "bad-move", "'hello' is not a move", record.read_move, 3, "hello")


def test_bots_wait_only_while_a_person_may_claim():
    bots = ["easy", "easy", "easy", None]
    assert sim.play_bots(race(), bots, race=True) == race()
    assert sim.play_bots(race(), bots, limit=1).moves[-1] == CALL
    assert sim.play_bots(race(), [None, *bots[:3]], race=True, limit=1).moves[-1] == CALL
