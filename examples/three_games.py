"""Play a match of each game to its end, between three bots."""

import random

import cardrules
from cardrules import sim

for name in cardrules.list_games():
    game = cardrules.get_game(name)
    state = sim.play(game, ["easy"] * 3, seed=random.getrandbits(64)).state
    winners = " and ".join(f"seat {seat}" for seat in state.winners)
    print(f"{name}: won by {winners}, with the scores {state.scores}")
