"""Choosing a move without seeing the hidden cards, by trying it on guesses at them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from math import inf
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

from attrs import evolve

from cardrules.core.description import describe
from cardrules.core.description._sealing import seats_to_choose, with_turn
from cardrules.core.errors import TooManyMoves
from cardrules.core.game import Game
from cardrules.core.move_lists import LazyMoves, shortlist
from cardrules.sim.bots.clock import Clock, OutOfTime
from cardrules.sim.bots.endings import Ending, TooFar
from cardrules.sim.bots.evaluation import sign, worth_function
from cardrules.sim.bots.futile_moves import gives_up, layout, leads_nowhere, may_mark_time
from cardrules.sim.bots.house_scoring import Evaluate, has_evaluate, may_mislead_evaluate
from cardrules.sim.bots.patience import Patience
from cardrules.sim.bots.race import best_first, is_clearly_better, race

Ranked: TypeAlias = list[tuple[Any, float]]
"""Moves with their worths, best first."""

MOST_WEIGHED = 40
"""A look one step ahead weighs no more moves than this."""
MOST_PLAYED_OUT = 4
"""So many of the moves that look best are played out, or twice that if looks may mislead."""
TURNS_AHEAD = 2
TURNS_TO_THE_END = 40
MOVES_A_TURN = 20
"""Playing out stops anyway after so many moves, by all seats, for each of those turns."""
GUESSES = 12
"""So many guesses settle a bet on the hidden cards, or show that none are hidden."""
MOST_BETS = 160
"""A look one step ahead that needs several guesses weighs about so many positions at most."""
SOLVING_SHARE = 10
"""An exact answer may cost so many times the budget, as its positions needn't be judged."""
MOVES_IN_A_LOOP = 3
"""A loop is noticed if it has no more moves than this for each player."""
GLANCE = 1000
"""The positions that a glance may weigh."""

FUTILE = -inf
"""The worth of a move that gives up or wastes time."""


class Search:
    """One decision, for the seat whose view it is.

    :param evaluate: A judgement in place of the game's.
    :param is_impatient: Whether to shun every move that may be part of a loop.
    """

    def __init__(
        self,
        game: Game,
        view: Any,
        rng: Random,
        clock: Clock,
        *,
        evaluate: Evaluate | None = None,
        is_impatient: bool = False,
    ) -> None:
        self._game, self._view, self._rng, self._clock = game, view, rng, clock
        described = describe(game)
        self._new_kinds, self._is_sealed = described.new_moves, described.is_sealed
        self._is_impatient = is_impatient
        self.start = self._guess()
        self._seat = self.start.to_move
        self._worth = worth_function(game, self.start, evaluate)
        self._is_alone = len(self.start.match.sides_playing) == 1
        self._has_own_evaluate = evaluate is not None
        self._has_seen_an_end = False
        self._weighed = self._played_out = 0
        """So far, the positions that trials have weighed and the moves that they have followed."""

    def glance(self, moves: Sequence[Any]) -> Ranked:
        """The moves by their worth one step ahead, or briefly played out where that tells nothing.

        That is when a move may end the round, and there is no telling what playing on is worth.
        """
        moves = self._sensible(promising(self._shuffled(moves)))
        ranked = self._look_ahead(moves)
        return (
            self.play_out(moves, GLANCE) if self._has_seen_an_end and self._is_blind() else ranked
        )

    def play_out(self, moves: Sequence[Any], iterations: int, *, of_all: bool = False) -> Ranked:
        """The moves that look best, or all that aren't futile, by their worth when played out."""
        hopeful = runners = self._hopeful(self._shuffled(moves))
        if (of_all or len(hopeful) > 1) and self._sees_everything():
            with suppress(TooFar, TooManyMoves):
                budget, clock = SOLVING_SHARE * iterations, self._clock.half()
                ending = Ending(self._game, self._worth, self.start, budget, clock)
                return best_first(ending.worths(list(hopeful), of_all=of_all))
        if (sensible := self._sensible(moves)) is not moves:
            runners = self._hopeful(sensible)
        may_be_misled = self._may_be_misled()
        most = 2 * MOST_PLAYED_OUT if may_be_misled else MOST_PLAYED_OUT
        ranked = race(dict(islice(runners.items(), most)), self._trial, iterations)
        if len(ranked) > 1 and may_be_misled:
            ranked = self._second_opinion(ranked, iterations)
        return self._with_the_rest(ranked, runners | hopeful) if of_all else ranked

    def comes_round(self, move: Any) -> bool:
        """Whether the move leads back to this very choice, with every card where it is."""
        state, now = self._game.apply(self.start, move), layout(self._game, self.start)
        with suppress(OutOfTime):
            for _ in range(MOVES_IN_A_LOOP * state.players):
                if state.to_move == self._seat and layout(self._game, state) == now:
                    return True
                if (state := self._best_step(state)) is None:
                    break
        return False

    def _is_blind(self) -> bool:
        """Whether the worth of a round in progress can't be set against that of a finished one."""
        is_judged = self._has_own_evaluate or has_evaluate(self._game, self.start.rules)
        return self._is_alone or not is_judged

    def _may_be_misled(self) -> bool:
        return not self._has_own_evaluate and may_mislead_evaluate(self._game, self.start.rules)

    def _has_unseen_cards(self) -> bool:
        """Whether some of the seat's own cards are hidden from it, on its forehead or face down."""
        seat, view = self._seat, self._view
        if len(view.hand) < view.hand_sizes[seat]:
            return True
        zones = self._game.zones(self.start) if view.hidden_places else ()
        hidden = [zone for zone in zones if zone.owner == seat and seat not in zone.open_to]
        return any(len(zone.cards) > len(zone.shown) for zone in hidden)

    def _shuffled(self, moves: Sequence[Any]) -> list[Any]:
        """So that chance decides between moves that are as good."""
        return sorted(moves, key=lambda _: self._rng.random())

    def _guess(self) -> Any:
        """A state that could lie behind the view.

        In a sealed phase, all the others have made a choice in it, at random. So the seat's own is
        the last, and shows at once what it leads to.
        """
        game = self._game
        state, seat = game.sample(self._view, self._rng.getrandbits(64)), self._view.seat
        if self._is_sealed(state) and seat in (choosers := seats_to_choose(game, state)):
            for other in [chooser for chooser in choosers if chooser != seat]:
                state = with_turn(game, state, other)
                state = game.apply(state, self._rng.choice(shortlist(game.legal_moves(state))))
        return state

    def _guesses(self, count: int) -> Iterator[Any]:
        """So many new guesses, or fewer if the time is up."""
        for _ in range(count):
            if not self._clock.is_up:
                yield self._guess()

    def _sensible(self, moves: Sequence[Any]) -> Sequence[Any]:
        """The moves to choose among. Only a side that plays alone leaves any out."""
        if not self._is_alone:
            return moves
        guesses = chain([self.start], self._guesses(GUESSES))
        patience = Patience(self._game, self._worth, guesses, moves)
        return patience.sensible_moves(self._clock, is_impatient=self._is_impatient)

    def _sees_everything(self) -> bool:
        """Whether two sides at most are playing, and every guess at the cards is the same."""
        start = self.start
        if self._is_sealed(start) or len(start.match.sides_playing) > 2:
            return False
        return all(evolve(other, match=start.match) == start for other in self._guesses(GUESSES))

    def _hopeful(self, moves: Sequence[Any]) -> dict[Any, float]:
        """The moves that aren't futile, the best first, or just one if all are."""
        weighed = self._look_ahead(moves)
        return {move: worth for move, worth in weighed if worth > FUTILE} or dict(weighed[:1])

    def _look_ahead(self, moves: Sequence[Any]) -> Ranked:
        """The moves by their worth one step ahead. If time is short, just the most promising.

        One guess will do, unless that worth hangs on the others' sealed choices, or on cards of
        the seat's own that it can't see.
        """
        guesses = [self.start]
        if self._is_sealed(self.start) or self._has_unseen_cards():
            guesses += self._guesses(min(MOST_BETS // len(moves), GUESSES))
        worths: dict[Any, float] = {}
        for move in dict.fromkeys(chain(promising(moves), moves)):
            if self._clock.is_up and sum(worth > FUTILE for worth in worths.values()) > 1:
                break
            worths[move] = self._first_impression(move, guesses)
        return best_first(worths)

    def _first_impression(self, move: Any, guesses: Sequence[Any]) -> float:
        """A move that ends the round is a bet on the hidden cards, so one guess won't do."""
        apply = self._game.apply
        steps = [(before, apply(before, move)) for before in guesses]
        if not steps[0][1].in_round:
            self._has_seen_an_end = True
            if len(guesses) == 1:
                steps += [(before, apply(before, move)) for before in self._guesses(GUESSES)]
        if type(move) in self._new_kinds and all(gives_up(*step) for step in steps):
            return FUTILE
        is_strict = self._is_impatient or type(move) in self._new_kinds
        worths = [self._worth_of_step(*step, move, is_strict=is_strict) for step in steps]
        return fmean([worth for worth in worths if worth > FUTILE] or [FUTILE])

    def _worth_of_step(self, before: Any, after: Any, move: Any, *, is_strict: bool) -> float:
        """A move that may mark time and gains nothing is futile, if it also leads nowhere.

        :param is_strict: Whether it is futile in any case, which is quicker to tell.
        """
        seat = before.to_move
        worth = self._worth(after, seat)
        if not after.in_round:  # Any win is better than playing on, and any loss is worse.
            return worth if self._is_alone else 0.9 * sign(worth) + 0.1 * worth
        if not may_mark_time(before, after, is_new_kind=type(move) in self._new_kinds):
            return worth
        if self._is_sealed(before) or worth > self._worth(before, seat):
            return worth
        return FUTILE if is_strict or leads_nowhere(self._game, before, after) else worth

    def _with_the_rest(self, ranked: Ranked, impressions: dict[Any, float]) -> Ranked:
        """Add the moves that weren't played out, at a quarter of the cost of those that were.

        As many as that pays for are briefly played out beside the best move. The others keep the
        distance from it that they had at first sight. None comes above it.
        """
        (best, best_worth), worths = ranked[0], dict(ranked)
        rest = [move for move in impressions if move not in worths]
        runners = {move: impressions[move] for move in [best, *rest[: self._played_out // 4]]}
        tried = dict(race(runners, self._trial, self._weighed // 4 + 1))
        for move in rest:
            found = tried if move in tried else impressions
            worths[move] = best_worth - max(found[best] - found[move], 0)
        return best_first(worths)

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
        self._clock.check()
        start, weighed_before = self._guess(), self._weighed
        self._weighed += len(moves) + 2  # A guess costs about as much as two positions.
        self._played_out += len(moves)
        ends = [self._play_on(self._game.apply(start, move), turns) for move in moves]
        return [self._worth(end, self._seat) for end in ends], self._weighed - weighed_before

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
        if moves and self._is_sealed(state):
            moves = [self._rng.choice(moves)]  # The last to choose would see the others' choices.
        moves, best, best_worth = promising(moves), None, FUTILE
        self._weighed += len(moves)
        for move in moves:
            self._clock.check()
            after = self._game.apply(state, move)
            if len(moves) == 1:
                return after
            worth = self._worth_of_step(state, after, move, is_strict=True)
            if best is None or worth > best_worth:
                best, best_worth = after, worth
        return best


def promising(moves: Sequence[Any]) -> Sequence[Any]:
    """Of too many moves, those that name the most cards and those that name the fewest."""
    if len(moves) <= MOST_WEIGHED:
        return moves
    by_size = sorted(moves, key=lambda move: -len(move.cards))
    return by_size[: MOST_WEIGHED - 8] + by_size[-8:]
