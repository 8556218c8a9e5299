"""Reading a field of a position by its annotation."""

from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import check_list
from cardrules.core.fields import (
    field_names,
    field_values,
    has_fields,
    is_by_seat,
    is_union,
    members_of,
    replaced,
    type_hints,
)
from cardrules.core.positions import as_int, read_pile, require


def read_field(name: str, hint: Any, value: Any) -> Any:
    """A value of the annotated type, from the text, the list or the dict that stands for it."""
    if is_union(hint):
        return _read_either(name, get_args(hint), value)
    if get_origin(hint) in (tuple, frozenset):
        return get_origin(hint)(_read_entries(name, hint, value))
    if hint in (Card, Cards):
        return hint(value)
    if has_fields(hint):
        return _read_object(name, hint, value)
    if get_origin(hint) is Literal:
        expected, fits = " or ".join(map(repr, get_args(hint))), value in get_args(hint)
    elif hint is int:
        expected, fits = "a whole number", type(value := as_int(value)) is int
    elif get_origin(hint) or not isinstance(hint, type) or hint in (Any, float):
        return value
    elif issubclass(hint, Enum):
        with suppress(ValueError):
            return hint(value)
        expected, fits = "one of " + ", ".join(str(member.value) for member in hint), False
    else:
        expected, fits = f"a {hint.__name__}", isinstance(value, hint)
    require(fits, f"{name} must be {expected}, not {quote(value)}.")
    return value


def _read_either(name: str, hints: tuple[Any, ...], value: Any) -> Any:
    if value is None and NoneType in hints:
        return None
    *others, last = [hint for hint in hints if hint is not NoneType]
    for hint in others:
        with suppress(ValueError):
            return read_field(name, hint, value)
    return read_field(name, last, value)


def _read_entries(name: str, hint: Any, value: Any) -> list[Any]:
    hints = get_args(hint)
    if isinstance(value, str | Cards) and Card in members_of(hints[0]):
        value = read_pile(value)
    entries = [*value] if isinstance(value, set | frozenset) else check_list(value, name)
    if get_origin(hint) is frozenset or ... in hints:
        hints = hints[:1] * len(entries)
    require(len(hints) == len(entries), f"{name} needs {len(hints)} entries.")
    return [read_field(f"{name}[{n}]", hints[n], entry) for n, entry in enumerate(entries)]


def _read_object(name: str, cls: Any, given: Any) -> Any:
    """It may be given as itself, as a dict of its fields, or as a list of them in their order."""

    def read_all(values: Mapping[str, Any]) -> dict[str, Any]:
        hints = type_hints(cls)
        return {key: read_field(f"{name}.{key}", hints.get(key), v) for key, v in values.items()}

    if isinstance(given, cls):
        return replaced(given, **read_all(field_values(given)))
    if isinstance(given, list | tuple) and len(given) <= len(field_names(cls)):
        given = dict(zip(field_names(cls), given, strict=False))
    require(isinstance(given, Mapping), f"{name} must be a {cls.__name__}, not {quote(given)}.")
    try:
        return cls(**read_all(given))
    except TypeError as error:
        raise InvalidSetup("bad-position", f"Not a {cls.__name__}: {error}.") from None


def left_out(cls: type, name: str, players: int) -> Any:
    """What a field holds when it isn't given: no cards, ``None``, or nothing for each seat."""
    hint = type_hints(cls).get(name)
    if not is_by_seat(cls, name):
        return _empty(name, hint)
    entry = get_args(hint)[0]
    return (entry() if entry in (int, bool) else _empty(name, entry),) * players


def _empty(name: str, hint: Any) -> Any:
    if NoneType in members_of(hint):
        return None
    has_entries = hint is Cards or (get_origin(hint) or hint) in (tuple, frozenset)
    require(has_entries, f"A position of this game needs {name}.")
    return ()
