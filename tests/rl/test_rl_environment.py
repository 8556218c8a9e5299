"""PettingZoo's own tests, and rewards, endings, seeds and text."""

import copy
import pickle
from random import Random

import pytest
from attrs import frozen
from helpers import need, python, raises
from scopa import game as scopa

from cardrules import (
    IllegalMove,
    InvalidSetup,
    casino,
    frontend,
    ruder7,
    rummy,
    rummy500,
    variant,
)
from cardrules.core.moves import BaseMove
from cardrules.core.scoring import Item

np = need("numpy")
pettingzoo_test = need("pettingzoo.test")

from cardrules import rl  # noqa: E402

pytestmark = pytest.mark.filterwarnings("error:Observations leave out")


@frozen
class Knock(BaseMove):
    form = "knock"

    @classmethod
    def offered(cls, state):
        return [cls()] if state.phase == "play" else []

    def play(self, state):
        return state.end_round(rummy.score(state))


knocking = variant(rummy, "knocking", moves=[Knock], rules=rummy.Rules(rounds=3))


def play_out(env):
    """Play at random. Give each agent's rewards, and how the episode ended for it."""
    rng, rewards, endings = Random(0), {agent: [] for agent in env.agents}, {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        rewards[agent] += [reward] * (reward != 0)
        allowed = np.flatnonzero(observation["action_mask"]).tolist()
        endings[agent] = (terminated, truncated, allowed)
        env.step(None if terminated or truncated else rng.choice(allowed))
    return list(rewards.values()), list(endings.values())


@pytest.mark.parametrize(
    "game", [casino, rummy, ruder7, rummy500, knocking, scopa], ids=lambda game: game.NAME
)
def test_pettingzoos_own_tests(game):
    pettingzoo_test.api_test(rl.env(game, max_moves=150), num_cycles=400)
    pettingzoo_test.seed_test(lambda: rl.env(game), num_cycles=100)


def test_each_round_pays_its_margin():
    env = rl.env(casino, rules=casino.Rules(rounds=3, target=None))
    env.reset(seed=1)
    rewards, endings = play_out(env)
    margins = [first - second for first, second in [r.points for r in env.game_state.results]]
    assert len(margins) == 3
    assert rewards == [[m for m in margins if m], [-m for m in margins if m]]
    assert endings == [(True, False, [])] * 2
    raises(IllegalMove, "game-over", "reset()", env.step, None)


@pytest.mark.parametrize(
    ("game", "rules", "players", "expected"),
    [
        (casino, casino.Rules(rounds=1), 3, [6 - 1, 2 - 3, 0 - 4]),
        (casino, casino.Rules(rounds=1, partners=True), 4, [4, -4, 4, -4]),
        (rummy, rummy.Rules(turn_limit=3), 2, [-4, 4]),
    ],
    ids=["each-alone", "partners", "low-wins"],
)
def test_rewards_respect_sides_and_low_wins(game, rules, players, expected):
    fixed = variant(game, "fixed", score=lambda state: [Item("a", 0, 6), Item("b", 1, 2)])
    env = rl.env(fixed, players=players, rules=rules)
    assert play_out(env)[0] == [[reward] for reward in expected]


def test_a_seat_that_is_out_for_good_earns_no_more_and_is_no_longer_compared_with():
    def after(before, move, state):
        return state if state.in_round else state.sit_out(2, for_good=True)

    def score(state):
        return [Item("a", 0, 6), Item("b", 1, 2)]

    env = rl.env(
        variant(ruder7, "pool", score=score, after=after), players=3, rules=ruder7.Rules(rounds=2)
    )
    assert play_out(env)[0] == [[5, 4], [-1, -4], [-4]]


def test_a_long_match_is_truncated_but_one_that_ends_in_time_is_not():
    env = rl.env(ruder7, max_moves=7)
    assert play_out(env)[1] == [(False, True, [])] * 2
    env.reset()
    assert not any(env.truncations.values())
    assert play_out(rl.env(ruder7, max_moves=8))[1] == [(True, False, [])] * 2


def test_a_seed_decides_its_match_and_those_after_it():
    def starts(env, seed):
        for one in (seed, None, None):
            env.reset(seed=one)
            yield env.game_state

    env = rl.env(casino, players=3, rules="royal")
    first = list(starts(env, 7))
    assert first[0] == casino.new_game(3, seed=7, rules="royal")
    assert first == list(starts(env, np.int64(7)))
    assert len({*first, *starts(env, 8)}) == 6


def test_the_shape_is_the_same_in_every_process():
    code = "from cardrules import rl, rummy500; e = rl.env(rummy500); "
    printed = python("-c", code + "print(e.action_names + e.feature_names)", PYTHONHASHSEED="1")
    env = rl.env(rummy500)
    assert printed.stdout == f"{env.action_names + env.feature_names}\n"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alone(clone):
    env = rl.env(casino, rules=casino.Rules(rounds=1))
    env.step(env.last()[0]["action_mask"].argmax())
    twin = clone(env)
    assert play_out(twin) == play_out(env)
    assert twin.game_state == env.game_state


def test_render_shows_what_the_agent_sees(capsys):
    state = casino.position(["TC 2H", "KH KS"], table="4C 6H")
    env = rl.env(casino, render_mode="ansi")
    env.reset(options={"state": state})
    env.step(env.action_names.index("pick TC"))
    assert env.render() == frontend.text(casino, state, 0) + "\nPicked: TC"
    env = rl.env(casino, render_mode="human")
    env.reset(options={"state": state})
    for action in env.actions_of("trail TC"):
        env.step(action)
    tables = frontend.text(casino, state, 0), frontend.text(casino, env.game_state, 1)
    assert capsys.readouterr().out == "{}\n\n{}\n\n".format(*tables)


@pytest.mark.parametrize("encoding", ["cp1252:surrogateescape", "ascii:strict"])
def test_a_table_is_printed_where_there_are_no_suit_signs(encoding):
    program = """
from attrs import evolve
from cardrules import casino, rl, variant
game = variant(casino, "mine", zones=lambda _, zones: [evolve(z, label="\\u0141") for z in zones])
state = game.position(["TC 2H", "KH KS"], table="4C 6H")
rl.env(game, render_mode="human").reset(options={"state": state})
"""
    done = python("-c", program, PYTHONIOENCODING=encoding)
    assert (done.stderr, "?: 4C 6H" in done.stdout) == ("", True)


def test_the_joker_that_the_others_know_of_is_the_one_that_leaves():
    start = rummy500.position(["JK2 3C", "KH"], stock="9C", discards="JK1")
    state, env = rummy500.apply(start, "draw discard"), rl.env(rummy500)
    env.reset(options={"state": state})
    actions = env.actions_of("discard JK2")
    for action in actions:
        env.step(action)
    assert env.game_state == rummy500.apply(state, "discard JK1")

    left = iter(actions)
    player = rl.bot(lambda observation, rng: next(left), env)
    move = player(rummy500, rummy500.view(state, 0), rummy500.legal_moves(state), None)
    assert str(move) == "discard JK1"

    def careless(game, view, moves, rng):
        return "discard JK2"

    solo = rl.solo_env(rummy500, opponents=[careless])
    solo.reset(options={"state": state})
    solo.seat = 1
    solo._let_opponents_play()
    assert solo.table.game_state == env.game_state


def test_bad_arguments():
    raises(InvalidSetup, "bad-game", "no game called 'poker'", rl.env, "poker")
    raises(InvalidSetup, "bad-players", "", rl.env, casino, players=9)
    raises(InvalidSetup, "bad-rules", "", rl.env, casino, rules="nowhere")
    raises(InvalidSetup, "bad-option", "render_mode", rl.env, casino, render_mode="rgb_array")
    raises(InvalidSetup, "bad-option", "max_moves", rl.env, casino, max_moves=0)
    env = rl.env(casino, rules=casino.Rules(partners=True))
    assert len(env.possible_agents) == 4
    raises(InvalidSetup, "bad-seat", "player_3", env.observe, "player_4")
    raises(InvalidSetup, "bad-seed", "", env.reset, seed=1.5)
    raises(InvalidSetup, "wrong-game", "", env.reset, options={"state": rummy.new_game(4)})
    raises(InvalidSetup, "bad-players", "has 4", env.reset, options={"state": casino.new_game(2)})


def test_the_package_names_its_extra():
    done = python("-c", "import sys; sys.modules['pettingzoo'] = None; import cardrules.rl")
    assert "This needs pettingzoo, which comes with the extra cardrules[rl]." in done.stderr
