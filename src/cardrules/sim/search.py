"""Choosing a move without seeing the hidden cards, by trying it on guesses at them."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, log2
from random import Random
from typing import Any

from cardrules.core.game import Game
from cardrules.core.move_lists import shortlist
from cardrules.sim.judging import judge_of

MOST_WEIGHED = 40
"""A glance weighs no more moves than this."""
MOST_SEARCHED = 8
"""So many of the moves that look best are played out."""
TURNS_AHEAD = 3
MOVES_AHEAD = 40


class Search:
    def __init__(self, game: Game, rng: Random) -> None:
        self._game, self._rng, self._judge = game, rng, judge_of(game)
        self._weighed = 0

    def guess(self, view: Any) -> Any:
        return self._game.sample(view, self._rng.getrandbits(64))

    def glance(self, state: Any, moves: Sequence[Any]) -> tuple[Any, Any]:
        """The move that looks best one step ahead, and the state after it."""
        apply, judge, seat = self._game.apply, self._judge, state.to_move
        steps = [(move, apply(state, move)) for move in _promising(moves)]
        self._weighed += len(steps)
        return steps[0] if len(steps) == 1 else max(steps, key=lambda step: judge(step[1], seat))

    def rank(self, view: Any, moves: Sequence[Any], iterations: int) -> list[tuple[Any, float]]:
        """The moves with their worth, best first, by successive halving.

        In each heat the remaining moves are played out on the same guesses, so that luck
        is alike for all of them, and the worse half drops out.
        """
        moves, seat, first = list(shortlist(moves)), view.to_move, self.guess(view)
        worth = [self._judge(self._game.apply(first, move), seat) for move in moves]
        order = sorted(range(len(moves)), key=lambda n: -worth[n])
        racing, totals, guesses = min(len(moves), MOST_SEARCHED), [0.0] * len(moves), 0
        heats = max(ceil(log2(racing)), 1)
        for _ in range(heats):
            enough = self._weighed + iterations / heats
            while self._weighed < enough:
                state, guesses = self.guess(view), guesses + 1
                self._weighed += racing + 2  # A guess costs about as much as two positions.
                for n in order[:racing]:
                    totals[n] += self._play_out(self._game.apply(state, moves[n]), seat)
                    worth[n] = totals[n] / guesses
            order[:racing] = sorted(order[:racing], key=lambda n: -worth[n])
            racing = ceil(racing / 2)
        # A move that dropped out was judged on less, and is put no higher than those that beat it.
        capped = accumulate((worth[n] for n in order), min)
        return list(zip((moves[n] for n in order), capped, strict=True))

    def _play_out(self, state: Any, seat: int) -> float:
        """Let everybody play at a glance until the seat has had a few more turns."""
        turns = 0
        for _ in range(MOVES_AHEAD):
            if not state.in_round or not (moves := self._game.legal_moves(state)):
                break
            before, (_, state) = state, self.glance(state, moves)
            turns += before.to_move == seat != state.to_move
            if turns == TURNS_AHEAD:
                break
        return self._judge(state, seat)


def _promising(moves: Sequence[Any]) -> Sequence[Any]:
    """Of too many moves, those that name the most cards and those that name the fewest."""
    moves = shortlist(moves, 2 * MOST_WEIGHED)
    if len(moves) <= MOST_WEIGHED:
        return moves
    by_size = sorted(moves, key=lambda move: -len(move.cards))
    return by_size[: MOST_WEIGHED - 8] + by_size[-8:]
