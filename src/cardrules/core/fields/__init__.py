"""What the annotation of a field can declare, so that the library checks it for you.

>>> from attrs import frozen
>>> @frozen
... class Auction:
...     bids: BySeat[int | None]
...     declarer: Seat | None

A state, a view or a memo with such fields is refused when it loads, unless `bids` has an entry for
each seat and `declarer` is a seat at the table. They also count inside tuples and frozen classes.
"""

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import cycle
from numbers import Number
from types import NoneType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args, get_origin

import attrs

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.fields._hints import Mark, marked_hints
from cardrules.core.fields._hints import is_union as is_union
from cardrules.core.fields._hints import members_of as members_of
from cardrules.core.fields._hints import plain as plain
from cardrules.core.fields._hints import stands_for_another as stands_for_another
from cardrules.core.fields._hints import type_hints as type_hints

__all__ = ["BySeat", "Seat"]

T = TypeVar("T")

_A_SEAT, _ONE_FOR_EACH_SEAT = Mark(), Mark()

Seat: TypeAlias = Annotated[int, _A_SEAT]
"""An ``int`` that is one of the seats at the table."""

BySeat: TypeAlias = Annotated[tuple[T, ...], _ONE_FOR_EACH_SEAT]
"""A tuple with one entry for each seat, such as ``BySeat[Cards]``."""

_PLAIN_DATA = (NoneType, Number, str, bytes, Enum, Sequence, Set, Mapping)


def has_fields(cls: Any) -> bool:
    """Whether it is an attrs class, a dataclass or a named tuple."""
    return isinstance(cls, type) and (
        attrs.has(cls) or dataclasses.is_dataclass(cls) or is_named_tuple(cls)
    )


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields")


def field_names(cls: Any) -> tuple[str, ...]:
    """Those of a class that :func:`has_fields`."""
    if attrs.has(cls):
        return tuple(field.name for field in attrs.fields(cls))
    if dataclasses.is_dataclass(cls):
        return tuple(field.name for field in dataclasses.fields(cls))
    return tuple(cls._fields)


def field_values(value: Any) -> dict[str, Any]:
    """What each field holds, by its name."""
    return {name: getattr(value, name) for name in field_names(type(value))}


def replaced(value: Any, /, **changes: Any) -> Any:
    """A copy with other values in some fields. One that the class works out itself is skipped."""
    if attrs.has(cls := type(value)):
        given = [field for field in attrs.fields(cls) if field.init and field.name in changes]
        return attrs.evolve(value, **{field.alias: changes[field.name] for field in given})
    if dataclasses.is_dataclass(cls):
        names = [f.name for f in dataclasses.fields(cls) if f.init and f.name in changes]
        return dataclasses.replace(value, **{name: changes[name] for name in names})
    return value._replace(**changes)


def check_annotations(cls: type) -> None:
    """Refuse a class of states, views or memos that may hold cards where they can't be found."""
    for field, hint in _hints_within(cls, "", set()):
        kind = get_origin(hint) or hint
        if fault := _what_is_unfit(kind):
            subject = f"{field} holds a {kind.__name__}, which" if field else kind.__name__
            raise InvalidSetup("bad-game", f"{subject} {fault}")


def _what_is_unfit(cls: Any) -> str:
    if not isinstance(cls, type) or cls in (Any, object) or cls.__module__.startswith("cardrules."):
        return ""
    if settings := getattr(cls, "__dataclass_params__", None):
        if attrs.has(cls):
            return "is a dataclass, but derives from an attrs class. Use @frozen in its place."
        if not settings.frozen:
            return "can be changed. Make it a @dataclass(frozen=True)."
    if is_named_tuple(cls) and not any(getattr(c, "__annotations__", ()) for c in cls.__mro__):
        return "has no types for its fields. Make it a typing.NamedTuple."
    if has_fields(cls) or issubclass(cls, _PLAIN_DATA) or cls.__module__ == "collections.abc":
        return ""
    return (
        "can't be saved or searched for cards. "
        "Make it a @frozen class, a frozen dataclass or a NamedTuple."
    )


def _hints_within(hint: Any, place: str, seen: set[Any]) -> Iterator[tuple[str, Any]]:
    """The hint, its parts, and the hints of the classes that it names, each with its field."""
    origin, args = get_origin(hint), get_args(hint)
    if not is_union(hint) and origin is not Annotated:
        yield place, hint
    for part in () if origin is Literal else args:
        yield from _hints_within(part, place, seen)
    if has_fields(cls := origin or hint) and cls not in seen:
        seen.add(cls)
        for name, inner in _hints_of_fields(cls).items():
            yield from _hints_within(inner, f"{cls.__name__}.{name}", seen)


def _hints_of_fields(cls: Any) -> dict[str, Any]:
    with suppress(NameError):  # A game plays even if a name in quotes is for type checkers only.
        hints = marked_hints(cls)
        return {name: hints.get(name, Any) for name in field_names(get_origin(cls) or cls)}
    return {}


def is_by_seat(cls: type, name: str) -> bool:
    """Whether a field is declared as a :data:`BySeat`."""
    return _ONE_FOR_EACH_SEAT in get_args(_hints_of_fields(cls).get(name))


def check_seats(value: Any, players: int) -> None:
    """Refuse a value unless each :data:`Seat` and :data:`BySeat` in it fits the table."""
    for error in _faults_in_fields(value, type(value), players, ""):
        raise error


def _faults_in_fields(value: Any, cls: Any, players: int, prefix: str) -> Iterator[InvalidSetup]:
    for name, hint in _fields_with_seats(cls).items():
        yield from _faults(getattr(value, name), hint, players, prefix + name)


def _find_fields_with_seats(cls: Any) -> dict[str, Any]:
    return {
        name: hint
        for name, hint in _hints_of_fields(cls).items()
        if any(isinstance(part, Mark) for _, part in _hints_within(hint, name, set()))
    }


_fields_with_seats: Callable[[Any], dict[str, Any]] = lru_cache(1024)(_find_fields_with_seats)


def _faults(value: Any, hint: Any, players: int, path: str) -> Iterator[InvalidSetup]:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if args[1] is _A_SEAT and (isinstance(value, bool) or value not in range(players)):
            message = f"{path} must be a seat from 0 to {players - 1}, not {quote(value)}."
            yield InvalidSetup("bad-seat", message)
        elif args[1] is _ONE_FOR_EACH_SEAT and len(value) != players:
            size = len(value)
            message = f"{path} needs an entry for each of the {players} seats, but has {size}."
            yield InvalidSetup("bad-position", message)
        yield from _faults(value, args[0], players, path)
    elif is_union(hint):
        found = [list(_faults(value, m, players, path)) for m in args if _may_be(value, m)]
        yield from min(found, key=len, default=())
    elif has_fields(origin or hint):
        cls = hint if type(value) is origin else type(value)
        yield from _faults_in_fields(value, cls, players, f"{path}.")
    elif isinstance(value, Mapping) and len(args) == 2:
        for key, entry in value.items():
            yield from _faults(key, args[0], players, f"A key of {path}")
            yield from _faults(entry, args[1], players, f"{path}[{quote(key)}]")
    elif isinstance(value, tuple | list | Set) and origin is not Literal:
        hints = cycle(arg for arg in args if arg is not ...)
        for place, (entry, inner) in enumerate(zip(value, hints, strict=False)):
            yield from _faults(entry, inner, players, f"{path}[{place}]")


def _may_be(value: Any, hint: Any) -> bool:
    """Whether a value has the outward shape of this member of a union."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _may_be(value, args[0])
    if origin is Literal:
        return value in args
    if origin is tuple and ... not in args:
        return isinstance(value, tuple) and len(value) == len([a for a in args if a != ()])
    cls = origin or hint
    return cls is Any or not isinstance(cls, type) or isinstance(value, cls)
