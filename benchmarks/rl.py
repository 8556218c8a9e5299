"""Steps per CPU-second in random masked play, beside PettingZoo's own gin rummy.

All run in one process, in alternating slices. Each step is ``last()``, a random action from the
mask, and ``step()``. Resets and the last steps of finished agents are timed but not counted.
Gin rummy left PettingZoo after 1.26.1, and needs rlcard and pygame.
"""

import argparse
import random
import statistics
import time

from pettingzoo.classic import gin_rummy_v4

from cardrules import casino, rl, ruder7, rummy, rummy500

PEER = "gin_rummy_v4.raw_env"
SLICE_OF_STEPS = 100


def steps(env, is_move):
    """Play on for ever. After each step, yield whether it made a move, and didn't only pick."""
    env.reset(seed=0)  # Only once, since gin rummy builds itself anew for each seed.
    while True:
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                action = random.choice(observation["action_mask"].nonzero()[0].tolist())
                env.step(action)
                yield is_move[action]
        env.reset()


def ours(game, **keywords):
    env = rl.env(game, **keywords)
    return steps(env, [not name.startswith(("pick ", "(")) for name in env.action_names])


def peer(env):
    return steps(env, [True] * env.action_space("player_0").n)


def rates(play, seconds):
    start, moves = time.process_time(), []
    while (spent := time.process_time() - start) < seconds:
        moves += [next(play) for _ in range(SLICE_OF_STEPS)]
    return len(moves) / spent, sum(moves) / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slices", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=0.25, help="the length of a slice")
    args = parser.parse_args()
    random.seed(0)
    plays = {game.NAME: ours(game) for game in (rummy, casino, ruder7, rummy500)}
    plays |= {PEER: peer(gin_rummy_v4.raw_env()), "gin_rummy_v4.env": peer(gin_rummy_v4.env())}
    slices = {name: [] for name in plays}
    for _ in range(args.slices):
        for name, play in plays.items():
            slices[name].append(rates(play, args.seconds))
    medians = {
        name: [*map(statistics.median, zip(*found, strict=True))] for name, found in slices.items()
    }
    print(f"{'The median slice':24}{'steps/s':>9}{'moves/s':>9}   over {PEER}")
    for name, (step_rate, move_rate) in medians.items():
        ratios = f"{step_rate / medians[PEER][0]:.2f} and {move_rate / medians[PEER][1]:.2f}"
        print(f"{name:24}{step_rate:9,.0f}{move_rate:9,.0f}   {ratios}")


if __name__ == "__main__":
    main()
