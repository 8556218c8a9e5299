"""Reading a field of a position by its annotation."""

from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import check_list
from cardrules.core.fields import has_fields, is_by_seat, is_union, members_of, type_hints
from cardrules.core.positions import as_int, read_pile, require


def read_field(name: str, hint: Any, value: Any) -> Any:
    """A value of the annotated type, from the text, the list or the dict that stands for it."""
    if is_union(hint):
        return _read_either(name, get_args(hint), value)
    if get_origin(hint) in (tuple, frozenset):
        return get_origin(hint)(_read_entries(name, hint, value))
    if hint in (Card, Cards):
        return hint(value)
    if has_fields(hint) and isinstance(value, Mapping):
        return _read_object(hint, value)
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
    return [read_field(name, *pair) for pair in zip(hints, entries, strict=True)]


def _read_object(cls: Any, given: Mapping[str, Any]) -> Any:
    values = {name: read_field(name, type_hints(cls).get(name), v) for name, v in given.items()}
    try:
        return cls(**values)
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
