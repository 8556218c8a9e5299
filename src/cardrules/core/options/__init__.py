"""Options that check themselves, and describe themselves to forms and flags."""

from collections.abc import Mapping
from types import MappingProxyType, NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs

from cardrules.core.cards import Card
from cardrules.core.errors import InvalidSetup, class_name, quote
from cardrules.core.errors._arguments import (
    LARGEST,
    blaming_setup,
    int_or_none,
    members_of,
    type_hints,
)
from cardrules.core.values import as_values

__all__ = ["Options", "as_optional_card", "as_values", "option", "option_metadata", "presets"]

T = TypeVar("T")


def option(default: T, help: str, *, least: int = 0, added: bool = False) -> T:
    """A field of :class:`Options`.

    :param default: Its value unless another is given.
    :param help: A sentence about it, for forms and flags.
    :param least: The smallest that a whole number may be.
    :param added: Whether there may be saves from before the option was there. They load with
        its default, so that must be the old behaviour, and stay as it is.
    """
    return attrs.field(default=default, metadata=option_metadata(help, least=least, added=added))


def option_metadata(help: str, *, least: int = 0, added: bool = False) -> dict[str, object]:
    """What :func:`option` says, as the metadata of an ``attrs.field`` that needs a converter.

    :param help: A sentence about the option.
    :param least: The smallest that a whole number may be.
    :param added: Whether there may be saves from before the option was there.
    """
    return {"help": help, "least": least, "added": added}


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
                object.__setattr__(self, field.name, _checked(field, kind, value))

    def __init_subclass__(cls, **others: Any) -> None:
        super().__init_subclass__(**others)
        if "__repr__" not in vars(cls):  # attrs writes none for a class that has its own.
            cls.__repr__ = Options.__repr__  # type: ignore[method-assign]

    def __repr__(self: Any) -> str:
        values = [(field, getattr(self, field.name)) for field in attrs.fields(type(self))]
        given = [f"{f.alias}={value!r}" for f, value in values if f.repr and value != f.default]
        return f"{type(self).__name__}({', '.join(given)})"


def presets(default: T, **others: T) -> Mapping[str, T]:
    """A game's ``PRESETS``: a read-only mapping from name to rules.

    :param default: The rules that hold unless others are chosen.
    :param others: More rules, each by its name.
    """
    return MappingProxyType({"default": default, **others})


def pick_rules(rules: Any, presets: Mapping[str, T]) -> T:
    """The rules that were passed, or the preset that was named."""
    if isinstance(rules, type(presets["default"])):
        return rules
    for name, preset in presets.items():
        if isinstance(rules, str) and rules.lower() == name.lower():
            return preset
    got = quote(rules)
    if attrs.has(type(rules)):
        got = f"a {class_name(type(rules))}"
    raise InvalidSetup(
        "bad-rules", f"Expected this game's Rules or a preset ({', '.join(presets)}), not {got}."
    )


def option_fields(cls: type[Any]) -> list[tuple["attrs.Attribute[Any]", Any, bool]]:
    """Each field, its type apart from ``None``, and whether it may be ``None``."""
    hints = type_hints(cls)
    found = []
    for field in attrs.fields(cls):
        kind = hints.get(field.name)
        members = members_of(kind)
        others = [member for member in members if member is not NoneType]
        found.append((field, others[0] if len(others) == 1 else kind, NoneType in members))
    return found


def _checked(field: "attrs.Attribute[Any]", kind: Any, value: Any) -> object:
    """The value as it is kept: a whole number as an ``int``, and a dict as its group."""
    if kind is int:
        least = field.metadata.get("least", -LARGEST)
        if (number := int_or_none(value)) is not None and least <= number <= LARGEST:
            return number
        expected = f"a whole number from {least} to {LARGEST}"
    elif get_origin(kind) is Literal:
        given = value if (number := int_or_none(value)) is None else number
        for choice in get_args(kind):
            if type(given) is type(choice) and given == choice:
                return choice
        expected = " or ".join(map(repr, get_args(kind)))
    elif get_origin(kind) is None and isinstance(kind, type) and kind is not Any:
        if isinstance(value, kind):
            return value
        if issubclass(kind, Options) and isinstance(value, Mapping):
            return _group(field.name, kind, value)
        expected = "True or False" if kind is bool else f"a {kind.__name__}"
    else:
        return value
    message = f"{field.name} must be {expected}, not {quote(value)}."
    raise InvalidSetup("bad-rules", message, option=field.name)


def _group(name: str, cls: Any, values: Mapping[str, object]) -> object:
    known = attrs.fields_dict(cls)
    for key in values:
        if key not in known:
            message = f"{name} has no option {quote(key)}. It has {', '.join(known)}."
            raise InvalidSetup("bad-rules", message, option=name)
    return cls(**values)
