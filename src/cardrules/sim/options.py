"""A warning when ``rules=`` hides a game's own."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import attrs

from cardrules.core.game import Game
from cardrules.frontend.records.new_match import choose_rules, option_values


class OptionsLostWarning(UserWarning):
    """The `rules` of a study have replaced options that set a game apart.

    To change some options and keep the rest of each game's own, pass `options` instead.
    """


def warn_of_lost_options(
    games: Sequence[Game],
    rules: Any,
    set_anew: Collection[str],
    cause: str = "rules=",
    cure: str = "options={'rounds': 1}",
) -> None:
    """Warn if `rules` undo an option that set a game apart, from its class or the other game."""
    own = [option_values(game.PRESETS["default"]) for game in games]
    used = [option_values(choose_rules(game, rules, None)) for game in games]
    lost = _differing(own[0], own[-1]) - _differing(used[0], used[-1])
    for before, after, usual in zip(own, used, map(_class_defaults, games), strict=True):
        lost |= _differing(before, usual) - _differing(after, usual)
    if lost := {path for path in lost if {path, path.partition(".")[0]}.isdisjoint(set_anew)}:
        message = (
            f"{cause} replaces all the options of {' and '.join(game.NAME for game in games)}, "
            f"so the study loses what is special about {', '.join(sorted(lost))}. To change some "
            f"options and keep the others, give them as {cure} instead."
        )
        warnings.warn(message, OptionsLostWarning, stacklevel=3)


def _class_defaults(game: Game) -> dict[str, object]:
    has_all = all(field.default is not attrs.NOTHING for field in attrs.fields(game.Rules))
    return option_values(game.Rules()) if has_all else {}


def _differing(one: Mapping[str, object], other: Mapping[str, object]) -> set[str]:
    return {path for path in one.keys() & other.keys() if one[path] != other[path]}
