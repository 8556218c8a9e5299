"""Train a Ruder 7 player by policy gradient, with NumPy alone. It needs the extra ``rl``."""

import argparse
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules import rl, ruder7, sim

Observation: TypeAlias = dict[str, NDArray[Any]]

LEARNING_RATE = 0.02


class Learner:
    """A linear policy: each action has a weight for each feature."""

    def __init__(self, env: rl.Env) -> None:
        self.weights = np.zeros((len(env.action_names), len(env.feature_names)))

    def chances(self, observation: Observation) -> tuple[NDArray[Any], NDArray[Any]]:
        """The actions that the mask allows, and how likely each of them is."""
        allowed = np.flatnonzero(observation["action_mask"])
        scores = self.weights[allowed] @ inputs(observation)
        odds = np.exp(scores - scores.max())
        return allowed, odds / odds.sum()

    def choose(self, observation: Observation, rng: Random) -> int:
        allowed, chances = self.chances(observation)
        return int(rng.choices(allowed.tolist(), chances.tolist())[0])

    def reinforce(self, observation: Observation, action: int, advantage: float) -> None:
        """Make an action likelier if the round went better than usual, and else less likely."""
        allowed, chances = self.chances(observation)
        gradient = np.outer((allowed == action) - chances, inputs(observation))
        self.weights[allowed] += LEARNING_RATE * advantage * gradient


def inputs(observation: Observation) -> NDArray[Any]:
    """The features, capped so that a count of 30 cards doesn't drown the rest."""
    return np.minimum(observation["observation"], 1)


def train(env: rl.Env, rounds: int, seed: int) -> Learner:
    """Play against random moves, from each seat in turn, and learn from who wins."""
    learner, rng, usual = Learner(env), Random(seed), 0.0
    for number in range(rounds):
        env.reset(seed=f"training-{seed}-{number}")
        own_agent, choices, outcome = env.possible_agents[number % 2], [], 0.0
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, _ = env.last()
            if terminated or truncated:
                outcome = np.sign(reward) if agent == own_agent else outcome
                env.step(None)
            elif agent == own_agent:
                choices.append((observation, learner.choose(observation, rng)))
                env.step(choices[-1][1])
            else:
                env.step(rng.choice(np.flatnonzero(observation["action_mask"]).tolist()))
        for observation, action in choices:
            learner.reinforce(observation, action, outcome - usual)
        usual += 0.01 * (outcome - usual)
    return learner


def wins(learner: Learner, env: rl.Env, matches: int) -> sim.Estimate:
    """Its share of the wins on fresh deals. A match is one round, and with two it is never tied."""
    bots: list[sim.Bot | str] = [rl.bot(learner.choose, env), "random"]
    return sim.simulate(ruder7, bots, matches=matches, seed="fresh deals").wins_by_bot[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6000, help="how many to train on")
    parser.add_argument("--matches", type=int, default=2000, help="how many to test on")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    env = rl.env(ruder7, players=2)
    print(f"Before training, it won {wins(Learner(env), env, args.matches):.1%} against random.")
    learner = train(env, args.rounds, args.seed)
    print(f"After {args.rounds:,} rounds, it won {wins(learner, env, args.matches):.1%}.")


if __name__ == "__main__":
    main()
