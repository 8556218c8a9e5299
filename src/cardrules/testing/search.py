"""Looking through many matches for a fault, and then for a smaller case of it."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

from attrs import evolve, frozen

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core._games import check_game
from cardrules.core.game import Game
from cardrules.testing.setups import Setup, plainer, schedule

MOST_ROUNDS = 3
"""A match is followed for this many rounds, since some never end."""


class Finding(Protocol):
    @property
    def length(self) -> int:
        """How many moves lead to it."""


F = TypeVar("F", bound=Finding)


@frozen
class Search:
    """What the caller fixed. ``None`` is left to vary."""

    games: list[Game]
    players: int | None
    rules: Any
    seed: int

    def setups(self) -> Iterator[Setup]:
        for game in self.games:
            check_game(game)
        seed = check_int(self.seed, "The seed", -(LARGEST**3), LARGEST**3, "bad-seed")
        return schedule(self.games, self.players, self.rules, seed)

    def shrink(
        self, setup: Setup, found: F, trial: Callable[[Setup, int], F | None]
    ) -> tuple[Setup, F]:
        """Try plainer setups, and then other deals. ``trial`` plays at most so many moves."""
        tries = min(30, 10_000 // (found.length + 1))
        seeds = [setup.seed, *range(tries // 6)]
        while True:
            options = plainer(setup, self.games[0], self.players, self.rules)
            candidates = [evolve(option, seed=seed) for option in options for seed in seeds]
            for candidate in candidates:
                if candidate.suits(*self.games) and (also := trial(candidate, found.length + 100)):
                    setup, found = candidate, also
                    break
            else:
                break
        for candidate in [evolve(setup, seed=seed) for seed in range(tries)]:
            if found.length and (shorter := trial(candidate, found.length - 1)):
                setup, found = candidate, shorter
        return setup, found
