"""What a position is worth to a seat, from -1 to 1."""

from collections.abc import Callable
from functools import cache, partial
from math import tanh
from typing import Any

from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.core.match._rules import sides_without
from cardrules.core.scoring import Result, lead
from cardrules.sim.bots.house_scoring import (
    Evaluate,
    clear_lead,
    following_house_scoring,
    has_evaluate,
    items_now,
)

_MATCH_WON = 0.7
_ROUND_WON = 0.3
"""What a win is worth in itself. Its margin adds to that, up to the worth of the next prize."""
_LEFT = -0.6
"""What a round is worth to a seat that has left it. Only a very poor hand is worth less."""


def worth_function(game: Game, start: Any, own: Evaluate | None = None) -> Evaluate:
    """A function ``worth(state, seat)`` for the positions that can follow `start`.

    A finished round counts both for who won it and by how much, since points add up over a match.
    A side that plays alone has only its points to go by, and whether it has won at all.

    :param own: What judges a round in progress, in place of the game's ``evaluate``.
    """
    sides, low_wins = start.rules.sides_of(start.players), game.LOW_WINS
    scale = cache(partial(clear_lead, game, start))
    if own is not None:
        evaluate = own
    elif has_evaluate(game, start.rules):
        evaluate = following_house_scoring(game, game.evaluate, start)  # type: ignore[attr-defined]
    else:
        evaluate = _by_score_and_cards(game, scale)
    sureness = 1 if len(sides) == 1 else 0.9  # So that a won match beats any round in progress.

    def worth(state: Any, seat: int) -> float:
        match = state.match
        if state.in_round:
            return _LEFT if seat in match.seats_out_of_round else sureness * evaluate(state, seat)
        rivals = sides_without(match, match.seats_out_for_good)
        points = state.scores if state.is_over else state.results[-1].points
        ahead = lead(points, seat, low_wins=low_wins, sides=rivals)
        margin = ahead / (abs(ahead) + scale())
        if len(sides) == 1:
            return (margin - 1) / 2 if state.is_over and not state.winners else margin
        if not state.is_over:
            return _ROUND_WON * sign(ahead) + (_MATCH_WON - _ROUND_WON) * margin
        if seat not in state.winners:
            return -_MATCH_WON + (1 - _MATCH_WON) * margin
        is_shared = sum(side[0] in state.winners for side in sides) > 1
        return 0.0 if is_shared else _MATCH_WON + (1 - _MATCH_WON) * margin

    return worth


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _by_score_and_cards(game: Game, scale: Callable[[], int]) -> Evaluate:
    """For a game with no ``evaluate``: the points if the round ended at once, and the cards won."""
    score = describe(game).score

    def evaluate(state: Any, seat: int) -> float:
        items, sides = items_now(score, state), state.rules.sides_of(state.players)
        points = Result.of(items, state.players, sides=sides).points
        ahead = lead(points, seat, low_wins=game.LOW_WINS, sides=state.match.sides_playing)
        by_points = ahead / (abs(ahead) + scale())
        return by_points + (1 - abs(by_points)) * _by_cards_won(game, state, seat)

    return evaluate


def _by_cards_won(game: Game, state: Any, seat: int) -> float:
    """Cards won tend to score, and melds tend to help."""
    won = -1 if game.LOW_WINS else 1
    worth = {"pile": won, "trick": won, "meld": 1}
    cards = [0] * state.players
    for zone in game.zones(state):
        if zone.owner is not None:
            cards[zone.owner] += worth.get(zone.kind, 0) * len(zone.cards)
    sides = state.match.sides_playing
    own_side = next(number for number, side in enumerate(sides) if seat in side)
    return tanh(lead([sum(cards[n] for n in side) for side in sides], own_side) / 15)
