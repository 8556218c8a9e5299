"""A policy plays as a bot just as it does in its environment."""

import pickle
from random import Random

import pytest
from helpers import need, raises

from cardrules import IllegalMove, InvalidSetup, casino, ruder7, rummy, sim, variant

np = need("numpy")
wrappers = need("pettingzoo.utils.wrappers")

from cardrules import rl  # noqa: E402


def scrambler(observation, rng):
    """Its choice depends on every number that it is given."""
    seed = observation["observation"].tobytes() + observation["action_mask"].tobytes()
    return Random(seed).choice(np.flatnonzero(observation["action_mask"]).tolist())


@pytest.fixture(scope="module")
def env():
    return rl.env(casino)


def test_a_bot_plays_the_match_that_its_policy_plays(env):
    env.reset(seed=4)
    while not env.game_state.is_over:
        env.step(scrambler(env.last()[0], None))
    player = pickle.loads(pickle.dumps(rl.bot(scrambler, wrappers.OrderEnforcingWrapper(env))))
    assert sim.play(casino, [player, player], seed=4).state == env.game_state


def test_a_bot_is_named_in_a_study_and_plays_by_other_rules(env):
    bots = [rl.bot(scrambler, env), "random"]
    report = sim.simulate(casino, bots, matches=2, seed=1, rules="royal", options={"rounds": 1})
    assert (report.bots, report.matches) == (("scrambler", "random"), 2)


def test_what_a_bot_refuses(env):
    player = rl.bot(scrambler, env)
    for game, count in [(casino, 3), (rummy, 2), (ruder7, 2)]:
        message = f"plays casino for 2 players, not {game.NAME} for {count}"
        raises(InvalidSetup, "bad-bot", message, sim.play, game, [player] * count, seed=1)
    view = casino.view(casino.new_game(seed=1), 0)
    raises(InvalidSetup, "bad-bot", "at least one move", player, casino, view, (), Random())
    careless = rl.bot(lambda observation, rng: observation["action_mask"].argmin(), env)
    raises(IllegalMove, "bad-action", "mask", sim.play, casino, [careless] * 2, seed=1)
    raises(InvalidSetup, "bad-bot", "a policy", rl.bot, "easy", env)
    raises(InvalidSetup, "bad-bot", "rl.env", rl.bot, scrambler, casino)


def test_a_bot_plays_a_variant_of_its_game_and_the_game_of_its_variant():
    mine = variant(ruder7, "mine", rules="swedish")
    for trained_in, played in [(ruder7, mine), (mine, ruder7)]:
        player = rl.bot(scrambler, rl.env(trained_in))
        assert sim.play(played, [player] * 2, seed=1).state.is_over
