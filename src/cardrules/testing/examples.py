"""Playing the match of one example, as far as a landmark or until ``where`` holds."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, cycle, islice
from random import Random
from typing import Any

from attrs import define, evolve
from hypothesis.strategies import SearchStrategy

from cardrules.core.errors import InvalidSetup
from cardrules.core.game import Game
from cardrules.frontend import Record
from cardrules.testing.dice import SEEDS
from cardrules.testing.landmarks import Place, choose, places, until_crowded
from cardrules.testing.setups import Setup, schedule
from cardrules.testing.walks import GREEDY, HASTY, IDLE, RANDOM, SKILFUL, Style

_STYLES = (SKILFUL, GREEDY, RANDOM, GREEDY, IDLE, GREEDY, HASTY)
_MOST_MATCHES = 12
_MOST_CROWDED = 6
_MOST_EFFORT = 600
"""No further match is begun after so many moves. Hypothesis complains of slow examples."""
_BOTS_EFFORT = 4
"""A bot's move counts as so many."""
_MOST_SCOUTED = 200
"""If ``where`` holds in none of so many matches, it is taken to be out of reach."""
_MOST_DEALS = 20
"""An example is given up after so many deals in which ``where`` doesn't hold."""


@define(slots=False)
class Examples:
    """The arguments of ``records``, and what has been learnt about reaching `where`."""

    game: Game
    players: Any
    rules: Any
    max_moves: int
    where: Callable[[Any], object] | None
    _last: tuple[Setup, tuple[list[Place], int]] | None = None
    """Shrinking asks for the same matches again and again, with another cut."""

    def play(self, setup: Setup, most_moves: int | None, cut: int) -> Record | None:
        """The example that a setup gives, if any. Only `where` takes it past the two limits.

        :param most_moves: With this limit, a single match is played, which is quick.
        :param cut: The chosen match is cut short to so many moves.
        """
        rng = Random(setup.seed)
        match: Iterable[Place]
        if most_moves is None:
            if self._last is None or self._last[0] != setup:
                self._last = setup, self._to_landmark(setup)
            match, length = self._last[1]
        else:
            match = self._places(
                setup, rng.choice([RANDOM, RANDOM, RANDOM, GREEDY, GREEDY, SKILFUL])
            )
            length = round(most_moves ** min(1.5 * rng.random(), 1)) if most_moves else 0
        found = self._from(min(length, cut), match)
        for _ in range(_MOST_DEALS):
            if found:
                break
            way_there, style = self._way_there() or (setup, rng.choice(_STYLES))
            match = self._places(evolve(way_there, seed=rng.randrange(SEEDS)), style)
            found = self._from(min(rng.randint(0, length), cut), match)
        return found

    def _to_landmark(self, setup: Setup) -> tuple[list[Place], int]:
        """Play as many matches as are quick to play, and choose one and a length for it."""
        rng, effort = Random(setup.seed), 0
        matches: list[list[Place]] = []
        while effort < _MOST_EFFORT and len(matches) < _MOST_MATCHES:
            style, deal = rng.choice(_STYLES), evolve(setup, seed=setup.seed + len(matches))
            matches.append(list(until_crowded(self._places(deal, style), _MOST_CROWDED)))
            effort += len(matches[-1]) * (_BOTS_EFFORT if style is SKILFUL else 1)
            if matches[-1][-1].record.state.round > 1:  # It has several rounds by itself.
                break
        if not (candidates := list(filter(self._will_do, chain(*matches)))):
            return [], self.max_moves
        chosen = choose(candidates, rng)
        [match] = [match for match in matches if match[0].record.start is chosen.record.start]
        return match, chosen.length

    def _from(self, length: int, match: Iterable[Place]) -> Record | None:
        """The first position that will do from this length on, or else the last one before it."""
        found = None
        for place in filter(self._will_do, match):
            found = place.record
            if place.length >= length:
                break
        return found

    def _places(self, setup: Setup, style: Style) -> Iterator[Place]:
        start = Record(self.game, setup.start(self.game))
        return islice(places(style, start), self.max_moves + 1)

    def _will_do(self, place: Place) -> object:
        return self.where is None or self.where(place.record.state)

    def _way_there(self) -> tuple[Setup, Style] | None:
        """A setup and a style in which `where` has held, unless the caller draws the setups."""
        if isinstance(self.rules, SearchStrategy):
            return None
        if self._scouted is None:
            message = (
                f"No state of {self.game.NAME} was reached in which where is true, in "
                f"{_MOST_SCOUTED} matches of up to {self.max_moves} moves. Raise max_moves, or "
                "give players and rules that make it likelier."
            )
            raise InvalidSetup("unreachable", message)
        return None if isinstance(self.players, SearchStrategy) else self._scouted

    @cached_property
    def _scouted(self) -> tuple[Setup, Style] | None:
        players = None if isinstance(self.players, SearchStrategy) else self.players
        setups = islice(schedule([self.game], players, self.rules, 0), _MOST_SCOUTED)
        for setup, style in zip(setups, cycle(_STYLES)):
            if self._from(0, self._places(setup, style)):
                return setup, style
        return None
