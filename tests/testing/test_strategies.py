import re

import pytest
from helpers import each_game
from house_rules import forced_casino, plain_five, run_first
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from cardrules import casino, ruder7, rummy, testing, variant

PATIENT = settings(max_examples=1000)
HASTY = settings(PATIENT, phases=[Phase.generate])


@each_game
def test_the_smallest_record_is_a_plain_start(game):
    record = find(testing.records(game), lambda record: True)
    assert (record.moves, record.state) == ((), game.new_game(seed=0))


def test_options_shrink_to_the_one_that_matters():
    rules = find(testing.rules(rummy), lambda rules: rules.aces == "wrap", settings=PATIENT)
    assert rules == rummy.Rules(aces="wrap")


def test_a_preset_shrinks_to_the_option_that_matters():
    rules = find(testing.rules(casino), lambda rules: rules.sweeps_cancel, settings=PATIENT)
    assert rules == casino.Rules(sweeps_cancel=True)


@pytest.mark.parametrize("preset", casino.PRESETS.values(), ids=casino.PRESETS)
def test_each_preset_comes_up_whole(preset):
    assert find(testing.rules(casino), lambda rules: rules == preset, settings=HASTY) == preset


def test_a_failure_shows_the_moves_and_one_state():
    @given(testing.records(ruder7, players=2, rules="default"))
    def nobody_bids(record):
        assert not record.moves

    with pytest.raises(AssertionError) as failure:
        nobody_bids()
    report = "".join(failure.value.__notes__)
    assert re.search(r"record=<Record of 'ruder7': \['bid \d'\] from State", report)
    assert report.count("State(") == 1


def test_a_record_shrinks_to_the_first_move_that_matters():
    record = find(testing.records(rummy), lambda record: record.state.melds, settings=PATIENT)
    assert (record.state.players, record.state.rules) == (2, rummy.Rules())
    assert not record.undo().state.melds


@pytest.mark.parametrize(("game", "phase"), [(rummy, "call"), (casino, "deal"), (ruder7, "over")])
def test_late_phases_are_reached(game, phase):
    assert find(testing.states(game), lambda s: s.phase == phase, settings=HASTY).phase == phase


@given(testing.records(casino, players=st.integers(3, 4), rules="royal", max_moves=5))
def test_what_is_given_is_kept(record):
    assert record.state.players in (3, 4)
    assert (record.state.rules, len(record.moves) <= 5) == (casino.PRESETS["royal"], True)


def test_a_difference_in_moves():
    found = testing.find_difference(casino, forced_casino)
    assert (found.length, found.only_b, found.a.state.players) == (0, (), 2)
    assert casino.Trail in map(type, found.only_a)
    assert "Only casino allows: " in str(found)
    assert type(testing.find_difference(run_first, rummy).only_b[0]) is rummy.MakeMeld


def test_a_difference_in_score():
    found = testing.find_difference(casino, plain_five)
    assert (found.only_a, found.only_b, found.a.moves) == ((), (), found.b.moves)
    assert sum(found.a.state.scores) == sum(found.b.state.scores) + 1
    assert "plain-five has the scores" in str(found)


def test_a_difference_in_default_rules():
    game = variant(ruder7, "lazy", rules=ruder7.Rules(must_beat=False))
    assert type(testing.find_difference(ruder7, game).only_b[0]) is ruder7.Play


def test_no_difference():
    assert testing.find_difference(ruder7, variant(ruder7, "same")) is None
