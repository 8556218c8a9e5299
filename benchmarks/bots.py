"""How strong and how quick the bots are, and how simulations scale.

Name the parts to run, or none for all. Times are CPU times. With --release, the parts `thinking`
and `progress` compare the bots with those of another release.
"""

import argparse
import importlib
import runpy
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from unittest.mock import patch

import cardrules
from cardrules import casino, sim
from cardrules.core.tricks import Ranking

EXAMPLES = Path(__file__).parent.parent / "examples"
GAMES = ("casino", "rummy", "ruder7", "rummy500")

HURRY = 0.05

# The rounds to play in each part, by game.
ROUNDS = {
    "easy": dict(zip(GAMES, (600, 200, 4000, 100), strict=True)),
    "hard": dict(zip(GAMES, (500, 600, 1000, 120), strict=True)),
    "hurried": dict(zip(GAMES, (300, 200, 1000, 200), strict=True)),
    "outside": dict(zip(GAMES, (50, 30, 300, 20), strict=True)),
    "progress": dict(zip(GAMES, (1000, 1000, 4000, 2000), strict=True)),
    "tricks": {"whist": 400, "hearts": 200, "oh_hell": 200},
}
# The rounds to time, between two easy bots and between two hard ones.
TIMED_ROUNDS = {"casino": (200, 2), "rummy": (100, 1), "ruder7": (2000, 20), "rummy500": (50, 1)}


class Player:
    """A bot with its release's own copy of a game. It notes the time that each choice takes."""

    def __init__(self, game, bot):
        self.game, self.bot, self.times = game, bot, []

    def choose(self, state, rng):
        view, moves = self.game.view(state, state.to_move), self.game.legal_moves(state)
        start = time.process_time()
        move = self.bot(self.game, view, moves, rng)
        if moves[1:2]:
            self.times.append(time.process_time() - start)
        return str(move)

    def deal(self, players, seed):
        return self.game.new_game(players, seed=seed, rules=self.game.Rules(rounds=1))

    @property
    def seconds(self):
        return statistics.fmean(self.times or [0.02])


def lead_in_a_round(even, odd, players, seed):
    """By how many points a head the even seats beat the odd ones."""
    pair, rng = (even, odd), Random(seed)
    states = [player.deal(players, seed) for player in pair]
    while not states[0].is_over:
        mover = states[0].to_move % 2
        move = pair[mover].choose(states[mover], rng)
        states = [each.game.apply(state, move) for each, state in zip(pair, states, strict=True)]
    scores = states[0].scores
    lead = statistics.fmean(scores[::2]) - statistics.fmean(scores[1::2])
    return -lead if even.game.LOW_WINS else lead


def duel(title, one, other, rounds, players=2):
    """Print how one player fares against another. Each deal is played from both sides."""
    shares, leads, ties = [], [], 0
    for seed in [f"benchmark {deal}" for deal in range(rounds // 2)]:
        both = [lead_in_a_round(one, other, players, seed)]
        both.append(-lead_in_a_round(other, one, players, seed))
        shares.append(statistics.fmean(100 * (lead > 0) + 50 * (lead == 0) for lead in both))
        leads.append(statistics.fmean(both))
        ties += both.count(0)
    print(
        f"{one.game.NAME}, {title}: {interval(shares)}% of {rounds:,} rounds, {ties} tied, "
        f"{interval(leads)} points, {1000 * one.seconds:.2f} against {1000 * other.seconds:.2f} ms",
        flush=True,
    )


def interval(by_deal):
    error = statistics.stdev(by_deal) / len(by_deal) ** 0.5
    return f"{statistics.fmean(by_deal):.2f} ± {1.96 * error:.2f}"


def built_in(name, level, library=cardrules):
    return Player(getattr(library, name), library.sim.bot(level))


def easy(args):
    for name in args.games:
        players = built_in(name, "easy"), built_in(name, "random")
        duel("easy against random", *players, ROUNDS["easy"][name])


def hard(args):
    for name in args.games:
        players = built_in(name, "hard"), built_in(name, "easy")
        duel("hard against easy", *players, ROUNDS["hard"][name])


def hurried(args):
    """What a limit on time costs: set these figures beside those of the part `hard`."""
    for name in args.games:
        limited = Player(getattr(cardrules, name), sim.bot("hard", seconds=HURRY))
        title = f"hard with seconds={HURRY} against easy"
        duel(title, limited, built_in(name, "easy"), ROUNDS["hurried"][name])
        print(f"Its longest choice took {1000 * max(limited.times):.0f} ms.", flush=True)


def outside(args):
    """For each choice, ISMCTS gets the mean time that hard has taken so far."""
    from ismcts import ismcts

    for name in args.games:
        ours = built_in(name, "hard")
        theirs = Player(ours.game, lambda *asked, ours=ours: ismcts(*asked, seconds=ours.seconds))
        duel("hard against ISMCTS", ours, theirs, ROUNDS["outside"][name])


def progress(args):
    for name in args.games if args.release else ():
        players = built_in(name, "easy"), built_in(name, "easy", args.release)
        duel("easy against the release's", *players, ROUNDS["progress"][name])


def tricks(args):
    """Two easy bots against two random ones in the examples, and how easy treats its partner."""
    games = {name: runpy.run_path(EXAMPLES / f"{name}.py")["game"] for name in ROUNDS["tricks"]}
    for name, game in games.items():
        players = Player(game, sim.bot("easy")), Player(game, sim.bot("random"))
        duel("easy against random", *players, ROUNDS["tricks"][name], players=4)
    for level in ("easy", "random"):
        trumped = list(trumpings(games["whist"], level))
        print(f"whist, {level}: trumped its partner in {sum(trumped)} of {len(trumped)} chances")


def bids(args):
    """With what hands easy makes trumps in Euchre."""
    game, player = runpy.run_path(EXAMPLES / "euchre.py")["game"], sim.bot("easy")
    rounds, few_trumps, alone = 300, 0, 0
    for seed in range(rounds):
        after, rng = game.new_game(seed=seed), Random(seed)
        while after.maker is None:
            state = after
            move = player(game, game.view(state, state.to_move), game.legal_moves(state), rng)
            after = game.apply(state, move)
        takes_a_trump = state.phase == "order" and state.to_move == state.dealer
        few_trumps += len(state.hands[state.to_move] & after.ranking.trumps) + takes_a_trump < 2
        alone += bool(move.alone)
    print(f"Of {rounds} makers, {few_trumps} had one trump or none, and {alone} went alone.")


def trumpings(whist, level):
    """For each free choice to trump a partner's winner with the last card, whether it was made."""
    for seed in range(100):
        record = sim.play(whist, [level] * 4, seed=seed, options={"rounds": 1})
        for step, move in enumerate(record.moves):
            state = record.state_at(step)
            ranking = Ranking(trumps=state.match.deck.of_suit(state.trumps))
            if len(state.trick) == 3 and ranking.best(state.trick) == state.trick[1]:
                suits = {each.card.suit for each in whist.legal_moves(state)}
                if state.trumps in suits and len(suits) > 1:
                    yield move.card.suit == state.trumps


def thinking(args):
    """The mean time for a choice, in the same positions from many rounds for every bot."""
    libraries = {"": cardrules} | ({", the release's": args.release} if args.release else {})
    for name in args.games:
        game, rng = getattr(cardrules, name), Random(0)
        rounds = [sim.play(game, ["easy"] * 2, seed=n, options={"rounds": 1}) for n in range(50)]
        places = [(n, step) for n, record in enumerate(rounds) for step in range(len(record.moves))]
        for level, count in (("easy", 300), ("hard", 100)):
            players = {whose: built_in(name, level, each) for whose, each in libraries.items()}
            for seed, step in rng.sample(places, count):
                for player in players.values():
                    state = player.deal(2, seed)
                    for move in rounds[seed].moves[:step]:
                        state = player.game.apply(state, str(move))
                    player.choose(state, rng)
            for whose, player in players.items():
                print(f"{name}, {level}{whose}: {1000 * player.seconds:.2f} ms", flush=True)


def simulating(args):
    """How fast `simulate` is in one process."""
    for name in args.games:
        game = getattr(cardrules, name)
        for level, rounds in zip(("easy", "hard"), TIMED_ROUNDS[name], strict=True):
            start, matches = time.process_time(), 3 * rounds
            report = sim.simulate(game, [level] * 2, matches=matches, seed=0, options={"rounds": 1})
            rate = matches / (time.process_time() - start)
            moves = rate * report.moves.mean
            print(f"{name}, {level}: {rate:,.2f} rounds, {moves:,.0f} moves a second", flush=True)


def scaling(args):
    def seconds(jobs):
        start = time.perf_counter()
        with ProcessPoolExecutor(jobs) as pool:
            sim.simulate(casino, ["easy", "easy"], matches=400, seed=0, executor=pool)
        return time.perf_counter() - start

    runs = [(seconds(1), seconds(2)) for _ in range(3)]
    one, two = map(min, zip(*runs, strict=True))
    print(f"Two processes play {one / two:.2f} times the matches of one.")


def release(folder):
    """The package in another release's `src` folder, imported beside this one."""
    with patch.dict(sys.modules), patch.object(sys, "path", [folder, *sys.path]):
        for name in [name for name in sys.modules if name.startswith("cardrules")]:
            del sys.modules[name]
        for name in ("sim", *GAMES):
            importlib.import_module(f"cardrules.{name}")
        return sys.modules["cardrules"]


def main():
    every = (thinking, simulating, scaling, easy, hard, hurried, outside, progress, tricks, bids)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--release", type=release, help="the src folder of another release")
    args = parser.parse_args()
    for name in args.parts or parts:
        print(f"== {name}", flush=True)
        parts[name](args)


if __name__ == "__main__":
    main()
