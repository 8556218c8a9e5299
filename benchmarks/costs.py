"""What the library costs besides its moves: memory, import time, views, crowded tables, records.

Name the parts to run, or none for all.
"""

import compileall
import gc
import json
import random
import resource
import statistics
import subprocess
import sys
import time
import tracemalloc
from array import array
from contextlib import suppress
from itertools import count, islice

import cardrules
from cardrules import CardRulesError, casino, frontend, ruder7, rummy, rummy500, sim, variant
from cardrules.core.deck import DECK_52, shuffled

GAMES = [(casino, 2), (rummy, 2), (ruder7, 4), (rummy500, 2)]


def random_states(game, players):
    rng = random.Random(0)
    for seed in count():
        state = game.new_game(players, seed=seed)
        while not state.is_over:
            state = game.apply(state, rng.choice(game.legal_moves(state)))
            yield state


def seconds(function, repeats=1, clock=time.perf_counter):
    """The quickest of some runs, as the others were disturbed."""
    times = []
    for _ in range(repeats):
        start = clock()
        function()
        times.append(clock() - start)
    return min(times)


def traced(function):
    """The bytes that the result holds, and the most in use meanwhile."""
    gc.collect()
    tracemalloc.start()
    kept = function()
    gc.collect()
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del kept
    return held, peak


def states():
    for game, players in GAMES:
        kept = list(islice(random_states(game, players), 10_000))
        held, _ = traced(lambda: list(islice(random_states(game, players), 10_000)))
        moves = seconds(lambda: sum(1 for _ in islice(random_states(game, players), 10_000)), 5)
        guesses = seconds(lambda: all(game.sample(game.view(s, s.to_move), 1) for s in kept), 5)
        print(
            f"{game.NAME}: {held / len(kept):.0f} bytes a kept state; "
            f"view and sample take the time of {guesses / moves:.1f} moves"
        )


def imports():
    compileall.compile_dir(cardrules.__path__[0], quiet=1)  # As pip does when it installs.
    lines = ["import attrs", "import cardrules", "from cardrules import casino"]
    lines.append("from cardrules import casino, rummy, ruder7, rummy500")
    times = {line: [] for line in lines}
    for _ in range(31):
        for line in lines:
            code = f"from time import perf_counter as t; s = t(); {line}; print(t() - s)"
            times[line].append(float(subprocess.check_output([sys.executable, "-c", code])))
    for line in lines:
        ratio = statistics.median(a / b for a, b in zip(times[line], times[lines[0]], strict=True))
        print(f"{line}: {statistics.median(times[line]) * 1000:.0f} ms, {ratio:.2f} times attrs")


def caches():
    """The games take turns, a round at a time."""
    rules = {
        casino: casino.Rules(rounds=1),
        rummy: rummy.Rules(turn_limit=50),
        ruder7: ruder7.Rules(),
        rummy500: rummy500.Rules(rounds=1, turn_limit=50),
    }
    for seed in range(1, 100_001):
        game, players = GAMES[seed % len(GAMES)]
        state = game.new_game(players, seed=seed, rules=rules[game])
        while not state.is_over:
            state = game.apply(state, random.choice(game.legal_moves(state)[:1000]))
        if seed in (1000, 10_000, 50_000, 100_000):
            megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"after {seed:,} rounds: {megabytes:.1f} MB in all")


def table_of(size, seed, preset="default"):
    cards = shuffled(DECK_52, seed)
    return casino.position([cards[:4], ""], table=cards[4 : 4 + size], rules=preset)


def tables():
    for size in range(4, 21, 4):
        some = [table_of(size, seed) for seed in range(60)]
        listed = []
        spent = seconds(lambda: [listed.append(len(casino.legal_moves(s)[:100_000])) for s in some])
        print(
            f"{size} loose cards: {statistics.mean(listed):,.0f} moves, "
            f"{spent / sum(listed) * 1e6:.1f} µs each"
        )


def crowded():
    """The slowest of many takes of most of a crowded table, and of giving up on listing them."""

    def attempt(function, *args):
        with suppress(CardRulesError):
            function(*args)

    rng, takes, listings = random.Random(0), [], []
    for preset in casino.PRESETS:
        values = casino.PRESETS[preset].table_values
        for card in DECK_52:
            worth = max(casino.PRESETS[preset].hand_values[card], default=0)
            low = [other for other in DECK_52 - card if 0 < values.total(other) <= worth]
            state = casino.position([[card], ""], table=low, rules=preset)
            for _ in range(40 if low else 0):
                take = casino.Take(card, rng.sample(low, rng.randint(len(low) // 3, len(low))))
                spent = seconds(lambda: attempt(casino.apply, state, take), 2)
                takes.append((spent, preset, take))
        for size in (24, 32, 40, 48):
            for seed in range(3):
                state = table_of(size, seed, preset)
                spent = seconds(lambda: attempt(len, casino.legal_moves(state)), 2)
                listings.append((spent, state))
    spent, preset, take = max(takes, key=lambda timed: timed[0])
    print(f"slowest of {len(takes):,} takes: {spent * 1000:.1f} ms ({preset}, {take})")
    spent, state = max(listings, key=lambda timed: timed[0])
    _, peak = traced(lambda: attempt(len, casino.legal_moves(state)))
    print(f"slowest of {len(listings)} listings: {spent:.2f} s, {peak / 1e6:.0f} MB")


def records():
    from cardrules.testing import random_record

    for game, _ in GAMES:
        start = game.new_game(seed=0, rules=game.Rules(target=None, rounds=10_000))
        for length in (1000, 10_000):
            record = random_record(game, start, length)
            text, moves = frontend.dumps(record), record.moves

            def play():
                record = frontend.Record(game, start)
                for move in moves:
                    record = record.play(move)
                return record

            print(
                f"{game.NAME}, {length:,} moves: "
                f"play {seconds(play, 3) * 1000:.0f} ms, {traced(play)[1] / 1e6:.1f} MB; "
                f"loads {seconds(lambda: frontend.loads(text), 3) * 1000:.0f} ms, "
                f"{traced(lambda: frontend.loads(text))[1] / 1e6:.1f} MB"
            )


def requests():
    """What a host without memory does for each move. It runs on earlier releases too."""
    from cardrules.testing import random_record

    plain = [game for game, _ in GAMES]
    for game in [*plain, variant(casino, "bonus", bonus=lambda state: {0: 1})]:
        start = game.new_game(seed=0, rules=game.Rules(target=None, rounds=10_000))
        for length in (10, 200):
            record = random_record(game, start, length + 1)
            text, seat = frontend.dumps(record.undo()), record.undo().state.to_move
            move = str(record.moves[-1])

            def serve():
                return frontend.dumps(frontend.loads(text, game).play_as(seat, move))

            spent = seconds(serve, 40, clock=time.process_time)
            print(f"{game.NAME}, {length} moves: load, play and save in {spent * 1000:.2f} ms")


def replays():
    """The JSON of a seat's steps, whole and without their views."""
    for rounds in (10, 40):
        record = sim.play(
            casino, ["random"] * 2, seed=0, options={"rounds": rounds, "target": None}
        )
        steps = record.replay(0)
        whole = [len(json.dumps(frontend.to_data(step))) for step in steps]
        lean = [
            len(json.dumps(frontend.to_data([s.mover, s.move, s.events, s.table]))) for s in steps
        ]
        for name, sizes in {"whole": whole, "without views": lean}.items():
            print(
                f"casino, {rounds} rounds, {name}: {sum(sizes) / 1e6:.1f} MB, "
                f"{statistics.mean(sizes[-49:]) / 1000:.1f} kB a step in the last round"
            )


def simulations():
    """The most memory in use between batches, with the interpreter's free lists emptied."""

    def note(matches):
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])

    for matches in (100, 1000, 10_000):  # The first run fills the caches.
        held = array("q")
        bots = ["easy", "random"]
        traced(lambda: sim.simulate(ruder7, bots, matches=matches, seed=0, progress=note))
        if matches > 100:
            print(f"{matches:,} matches: {max(held) / 1000:.0f} kB at most")


if __name__ == "__main__":
    every_part = [caches, states, imports, tables, crowded, records, requests, replays, simulations]
    parts = {part.__name__: part for part in every_part}
    for name in sys.argv[1:] or parts:
        print(f"== {name}", flush=True)
        parts[name]()
