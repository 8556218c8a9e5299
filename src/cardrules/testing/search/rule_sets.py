"""The Hypothesis strategy for rules."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, TypeVar

from hypothesis.strategies import SearchStrategy

from cardrules.core.game import Game
from cardrules.testing.search.options import Change, changes, options_of
from cardrules.testing.search.setups import Setup

T = TypeVar("T")

_MORE_NUMBERS = (2, 5, 12, 30)
_MOST_VALUES = 3


class RuleSets(SearchStrategy[Any]):
    """A preset with some options changed, which suits each of some numbers of players.

    It makes its own choices, and draws from no other strategy. Hypothesis would vary an example by
    copying one such draw over another, which mostly gives the same match again.
    """

    def __init__(self, game: Game, player_counts: list[int]) -> None:
        super().__init__()
        self._game, self._player_counts = game, player_counts
        self._options = options_of(game)
        self._presets = [game.PRESETS["default"]] * (len(game.PRESETS) // 2)
        self._presets += game.PRESETS.values()
        self._ways: list[list[Change]] = []
        """The changes to each option that chooses a way of playing."""
        self._values: list[Change] = []
        """The changes to all the options that set a number, a card or the like."""
        telling = changes(game)
        for path, option in self._options.items():
            own = [change for change in telling if change.path == path]
            if option.type in ("bool", "choice") or path == "rounds":
                self._ways.append(own)
            else:
                self._values += own
            if option.type == "int":
                self._values += [Change(path, number) for number in _MORE_NUMBERS]

    def __repr__(self) -> str:
        return f"rules({self._game.NAME!r})"

    def do_draw(self, data: Any) -> Any:
        preset = _one_of(data, self._presets)
        wanted = []
        for path, option in self._options.items():
            value = attrgetter(path)(preset)
            if value != option.default and data.draw_boolean(0.95):  # So each can shrink away.
                wanted.append(Change(path, value))
        if data.draw_boolean(0.8):
            drawn = [_one_of(data, [None, *own]) for own in self._ways]
            for _ in range(_MOST_VALUES):
                is_wanted = self._values and data.draw_boolean(0.5)
                drawn.append(_one_of(data, self._values) if is_wanted else None)
            wanted += filter(None, drawn)
        return Setup(0, "default", self._those_allowed(wanted)).rules(self._game)

    def _those_allowed(self, wanted: list[Change]) -> tuple[Change, ...]:
        if self._allows(tuple(wanted)):
            return tuple(wanted)
        mix: tuple[Change, ...] = ()
        for change in wanted:
            if self._allows((*mix, change)):
                mix += (change,)
        return mix

    def _allows(self, mix: tuple[Change, ...]) -> bool:
        return all(Setup(count, "default", mix).suits(self._game) for count in self._player_counts)


def _one_of(data: Any, entries: Sequence[T]) -> T:
    """One of the entries. It shrinks towards the first."""
    return entries[data.draw_integer(0, len(entries) - 1)]  # type: ignore[no-any-return]
