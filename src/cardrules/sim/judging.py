"""How well a position stands for a seat, from -1 to 1."""

from collections.abc import Callable
from functools import partial
from math import tanh
from typing import Any, TypeAlias

from cardrules.core.game import Game
from cardrules.core.scoring import lead

Judge: TypeAlias = Callable[[Any, int], float]


def judge_of(game: Game) -> Judge:
    """The game's own ``evaluate`` during a round, and the score itself after one."""
    evaluate: Judge = getattr(game, "evaluate", None) or partial(_by_cards_won, game)
    low_wins = game.LOW_WINS

    def judge(state: Any, seat: int) -> float:
        if state.in_round:
            return evaluate(state, seat)
        points = state.scores if state.is_over else state.results[-1].points
        ahead = lead(points, seat, low_wins=low_wins)
        return ahead / (abs(ahead) + 0.1)  # Winning at all counts for most, the margin for less.

    return judge


def _by_cards_won(game: Game, state: Any, seat: int) -> float:
    """For a game with no judgement of its own: cards won tend to score, and melds to help."""
    won = -1 if game.LOW_WINS else 1
    worth = {"pile": won, "trick": won, "meld": 1}
    cards = [0] * state.players
    for zone in game.zones(state):
        if zone.owner is not None:
            cards[zone.owner] += worth.get(zone.kind, 0) * len(zone.cards)
    return tanh(lead(cards, seat) / 15)
