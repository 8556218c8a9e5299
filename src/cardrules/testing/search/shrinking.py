"""Looking for a smaller case of what a position shows: fewer players, options and moves."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, count, islice
from typing import Any

from attrs import define, evolve

from cardrules.frontend import SitOut
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import Scope, Setup
from cardrules.testing.search.walks import GREEDY, RANDOM, SKILFUL, Style, walk

_LONG = 100
"""A longer case may only be waiting for its round to end, which good play brings about sooner."""


@define
class Shrinker:
    """Holds the smallest case so far."""

    best: Position
    scope: Scope
    shows: Callable[[Position], object]
    """Whether a position is a case. It is asked about each position of a match in turn."""
    patience: int
    """About how many positions are looked at before one kind of step is given up."""

    def shrink(self) -> Position:
        self._try(self.best.path())
        if self.best.length > _LONG:
            self._try(islice(self._played(self._setup, SKILFUL), self.best.length))
        while any(map(self._try_plainer, self.scope.plainer(self._setup))):
            pass
        self._try_other_deals(self._setup, slack=-1, patience=self.patience)
        return self.best

    @property
    def _setup(self) -> Setup:
        setup = self.best.path()[0].setup
        assert setup is not None
        return setup

    def _try(self, positions: Iterable[Position]) -> bool:
        with suppress(Exception):  # The moves may not fit another setup, or meet another fault.
            self.best = next(filter(self.shows, positions))
            return True
        return False

    def _try_plainer(self, setup: Setup) -> bool:
        if self._try(self._replayed(setup, [at.move for at in self.best.path()[1:]])):
            return True
        return self._try_other_deals(setup, slack=50, patience=self.patience // 4)

    def _try_other_deals(self, setup: Setup, *, slack: int, patience: int) -> bool:
        """Take each case that is found within the best one's length, and `slack` moves more."""
        has_found = False
        for seed in count():
            longest = self.best.length + slack
            if patience <= 0 or longest < 0:
                break
            patience -= longest + 10
            style = GREEDY if seed % 3 == 2 else RANDOM
            played = self._played(evolve(setup, seed=seed, deck=None), style)
            if self._try(islice(played, longest + 1)):
                has_found, slack = True, -1
        return has_found

    def _played(self, setup: Setup, style: Style) -> Iterator[Position]:
        """A new match. The seats that have left in the best case leave it at once."""
        leavings = [at.move for at in self.best.path() if isinstance(at.move, SitOut)]
        *before, start = self._replayed(setup, leavings)
        yield from before
        yield from walk(start, style)

    def _replayed(self, setup: Setup, moves: list[Any]) -> Iterator[Position]:
        start = Position.start(self.scope.games[0], setup)
        yield from accumulate(moves, Position.play, initial=start)
