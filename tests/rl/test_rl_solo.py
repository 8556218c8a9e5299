"""One learner against bots, as a Gymnasium environment."""

import pickle
from random import Random

import pytest
from attrs import frozen
from helpers import need, raises

from cardrules import IllegalMove, InvalidSetup, casino, frontend, ruder7, rummy, sim, variant
from cardrules.core.moves import BaseMove
from cardrules.core.scoring import Item

np = need("numpy")
gymnasium = need("gymnasium")
need("pettingzoo")

from gymnasium.utils.env_checker import check_env  # noqa: E402

from cardrules import rl  # noqa: E402


def allowed(env):
    return np.flatnonzero(env.unwrapped.action_masks()).tolist()


def episode(env, seed=None):
    """Play at random, and give the rewards."""
    rng, rewards, ended = Random(0), [], False
    env.reset(seed=seed)
    while not ended:
        observation, reward, terminated, truncated, _ = env.step(rng.choice(allowed(env)))
        assert observation in env.observation_space
        rewards.append(reward)
        ended = terminated or truncated
    return rewards


class AlwaysAllowed(gymnasium.ActionWrapper):
    """Gymnasium's checker knows no masks."""

    def action(self, action):
        return allowed(self)[action % len(allowed(self))]


@pytest.mark.filterwarnings("error", "ignore:.*(infinity|unwrapped version|having a spec)")
@pytest.mark.parametrize("game", [casino, ruder7], ids=lambda game: game.NAME)
def test_gymnasiums_own_checks(game):
    check_env(AlwaysAllowed(rl.solo_env(game, opponents=["random"])))


def test_every_seat_gets_its_margin_whoever_ends_the_round():
    env, seats = rl.solo_env(casino, opponents=["random"], rules=casino.Rules(rounds=2)), []
    for seed in (4, None, None):
        rewards = episode(env, seed)
        scores, seat = env.table.game_state.scores, env.seat
        assert sum(rewards) == scores[seat] - scores[1 - seat] != 0
        seats.append(seat)
    assert seats == [0, 1, 0]
    raises(IllegalMove, "game-over", "reset()", env.step, 0)


def test_the_opponents_sit_in_order_from_the_learners_left():
    def named(name):
        def bot(game, view, moves, rng):
            places.add((name, (view.seat - env.seat) % 3))
            return str(moves[0])

        return bot

    places, env = set(), rl.solo_env(ruder7, opponents=[named("left"), named("right")])
    for _ in range(3):
        episode(env)
    assert places == {("left", 1), ("right", 2)}


def test_a_seed_decides_the_episodes_and_a_copy_plays_alike():
    env = rl.solo_env(ruder7, opponents=["random", "easy"])
    twin = pickle.loads(pickle.dumps(env))
    for seed in (3, None):
        assert episode(env, seed) == episode(twin, seed)
        assert (env.seat, env.table.game_state) == (twin.seat, twin.table.game_state)


@frozen
class Fold(BaseMove):
    form = "fold"

    @classmethod
    def offered(cls, state):
        return [cls()] if state.in_round else []

    def play(self, state):
        return state.end_round([Item("fold", state.to_move, -5)])


def test_a_round_that_ends_before_the_learners_turn_is_paid_and_such_a_match_is_dealt_again():
    def folder(game, view, moves, rng):
        return Fold() if view.round == 0 and rng.random() < 0.8 else moves[0]

    folding = variant(ruder7, "folding", moves=[Fold])
    for rounds in (1, 2):
        env = rl.solo_env(folding, opponents=[folder], rules=folding.Rules(rounds=rounds))
        rewards = episode(env, seed=1)
        assert sum(rewards) == env.table.game_state.scores[1] - env.table.game_state.scores[0]
    assert rewards[0] == 5
    env = rl.solo_env(folding, opponents=[lambda *_: Fold()])
    raises(InvalidSetup, "bad-position", "before seat 1 has a turn", env.reset, seed=1)


@frozen
class Leave(Fold):
    form = "leave"

    def play(self, state):
        return state.sit_out(state.to_move, for_good=True)


def test_the_episode_ends_when_the_learner_is_out_for_good():
    env = rl.solo_env(variant(rummy, "leaving", moves=[Leave]), opponents=["easy"] * 2)
    env.reset(seed=0)
    assert env.step(env.table.action_names.index("leave"))[1:4] == (0, True, False)
    assert not env.table.game_state.is_over


def test_a_state_is_played_on_by_its_mover_and_a_masked_action_changes_nothing():
    env, state = rl.solo_env(ruder7, opponents=["easy"]), ruder7.new_game(seed=1, dealer=0)
    env.reset(seed=0, options={"state": state})
    raises(IllegalMove, "bad-action", "mask", env.step, 0)
    assert (env.seat, env.table.game_state) == (1, state)


def test_its_policy_becomes_a_bot():
    env = gymnasium.wrappers.TimeLimit(rl.solo_env(ruder7, opponents=["easy"]), 50)
    player = rl.bot(lambda observation, rng: observation["action_mask"].argmax(), env)
    assert sim.play(ruder7, [player, "easy"], seed=1).state.is_over


@pytest.mark.filterwarnings("error", "ignore:.*infinity")
@pytest.mark.parametrize("game", [ruder7, "Windows 7", variant(ruder7, "mine")])
def test_gymnasium_makes_a_registered_environment(game, monkeypatch):
    arguments = {"game": game, "opponents": [sim.bot("easy")]}
    spec = gymnasium.envs.registration.EnvSpec("Mine-v0", "cardrules.rl:solo_env", kwargs=arguments)
    monkeypatch.setitem(gymnasium.registry, spec.id, spec)
    env = gymnasium.make("Mine-v0", render_mode="ansi")
    assert episode(env, 3) == episode(rl.solo_env(ruder7, opponents=["easy"]), 3)
    assert env.render() == frontend.text(ruder7, env.unwrapped.table.game_state, 1)
    assert len(gymnasium.make_vec("Mine-v0", 2).reset(seed=1)[0]) == 2


def test_only_the_learners_table_is_printed(capsys):
    env = rl.solo_env(casino, opponents=["random"], render_mode="human")
    env.reset(seed=1)
    states = [env.table.game_state]
    for action in env.table.actions_of(casino.legal_moves(states[0])[0]):
        env.step(action)
    states.append(env.table.game_state)
    assert capsys.readouterr().out == "".join(f"{frontend.text(casino, s, 1)}\n\n" for s in states)


def test_bad_opponents():
    raises(InvalidSetup, "bad-option", "ansi", rl.solo_env, ruder7, opponents=[], render_mode="x")
    raises(InvalidSetup, "bad-bot", "a list", rl.solo_env, ruder7, opponents="easy")
    raises(InvalidSetup, "bad-bot", "expert", rl.solo_env, ruder7, opponents=["expert"])
    raises(InvalidSetup, "bad-players", "not 1", rl.solo_env, ruder7, opponents=[])
