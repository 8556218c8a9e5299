"""Reading Python's own types from JSON data. cattrs alone would take ``"abc"`` for a set."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import count, repeat
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from cattrs import Converter, IterableValidationError, IterableValidationNote

from cardrules.core import fields
from cardrules.core.errors import InvalidSetup, quote
from cardrules.frontend.json_data.forms import expect, keys_of
from cardrules.frontend.json_data.writer import to_data

_SCALARS = (bool, int, float, str)


def strict_converter() -> Converter:
    """A converter that takes, for each standard type, only the sort of data that is written."""
    converter = Converter()
    for cls in (*_SCALARS, Enum):
        converter.register_structure_hook(cls, _read_scalar)
    readers: list[tuple[Callable[[Any], bool], Callable[[Converter, object, Any], Any]]] = [
        (_is_one_of(list, Sequence), _read_sequence),
        (_is_one_of(tuple), _read_tuple),
        (_is_one_of(set, frozenset, Set), _read_set),
        (_is_one_of(dict, Mapping), _read_mapping),
        (_is_one_of(Literal), lambda _, data, hint: read_choice(data, hint)),
        (lambda hint: isinstance(hint, TypeVar), _read_type_variable),
        (fields.is_union, _read_union),
        (fields.stands_for_another, _read_alias),
    ]
    for applies, read in readers:
        converter.register_structure_hook_func(applies, partial(read, converter))
    return converter


def read_choice(data: object, hint: Any) -> object:
    """The choice of a ``Literal`` that is written as this data."""
    return _choose(data, get_args(fields.plain(hint)))


def _is_one_of(*origins: object) -> Callable[[Any], bool]:
    return lambda hint: (get_origin(hint) or hint) in origins


def _choose(data: object, choices: Sequence[Any]) -> object:
    written = to_data(choices)
    for choice, its_data in zip(choices, written, strict=True):
        if data == its_data and isinstance(data, bool) == isinstance(its_data, bool):
            return choice
    raise _expected(" or ".join(map(repr, written)), data)


def _read_scalar(data: object, cls: Any) -> object:
    if cls in _SCALARS:
        return expect(data, cls)
    if not issubclass(cls, Enum):
        return cls(expect(data, next(base for base in _SCALARS if issubclass(cls, base))))
    if any(type(data) is type(member.value) for member in cls):
        with suppress(ValueError):  # The class may know more spellings, as a suit does.
            return cls(data)
    return _choose(data, list(cls))


def _read_entries(
    converter: Converter, places: Iterable[Any], entries: Iterable[object], hints: Iterable[Any]
) -> list[Any]:
    """Read each entry by its hint. An error notes the entry's place, as those of cattrs do."""
    values = []
    for place, entry, hint in zip(places, entries, hints, strict=False):
        try:
            values.append(converter.structure(entry, hint))
        except Exception as error:
            error.__notes__ = [IterableValidationNote(f"At {place!r}", place, hint)]  # type: ignore[attr-defined, unused-ignore]
            raise IterableValidationError("An entry is wrong.", [error], list) from None
    return values


def _read_sequence(converter: Converter, data: object, hint: Any) -> Sequence[Any]:
    entry_hint = (*get_args(hint), Any)[0]
    values = _read_entries(converter, count(), expect(data, list), repeat(entry_hint))
    return values if (get_origin(hint) or hint) is list else tuple(values)


def _read_tuple(converter: Converter, data: object, hint: Any) -> Sequence[Any]:
    if not hasattr(hint, "__args__") or ... in get_args(hint):
        return _read_sequence(converter, data, hint)
    hints = [entry for entry in get_args(hint) if entry != ()]
    if len(given := expect(data, list)) != len(hints):
        raise _expected(f"a list of {len(hints)}", data)
    return tuple(_read_entries(converter, count(), given, hints))


def _read_set(converter: Converter, data: object, hint: Any) -> Set[Any]:
    values = _read_sequence(converter, data, hint)
    if len(set(values)) < len(values):
        raise _expected("each entry once", data)
    return set(values) if (get_origin(hint) or hint) is set else frozenset(values)


def _read_mapping(converter: Converter, data: object, hint: Any) -> dict[Any, Any]:
    key_hint, value_hint = (*get_args(hint), Any, Any)[:2]
    given = expect(data, dict)
    keys = [_read_key(converter, text, key_hint) for text in given]
    if len(set(keys)) < len(keys):
        raise _expected("each key once", list(given))
    values = _read_entries(converter, given, given.values(), repeat(value_hint))
    return dict(zip(keys, values, strict=True))


def _read_key(converter: Converter, text: Any, hint: Any) -> Any:
    """JSON's keys are all text, so one that is a number is read from its digits."""
    try:
        return converter.structure(text, hint)
    except InvalidSetup:
        with suppress(ValueError, TypeError):
            return converter.structure(json.loads(text), hint)
        raise


def _read_union(converter: Converter, data: object, hint: Any) -> Any:
    members = list(fields.members_of(hint))
    if NoneType in members:
        if data is None:
            return None
        members.remove(NoneType)
    likely = [member for member in members if _has_keys_of(data, member)] or members
    if len(likely) == 1:  # Its own error says best what is wrong.
        return converter.structure(data, likely[0])
    for member in sorted(members, key=lambda member: _leniency(member, data)):
        with suppress(Exception):
            return converter.structure(data, member)
    raise _expected(" or ".join(map(_name_of, members)), data)


def _has_keys_of(data: object, hint: Any) -> bool:
    """Whether the data is an object that may be of this class. An event also has a ``type``."""
    if not isinstance(data, dict):
        return False
    if fields.has_fields(cls := get_origin(hint) or hint):
        return set(data) <= {"type", *[key.name for key in keys_of(cls)]}
    return cls not in (*_SCALARS, Literal)


def _leniency(hint: Any, data: object) -> float:
    """Several members of a union may fit the data. The one that takes the least is tried first."""
    if fields.has_fields(cls := get_origin(hint) or hint):
        return len(fields.field_names(cls))
    if cls is Literal:
        return -1
    return float("inf") if cls is str or (cls is float and type(data) is int) else 0


def _name_of(hint: Any) -> str:
    if get_origin(hint) is Literal:
        return " or ".join(map(repr, to_data(get_args(hint))))
    return f"a {getattr(get_origin(hint) or hint, '__name__', hint)}"


def _read_alias(converter: Converter, data: object, hint: Any) -> Any:
    return converter.structure(data, fields.plain(hint))


def _read_type_variable(converter: Converter, data: object, variable: Any) -> Any:
    """One that was left open, as in a bare ``TrickView``, is read as its bound."""
    return converter.structure(data, variable.__bound__ or Any)


def _expected(wanted: str, data: object) -> InvalidSetup:
    return InvalidSetup("bad-data", f"Expected {wanted}, not {quote(data)}.")
