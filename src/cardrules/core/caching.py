"""A cache of one answer, which is safe among threads."""

from collections.abc import Callable
from typing import Any, TypeVar

A = TypeVar("A")
B = TypeVar("B")
T = TypeVar("T")


def remember_last(compute: Callable[[A, B], T]) -> Callable[[A, B], T]:
    """Repeat the last answer for the very same two objects, without hashing them."""
    last: tuple[object, object, Any] = (object(), None, None)

    def answer(a: A, b: B) -> T:
        nonlocal last
        last_a, last_b, found = last  # Read and replaced whole, so that threads can't mix two.
        if a is not last_a or b is not last_b:
            found = compute(a, b)
            last = a, b, found
        return found  # type: ignore[no-any-return]

    return answer
