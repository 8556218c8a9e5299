"""How strong and how quick the bots are, and how simulations scale.

Name the parts to run, or none for all. They also run on release 0.1, for comparison.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor

import cardrules
from cardrules import casino, sim

# The rounds to play: easy against random, and hard against easy.
ROUNDS = {
    "casino": (1000, 80),
    "rummy": (1000, 60),
    "ruder7": (4000, 1000),
    "rummy500": (200, 20),
}
# The rounds to time, between two easy bots and between two hard ones.
TIMED_ROUNDS = {"casino": (200, 1), "rummy": (200, 1), "ruder7": (2000, 10), "rummy500": (50, 1)}


def strength(games, args):
    """The share of decided two-player rounds, with the seats swapped on each deal."""
    with ProcessPoolExecutor(args.jobs) as pool:
        for game in games:
            pairings = [("easy", "random"), ("hard", "easy")]
            for bots, rounds in zip(pairings, ROUNDS[game.NAME], strict=True):
                if bots[0] not in args.levels:
                    continue
                rules = game.Rules(rounds=1)
                report = sim.simulate(
                    game, bots, matches=rounds, seed="benchmark", rules=rules, executor=pool
                )
                name = f"{game.NAME}, {' against '.join(bots)}, {rounds:,} rounds"
                print(f"{name}: {decided(report):.1%}", flush=True)


def decided(report):
    """The first bot's share of the rounds that weren't tied."""
    wins, ties = report.wins_by_bot[0], report.ties.mean
    shares = [(share - ties / 2) / (1 - ties) for share in (wins.mean, wins.low, wins.high)]
    return sim.Estimate(*[min(share, 1) for share in shares])


def simulating(games, args):
    """How fast `simulate` is in one process, by CPU time."""
    for game in games:
        for level, rounds in zip(("easy", "hard"), TIMED_ROUNDS[game.NAME], strict=True):
            if level not in args.levels:
                continue
            rules, runs = game.Rules(rounds=1), []
            for seed in range(3):
                start = time.process_time()
                report = sim.simulate(game, [level] * 2, matches=rounds, seed=seed, rules=rules)
                runs.append((time.process_time() - start, report.moves.mean * rounds))
            seconds, moves = map(sum, zip(*runs, strict=True))
            rates = f"{3 * rounds / seconds:,.2f} rounds and {moves / seconds:,.1f} moves a second"
            print(f"{game.NAME}, {level}: {rates}", flush=True)


def thinking(games, args):
    """The mean CPU time for a move in which there is a choice."""
    for game in games:
        for level in args.levels:
            bot, times = sim.bot(level), []

            def timed(game, view, moves, rng):
                start = time.process_time()
                move = bot(game, view, moves, rng)
                if moves[1:2]:
                    times.append(time.process_time() - start)
                return move

            while len(times) < (3000 if level == "easy" else 60):
                sim.play(game, [timed, "easy"], seed=len(times), rules=game.Rules(rounds=1))
            mean = 1000 * sum(times) / len(times)
            print(f"{game.NAME}, {level}: {mean:.2f} ms a move", flush=True)


def scaling(games, args):
    def seconds(jobs):
        start = time.perf_counter()
        with ProcessPoolExecutor(jobs) as pool:
            sim.simulate(casino, ["easy", "easy"], matches=400, seed=0, executor=pool)
        return time.perf_counter() - start

    runs = [(seconds(1), seconds(2)) for _ in range(3)]
    one, two = map(min, zip(*runs, strict=True))
    print(f"Two processes play {one / two:.2f} times the matches of one.")


def main():
    parts = {part.__name__: part for part in (thinking, simulating, scaling, strength)}
    installed = [name for name in ROUNDS if hasattr(cardrules, name)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--games", nargs="+", choices=installed, default=installed)
    parser.add_argument("--levels", nargs="+", choices=["easy", "hard"], default=["easy", "hard"])
    parser.add_argument("--jobs", type=int, help="the processes that measure strength")
    args = parser.parse_args()
    for name in args.parts or parts:
        print(f"== {name}", flush=True)
        parts[name]([getattr(cardrules, game) for game in args.games], args)


if __name__ == "__main__":
    main()
