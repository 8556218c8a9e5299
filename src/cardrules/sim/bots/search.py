"""Choosing a move without seeing the hidden cards, by trying it on guesses at them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

from attrs import evolve

from cardrules.core.description import describe
from cardrules.core.errors import TooManyMoves
from cardrules.core.game import Game
from cardrules.core.move_lists import LazyMoves
from cardrules.sim.bots.endings import Ending, TooFar
from cardrules.sim.bots.evaluation import sign, worth_function
from cardrules.sim.bots.futile_moves import gives_up, marks_time
from cardrules.sim.bots.house_scoring import may_mislead_evaluate
from cardrules.sim.bots.race import best_first, is_clearly_better, race

Ranked: TypeAlias = list[tuple[Any, float]]
"""Moves with their worths, best first."""

MOST_WEIGHED = 40
"""A look one step ahead weighs no more moves than this."""
MOST_PLAYED_OUT = 4
"""So many of the moves that look best are played out."""
TURNS_AHEAD = 2
TURNS_TO_THE_END = 40
MOVES_A_TURN = 20
"""Playing out stops anyway after so many moves, by all seats, for each of those turns."""
GUESSES = 12
"""So many guesses settle a bet on the hidden cards, or show that none are hidden."""
SOLVING_SHARE = 10
"""An exact answer may cost so many times the budget, as its positions needn't be judged."""
MOVES_IN_A_LOOP = 3
"""A loop is noticed if it has no more moves than this for each player."""
GLANCE = 1000
"""The positions that a glance may weigh."""

FUTILE = -inf
"""The worth of a move that gives up or wastes time."""


class Search:
    """One decision, for the seat to move in a view."""

    def __init__(self, game: Game, view: Any, rng: Random) -> None:
        self._game, self._view, self._rng = game, view, rng
        self._new_kinds = describe(game).new_moves
        self._weighed, self._has_seen_an_end = 0, False
        self.start = self._guess()
        self._seat = self.start.to_move
        self._worth = worth_function(game, self.start)
        self._is_alone = len(self.start.match.sides_playing) == 1

    def glance(self, moves: Sequence[Any]) -> Ranked:
        """The moves by their worth one step ahead, or briefly played out where that tells nothing.

        That is when a move may end the round, and there is no telling what playing on is worth.
        """
        ranked = self._look_ahead(moves)
        is_blind = self._is_alone or not hasattr(self._game, "evaluate")
        return self.play_out(moves, GLANCE) if is_blind and self._has_seen_an_end else ranked

    def _look_ahead(self, moves: Sequence[Any]) -> Ranked:
        """The moves by their worth one step ahead. Those that are as good come in random order."""
        shuffled = sorted(moves, key=lambda _: self._rng.random())
        return best_first({move: self._first_impression(move) for move in shuffled})

    def play_out(self, moves: Sequence[Any], iterations: int, *, of_all: bool = False) -> Ranked:
        """The moves that look best, or all that aren't futile, by their worth when played out."""
        weighed = self._look_ahead(moves)
        hopeful = {move: worth for move, worth in weighed if worth > FUTILE} or dict(weighed[:1])
        if (of_all or len(hopeful) > 1) and self._sees_everything():
            with suppress(TooFar, TooManyMoves):
                ending = Ending(self._game, self._worth, self.start, SOLVING_SHARE * iterations)
                return best_first(ending.worths(list(hopeful), of_all=of_all))
        runners = hopeful if of_all else dict(list(hopeful.items())[:MOST_PLAYED_OUT])
        ranked = race(runners, self._trial, iterations)
        if len(ranked) > 1 and may_mislead_evaluate(self._game):
            return self._second_opinion(ranked, iterations)
        return ranked

    def comes_round(self, move: Any) -> bool:
        """Whether the move leads back to this very choice, with every card where it is."""
        state, now = self._game.apply(self.start, move), self._layout(self.start)
        for _ in range(MOVES_IN_A_LOOP * state.players):
            if state.to_move == self._seat and self._layout(state) == now:
                return True
            if (state := self._best_step(state)) is None:
                break
        return False

    def _layout(self, state: Any) -> tuple[object, ...]:
        return state.phase, [zone.cards for zone in self._game.zones(state)]

    def _guess(self) -> Any:
        return self._game.sample(self._view, self._rng.getrandbits(64))

    def _sees_everything(self) -> bool:
        """Whether two sides at most are playing, and every guess at the cards is the same."""
        start = self.start
        if len(start.match.sides_playing) > 2:
            return False
        return all(evolve(self._guess(), match=start.match) == start for _ in range(GUESSES))

    def _first_impression(self, move: Any) -> float:
        """A move that ends the round is a bet on the hidden cards, so one guess won't do."""
        apply = self._game.apply
        after = apply(self.start, move)
        if after.in_round and type(move) not in self._new_kinds:
            return self._worth_of_step(self.start, move, after)
        self._has_seen_an_end |= not after.in_round
        guesses = [] if after.in_round else [self._guess() for _ in range(GUESSES)]
        steps = [(self.start, after), *[(guess, apply(guess, move)) for guess in guesses]]
        if type(move) in self._new_kinds and all(gives_up(*step) for step in steps):
            return FUTILE
        return fmean(self._worth_of_step(before, move, end) for before, end in steps)

    def _worth_of_step(self, before: Any, move: Any, after: Any) -> float:
        seat = before.to_move
        worth = self._worth(after, seat)
        if not after.in_round:  # Any win is better than playing on, and any loss is worse.
            return worth if self._is_alone else 0.9 * sign(worth) + 0.1 * worth
        is_slow = marks_time(before, after, is_new_kind=type(move) in self._new_kinds)
        return FUTILE if is_slow and worth <= self._worth(before, seat) else worth

    def _second_opinion(self, ranked: Ranked, iterations: int) -> Ranked:
        """The ranking by whole rounds, if they show that ``evaluate`` has picked the wrong move.

        They follow any house rule, but are too few to tell close moves apart.
        """
        trial = partial(self._trial, turns=TURNS_TO_THE_END)
        by_whole_rounds = race(dict(ranked), trial, iterations)
        (favourite, _), (challenger, _) = ranked[0], by_whole_rounds[0]
        if challenger != favourite and is_clearly_better(challenger, favourite, trial, iterations):
            return by_whole_rounds
        return ranked

    def _trial(self, moves: Sequence[Any], turns: int = TURNS_AHEAD) -> tuple[list[float], int]:
        """What each move leads to on one guess, and how many positions were weighed for that."""
        guess = self._guess()
        self._weighed = len(moves) + 2  # A guess costs about as much as two positions.
        ends = [self._play_on(self._game.apply(guess, move), turns) for move in moves]
        return [self._worth(end, self._seat) for end in ends], self._weighed

    def _play_on(self, state: Any, turns: int) -> Any:
        """Let everybody make the move that looks best, until the seat has had so many more turns.

        The rest of its present turn isn't one of them, so that all moves are followed equally far.
        """
        mover = self._seat
        for _ in range(MOVES_A_TURN * turns):
            if mover == self._seat and state.to_move != self._seat:
                turns -= 1
            if turns < 0 or (after := self._best_step(state)) is None:
                break
            mover, state = state.to_move, after
        return state

    def _best_step(self, state: Any) -> Any:
        """The state after the move that looks best, or ``None`` if a short search finds no move."""
        moves = self._game.legal_moves(state) if state.in_round else ()
        if isinstance(moves, LazyMoves):
            moves = moves._first(2 * MOST_WEIGHED, most_searched=20 * MOST_WEIGHED)
        steps = [(move, self._game.apply(state, move)) for move in promising(moves)]
        self._weighed += len(steps)
        if len(steps) < 2:
            return steps[0][1] if steps else None
        return max(steps, key=lambda step: self._worth_of_step(state, *step))[1]


def promising(moves: Sequence[Any]) -> Sequence[Any]:
    """Of too many moves, those that name the most cards and those that name the fewest."""
    if len(moves) <= MOST_WEIGHED:
        return moves
    by_size = sorted(moves, key=lambda move: -len(move.cards))
    return by_size[: MOST_WEIGHED - 8] + by_size[-8:]
