"""Options as forms, flags and strategies need them: described, and changed by name."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

import attrs
from attrs import frozen

from cardrules.core.cards import Card
from cardrules.core.errors._arguments import LARGEST
from cardrules.core.options import Options, option_fields
from cardrules.core.values import CardValues

_TYPES = {bool: "bool", int: "int", str: "text", Card: "card", CardValues: "values"}


@frozen
class Option:
    """What a form or a flag needs to know about one option."""

    name: str
    type: str
    """``bool``, ``int``, ``choice``, ``text``, ``card``, ``values``, ``group`` or ``other``."""
    default: Any
    choices: tuple[Any, ...]
    """What a ``choice`` may be."""
    help: str
    optional: bool
    """Whether it may also be ``None``."""
    least: int | None
    """The smallest that an ``int`` may be."""
    fields: "tuple[Option, ...]"
    """The options inside a ``group``."""
    label: str = attrs.field(default="", kw_only=True, eq=False)
    """What to call it in a form."""
    choice_labels: tuple[str, ...] = attrs.field(default=(), kw_only=True, eq=False)
    """What to call each of the `choices`."""


def plain_label(name: str) -> str:
    """A label for a name that no catalogue has words for."""
    return name[:1].upper() + name[1:].replace("_", " ")


def describe_options(options: Any) -> tuple[Option, ...]:
    """The fields of an attrs instance, with its own values as their defaults."""
    described = []
    for field, kind, optional in option_fields(type(options)):
        value = getattr(options, field.name)
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        inner = describe_options(value) if isinstance(value, Options) else ()
        name = "choice" if choices else "group" if inner else _TYPES.get(kind, "other")
        help = field.metadata.get("help", "")
        least = field.metadata.get("least", -LARGEST) if kind is int else None
        described.append(Option(field.name, name, value, choices, help, optional, least, inner))
    return tuple(described)


def by_path(options: Iterable[Option], prefix: str = "") -> dict[str, Option]:
    """The options that take one value, by names such as ``scoring.sweep``."""
    found: dict[str, Option] = {}
    for option in options:
        path = prefix + option.name
        found |= by_path(option.fields, f"{path}.") if option.fields else {path: option}
    return found


def changed(options: Any, changes: Mapping[str, object]) -> Any:
    """A copy with other values for the options that :func:`by_path` names."""
    own = {path: value for path, value in changes.items() if "." not in path}
    for group in {path.partition(".")[0] for path in changes if "." in path}:
        inside = {p.partition(".")[2]: v for p, v in changes.items() if p.startswith(f"{group}.")}
        own[group] = changed(getattr(options, group), inside)
    return attrs.evolve(options, **own)
