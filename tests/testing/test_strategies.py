import re
import time

import pytest
from attrs import evolve, frozen
from helpers import each_game, raises
from house_rules import forced_casino, plain_five, run_first
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from cardrules import InvalidSetup, casino, ruder7, rummy, testing, variant
from cardrules.core.options import option

PATIENT = settings(max_examples=1000, phases=[Phase.generate, Phase.shrink])
HASTY = settings(PATIENT, max_examples=10_000, phases=[Phase.generate])


@each_game
def test_the_smallest_record_is_a_plain_start(game):
    record = find(testing.records(game), lambda record: True, settings=HASTY)
    assert (record.moves, record.state) == ((), game.new_game(seed=0))


def test_options_shrink_to_the_one_that_matters():
    rules = find(testing.rules(rummy), lambda rules: rules.aces == "wrap", settings=PATIENT)
    assert rules == rummy.Rules(aces="wrap")


def test_a_preset_shrinks_to_the_option_that_matters():
    rules = find(testing.rules(casino), lambda rules: rules.sweeps_cancel, settings=PATIENT)
    assert rules == casino.Rules(sweeps_cancel=True)


@pytest.mark.slow
@pytest.mark.parametrize("preset", casino.PRESETS.values(), ids=casino.PRESETS)
def test_each_preset_comes_up_whole(preset):
    assert find(testing.rules(casino), lambda rules: rules == preset, settings=HASTY) == preset


@pytest.mark.parametrize("strategy", [testing.records, testing.states])
def test_a_failure_shows_the_table_and_the_lines_that_reproduce_it(strategy):
    failing = []

    @settings(HASTY)
    @given(strategy(ruder7, max_moves=6))
    def nobody_bids(example):
        failing.append(getattr(example, "state", example))
        assert failing[-1].bids[0] is None

    with pytest.raises(AssertionError) as failure:
        nobody_bids()
    report, names = "\n".join(failure.value.__notes__), {}
    assert f": {failing[-1].hands[1]}\n" in report
    assert report.count("State(") <= (strategy is testing.records)
    exec(re.search(r"reproduce it:(.*state = record.state)", report, re.DOTALL)[1], names)
    assert names["state"] == failing[-1]


def test_somebody_goes_out_in_a_default_run():
    @settings(max_examples=100, phases=[Phase.generate])
    @given(testing.states(rummy))
    def nobody_goes_out(state):
        assert all(state.hands)

    with pytest.raises(AssertionError):
        nobody_goes_out()


@pytest.mark.parametrize(
    ("game", "rules", "where"),
    [
        (rummy, "default", lambda state: state.phase == "call"),
        (ruder7, None, lambda state: state.round == 1),
        (casino, st.just("swedish"), lambda state: not state.table),
    ],
)
@settings(max_examples=12)
@given(data=st.data())
def test_play_goes_on_until_where_holds(game, rules, where, data):
    assert where(data.draw(testing.states(game, rules=rules, where=where)))


@pytest.mark.slow
def test_a_place_that_is_out_of_reach_is_an_error():
    @settings(HASTY)
    @given(testing.states(ruder7, players=2, rules="default", where=lambda state: state.round))
    def run(state):
        pass

    raises(InvalidSetup, "unreachable", "No state of ruder7 was reached in which where", run)


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({"where": "call"}, "bad-option"),
        ({"max_moves": -1}, "bad-option"),
        ({"players": 9}, "bad-players"),
        ({"rules": rummy.Rules()}, "bad-rules"),
        ({"players": 3, "rules": casino.Rules(partners=True)}, "bad-players"),
    ],
)
def test_wrong_arguments_are_refused_at_once(keywords, code):
    raises(InvalidSetup, code, "", testing.states, casino, **keywords)


@given(
    testing.rules(casino), testing.states(casino, rules=casino.Rules(partners=True), max_moves=1)
)
def test_players_and_rules_suit_each_other(rules, state):
    assert (rules.partners, state.players) == (False, 4)


@frozen(kw_only=True)
class Stakes(ruder7.Rules):
    stake: int = option(1, "What a round is played for.")


@pytest.mark.parametrize(
    ("strategy", "is_varied"),
    [
        (testing.rules(casino, players=4), lambda rules: rules.partners),
        (testing.rules(casino), lambda rules: rules.table_values["7H"] == (1,)),
        (testing.rules(rummy), lambda rules: rules.penalties["AS"] == (11,)),
        (testing.rules(variant(ruder7, "staked", rules=Stakes())), lambda rules: rules.stake > 1),
    ],
    ids=["partners", "values", "penalties", "subclass"],
)
def test_every_sort_of_option_is_varied(strategy, is_varied):
    assert is_varied(find(strategy, is_varied, settings=HASTY))


@pytest.mark.slow
def test_a_record_shrinks_to_the_first_move_that_matters():
    record = find(
        testing.records(casino, max_moves=40), lambda record: record.state.builds, settings=PATIENT
    )
    assert (record.state.players, record.state.rules) == (2, casino.Rules())
    assert len(record.moves) == 1


@pytest.mark.slow
def test_a_case_that_has_piled_up_shrinks_to_the_fewest_moves():
    record = find(
        testing.records(casino), lambda record: len(record.state.builds) > 1, settings=PATIENT
    )
    assert (len(record.moves), record.state.players) == (2, 2)


def test_a_slow_search_does_not_trip_the_health_check():
    def slowly(state):
        time.sleep(0.3)
        return True

    @settings(max_examples=5, deadline=100, suppress_health_check=[])
    @given(testing.states(ruder7, max_moves=0, where=slowly))
    def run(state):
        assert not state.is_over

    run()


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


def test_a_difference_in_what_a_move_does():
    game = variant(ruder7, "swapped", deal=lambda state: evolve(state, hands=state.hands[::-1]))
    assert "swapped has the hands " in str(testing.find_difference(ruder7, game))


def test_no_difference():
    assert testing.find_difference(ruder7, variant(ruder7, "same")) is None
