"""One run of ``check_laws``.

It works in laps of three steps, so that a common fault is found at once, whichever step it takes.

1. It *sweeps* through many random rounds, with only the cheap laws.
2. It *explores*: it plays more slowly, notes what is rare, and goes back there to try other moves.
3. It *examines* a few of the positions that it has explored, with all the laws.

Work is counted in the units of ``work_of``, and not in seconds, so that a seed always gives the
same run.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from cardrules.testing import laws
from cardrules.testing.coverage import Coverage, Tally
from cardrules.testing.dealer import Dealer
from cardrules.testing.examiner import Examiner
from cardrules.testing.faults import Judge
from cardrules.testing.laws.play import leavings
from cardrules.testing.search.explorer import Explorer, Trait
from cardrules.testing.search.hooks import HookWatcher
from cardrules.testing.search.memos import MemoWatcher
from cardrules.testing.search.options import Change, all_together, choices_to_play
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import Scope, Setup
from cardrules.testing.search.walks import GREEDY, RANDOM, UNIFORM, Style, habitual
from cardrules.testing.sweep import sweep

_POSITIONS_IN_A_LAP = 10
_FEW_MOVES = 12
"""Where a detour starts with no more legal moves than this, every one of them is tried."""
_SHARE_SWEPT_FROM_RARE_POSITIONS = 0.12
_LONG_MATCHES = 6
_ROUNDS_IN_A_LONG_MATCH = 4

# Amounts of work.
_SWEEP_FOR_A_POSITION = 3500
_SWEEP_FOR_A_SETUP = 600
_DEALING = 10
_EXPLORING_FOR_A_POSITION = 500
_EXPLORING_FOR_A_MATCH = 2000
_EXPLORING_FOR_A_LONG_MATCH = 15_000
_EXPLORING_TO_A_NEW_POSITION = 600
_EXPLORING_FOR_IDLE_HOOKS = 500_000
_EXPLORING_FOR_REFUSED_MOVES = 150_000


class Inspection:
    def __init__(self, scope: Scope, judge: Judge, seed: int) -> None:
        [self._game], self._scope, self._judge = scope.games, scope, judge
        self._rng = Random(seed)
        self._setups_to_sweep = scope.setups(seed)
        self._setups_to_explore = scope.setups(seed, share_of_default=0.75)
        self._work_swept = 0
        self._tally = Tally(self._game)
        self._dealer = Dealer(scope, judge, self._rng)
        self._explorer = Explorer(lambda: self._new_match(share_stacked=0.5), self._rng)
        self._examiner = Examiner(judge, self._tally, self._rng)
        self.hooks = HookWatcher(scope)
        self.memos = MemoWatcher(self._game)

    def run(self, positions: int, progress: Callable[[int], object] | None) -> Coverage:
        for setup in self._scope.combinations(self._rng):
            self._try_options(setup)
        for done in range(0, positions, _POSITIONS_IN_A_LAP):
            goal = min(done + _POSITIONS_IN_A_LAP, positions)
            self._lap(done, goal)
            if progress:
                progress(goal - done)
        # Before anything is warned of, it gets one more chance to happen.
        self._play_missing_choices()
        self._play_long_matches()
        self._look_for_what_hooks_never_did()
        return self._tally.coverage(self.hooks.counts, self._dealer.rules_played)

    def _lap(self, done: int, goal: int) -> None:
        """Go on from `done` examined positions to `goal`, with their share of the other steps."""
        while self._work_swept < goal * _SWEEP_FOR_A_POSITION:
            self._sweep_under(next(self._setups_to_sweep))
        while self._explorer.work < goal * _EXPLORING_FOR_A_POSITION:
            self._explore(_EXPLORING_FOR_A_MATCH * self._rng.choice([1, 1, 1, 4]))
        for number in range(done, goal):
            self._examiner.examine(self._position_to_examine(number))

    def _try_options(self, setup: Setup) -> None:
        """Sweep through a match, and put a position in another to the laws that a sweep lacks."""
        _, moves = sweep(self._dealer.deal(setup), RANDOM, self._rng, self._judge)
        self._tally.swept += moves
        at = self._some_way_into(self._dealer.deal(setup))
        self._judge.check(at, [*laws.IN_CHOSEN_POSITIONS, "functions-are-pure"])

    # Sweeping

    def _sweep_under(self, setup: Setup) -> None:
        enough = self._work_swept + _SWEEP_FOR_A_SETUP
        landmarks = self._explorer.landmarks
        while self._work_swept < enough:
            style = self._style_of_sweep()
            if landmarks and self._rng.random() < _SHARE_SWEPT_FROM_RARE_POSITIONS:
                start = self._perhaps_without_a_seat(landmarks.rare(self._rng), chance=0.3)
            else:
                start = self._dealer.deal(setup, share_stacked=0.25)
            work, moves = sweep(start, style, self._rng, self._judge)
            self._work_swept += _DEALING + work
            self._tally.swept += moves

    def _style_of_sweep(self) -> Style:
        styles = [UNIFORM, UNIFORM, UNIFORM, RANDOM, GREEDY, None, None, None]
        return self._rng.choice(styles) or habitual(self._rng)

    def _perhaps_without_a_seat(self, at: Position, *, chance: float) -> Position:
        if self._rng.random() > chance or not (ways := leavings(at)):
            return at
        with suppress(Exception):
            return at.play(self._rng.choice(ways))
        self._judge.check(at, ["seats-can-leave"])
        return at

    # Exploring

    def _new_match(self, *, share_stacked: float = 0) -> Position:
        return self._dealer.deal(next(self._setups_to_explore), share_stacked=share_stacked)

    def _explore(self, work: int) -> None:
        """Play a new match, or take a detour from a rare position."""
        start = self._explorer.next_start()
        if start.parent:
            start = self._perhaps_without_a_seat(start, chance=0.05)
        self._follow(start, work)
        has_been_noted = start.events is not None  # Else listing its moves may be what crashes.
        if has_been_noted and len(start.listed) <= _FEW_MOVES:
            self._judge.look_ahead(start)

    def _some_way_into(self, start: Position) -> Position:
        return self._follow(start, self._rng.randrange(_EXPLORING_TO_A_NEW_POSITION))

    def _follow(self, start: Position, work: int) -> Position:
        """Play on, note each position on the way, and give the last."""
        at = start
        try:
            for at, traits in self._explorer.follow(start, far=work):
                if at.events is None:
                    self._note(at, traits)
        except Exception:  # The game has crashed, and the judge finds out where.
            self._explorer.work += work
            self._judge.look_ahead(at)
        self._judge.check(at, laws.IN_THE_SWEEP)
        return at

    def _note(self, at: Position, traits: list[Trait]) -> None:
        # The fewer moves a hook leaves, the more it counts, so that play seeks out dead ends.
        tightness = -min(len(at.listed), 4)
        fired = [Trait(("hook", name), tightness) for name in self.hooks.look(at)]
        self._explorer.landmarks.note(at, fired)
        at.events = [trait for trait in traits if trait.is_event] + fired
        self.memos.look(at)
        self._examiner.keep(at)
        self._tally.reached(at)

    # Examining

    def _position_to_examine(self, number: int) -> Position:
        """A lap begins with a new deal. Of the rest, three in four are rare positions."""
        if number % _POSITIONS_IN_A_LAP == 0:
            return self._new_match()
        rare = None
        if number % 4 != 0:
            rare = self._examiner.least_examined(hooks_first=number % 4 == 1)
        return rare or self._some_way_into(self._new_match())

    # Making sure of the warnings

    def _play_missing_choices(self) -> None:
        if self._scope.rules is not None:
            return
        for choice in choices_to_play(self._game):
            is_missing = not any(map(choice.is_in_force, self._dealer.rules_played))
            if is_missing and (setup := self._scope.setup_with([choice], self._rng)):
                self._try_options(setup)

    def _play_long_matches(self) -> None:
        """It takes several rounds to show that a memo is never cleared."""
        mix = []
        if self._scope.rules is None:
            mix = [Change("rounds", _ROUNDS_IN_A_LONG_MATCH), Change("target", None)]
        mixes = [mix + own for own in all_together(self._scope.own_changes)] or [mix]
        for number in range(_LONG_MATCHES):
            if self.memos.is_settled():
                return
            if setup := self._scope.setup_with(mixes[number % len(mixes)], self._rng):
                self._follow(self._dealer.deal(setup), _EXPLORING_FOR_A_LONG_MATCH)

    def _look_for_what_hooks_never_did(self) -> None:
        """Explore on while a hook has never fired, or has refused every move of some kind."""
        began = self._explorer.work
        while self._explorer.work - began < self._work_before_a_warning():
            idle = self.hooks.idle_hooks()
            self._explore(_EXPLORING_FOR_A_MATCH * self._rng.choice([1, 4, 16]))
            for at in self._examiner.waiting_with(idle):
                self._examiner.examine(at)

    def _work_before_a_warning(self) -> int:
        if self.hooks.idle_findings().keys() - self._judge.accepted:
            return _EXPLORING_FOR_IDLE_HOOKS
        if self.hooks.refusals.bans(least=3).keys() - self._judge.accepted:
            return _EXPLORING_FOR_REFUSED_MOVES
        return 0
