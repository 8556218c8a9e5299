"""Choosing a move without seeing the hidden cards, by trying it on guesses at them."""

from collections.abc import Sequence
from functools import partial
from math import inf
from operator import itemgetter
from random import Random
from statistics import fmean
from typing import Any

from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.core.move_lists import LazyMoves
from cardrules.sim.bots.evaluation import worth_function
from cardrules.sim.bots.futile_moves import gives_up, marks_time
from cardrules.sim.bots.house_scoring import may_mislead_evaluate
from cardrules.sim.bots.race import is_clearly_better, race

MOST_WEIGHED = 40
"""A look one step ahead weighs no more moves than this."""
MOST_PLAYED_OUT = 8
"""So many of the moves that look best are played out."""
TURNS_AHEAD = 3
MOVES_AHEAD = 40
MOVES_TO_THE_END = 400
"""A round that is played to its end is given up after so many moves."""
GUESSES_AT_AN_ENDING = 12
"""A variant's move that ends the round is a bet on the hidden cards, so one guess won't do."""

FUTILE = -inf
"""The worth of a move that gives up or wastes time."""


class Search:
    """One decision, for the seat to move in a view."""

    def __init__(self, game: Game, view: Any, rng: Random) -> None:
        self._game, self._view, self._rng = game, view, rng
        self._new_kinds = describe(game).new_moves
        self._weighed = 0
        self.start = self._guess()
        self._worth = worth_function(game, self.start)

    def look_ahead(self, moves: Sequence[Any]) -> list[tuple[Any, float]]:
        """The moves with their worth one step ahead, best first."""
        weighed = [(move, self._first_impression(move)) for move in moves]
        return sorted(weighed, key=itemgetter(1), reverse=True)

    def play_out(self, moves: Sequence[Any], iterations: int) -> list[tuple[Any, float]]:
        """The moves, best first. Those that look best have their worth when played out."""
        weighed = self.look_ahead(moves)
        count = sum(worth > FUTILE for _, worth in weighed[:MOST_PLAYED_OUT]) or 1
        ranked = race(dict(weighed[:count]), self._trial, iterations)
        if count > 1 and may_mislead_evaluate(self._game):
            ranked = self._second_opinion(ranked, iterations)
        return ranked + [(move, min(worth, ranked[-1][1])) for move, worth in weighed[count:]]

    def could_loop(self, move: Any) -> bool:
        """Whether it is a variant's move that could be made again and again."""
        return type(move) in self._new_kinds and marks_time(
            self.start, self._game.apply(self.start, move), is_new_kind=True
        )

    def _guess(self) -> Any:
        return self._game.sample(self._view, self._rng.getrandbits(64))

    def _first_impression(self, move: Any) -> float:
        before, apply = self.start, self._game.apply
        after = apply(before, move)
        if type(move) in self._new_kinds:
            guesses = [] if after.in_round else [self._guess() for _ in range(GUESSES_AT_AN_ENDING)]
            steps = [(before, after), *[(guess, apply(guess, move)) for guess in guesses]]
            if all(gives_up(*step) for step in steps):
                return FUTILE
            if guesses:
                return fmean(self._worth(end, before.to_move) for _, end in steps)
        return self._worth_of_step(before, move, after)

    def _worth_of_step(self, before: Any, move: Any, after: Any) -> float:
        seat = before.to_move
        worth = self._worth(after, seat)
        is_slow = marks_time(before, after, is_new_kind=type(move) in self._new_kinds)
        return FUTILE if is_slow and worth <= self._worth(before, seat) else worth

    def _second_opinion(
        self, ranked: list[tuple[Any, float]], iterations: int
    ) -> list[tuple[Any, float]]:
        """The ranking by whole rounds, if they show that ``evaluate`` has picked the wrong move.

        They follow any house rule, but are too few to tell close moves apart.
        """
        trial = partial(self._trial, turns=MOVES_TO_THE_END, most_moves=MOVES_TO_THE_END)
        by_whole_rounds = race(dict(ranked), trial, iterations)
        (favourite, _), (challenger, _) = ranked[0], by_whole_rounds[0]
        if challenger != favourite and is_clearly_better(challenger, favourite, trial, iterations):
            return by_whole_rounds
        return ranked

    def _trial(
        self, moves: Sequence[Any], turns: int = TURNS_AHEAD, most_moves: int = MOVES_AHEAD
    ) -> tuple[list[float], int]:
        """What each move leads to on one guess, and how many positions were weighed for that."""
        guess, seat = self._guess(), self.start.to_move
        self._weighed = len(moves) + 2  # A guess costs about as much as two positions.
        ends = [self._play_on(self._game.apply(guess, move), turns, most_moves) for move in moves]
        return [self._worth(end, seat) for end in ends], self._weighed

    def _play_on(self, state: Any, turns: int, most_moves: int) -> Any:
        """Let everybody make the move that looks best, until the seat has had so many turns."""
        game, seat = self._game, self.start.to_move
        for _ in range(most_moves):
            if not (turns and state.in_round and (moves := self._moves_in(state))):
                break
            self._weighed += len(moves)
            ahead = [game.apply(state, move) for move in moves]
            best = 0
            if len(moves) > 1:
                steps = zip(moves, ahead, strict=True)
                worths = [self._worth_of_step(state, move, after) for move, after in steps]
                best = worths.index(max(worths))
            ends_own_turn = state.to_move == seat and ahead[best].to_move != seat
            if ends_own_turn:
                turns -= 1
            state = ahead[best]
        return state

    def _moves_in(self, state: Any) -> Sequence[Any]:
        """Where house rules forbid all that a short search finds, playing out just stops."""
        moves = self._game.legal_moves(state)
        if isinstance(moves, LazyMoves):
            moves = moves._first(2 * MOST_WEIGHED, most_searched=20 * MOST_WEIGHED)
        return promising(moves)


def promising(moves: Sequence[Any]) -> Sequence[Any]:
    """Of too many moves, those that name the most cards and those that name the fewest."""
    if len(moves) <= MOST_WEIGHED:
        return moves
    by_size = sorted(moves, key=lambda move: -len(move.cards))
    return by_size[: MOST_WEIGHED - 8] + by_size[-8:]
