"""Which values of a game's options to try, and in which combinations."""

from collections.abc import Iterator
from itertools import combinations
from operator import attrgetter
from typing import Any, NamedTuple

from cardrules.core.cards import Card
from cardrules.core.description import describe, plain_game
from cardrules.core.game import Game
from cardrules.core.options._info import Option, by_path, describe_options

_OTHER_WORTHS: list[dict[str, Any]] = [{"A": 11, "7H": 1}, {"K": 0}, {"Q": (), "3": (3, 12)}]
"""Changes to a table of card values. Each game takes those that its rules allow."""


class Change(NamedTuple):
    """A value for an option, whose path is a name such as ``scoring.sweep``."""

    path: str
    value: Any

    def is_in_force(self, rules: Any) -> bool:
        return bool(attrgetter(self.path)(rules) == self.value)

    def __str__(self) -> str:
        return f"{self.path}={self.value}"


def options_of(game: Game) -> dict[str, Option]:
    """All the options of a game, by their paths."""
    return by_path(describe_options(game.PRESETS["default"]))


def own_options(game: Game) -> dict[str, Option]:
    """The options that variants have added to their base game's. A plain game has none."""
    inherited = options_of(plain_game(game))
    return {path: option for path, option in options_of(game).items() if path not in inherited}


def changes(game: Game) -> list[Change]:
    """Other values for each option. No limit is lifted, as a round might then never end."""
    found: list[Change] = []
    for path, option in options_of(game).items():
        in_presets = map(attrgetter(path), game.PRESETS.values())
        for value in [*_telling_values(option), *in_presets]:
            if value != option.default and Change(path, value) not in found:
                found.append(Change(path, value))
    return found


def own_changes(game: Game) -> list[Change]:
    own = own_options(game)
    return [change for change in changes(game) if change.path in own]


def choices_to_play(game: Game) -> list[Change]:
    """Each value of the switches and choices that a variant adds, or that a plain game has."""
    options = own_options(game) if describe(game).variants else options_of(game)
    return [
        Change(path, value)
        for path, option in options.items()
        if option.type in ("bool", "choice")
        for value in _telling_values(option)
    ]


def _telling_values(option: Option) -> list[Any]:
    if option.type == "int":
        numbers = (1, 3) if option.optional else (0, option.default + 1)
        return [max(option.least or 0, number) for number in numbers]
    if option.type == "values" and option.default is not None:
        return [option.default.replace(worths) for worths in _OTHER_WORTHS]
    values = list(option.choices)
    if option.type == "bool":
        values = [False, True]
    elif option.type == "card":
        values = [Card("7H")]
    elif isinstance(option.default, float):
        values = [0.0, option.default + 0.5]
    return [*values, None] if option.optional else values


def all_together(own: list[Change]) -> list[list[Change]]:
    """Mixes that each change every option, and between them hold every one of the changes."""
    by_option: dict[str, list[Change]] = {}
    for change in own:
        by_option.setdefault(change.path, []).append(change)
    count = max(map(len, by_option.values()), default=0)
    return [[values[n % len(values)] for values in by_option.values()] for n in range(count)]


def alone_and_in_pairs(own: list[Change]) -> Iterator[list[Change]]:
    yield from ([change] for change in own)
    yield from ([one, other] for one, other in combinations(own, 2) if one.path != other.path)
