"""The rules that a match is played by, and a warning when ``rules=`` hides a game's own."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

import attrs

from cardrules.core.description import describe
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game
from cardrules.core.match import MatchRules
from cardrules.core.options import pick_rules
from cardrules.core.options._info import by_path, changed, describe_options


class OptionsLostWarning(UserWarning):
    """The `rules` of a study have replaced options that set a game apart.

    To change some options and keep the rest of each game's own, pass `options` instead.
    """


def choose_rules(game: Game, rules: Any, options: Mapping[str, object] | None) -> Any:
    """The given rules, or else the game's default, with `options` changed."""
    check_game(game)
    if describe(game).variants and isinstance(rules, MatchRules) and type(rules) is not game.Rules:
        chosen = game.new_game(seed=0, rules=rules).rules  # A variant takes its base's rules too.
    else:
        chosen = pick_rules("default" if rules is None else rules, game.PRESETS)
    if options is None:
        return chosen
    if not isinstance(options, Mapping):
        message = f"options must be a dict such as {{'rounds': 1}}, not {quote(options)}."
        raise InvalidSetup("bad-rules", message)
    for name in options:
        check_option(game, name, attrs.fields_dict(type(chosen)) | _values(chosen))
    return changed(chosen, options)


def check_option(game: Game, name: object, known: Collection[str]) -> None:
    if name not in known:
        in_a_group = [path for path in known if path.endswith(f".{name}")]
        close = in_a_group or get_close_matches(str(name), known, 1)
        advice = f"Did you mean {close[0]}?" if close else f"It has {', '.join(known)}."
        raise InvalidSetup("bad-rules", f"{game.NAME} has no option {quote(name)}. {advice}")


def warn_of_lost_options(
    games: Sequence[Game],
    rules: Any,
    set_anew: Collection[str],
    cause: str = "rules=",
    cure: str = "options={'rounds': 1}",
) -> None:
    """Warn if `rules` undo an option that set a game apart, from its class or the other game."""
    own = [_values(game.PRESETS["default"]) for game in games]
    used = [_values(choose_rules(game, rules, None)) for game in games]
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


def _values(rules: Any) -> dict[str, object]:
    return {path: option.default for path, option in by_path(describe_options(rules)).items()}


def _class_defaults(game: Game) -> dict[str, object]:
    has_all = all(field.default is not attrs.NOTHING for field in attrs.fields(game.Rules))
    return _values(game.Rules()) if has_all else {}


def _differing(one: Mapping[str, object], other: Mapping[str, object]) -> set[str]:
    return {path for path in one.keys() & other.keys() if one[path] != other[path]}
