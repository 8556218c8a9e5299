"""Solving the end of a round in which nothing is hidden, by alpha-beta search."""

from collections.abc import Sequence
from math import inf
from typing import Any

from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.sim.bots.clock import Clock
from cardrules.sim.bots.house_scoring import Evaluate

MOST_MOVES_AHEAD = 20


class TooFar(Exception):
    """What is searched for is out of reach."""


class Ending:
    """Best play for a seat's side against another side, or alone."""

    def __init__(self, game: Game, worth: Evaluate, start: Any, budget: int, clock: Clock) -> None:
        self._game, self._worth, self._start, self._budget = game, worth, start, budget
        self._seat, self._clock, self._is_secret = start.to_move, clock, describe(game).is_secret
        self._side = next(side for side in start.match.sides_playing if self._seat in side)

    def worths(self, moves: Sequence[Any], *, of_all: bool) -> dict[Any, float]:
        """Each move's exact worth. Unless `of_all`, a move is left out if an earlier is as good."""
        worths, best = {}, -inf
        for move in moves:
            to_beat = -inf if of_all else best
            worth = self._solved(self._after(self._start, move), to_beat, inf, 1)
            if worth > to_beat:
                worths[move] = best = worth
        return worths

    def _solved(self, state: Any, floor: float, ceiling: float, depth: int) -> float:
        """The worth under best play, or the limit that it lies beyond."""
        if not state.in_round:
            return self._worth(state, self._seat)
        moves = self._game.legal_moves(state)
        if depth == MOST_MOVES_AHEAD or not moves:
            raise TooFar
        is_ours = state.to_move in self._side
        for move in moves:
            worth = self._solved(self._after(state, move), floor, ceiling, depth + 1)
            if is_ours:
                floor = max(floor, worth)
            else:
                ceiling = min(ceiling, worth)
            if floor >= ceiling:
                break
        return floor if is_ours else ceiling

    def _after(self, state: Any, move: Any) -> Any:
        """The next state. The search can't go past a secret move, as later seats would see it."""
        self._budget -= 1
        if self._budget < 0 or self._clock.is_up or self._is_secret(state, move):
            raise TooFar
        return self._game.apply(state, move)
