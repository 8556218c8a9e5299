"""Play a match of each game to its end, with three players who move at random."""

import random

import cardrules

for name in cardrules.list_games():
    game = cardrules.get_game(name)
    state = game.new_game(players=3)
    while not state.is_over:
        state = game.apply(state, random.choice(game.legal_moves(state)))
    winners = " and ".join(f"seat {seat}" for seat in state.winners)
    print(f"{name}: won by {winners}, with the scores {state.scores}")
