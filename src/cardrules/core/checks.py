"""Checks of the plain values that callers pass in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set, Sized
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, get_type_hints

from cardrules.core.errors import InvalidSetup, ParseError, quote

T = TypeVar("T")

LARGEST = 1_000_000
"""The bound on options and values. It keeps every total exact in JavaScript."""

type_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def whole(value: object, name: str, least: int, most: int, code: str) -> int:
    """Return `value` if it is a whole number in range. ``True`` and ``2.0`` are not."""
    if type(value) is not int or not least <= value <= most:
        raise InvalidSetup(
            code, f"{name} must be a whole number from {least} to {most}, not {quote(value)}."
        )
    return value


def check_seat(seat: object, players: int, name: str = "The seat") -> int:
    """Return `seat` if it is one of the seats at the table."""
    return whole(seat, name, 0, players - 1, "bad-seat")


def require(condition: object, message: str) -> None:
    """Refuse a position unless `condition` holds."""
    if not condition:
        raise InvalidSetup("bad-position", message)


def check_by_seat(players: int, **fields: Sized) -> None:
    """Refuse a position unless each of the fields has one entry for each seat."""
    for name, entries in fields.items():
        require(
            len(entries) == players,
            f"{name} needs an entry for each of the {players} seats, but has {len(entries)}.",
        )


def listed(entries: Iterable[T], name: str) -> tuple[T, ...]:
    """The entries of a list. Text would be taken apart, and a set has no order."""
    if isinstance(entries, (str, bytes, Mapping, Set)) or not isinstance(entries, Iterable):
        raise InvalidSetup("bad-position", f"{name} must be a list, not {quote(entries)}.")
    return tuple(entries)


def made_from(entry: T | Mapping[str, object], cls: type[T]) -> T:
    """Return `entry` if it is a `cls`, or else make one from a mapping of its fields."""
    if isinstance(entry, cls):
        return entry
    require(isinstance(entry, Mapping), f"Expected a {cls.__name__}, not {quote(entry)}.")
    try:
        return cls(**entry)  # type: ignore[arg-type]
    except TypeError as error:
        raise InvalidSetup("bad-position", f"Not a {cls.__name__}: {error}.") from None


@contextmanager
def setting_up(code: str) -> Iterator[None]:
    """Report unreadable cards as a fault of the position, deck or rules that name them."""
    try:
        yield
    except ParseError as error:
        raise InvalidSetup(code, str(error), **error.details) from None


def wrong_type(value: object, expected: type) -> InvalidSetup:
    """The error for a state or view of another game, or for something else altogether."""
    got = type(value)
    return InvalidSetup(
        "wrong-game",
        f"Expected a {expected.__module__}.{expected.__name__}, "
        f"not a {got.__module__}.{got.__name__}.",
    )
