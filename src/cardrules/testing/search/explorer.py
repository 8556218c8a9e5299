"""Going beyond random play: telling rare positions from common ones, and going back to the rare."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from cardrules.core.cards import Card, Cards
from cardrules.core.fields import field_values, has_fields
from cardrules.testing.search.position import Position
from cardrules.testing.search.walks import GREEDY, HASTY, RANDOM, SKILFUL, habitual, walk, work_of

_WORK_OF_NOTING = 10


class Trait(NamedTuple):
    """Something that can be measured in a position, and how much of it there is."""

    name: Any
    """A tuple for what happens, as in ``("said", "sweep")``, or text for the size of a part of the
    state, as in ``".hands[]"``."""
    amount: int

    @property
    def is_event(self) -> bool:
        """Whether something has happened. That a pile has run out counts too."""
        return type(self.name) is tuple or self.amount == 0

    @property
    def hook(self) -> str | None:
        """The hook of a variant that has changed something, if that is what has happened."""
        return self.name[1] if self.name[0] == "hook" else None


class Landmarks:
    """How often each trait has been met, and where it was met last."""

    def __init__(self) -> None:
        self._times: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)
        self._places: dict[Trait, Position] = {}

    def __bool__(self) -> bool:
        return bool(self._places)

    def note(self, at: Position, traits: Iterable[Trait]) -> None:
        for trait in traits:
            self._times[trait.name][trait.amount] += 1
            self._places[trait] = at

    def rare(self, rng: Random) -> Position:
        """A position in which something has piled up as seldom before, or any rare one."""
        if rng.random() < 0.6:
            peaks = [
                Trait(name, max(times)) for name, times in self._times.items() if len(times) > 1
            ]
            if weights := [1 / self._times[name][peak] for name, peak in peaks]:
                return self._places[rng.choices(peaks, weights)[0]]
        name, times = rng.choice(list(self._times.items()))
        [amount] = rng.choices(list(times), [1 / count for count in times.values()])
        return self._places[Trait(name, amount)]


class Explorer:
    """Spends half of its work on new matches, and the rest on detours from rare positions."""

    def __init__(self, deal: Callable[[], Position], rng: Random) -> None:
        self._deal, self._rng, self.landmarks = deal, rng, Landmarks()
        self.work = self._work_on_detours = 0

    def next_start(self) -> Position:
        if 2 * self._work_on_detours >= self.work or not self.landmarks:
            return self._deal()
        at = self.landmarks.rare(self._rng)
        for _ in range(self._rng.choice([0, 0, 1, 2, 4, 8])):
            at = at.parent or at
        return at

    def follow(self, start: Position, *, far: int) -> Iterator[tuple[Position, list[Trait]]]:
        """Play on, and give each position with its traits. A match may take `far` of work."""
        rng, began = self._rng, self.work
        style = rng.choice([GREEDY, GREEDY, GREEDY, SKILFUL, RANDOM, HASTY, habitual(rng)])
        most_work = far // rng.choice([3, 10, 30]) if start.parent else far
        for at in walk(start, style, rng):
            work = _WORK_OF_NOTING + work_of(at.legal, at.listed) * style.effort
            self.work += work
            self._work_on_detours += work if start.parent else 0
            traits = _events_of(at)
            traits += _sizes_of(at.state, at.before.state) if at.before else ()
            self.landmarks.note(at, traits)
            yield at, traits
            if self.work - began > most_work:
                return


def _events_of(at: Position) -> list[Trait]:
    """What has just happened in a position, and what can be done there."""
    state, found = at.state, list[Trait]()
    for kind, count in Counter(map(type, at.listed)).items():
        found.append(Trait(("offered", state.phase, kind), min(count, 3)))
    if step := at.step:
        found.append(Trait(("made", type(at.move), state.phase), len(at.move.cards)))
        found += [Trait(("said", each.code), 1) for each in at.game.announcements(*step, state)]
    else:
        found.append(Trait(("set up", type(at.move)), 1))
    if not state.in_round:
        found.append(Trait(("ended", type(at.move)), all(state.hands)))
        found += [Trait(("scored", item.code), item.points) for item in state.results[-1].items]
    if at.is_lazy:
        found.append(Trait(("lazy",), 1))
    return found


def _sizes_of(new: Any, old: Any, name: str = "") -> Iterator[Trait]:
    """The size of each part of a state that has changed, such as a hand or a seat's sweeps."""
    if new is old or isinstance(new, Card):
        return
    if isinstance(new, int):
        yield Trait(name, new)
    elif isinstance(new, Cards | frozenset):
        yield Trait(name, len(new))
    elif isinstance(new, tuple):
        old = old if isinstance(old, tuple) else ()
        if len(new) != len(old):
            yield Trait(name, len(new))
        if new and not isinstance(new[0], Card):
            for entry, earlier in zip_longest(new, old):
                yield from _sizes_of(entry, earlier, f"{name}[]")
    elif has_fields(type(new)):
        for field, part in field_values(new).items():
            earlier = getattr(old, field, None)
            if part is not earlier and field not in ("to_move", "results"):
                yield from _sizes_of(part, earlier, f"{name}.{field}")
