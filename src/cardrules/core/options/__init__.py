"""Options that check themselves, and describe themselves to forms and flags."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from numbers import Real
from types import MappingProxyType, NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs

from cardrules.core.cards import Card
from cardrules.core.errors import InvalidSetup, class_name, quote
from cardrules.core.errors._arguments import LARGEST, blaming_setup, int_or_none
from cardrules.core.fields import is_union, members_of, type_hints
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


def _fields_of(cls: type[Any]) -> list[tuple["attrs.Attribute[Any]", Any, bool]]:
    hints = type_hints(cls)
    found = []
    for field in attrs.fields(cls):
        kind = hints.get(field.name)
        members = members_of(kind)
        others = [member for member in members if member is not NoneType]
        found.append((field, others[0] if len(others) == 1 else kind, NoneType in members))
    return found


option_fields: Callable[[type], list[tuple["attrs.Attribute[Any]", Any, bool]]]
option_fields = lru_cache(maxsize=256)(_fields_of)
"""Each field, its type apart from ``None``, and whether it may be ``None``."""


def _checked(field: "attrs.Attribute[Any]", kind: Any, value: Any) -> object:
    """The value as it is kept, such as a list as a tuple, or a dict as its group of options."""
    for member in get_args(kind) if is_union(kind) else (kind,):
        if (kept := _as_kept(field, member, value)) is not attrs.NOTHING:
            return kept
    if kind is int:
        raise InvalidSetup.because(
            "bad-rules/whole-number",
            "{option} must be a whole number from {least} to {most}, not {given}.",
            option=field.name,
            least=_least(field),
            most=LARGEST,
            given=quote(value),
        )
    message = f"{field.name} must be {_in_words(field, kind)}, not {quote(value)}."
    raise InvalidSetup("bad-rules", message, option=field.name)


def _as_kept(field: "attrs.Attribute[Any]", kind: Any, value: Any) -> object:
    """``attrs.NOTHING`` if the value isn't of this kind, which is no union."""
    number, origin = int_or_none(value), get_origin(kind)
    if kind is int:
        fits = number is not None and _least(field) <= number <= LARGEST
        return number if fits else attrs.NOTHING
    if kind is float:
        return _as_float(value)
    if origin is Literal:
        given = value if number is None else number
        same = [c for c in get_args(kind) if type(c) is type(given) and c == given]
        return same[0] if same else attrs.NOTHING
    if origin in (tuple, frozenset):
        return _as_collection(field, kind, value)
    if origin or kind is Any or not isinstance(kind, type) or isinstance(value, kind):
        return value
    if issubclass(kind, Options) and isinstance(value, Mapping):
        return _group(field.name, kind, value)
    return attrs.NOTHING


def _as_float(value: Any) -> object:
    if isinstance(value, Real) and not isinstance(value, bool) and value == value:  # Not NaN.
        with suppress(OverflowError):
            return float(value)
    return attrs.NOTHING


def _as_collection(field: "attrs.Attribute[Any]", kind: Any, value: Any) -> object:
    """A tuple or a frozenset. The option's `least` is not for the numbers in it."""
    cls: Any = get_origin(kind)
    if not isinstance(value, (tuple, list) if cls is tuple else (frozenset, set, tuple, list)):
        return attrs.NOTHING
    kinds = get_args(kind)
    if cls is frozenset or ... in kinds:
        kinds = kinds[:1] * len(value)
    if len(kinds) != len(value):
        return attrs.NOTHING
    entry = field.evolve(name=f"An entry of {field.name}", metadata={})
    with_kinds = zip(kinds, value, strict=True)
    try:
        return cls([_checked(entry, kind, given) for kind, given in with_kinds])
    except InvalidSetup as error:
        raise InvalidSetup("bad-rules", str(error), option=field.name) from None


def _least(field: "attrs.Attribute[Any]") -> int:
    return int(field.metadata.get("least", -LARGEST))


def _in_words(field: "attrs.Attribute[Any]", kind: Any) -> str:
    origin, args = get_origin(kind), get_args(kind)
    if is_union(kind):
        return " or ".join(_in_words(field, member) for member in args)
    if origin is Literal:
        return " or ".join(map(repr, args))
    if origin is tuple and ... not in args:
        return f"a tuple of {len(args)}"
    if kind is int:
        return f"a whole number from {_least(field)} to {LARGEST}"
    words = {bool: "True or False", float: "a number", NoneType: "None"}
    return words.get(kind) or f"a {(origin or kind).__name__}"


def _group(name: str, cls: Any, values: Mapping[str, object]) -> object:
    known = attrs.fields_dict(cls)
    for key in values:
        if key not in known:
            message = f"{name} has no option {quote(key)}. It has {', '.join(known)}."
            raise InvalidSetup("bad-rules", message, option=name)
    return cls(**values)
