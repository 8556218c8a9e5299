"""Choosing the few positions that are put to all the laws, and putting them to those."""

from collections import Counter
from collections.abc import Hashable
from random import Random
from typing import Any

from cardrules.testing import laws
from cardrules.testing.coverage import Tally
from cardrules.testing.faults import Judge
from cardrules.testing.search.explorer import Trait
from cardrules.testing.search.position import Position

_SHARE_FOR_SLOW_LAWS = 0.1


class Examiner:
    """Keeps a position for each event that play meets, and examines the least examined first.

    An event is a :class:`Trait` such as "a sweep was announced" or "the hook ``after`` fired".
    """

    def __init__(self, judge: Judge, tally: Tally, rng: Random) -> None:
        self._judge, self._tally, self._rng = judge, tally, rng
        self._waiting: dict[Trait, Position] = {}
        """For each event, the last position with it, unless that has been examined."""
        self._times_examined = Counter[Hashable]()
        """By phase, by event, and by an event's name, whatever its amount."""
        self._last_of_kind: dict[type, Any] = {}
        """Moves to try in other positions, where they should mostly be refused."""

    def keep(self, at: Position) -> None:
        """Let a position wait for its turn."""
        self._waiting.update(dict.fromkeys(at.events or (), at))
        if at.step:
            self._last_of_kind[type(at.move)] = at.move

    def least_examined(self, *, hooks_first: bool) -> Position | None:
        def times_examined(event: Trait) -> int:
            return self._times_examined[event.name] + 4 * self._times_examined[event]

        events = list(self._waiting)
        if hooks_first:
            events = [event for event in events if event.hook] or events
        return self._waiting[min(events, key=times_examined)] if events else None

    def waiting_with(self, hooks: list[str]) -> list[Position]:
        """The positions that wait because one of these hooks has fired."""
        found = [at for event, at in self._waiting.items() if event.hook in hooks]
        return list(dict.fromkeys(found))

    def examine(self, at: Position) -> None:
        events: list[Trait] = list(at.events or ())
        at.borrowed = [str(move) for move in self._last_of_kind.values()]
        self._judge.check(at, self._laws_for(at, events))
        self._tally.examined(at)
        self._times_examined.update([at.state.phase, *events, *[event.name for event in events]])
        self._waiting = {event: other for event, other in self._waiting.items() if other is not at}

    def _laws_for(self, at: Position, events: list[Trait]) -> list[str]:
        """The slow laws get the first position of each phase and each hook, and a few others."""
        chosen = [*laws.IN_THE_SWEEP, *laws.IN_CHOSEN_POSITIONS]
        topics = [at.state.phase, *[event.name for event in events if event.hook]]
        is_new = any(self._times_examined[topic] == 0 for topic in topics)
        if is_new or self._rng.random() < _SHARE_FOR_SLOW_LAWS:
            chosen += laws.IN_FEWER_POSITIONS
        if at.setup:
            chosen += laws.AT_THE_START
        return chosen
