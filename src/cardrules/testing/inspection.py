"""One run of ``check_laws``: sweep wide, explore what is rare, and examine a few positions."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from random import Random
from typing import Any

from attrs import evolve

from cardrules.core.moves import BaseMove
from cardrules.testing import laws
from cardrules.testing.coverage import Tally
from cardrules.testing.faults import Judge
from cardrules.testing.laws.play import leavings
from cardrules.testing.search.explorer import Explorer, Trait
from cardrules.testing.search.hooks import HookWatcher
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import SEEDS, Scope, Setup, badly_shuffled
from cardrules.testing.search.walks import GREEDY, RANDOM, UNIFORM, habitual
from cardrules.testing.sweep import sweep

_POSITIONS_IN_A_LAP = 10
_STYLES = [UNIFORM, UNIFORM, UNIFORM, RANDOM, GREEDY, None, None, None]
"""Those of the sweep. ``None`` stands for new habits."""
_TIGHT_SPOT = 12
"""With so few moves, all are tried."""

# These are in the units of `work_of`, not in seconds, so that a seed always gives the same run.
_SWEEP_FOR_A_POSITION = 3500
_SWEEP_FOR_A_SETUP = 600
_EXPLORING_FOR_A_POSITION = 500
_EXPLORING_FOR_A_MATCH = 2000
_EXPLORING_FOR_IDLE_HOOKS = 500_000
"""So much more is played before a hook is said never to change anything."""


class Inspection:
    """Plays in laps, so that a common fault is found at once, whichever part has to find it."""

    def __init__(self, scope: Scope, judge: Judge, seed: int) -> None:
        [self._game], self._judge = scope.games, judge
        self._to_sweep = scope.setups(seed)
        self._to_explore = scope.setups(seed, share_of_default=0.75)
        self._can_stack = _takes_a_deck(self._game, next(scope.setups(seed)))
        self._rng, self._swept = Random(int(seed)), 0
        self._explorer = Explorer(lambda: self._deal(next(self._to_explore), 0.5), self._rng)
        self.tally, self.watcher = Tally(self._game), HookWatcher(self._game)
        self._waiting: dict[Trait, Position] = {}
        """For each event, a position with it that hasn't been examined."""
        self._examined = Counter[Hashable]()
        self._made: dict[type, Any] = {}
        """The last move of each kind."""

    def run(self, positions: int, progress: Callable[[int], object] | None) -> None:
        while (done := self.tally.positions) < positions:
            goal = min(done + _POSITIONS_IN_A_LAP, positions)
            while self._swept < goal * _SWEEP_FOR_A_POSITION:
                self._sweep(next(self._to_sweep))
            while self._explorer.work < goal * _EXPLORING_FOR_A_POSITION:
                self._explore(_EXPLORING_FOR_A_MATCH * self._rng.choice([1, 1, 1, 4]))
            for number in range(done, goal):
                self._examine(self._chosen(number))
            if progress:
                progress(goal - done)
        enough = self._explorer.work + _EXPLORING_FOR_IDLE_HOOKS
        while self._explorer.work < enough and not all(self.watcher.counts.values()):
            idle = [("hook", hook) for hook, count in self.watcher.counts.items() if not count]
            self._explore(_EXPLORING_FOR_A_MATCH * self._rng.choice([1, 4, 16]))
            for at in {at: None for (name, _), at in self._waiting.items() if name in idle}:
                self._examine(at)

    def _deal(self, setup: Setup, share_stacked: float) -> Position:
        setup = evolve(setup, seed=self._rng.randrange(SEEDS))
        if self._can_stack and self._rng.random() < share_stacked:
            deck = setup.rules(self._game).deck_of(setup.players)
            setup = evolve(setup, deck=badly_shuffled(deck, self._rng))
        return self._judge.start(setup)

    def _sweep(self, setup: Setup) -> None:
        rng, enough = self._rng, self._swept + _SWEEP_FOR_A_SETUP
        while self._swept < enough:
            style = rng.choice(_STYLES)
            if self._explorer.landmarks and rng.random() < 0.08:
                start = self._after_leaving(self._explorer.landmarks.rare(rng))
            else:
                start = self._deal(setup, 0.25)
            work, moves = sweep(start, style or habitual(rng), rng, self._judge)
            self._swept += 10 + work
            self.tally.swept += moves

    def _after_leaving(self, at: Position) -> Position:
        with suppress(Exception):  # Nobody can leave, or else a law says what is wrong.
            return at.play(self._rng.choice(leavings(at)))
        return at

    def _explore(self, far: int) -> None:
        start = self._explorer.next_start()
        if start.parent and self._rng.random() < 0.1:
            start = self._after_leaving(start)
        self._follow(start, far)
        if Trait in start.notes and len(start.listed) <= _TIGHT_SPOT:
            self._judge.look_ahead(start)

    def _follow(self, start: Position, far: int) -> Position:
        at = start
        try:
            for at, traits in self._explorer.follow(start, far=far):
                self._note(at, traits)
        except Exception:
            self._explorer.work += far
            self._judge.look_ahead(at)
        self._judge.check(at, laws.IN_THE_SWEEP)
        return at

    def _note(self, at: Position, traits: list[Trait]) -> None:
        """A hook's trait is how many moves there are, so that play seeks out its tight spots."""
        if Trait in at.notes:
            return
        hooks: list[Trait] = [(("hook", h), -min(len(at.listed), 4)) for h in self.watcher.look(at)]
        self._explorer.landmarks.note(at, hooks)
        events = [(name, size) for name, size in traits if type(name) is tuple or size == 0]
        at.notes[Trait] = events + hooks
        self._waiting.update(dict.fromkeys(events + hooks, at))
        self._made[type(at.move)] = at.move
        self.tally.reached(at)

    def _chosen(self, number: int) -> Position:
        """A new match, at its start or a little later, or an event that was seldom examined."""
        if number % _POSITIONS_IN_A_LAP == 0:
            return self._deal(next(self._to_explore), 0)
        if number % 4 == 0 or not self._waiting:
            return self._follow(self._deal(next(self._to_explore), 0), self._rng.randrange(600))
        examined, events = self._examined, list(self._waiting)
        if number % 4 == 1:
            events = [event for event in events if event[0][0] == "hook"] or events
        return self._waiting[min(events, key=lambda e: examined[e[0]] + 4 * examined[e])]

    def _examine(self, at: Position) -> None:
        events = at.notes.get(Trait, [])
        names = [*laws.IN_THE_SWEEP, *laws.IN_CHOSEN_POSITIONS]
        news = [at.state.phase, *[name for name, _ in events if name[0] == "hook"]]
        if not all(self._examined[name] for name in news) or self._rng.random() < 0.1:
            names += laws.IN_FEWER_POSITIONS
        if at.setup:
            names += laws.AT_THE_START
        at.borrowed = [str(move) for move in self._made.values() if isinstance(move, BaseMove)]
        self._judge.check(at, names)
        self.tally.examined(at)
        self._examined.update([at.state.phase, *events, *[name for name, _ in events]])
        self._waiting = {trait: other for trait, other in self._waiting.items() if other is not at}


def _takes_a_deck(game: Any, setup: Setup) -> bool:
    """A game that was written by hand may have other cards than its rules' ``deck_of`` says."""
    with suppress(Exception):
        match = setup.start(game).match
        return evolve(setup, deck=match.shuffle(match.deck)).suits(game)
    return False
