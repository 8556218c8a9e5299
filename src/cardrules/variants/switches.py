"""The option that turns a variant on, and the class of rules that has it."""

import re
from collections.abc import Mapping
from functools import cache
from keyword import iskeyword
from typing import Any

import attrs

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.options import option_metadata

_MADE_FROM: dict[type, tuple[type, str, str]] = {}
"""For each class that was made here, its base, and its switch's name and help."""


def switch_name(game: Game, name: str, help: object, rules: object) -> str:
    """The name of a variant's option, which is its own with underscores."""
    option = re.sub(r"[\s-]+", "_", name.strip())
    if not isinstance(help, str) or not help.strip():
        problem = f"switch must be a sentence of help for its option, not {quote(help)}"
    elif rules is not None:
        problem = "switch doesn't go with rules. Give those to a variant below the switches"
    elif not option.isidentifier() or iskeyword(option) or option.startswith("_"):
        problem = f"switch needs a name that can be an option's, and {option!r} can't"
    elif hasattr(game.Rules, option) or option in attrs.fields_dict(game.Rules):
        problem = f"switch needs a name of its own, but the game's Rules have {option} already"
    else:
        return option
    message = f"In the variant {name!r}, {problem}."
    raise InvalidSetup("bad-game", message, variant=name, hook="switch")


def with_switch(presets: Mapping[str, Any], option: str, help: str) -> dict[str, Any]:
    """The same presets, in a class with one more option, which is off."""
    base: Any = type(presets["default"])
    cls = _class_with(base, option, help)
    return {name: cls(**options_of(rules)) for name, rules in presets.items()}


def below_switches(cls: type) -> type:
    """The class that a user wrote, which this one may add switches to."""
    return below_switches(_MADE_FROM[cls][0]) if cls in _MADE_FROM else cls


def options_of(rules: Any) -> dict[str, Any]:
    return {f.alias: getattr(rules, f.name) for f in attrs.fields(type(rules)) if f.init}


@cache
def _class_with(base: type, option: str, help: str) -> Any:
    """The same arguments give the same class, so that equal stacks have equal rules."""
    switch = attrs.field(default=False, metadata=option_metadata(help, added=True))
    body = {
        "__module__": base.__module__,
        "__doc__": base.__doc__,
        "__annotations__": {option: bool},
        "__reduce__": _reduce,
        option: switch,
    }
    cls = attrs.frozen(kw_only=True)(type(base.__name__, (base,), body))
    _MADE_FROM[cls] = base, option, help
    return cls


def _reduce(rules: Any) -> tuple[object, ...]:
    """No module has the class, so a pickle holds how to make it."""
    cls, switches = type(rules), []
    while cls in _MADE_FROM:
        cls, option, help = _MADE_FROM[cls]
        switches.append((option, help))
    return _remade, (cls, switches[::-1], options_of(rules))


def _remade(cls: Any, switches: list[tuple[str, str]], options: dict[str, Any]) -> Any:
    for option, help in switches:
        cls = _class_with(cls, option, help)
    return cls(**options)
