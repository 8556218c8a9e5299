"""One suite for all games, player counts and options, on the testing kit."""

import copy
from operator import attrgetter

import pytest
from helpers import each_game, each_preset, wrapped
from hypothesis import given
from hypothesis import strategies as st

from cardrules import casino, frontend, testing
from cardrules.core.options._info import by_path


@pytest.mark.deep
@each_game
def test_the_laws_hold_in_a_run_through_every_preset_option_and_player_count(game):
    def new_game(*args, **keywords):
        started.append(game.new_game(*args, **keywords))
        return started[-1]

    started = []
    coverage = testing.check_laws(wrapped(game, new_game=new_game))
    assert all(coverage.phases.values())
    assert all(coverage.moves.values())
    assert {state.players for state in started} == set(game.PLAYERS)
    assert {state.rules for state in started} >= set(game.PRESETS.values())
    for path, option in by_path(frontend.options(game)).items():
        tried = {attrgetter(path)(state.rules) for state in started}
        assert tried >= set(option.choices)
        assert len(tried) > 1 + (option.type == "int")


@pytest.mark.slow
@each_preset
def test_the_laws_hold_for_every_preset(game, preset):
    testing.check_laws(game, rules=preset, positions=15)


@each_game
@given(data=st.data())
def test_the_laws_hold_in_any_reachable_position(game, data):
    record = data.draw(testing.records(game))
    testing.check_position(record)
    assert copy.deepcopy(record.state) == record.state


@pytest.mark.slow
@each_game
@given(data=st.data())
def test_a_sample_can_be_played_to_the_end_of_its_round(game, data):
    state = data.draw(testing.states(game))
    state = game.sample(game.view(state, data.draw(st.sampled_from([None, 0, 1]))), seed=1)
    while state.in_round:
        state = game.apply(state, game.legal_moves(state)[0])
    state.check()


@given(testing.states(casino, rules="default"))
def test_a_default_casino_round_gives_at_most_11_besides_sweeps(state):
    for result in state.results:
        assert 8 <= sum(item.points for item in result.items if item.code != "sweep") <= 11
