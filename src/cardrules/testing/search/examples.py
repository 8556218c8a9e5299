"""Playing the match of one Hypothesis example, as far as a landmark or until ``where`` holds."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain, islice
from random import Random
from typing import Any

from attrs import define, evolve

from cardrules.core.errors import InvalidSetup
from cardrules.testing.search.explorer import Explorer, Landmarks
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import SEEDS, Scope, Setup
from cardrules.testing.search.shortening import Try

_FOR_AN_EXAMPLE = 8000
"""No further walk is begun after so much work."""
_FOR_A_MOVE = 600
"""An example that has to be short gets so much for each move."""
_MOST_TRIES = 4
"""An example is given up if ``where`` doesn't hold after so many times the usual work."""
_MOST_SCOUTED = 40
"""If ``where`` holds under none of so many setups, it is taken to be out of reach."""


@define(slots=False)
class Examples:
    """The arguments of ``records``, and what has been learnt about reaching `where`."""

    scope: Scope
    max_moves: int
    where: Callable[[Any], object] | None
    _last: tuple[object, Position | None] = (None, None)
    """The last search and its result. Hypothesis asks for it again and again while it shrinks."""

    def under(self, setup: Setup) -> Position | None:
        """The example that a setup gives, if `where` can be reached under it."""
        return self._search(setup, self.max_moves, _MOST_TRIES)

    def short(self, setup: Setup, short_try: Try) -> Position | None:
        setup = evolve(setup, seed=(setup.seed + short_try.number) % SEEDS)
        return self._search(setup, min(short_try.length, self.max_moves), 1)

    def cut_off(self, at: Position, moves: int | None) -> Position:
        """The position after so many of the moves, or the next after that which will do."""
        if moves is None or moves >= at.length:
            return at
        return next(earlier for earlier in at.path()[moves:] if self._will_do(earlier))

    def _search(self, setup: Setup, longest: int, tries: int) -> Position | None:
        asked, found = self._last
        if asked != (setup, longest, tries):
            rng = Random(setup.seed)
            found = self._explore(setup, longest, rng)
            for _ in range(tries - 1):
                found = found or self._explore(
                    evolve(setup, seed=rng.randrange(SEEDS)), longest, rng
                )
            self._last = (setup, longest, tries), found
        return found

    @cached_property
    def way_there(self) -> Setup:
        """A setup under which `where` has held."""
        for setup in islice(self.scope.setups(0), _MOST_SCOUTED):
            if self._explore(setup, self.max_moves, Random(setup.seed)):
                return setup
        message = (
            f"No state of {self.scope.games[0].NAME} was reached in which where is true, under "
            f"{_MOST_SCOUTED} setups and in up to {self.max_moves} moves. Raise max_moves, or "
            "give players and rules that make it likelier."
        )
        raise InvalidSetup("unreachable", message)

    def _explore(self, setup: Setup, longest: int, rng: Random) -> Position | None:
        """A rare position among those that will do."""
        seeds = chain([setup.seed], iter(lambda: rng.randrange(SEEDS), None))
        [game], fitting = self.scope.games, Landmarks()
        explorer = Explorer(lambda: Position.start(game, evolve(setup, seed=next(seeds))), rng)
        while explorer.work <= min(_FOR_AN_EXAMPLE, longest * _FOR_A_MOVE):
            far = rng.choice([_FOR_AN_EXAMPLE // 4] * 7 + [10 * _FOR_AN_EXAMPLE])
            for at, traits in explorer.follow(explorer.next_start(), far=far):
                if self._will_do(at):
                    fitting.note(at, traits)
                if at.length >= longest:
                    break
        return fitting.rare(rng) if fitting else None

    def _will_do(self, at: Position) -> object:
        return self.where is None or self.where(at.state)
