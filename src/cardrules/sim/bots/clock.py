"""A limit on a bot's thinking time."""

from math import inf
from time import perf_counter


class OutOfTime(Exception):
    """The search must stop, and make do with what it has found."""


class Clock:
    """It runs from when it is made. Without `seconds`, the time is never up."""

    def __init__(self, seconds: float | None = None) -> None:
        self._deadline = perf_counter() + (inf if seconds is None else seconds)

    @property
    def is_up(self) -> bool:
        return perf_counter() >= self._deadline

    def check(self) -> None:
        if self.is_up:
            raise OutOfTime

    def half(self) -> "Clock":
        """A clock for half of the time that is left."""
        return Clock((self._deadline - perf_counter()) / 2)
