"""A variant's rules and presets, which may be of a subclass of the game's ``Rules``."""

from collections.abc import Mapping
from contextlib import suppress
from types import MemberDescriptorType
from typing import Any

import attrs

from cardrules.core.errors import InvalidSetup, class_name
from cardrules.core.game import Game
from cardrules.core.match import MatchRules
from cardrules.core.options import pick_rules, presets
from cardrules.variants.switches import below_switches, options_of


def variant_presets(game: Game, name: str, rules: object) -> Mapping[str, Any]:
    """The game's presets with a new default. If that is of a subclass, so are all the others."""
    old = game.PRESETS["default"]
    if isinstance(rules, MatchRules) and type(rules) is below_switches(type(old)):
        rules = rules if type(rules) is type(old) else type(old)(**options_of(rules))
    if isinstance(rules, MatchRules) and not isinstance(rules, type(old)):
        if below_switches(type(old)) is not type(old):
            message = f"The variant {name!r} has a subclass of Rules, so put it below the switches."
            raise InvalidSetup("bad-rules", message, variant=name)
        message = (
            f"The rules of the variant {name!r} must derive from {class_name(type(old))}, "
            f"the Rules of {game.NAME!r}, but {class_name(type(rules))} doesn't."
        )
        raise InvalidSetup("bad-rules", message, variant=name)
    if isinstance(rules, type) and issubclass(rules, MatchRules):
        message = f"rules= takes an instance, so write {rules.__name__}() for the variant {name!r}."
        raise InvalidSetup("bad-rules", message, variant=name)
    default = pick_rules("default" if rules is None else rules, game.PRESETS)
    if type(default) is type(old):
        return presets(**{**game.PRESETS, "default": default})
    _check_subclass(type(default))
    others = {}
    for preset in [preset for preset in game.PRESETS if preset != "default"]:
        with suppress(InvalidSetup):  # The subclass may refuse some of the game's options.
            others[preset] = promoted(game.PRESETS[preset], default)
    return presets(default, **others)


def promoted(rules: Any, default: Any) -> Any:
    """A base class's rules in the class of `default`, which supplies the options that they lack.

    An option that they leave at its default gets the subclass's default instead. With another
    deck it gets the value in `default`, since the deck may need it, as a joker needs its value.
    """
    inherited = attrs.fields_dict(type(rules))
    has_other_deck = type(default).deck_of != type(rules).deck_of
    options = {}
    for field in attrs.fields(type(default)):
        base = inherited.get(field.name)
        if base is not None and getattr(rules, field.name) != base.default:
            options[field.alias] = getattr(rules, field.name)
        elif base is None or has_other_deck:
            options[field.alias] = getattr(default, field.name)
    return type(default)(**options)


def overridden(cls: type, base: type) -> frozenset[str]:
    """The methods and class attributes of `base` that a subclass has its own answers for."""
    names = set(dir(base)) - set(attrs.fields_dict(base))
    public = [name for name in names if not name.startswith("_")]
    return frozenset(name for name in public if getattr(cls, name) != getattr(base, name))


def _check_subclass(cls: type) -> None:
    """Options that attrs hasn't been told of would be silently ignored."""
    known = attrs.fields_dict(cls)
    for name, value in vars(cls).items():
        is_field = type(value) is type(attrs.field())
        hides_option = name in known and not isinstance(value, MemberDescriptorType)
        if is_field or hides_option:
            message = (
                f"{cls.__name__}.{name} is not an option yet. Decorate the class with "
                f"@frozen(kw_only=True), and annotate it, as in '{name}: int = option(...)'."
            )
            raise InvalidSetup("bad-rules", message, option=name)
