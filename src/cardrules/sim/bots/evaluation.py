"""What a position is worth to a seat, from -1 to 1."""

from functools import partial
from math import tanh
from typing import Any

from cardrules.core.game import Game
from cardrules.core.scoring import lead
from cardrules.sim.bots.house_scoring import Evaluate, following_house_scoring


def worth_function(game: Game, start: Any) -> Evaluate:
    """A function ``worth(state, seat)`` for the positions that can follow `start`.

    A match that is won is worth more than a round that is won, and that is worth more than any
    position in a round. The margin counts for little.
    """
    sides, low_wins = start.rules.sides_of(start.players), game.LOW_WINS
    own = getattr(game, "evaluate", None) or partial(_by_cards_won, game)
    evaluate = following_house_scoring(game, own, start)

    def worth(state: Any, seat: int) -> float:
        if state.in_round:
            return 0.9 * evaluate(state, seat)
        points = state.scores if state.is_over else state.results[-1].points
        ahead = lead(points, seat, low_wins=low_wins, sides=sides)
        margin = ahead / (abs(ahead) + 4)
        if not state.is_over:
            return 0.9 * ((ahead > 0) - (ahead < 0)) + 0.05 * margin
        if seat not in state.winners:
            return -0.975 + 0.025 * margin
        is_shared = sum(side[0] in state.winners for side in sides) > 1
        return 0.0 if is_shared else 0.975 + 0.025 * margin

    return worth


def _by_cards_won(game: Game, state: Any, seat: int) -> float:
    """For a game with no ``evaluate``: cards won tend to score, and melds tend to help."""
    won = -1 if game.LOW_WINS else 1
    worth = {"pile": won, "trick": won, "meld": 1}
    cards = [0] * state.players
    for zone in game.zones(state):
        if zone.owner is not None:
            cards[zone.owner] += worth.get(zone.kind, 0) * len(zone.cards)
    sides = state.rules.sides_of(state.players)
    own_side = next(number for number, side in enumerate(sides) if seat in side)
    return tanh(lead([sum(cards[n] for n in side) for side in sides], own_side) / 15)
