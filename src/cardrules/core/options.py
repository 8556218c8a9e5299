"""Options that check themselves, and describe themselves to forms and flags."""

from collections.abc import Mapping
from types import MappingProxyType, NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

from cardrules.core._arguments import LARGEST, blaming_setup, check_int, type_hints
from cardrules.core.cards import Card
from cardrules.core.errors import InvalidSetup, quote

__all__ = ["Options", "option", "presets"]

T = TypeVar("T")


def option(default: T, help: str, *, least: int = 0) -> T:
    """A field of :class:`Options`, with its help. `least` bounds a whole number."""
    return attrs.field(default=default, metadata=about(help) | {"least": least})


def about(help: str) -> dict[str, object]:
    """The help of an option that needs more of ``attrs.field``, as its metadata."""
    return {"help": help}


def as_optional_card(card: Card | str | None) -> Card | None:
    """A converter for an option that is a card."""
    with blaming_setup("bad-rules"):
        return None if card is None else Card(card)


class Options:
    """The base of a frozen attrs class whose fields are checked against their annotations.

    >>> from attrs import frozen
    >>> @frozen(kw_only=True)
    ... class Stakes(Options):
    ...     ante: int = option(1, "What each player puts in.", least=1)
    >>> Stakes(ante=0)
    Traceback (most recent call last):
    InvalidSetup: ante must be a whole number from 1 to 1000000, not 0.
    """

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        for field, kind, optional in option_fields(type(self)):
            value = getattr(self, field.name)
            if not (optional and value is None):
                _check(field, kind, value)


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


def option_fields(cls: type[Any]) -> list[tuple["attrs.Attribute[Any]", Any, bool]]:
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
        check_int(value, field.name, field.metadata.get("least", -LARGEST), LARGEST, "bad-rules")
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
