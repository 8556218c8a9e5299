"""How strong and how quick the bots are, and how simulations scale.

Name the parts to run, or none for all.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

from cardrules import casino, ruder7, rummy, sim

PAIRINGS = [
    (casino, "easy", "random", 4000),
    (rummy, "easy", "random", 4000),
    (ruder7, "easy", "random", 4000),
    (ruder7, "hard", "easy", 3000),
    (casino, "hard", "easy", 160),
    (rummy, "hard", "easy", 200),
]


def strength():
    """The share of decided two-player rounds, with the seats swapped on each deal."""
    with ProcessPoolExecutor() as pool:
        for game, better, worse, rounds in PAIRINGS:
            report = sim.simulate(
                game,
                [better, worse],
                matches=rounds,
                seed="benchmark",
                rules=game.Rules(rounds=1),
                executor=pool,
            )
            wins, ties = report.wins_by_bot[0], report.ties.mean
            decided = [
                (share - ties / 2) / (1 - ties) for share in (wins.mean, wins.low, wins.high)
            ]
            print(
                f"{game.NAME}, {better} against {worse}, {rounds:,} rounds: "
                f"{sim.Estimate(*decided):.1%}",
                flush=True,
            )


def thinking():
    """The mean time for a move in which there is a choice."""
    for game, level, worse, _ in PAIRINGS:
        bot, times = sim.bot(level), []

        def timed(game, view, moves, rng):
            start = time.perf_counter()
            move = bot(game, view, moves, rng)
            if moves[1:2]:
                times.append(time.perf_counter() - start)
            return move

        while len(times) < (3000 if level == "easy" else 60):
            sim.play(game, [timed, worse], seed=len(times), rules=game.Rules(rounds=1))
        print(f"{game.NAME}, {level}: {1000 * sum(times) / len(times):.2f} ms a move", flush=True)


def scaling():
    def seconds(jobs):
        start = time.perf_counter()
        with ProcessPoolExecutor(jobs) as pool:
            sim.simulate(casino, ["easy", "easy"], matches=400, seed=0, executor=pool)
        return time.perf_counter() - start

    runs = [(seconds(1), seconds(2)) for _ in range(3)]
    one, two = map(min, zip(*runs, strict=True))
    print(f"Two processes play {one / two:.2f} times the matches of one.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (thinking, scaling, strength)}
    for name in sys.argv[1:] or parts:
        print(f"== {name}", flush=True)
        parts[name]()
