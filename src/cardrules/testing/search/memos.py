"""Watching for a memo that only ever grows, as one does if a rule forgets to clear it."""

from collections import Counter
from collections.abc import Collection
from numbers import Real

from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.testing.search.position import Position, memo_fields

_ENOUGH_GROWTH = 3


class MemoWatcher:
    """Compares each field of the variants' memos before and after each step that it is shown."""

    def __init__(self, game: Game) -> None:
        memos = [layer.memo for layer in describe(game).variants if layer.memo is not None]
        self._first_values = memo_fields(memos)
        self._only_grown = set(self._first_values)
        """The fields that have so far changed in no other way."""
        self._grown_further = Counter[str]()
        """How often each has grown on top of what an earlier round had left in it."""

    def look(self, at: Position) -> None:
        if not (self._only_grown and at.parent):
            return
        old, new = _fields_in(at.parent), _fields_in(at)
        for name in [name for name in self._only_grown if old[name] != new[name]]:
            (old_length, old_sum), (new_length, new_sum) = _size(old[name]), _size(new[name])
            if (new_length, new_sum) <= (old_length, old_sum):
                self._only_grown.remove(name)
            elif new_length > old_length or (at.before and at.state.in_round):
                # A number that goes up as a round ends or begins is a tally of rounds, and meant.
                is_carried = (
                    _fields_in(at.first.parent or at.first)[name] != self._first_values[name]
                )
                self._grown_further[name] += at.state.round > 0 and is_carried

    def is_settled(self) -> bool:
        """Whether every field has been seen to shrink."""
        return not self._only_grown

    def only_growing(self) -> list[str]:
        return sorted(n for n in self._only_grown if self._grown_further[n] >= _ENOUGH_GROWTH)


def _fields_in(at: Position) -> dict[str, object]:
    return memo_fields(at.state.match.variant_memos)


def _size(value: object) -> tuple[int, float]:
    """How many entries there are in a value, at any depth, and what its numbers add up to."""
    if isinstance(value, Real):
        return 0, float(value)
    if isinstance(value, str) or not isinstance(value, Collection):
        return 0, 0
    sizes = [_size(entry) for entry in value]
    return len(value) + sum(length for length, _ in sizes), sum(total for _, total in sizes)
