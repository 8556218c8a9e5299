"""One suite for all games, player counts and options, on the testing kit."""

import copy

from helpers import each_game, each_preset
from hypothesis import given
from hypothesis import strategies as st

from cardrules import casino, testing


@each_game
def test_the_laws_hold(game):
    testing.check_laws(game)


@each_preset
def test_the_laws_hold_for_every_preset(game, preset):
    testing.check_laws(game, rules=preset, positions=50)


@each_game
@given(data=st.data())
def test_the_laws_hold_in_any_reachable_position(game, data):
    record = data.draw(testing.records(game))
    testing.check_position(record)
    assert copy.deepcopy(record.state) == record.state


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
