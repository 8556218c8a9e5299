"""Options that check themselves, and describe themselves to forms and flags."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType, NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
from attrs import frozen

from cardrules.core.cards import Card
from cardrules.core.checks import LARGEST, setting_up, type_hints, whole
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.values import CardValues

__all__ = ["Options", "option", "presets"]

T = TypeVar("T")

_TYPES = {bool: "bool", int: "int", str: "text", Card: "card", CardValues: "values"}


def option(default: T, help: str, *, least: int = 0) -> T:
    """A field of :class:`Options`, with its help. `least` bounds a whole number."""
    return attrs.field(default=default, metadata=about(help) | {"least": least})


def about(help: str) -> dict[str, object]:
    """The help of an option that needs more of ``attrs.field``, as its metadata."""
    return {"help": help}


def as_optional_card(card: Card | str | None) -> Card | None:
    """A converter for an option that is a card."""
    with setting_up("bad-rules"):
        return None if card is None else Card(card)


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
    fields: tuple["Option", ...]
    """The options inside a ``group``."""


class Options:
    """The base of a frozen attrs class whose fields are checked against their annotations.

    >>> @frozen(kw_only=True)
    ... class Stakes(Options):
    ...     ante: int = option(1, "What each player puts in.", least=1)
    >>> Stakes(ante=0)
    Traceback (most recent call last):
    InvalidSetup: ante must be a whole number from 1 to 1000000, not 0.
    """

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        for field, kind, optional in _fields(type(self)):
            value = getattr(self, field.name)
            if not (optional and value is None):
                _check(field, kind, value)


def describe(options: Any) -> tuple[Option, ...]:
    """The fields of an attrs instance, with its own values as their defaults."""
    described = []
    for field, kind, optional in _fields(type(options)):
        value = getattr(options, field.name)
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        inner = describe(value) if isinstance(value, Options) else ()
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


def presets(default: T, **others: T) -> Mapping[str, T]:
    """A game's ``PRESETS``: a read-only mapping from name to rules."""
    return MappingProxyType({"default": default, **others})


def pick_rules(rules: T | str, presets: Mapping[str, T]) -> T:
    """The rules that were passed, or the preset that was named."""
    if type(rules) is type(presets["default"]):
        return rules
    for name, preset in presets.items():
        if isinstance(rules, str) and rules.lower() == name.lower():
            return preset
    got = quote(rules)
    if attrs.has(type(rules)):
        got = f"a {type(rules).__module__}.{type(rules).__name__}"
    raise InvalidSetup(
        "bad-rules", f"Expected this game's Rules or a preset ({', '.join(presets)}), not {got}."
    )


def _fields(cls: type[Any]) -> list[tuple["attrs.Attribute[Any]", Any, bool]]:
    """Each field, its type apart from ``None``, and whether it may be ``None``."""
    hints = type_hints(cls)
    found = []
    for field in attrs.fields(cls):
        kind = hints.get(field.name)
        members = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
        others = [member for member in members if member is not NoneType]
        found.append((field, others[0] if len(others) == 1 else kind, NoneType in members))
    return found


def _check(field: "attrs.Attribute[Any]", kind: Any, value: object) -> None:
    if kind is int:
        whole(value, field.name, field.metadata.get("least", -LARGEST), LARGEST, "bad-rules")
        return
    if get_origin(kind) is Literal:
        choices = get_args(kind)
        fits = any(type(value) is type(choice) and value == choice for choice in choices)
        expected = " or ".join(map(repr, choices))
    elif get_origin(kind) is None and isinstance(kind, type) and kind is not Any:
        fits = isinstance(value, kind)
        expected = "True or False" if kind is bool else f"a {kind.__name__}"
    else:
        return
    if not fits:
        message = f"{field.name} must be {expected}, not {quote(value)}."
        raise InvalidSetup("bad-rules", message, option=field.name)
