"""The most that any player could win against `easy`, in two-player Ruder 7.

For each of many hands, in each seat, it deals many opposing hands and finds the moves that win
most of them, knowing just how `easy` plays but not its cards. Those moves are fitted to the deals,
so their share of them is a little too high. Their share of fresh deals is a little too low.
"""

import argparse
import statistics
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from random import Random

from cardrules import ruder7, sim

EASY = sim.bot("easy")


@lru_cache(maxsize=100_000)
def easy_move(view, moves):
    return EASY(ruder7, view, moves, Random(0))  # In Ruder 7 it depends on the view alone.


def easy_step(state):
    moves = ruder7.legal_moves(state)
    return easy_move(ruder7.view(state, state.to_move), moves) if moves[1:] else moves[0]


def until_turn_of(seat, state):
    while not state.is_over and state.to_move != seat:
        state = ruder7.apply(state, easy_step(state))
    return state


def most_wins(seat, states, plan):
    """How many of the states the best moves win. It writes those into the plan, by view."""
    wins, alike = 0, defaultdict(list)
    for state in map(partial(until_turn_of, seat), states):
        if state.is_over:
            wins += seat in state.winners
        else:
            alike[ruder7.view(state, seat)].append(state)
    for view, group in alike.items():
        worth = {
            move: most_wins(seat, [ruder7.apply(state, move) for state in group], plan)
            for move in ruder7.legal_moves(group[0])
        }
        usual = easy_step(group[0])
        plan[view] = max(worth, key=lambda move: (worth[move], move == usual))
        wins += worth[plan[view]]
    return wins


def wins_by(plan, seat, state):
    while not (state := until_turn_of(seat, state)).is_over:
        state = ruder7.apply(state, plan.get(ruder7.view(state, seat)) or easy_step(state))
    return seat in state.winners


def gains(deals, seed):
    """The gain over playing like `easy`, for a hand in each seat: fitted, and on fresh deals."""
    fitted = fresh = 0
    for seat in (0, 1):
        view, plan = ruder7.view(ruder7.new_game(seed=seed), seat), {}
        states = [ruder7.sample(view, f"{seed}.{deal}") for deal in range(deals + 100)]
        known, new = states[:deals], states[deals:]
        fitted += (most_wins(seat, known, plan) - sum(wins_by({}, seat, s) for s in known)) / deals
        fresh += statistics.mean(wins_by(plan, seat, s) - wins_by({}, seat, s) for s in new)
    return fitted / 2, fresh / 2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300)
    parser.add_argument("--deals", type=int, default=500, help="the opposing hands for each")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(partial(gains, args.deals), range(args.hands)))
    for name, shares in zip(("Fitted", "On fresh deals"), zip(*found, strict=True), strict=True):
        share = 0.5 + statistics.mean(shares)  # With the seats swapped, `easy` itself wins half.
        margin = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
        print(f"{name}: {sim.Estimate(share, share - margin, share + margin):.1%}")


if __name__ == "__main__":
    main()
