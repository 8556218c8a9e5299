"""The matches to try: which players, options and seeds."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, cycle
from operator import attrgetter
from random import Random
from typing import Any, TypeAlias

from attrs import evolve, frozen

from cardrules.core._option_info import Option, by_path, changed
from cardrules.core.cards import Card
from cardrules.core.errors import InvalidSetup
from cardrules.core.game import Game
from cardrules.core.options import pick_rules
from cardrules.frontend import options

Change: TypeAlias = tuple[str, Any]
"""The path of an option, and a value for it."""

_OTHER_WORTHS: list[dict[str, Any]] = [{"A": 11, "7H": 1}, {"K": 0}, {"Q": (), "3": (3, 12)}]
"""Changes to a table of card values. Each game takes those that its rules allow."""


@frozen
class Setup:
    """How a match starts. Its rules are changes to a base, so that two variants can share it."""

    players: int
    base: Any
    """A preset's name, or rules."""
    changes: tuple[Change, ...] = ()
    seed: int = 0

    def rules(self, game: Game) -> Any:
        base = pick_rules(self.base, game.PRESETS)
        return changed(base, dict(self.changes)) if self.changes else base

    def start(self, game: Game) -> Any:
        return game.new_game(self.players, seed=self.seed, rules=self.rules(game))

    def suits(self, *games: Game) -> bool:
        """Whether the games accept this mix of options and players."""
        with suppress(InvalidSetup):
            return all(self.start(game) for game in games)
        return False


def changes(game: Game) -> list[Change]:
    """Other values for each option. No limit is lifted, as a round might then never end."""
    found: list[Change] = []
    for path, option in by_path(options(game)).items():
        in_presets = map(attrgetter(path), game.PRESETS.values())
        for value in [*_telling_values(option), *in_presets]:
            if value != option.default and (path, value) not in found:
                found.append((path, value))
    return found


def _telling_values(option: Option) -> list[Any]:
    if option.type == "int":
        numbers = (1, 3) if option.optional else (0, option.default + 1)
        return [max(option.least or 0, number) for number in numbers]
    if option.type == "values" and option.default is not None:
        return [option.default.replace(worths) for worths in _OTHER_WORTHS]
    by_type: dict[str, list[Any]] = {"bool": [False, True], "card": [Card("7H")]}
    return [*by_type.get(option.type, option.choices), *[None] * option.optional]


def schedule(games: list[Game], players: int | None, rules: Any, seed: int) -> Iterator[Setup]:
    """Setups without end. Every preset and every change comes up before any is repeated.

    The player counts take turns, and one that doesn't suit the rules is passed over.
    """
    mixes = cycle([(rules, ())]) if rules is not None else _mixes(games[0], Random(seed))
    allowed = games[0].PLAYERS if players is None else [players]
    counts, refused = cycle(allowed), 0
    for number, (base, mix) in zip(count(seed), mixes):
        tries = (Setup(next(counts), base, mix, number) for _ in allowed)
        if setup := next((setup for setup in tries if setup.suits(*games)), None):
            refused = 0
            yield setup
        elif (refused := refused + 1) == 100:  # Nothing suits, so let a game say why.
            for game in games:
                Setup(allowed[0], "default" if rules is None else rules).start(game)


def _mixes(game: Game, rng: Random) -> Iterator[tuple[str, tuple[Change, ...]]]:
    every = changes(game)
    for lap in count():
        yield from [(name, ()) for name in game.PRESETS]
        for change in rng.sample(every, len(every)):
            yield "default", (change,)
            if rng.random() < (0.5 if lap else 0.1):
                some = rng.sample(every, min(len(every), rng.choice([0, 3])))
                yield rng.choice(list(game.PRESETS)) if some else "default", tuple(some)


def plainer(setup: Setup, game: Game, players: int | None, rules: Any) -> Iterator[Setup]:
    """Setups with one thing less, among those that the caller left open."""
    if rules is None and setup.base != "default":
        yield evolve(setup, base="default")
    for change in setup.changes:
        yield evolve(setup, changes=tuple(other for other in setup.changes if other != change))
    if players is None:
        yield from [evolve(setup, players=n) for n in game.PLAYERS[:2] if n < setup.players]
