"""OpenSpiel's Python ISMCTS as a bot for any game with an `evaluate`, for bots.py.

It judges its leaves by `evaluate`, as the built-in bots do. Random playouts would serve it worse:
they are slower, and in Rummy they hardly ever end.
"""

import time

import numpy
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from cardrules.core.move_lists import shortlist
from cardrules.sim.bots.evaluation import worth_function

EXPLORATION = 0.3
TURN_BASED = pyspiel.load_game("kuhn_poker")  # The search asks a game only for its type.


class Position:
    """What the search needs of a state. An action is a move's place among the legal moves."""

    def __init__(self, game, state, worth):
        self.game, self.worth = game, worth
        self._enter(state)

    def _enter(self, state):
        self.state, self.moves = state, shortlist(self.game.legal_moves(state))

    def apply_action(self, action):
        self._enter(self.game.apply(self.state, self.moves[action]))

    def legal_actions(self):
        return list(range(len(self.moves)))

    def current_player(self):
        return self.state.to_move

    def information_state_string(self):
        return self.game.view(self.state, self.state.to_move)

    def returns(self):
        return [self.worth(self.state, seat) for seat in range(self.state.players)]

    def is_terminal(self):
        return not self.state.in_round

    def is_chance_node(self):
        return False

    def get_game(self):
        return TURN_BASED


class Judge:
    def prior(self, position):
        return [(action, 1 / len(position.moves)) for action in position.legal_actions()]

    def evaluate(self, position):
        return position.returns()


def ismcts(game, view, moves, rng, *, seconds):
    """The most visited move after so much CPU time."""
    if not moves[1:2]:
        return moves[0]
    deadline = time.process_time() + seconds
    worth = worth_function(game, game.sample(view, 0))

    def guess(*_):
        return Position(game, game.sample(view, rng.getrandbits(64)), worth)

    root, dice = guess(), numpy.random.RandomState(rng.getrandbits(32))
    search = ISMCTSBot(TURN_BASED, Judge(), EXPLORATION, max_simulations=2, random_state=dice)
    search.set_resampler(guess)
    search.run_search(root)
    while time.process_time() < deadline:
        search.run_simulation(guess())
    policy = dict(search.get_final_policy(root, search.lookup_node(root)))
    return root.moves[max(policy, key=policy.get)]
