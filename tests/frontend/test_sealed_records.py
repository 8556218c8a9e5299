"""A record takes the choices of a sealed phase in any order, and gives none away."""

import pickle
from itertools import permutations

import pytest
from hearts import game as hearts
from helpers import raises

from cardrules import IllegalMove, InvalidSetup, Record, frontend, ruder7, sim, variant
from cardrules.frontend import dumps, loads, say, to_data

BIDDING = variant(ruder7, "sealed", sealed_phases=("bid",))
START = Record.new(hearts, seed=1)
PASSES = [START.legal_moves(seat)[seat] for seat in range(4)]


def chosen(*seats):
    record = START
    for seat in seats:
        record = record.claim(seat, PASSES[seat], at=0)
    return record


def test_every_order_leads_to_the_same_state():
    records = [chosen(*order) for order in permutations(range(4))]
    assert {record.state for record in records} == {chosen(0, 1, 2, 3).state}
    assert records[0].state.phase == "play"
    assert START.play_as(2, PASSES[2]).play_as(1, PASSES[1], at=0) == chosen(2, 1)


def test_the_order_is_kept():
    record = chosen(2, 0, 3)
    assert record.moves == (PASSES[2], PASSES[0], PASSES[3])
    assert [step.mover for step in record.replay(None)] == [None, 2, 0, 3]
    assert record.undo(2) == chosen(2)
    assert loads(dumps(record), hearts) == pickle.loads(pickle.dumps(record)) == record
    assert to_data(record)["moves"][0] == f"seat 2: {PASSES[2]}"
    midway = Record(hearts, record.state)
    assert loads(dumps(midway), hearts) == midway


def test_the_same_move_by_another_seat_is_another_record():
    record = Record.new(BIDDING, 3, seed=1)
    assert len({record.claim(seat, "bid 1") for seat in range(3)}) == 3


def test_a_seat_chooses_once():
    record = chosen(2)
    assert record.legal_moves(2) == frontend.moves(hearts, record.view(2)) == ()
    assert record.legal_moves(3) == frontend.moves(hearts, record.view(3)) == START.legal_moves(3)
    raises(IllegalMove, "not-your-turn", "chosen already", record.claim, 2, PASSES[2])
    raises(IllegalMove, "stale", "", record.claim, 2, PASSES[2], at=0)
    raises(IllegalMove, "not-allowed", "from your hand", record.claim, 3, PASSES[0])
    twice = dumps(chosen(2, 3)).replace("seat 3:", "seat 2:")
    raises(InvalidSetup, "bad-saved-move", "Move 2", loads, twice, hearts)


def test_a_choice_is_stale_once_the_choices_are_played_or_a_seat_has_left():
    record = chosen(0, 1, 2, 3)
    raises(IllegalMove, "stale", "", record.claim, record.state.to_move, "play 2C", at=3)
    record = Record.new(BIDDING, 3).claim(1, "bid 1").sit_out(2)
    raises(IllegalMove, "stale", "", record.claim, 0, "bid 1", at=1)
    assert "bid 2" in record.legal_moves(1)


def test_a_choice_is_read_and_explained_out_of_turn():
    assert START.read_move(3, str(PASSES[3].cards).lower()) == PASSES[3]
    assert frontend.why_not(hearts, START.view(3), PASSES[3].cards) is None
    assert say(chosen(1, 2).view(1)) == "Round 1: Seat 0 and Seat 3 to pass"
    assert not START.in_race


@pytest.mark.parametrize("staged", [False, True])
def test_a_replay_gives_no_choice_away(staged):
    for seat in (0, 1, None):
        replays = [
            START.claim(2, move).replay(seat, staged=staged) for move in START.legal_moves(2)[:3]
        ]
        assert to_data(replays[0]) == to_data(replays[1]) == to_data(replays[2])
    record = chosen(2, 0, 3, 1)
    assert [step.move for step in record.replay(3, staged=staged)[1:]] == [
        None,
        None,
        PASSES[3],
        None,
    ]
    assert tuple(step.move for step in record.replay(face_up=True)[1:]) == record.moves


def test_the_receiver_of_a_secret_gift_is_told_its_cards():
    told = say(chosen(2, 0, 3, 1).replay(3)[-1])
    assert told.startswith("Seat 1: a hidden move\n")
    assert all(str(card) in told for card in PASSES[2].cards)
    assert not any(str(card) in told for card in PASSES[0].cards | PASSES[1].cards)


@pytest.mark.parametrize("race", [False, True])
def test_bots_choose_without_waiting_for_people(race):
    record = sim.play_bots(START, [None, "random", None, "random"], race=race)
    assert [bool(record.legal_moves(seat)) for seat in range(4)] == [True, False, True, False]
