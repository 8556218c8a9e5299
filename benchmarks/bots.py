"""How strong and how quick the bots are: two-player rounds, with the seats swapped on each deal."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor

import cardrules
from cardrules import sim


class Timed:
    """A bot that notes its time for each move in which it has a choice."""

    def __init__(self, level):
        self.bot, self.times = sim.bot(level), []

    def __call__(self, game, view, moves, rng):
        start = time.perf_counter()
        move = self.bot(game, view, moves, rng)
        if moves[1:2]:
            self.times.append(time.perf_counter() - start)
        return move


def strength(game, better, worse, args, pool):
    rules, rounds = game.Rules(rounds=1), getattr(args, better)
    report = sim.simulate(
        game, [better, worse], matches=rounds, seed=args.seed, rules=rules, executor=pool
    )
    wins, ties = report.wins_by_bot[0], report.ties.mean
    decided = sim.Estimate(*[(p - ties / 2) / (1 - ties) for p in (wins.mean, wins.low, wins.high)])
    timed = Timed(better)
    while len(timed.times) < (2000 if better == "easy" else 40):
        sim.play(game, [timed, worse], seed=len(timed.times), rules=rules)
    print(
        f"{game.NAME}, {better} against {worse}: {decided:.1%} of the decided among {rounds:,} "
        f"rounds; {1000 * sum(timed.times) / len(timed.times):.2f} ms a move",
        flush=True,
    )


def scaling():
    def seconds(jobs):
        start = time.perf_counter()
        with ProcessPoolExecutor(jobs) as pool:
            sim.simulate(cardrules.casino, ["easy", "easy"], matches=400, seed=0, executor=pool)
        return time.perf_counter() - start

    runs = [(seconds(1), seconds(2)) for _ in range(3)]
    one, two = map(min, zip(*runs, strict=True))
    print(f"Two processes play {one / two:.2f} times the matches of one.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=cardrules.list_games())
    parser.add_argument("--easy", type=int, default=2000, help="rounds of easy against random")
    parser.add_argument("--hard", type=int, default=400, help="rounds of hard against easy")
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--scaling", action="store_true", help="time two processes instead")
    args = parser.parse_args()
    if args.scaling:
        return scaling()
    with ProcessPoolExecutor() as pool:
        for game in map(cardrules.get_game, args.games):
            for better, worse in [("easy", "random"), ("hard", "easy")]:
                if getattr(args, better):
                    strength(game, better, worse, args, pool)
    return None


if __name__ == "__main__":
    main()
