"""Checks of the plain values that callers pass in."""

from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from operator import index
from typing import Any, TypeVar

from cardrules.core.errors import InvalidSetup, ParseError, quote

T = TypeVar("T")

LARGEST = 1_000_000
"""The bound on options and values. It keeps every total exact in JavaScript."""


def int_or_none(value: Any) -> int | None:
    """A plain ``int`` for any whole number, such as NumPy's. ``True`` and ``2.0`` are none."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or str(getattr(value, "dtype", "")) == "bool":
        return None  # Older versions of NumPy let their own True pass as an index.
    with suppress(TypeError):
        return int(index(value))
    return None


def check_int(value: object, name: str, least: int, most: int, code: str) -> int:
    """Return `value` as a plain ``int``, if it is a whole number in range."""
    number = value if type(value) is int else int_or_none(value)
    if number is None or not least <= number <= most:
        raise InvalidSetup(
            code, f"{name} must be a whole number from {least} to {most}, not {quote(value)}."
        )
    return number


def check_list(entries: Iterable[T], name: str) -> tuple[T, ...]:
    """The entries of a list. Text would be taken apart, and a set has no order."""
    if isinstance(entries, (str, bytes, Mapping, Set)) or not isinstance(entries, Iterable):
        raise InvalidSetup("bad-position", f"{name} must be a list, not {quote(entries)}.")
    return tuple(entries)


@contextmanager
def blaming_setup(code: str) -> Iterator[None]:
    """Report unreadable cards as a fault of the position, deck or rules that name them."""
    try:
        yield
    except ParseError as error:
        raise InvalidSetup(code, str(error), **error.details) from None
