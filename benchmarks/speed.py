"""Decisions per second in random play, beside OpenSpiel and RLCard.

All players run in one process, in alternating slices of CPU time, so that a busy machine
slows them alike. Dealing is timed but not counted.
"""

import argparse
import random
import runpy
import statistics
import time
from itertools import count
from pathlib import Path

import pyspiel
import rlcard

from cardrules import casino, ruder7, rummy, rummy500

OH_HELL = "oh_hell(players=4,num_tricks_fixed=3,num_suits=4,num_cards_per_suit=9)"
LONG_OH_HELL = "oh_hell(players=4,num_tricks_fixed=12)"
DECISIONS = {"deal": 0, "pass": 3}  # OpenSpiel's Hearts passes one card at a time.
EXAMPLES = Path(__file__).parent.parent / "examples"


def ours(game, players, rules="default"):
    """Each of these generators plays a match at a time, and yields its number of decisions."""
    for seed in count():
        state, decisions = game.new_game(players, seed=seed, rules=rules), 0
        while not state.is_over:
            decisions += DECISIONS.get(state.phase, 1)
            state = game.apply(state, random.choice(game.legal_moves(state)))
        yield decisions


def example(name, **options):
    """One round at a time of an example game for four."""
    game = runpy.run_path(str(EXAMPLES / f"{name}.py"))["game"]
    return ours(game, 4, game.Rules(**options))


def open_spiel(name, *, keep_states):
    root = pyspiel.load_game(name).new_initial_state()  # Gin builds its meld tables in this call.
    while True:
        state, decisions = root.clone(), 0
        while not state.is_terminal():
            action = random.choice(state.legal_actions())  # Every card is equally likely.
            if state.is_chance_node():
                state.apply_action(action)
                continue
            decisions += 1
            if keep_states:
                state = state.child(action)
            else:
                state.apply_action(action)
        yield decisions


def rl_card(name):
    game = rlcard.make(name).game  # The bare game, without the encoding of observations.
    while True:
        game.init_game()
        decisions = 0
        while not game.is_over():
            game.step(random.choice(game.judge.get_legal_actions()))
            decisions += 1
        yield decisions


PLAYERS = {
    "Rummy, 2 players": ours(rummy, 2),
    "500, 2 players": ours(rummy500, 2, rummy500.Rules(rounds=1)),
    "OpenSpiel gin_rummy, in place": open_spiel("gin_rummy", keep_states=False),
    "Casino, 2 players": ours(casino, 2),
    "OpenSpiel gin_rummy, child": open_spiel("gin_rummy", keep_states=True),
    "RLCard gin-rummy": rl_card("gin-rummy"),
    "OpenSpiel oh_hell, in place": open_spiel(OH_HELL, keep_states=False),
    "Ruder 7, 4 players": ours(ruder7, 4),
    "OpenSpiel oh_hell, child": open_spiel(OH_HELL, keep_states=True),
    "Whist": example("whist"),
    "Oh Hell": example("oh_hell", hand_size=12),
    "OpenSpiel long oh_hell, in place": open_spiel(LONG_OH_HELL, keep_states=False),
    "OpenSpiel long oh_hell, child": open_spiel(LONG_OH_HELL, keep_states=True),
    "Hearts": example("hearts"),
    "OpenSpiel hearts, in place": open_spiel("hearts", keep_states=False),
    "OpenSpiel hearts, child": open_spiel("hearts", keep_states=True),
    "Euchre": example("euchre"),
    "OpenSpiel euchre, in place": open_spiel("euchre", keep_states=False),
    "OpenSpiel euchre, child": open_spiel("euchre", keep_states=True),
}
PEERS = {
    "Rummy, 2 players": "OpenSpiel gin_rummy",
    "Casino, 2 players": "OpenSpiel gin_rummy",
    "Ruder 7, 4 players": "OpenSpiel oh_hell",
    "Whist": "OpenSpiel long oh_hell",
    "Oh Hell": "OpenSpiel long oh_hell",
    "Hearts": "OpenSpiel hearts",
    "Euchre": "OpenSpiel euchre",
}
RATIOS = [(name, f"{peer}, {way}") for name, peer in PEERS.items() for way in ("child", "in place")]
RATIOS += [("500, 2 players", "Rummy, 2 players")]


def rate(matches, seconds):
    start, decisions = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        decisions += next(matches)
    return decisions / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slices", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=0.25, help="the length of a slice")
    args = parser.parse_args()
    random.seed(0)
    rates = {name: [] for name in PLAYERS}
    for _ in range(args.slices):
        for name, matches in PLAYERS.items():
            rates[name].append(rate(matches, args.seconds))
    print("Decisions per second, the median slice:")
    for name, slices in rates.items():
        print(f"  {name:34}{statistics.median(slices):9,.0f}")
    print("Ratios, the median slice and the quartiles:")
    for name, peer in RATIOS:
        ratios = [mine / theirs for mine, theirs in zip(rates[name], rates[peer], strict=True)]
        low, median, high = statistics.quantiles(ratios)
        print(f"  {name} / {peer}: {median:.2f} ({low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
