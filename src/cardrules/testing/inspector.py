"""Following a match, and choosing the positions that are put to all the laws."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from cardrules.core.game import Game
from cardrules.frontend import Record
from cardrules.testing import laws
from cardrules.testing.coverage import Tally
from cardrules.testing.faults import Fault, first_fault
from cardrules.testing.hooks import HookWatcher
from cardrules.testing.laws.play import LONGEST_ROUND
from cardrules.testing.position import Position
from cardrules.testing.search import MOST_ROUNDS
from cardrules.testing.setups import Setup
from cardrules.testing.walks import RANDOM, SKILFUL, Style, Walk

_LONGEST_STYLED_WALK = 300
"""Random play goes on to the end of that round, since only it is bound to get there."""
_MOST_CROWDED = 6
"""A match is left after so many positions whose moves are lazy, and so are slow to list."""


class _Visit(NamedTuple):
    at: Position
    traits: set[object]
    """What sets it apart, such as the names of the hooks that changed something there."""
    next_move: Any
    is_dead_end: bool
    """Whether there is no move, or the game has raised an error."""


class Inspector:
    """Checks matches against some laws, and tries the moves of each in the others.

    :param eagerness: So many positions of a match are examined for sure, and ever fewer after.
    """

    def __init__(self, game: Game, names: list[str], *, eagerness: int = 1) -> None:
        self._game, self._eagerness = game, eagerness
        self._quick = [name for name in names if name in laws.AFTER_EVERY_MOVE]
        self._thorough = [name for name in names if name in laws.IN_SOME_POSITIONS]
        self._slow = [name for name in names if name in laws.IN_FEWER_POSITIONS]
        self._opening = [name for name in names if name in laws.ONCE_A_MATCH]
        self._played: dict[type, list[Any]] = {}
        self._examined: set[object] = set()
        self.tally, self.watcher = Tally(game), HookWatcher(game)

    def follow(self, style: Style, setup: Setup, most_moves: int) -> Fault | None:
        """Check the quick laws after each move, and all in each new kind of position."""
        chance, met = Random(setup.seed), set[object]()
        for visit in self._visits(style, setup, most_moves):
            at = visit.at
            is_sampled = chance.random() < self._eagerness / (2 * at.length + 1)
            at.is_examined = visit.is_dead_end or not visit.traits <= met or is_sampled
            if fault := first_fault(at, self._quick):
                return fault
            if at.is_examined:
                met |= visit.traits
                if fault := self._examine(visit, chance):
                    return fault
        return None

    def look_for_hooks(self, style: Style, setup: Setup) -> Fault | None:
        """Only play, and check the laws where a hook changes something for the first time."""
        for visit in self._visits(style, setup, _LONGEST_STYLED_WALK):
            if any(n == 1 and hook in visit.traits for hook, n in self.watcher.counts.items()):
                fault = first_fault(visit.at, self._quick)
                if fault := fault or self._examine(visit, Random(setup.seed)):
                    return fault
        return None

    def _examine(self, visit: _Visit, chance: Random) -> Fault | None:
        at = visit.at
        at.borrowed = [str(chance.choice(moves)) for moves in self._played.values()]
        at.borrowed += [] if visit.next_move is None else [str(visit.next_move)]
        names = self._thorough + ([] if at.length else self._opening)
        if visit.traits - self._examined or chance.random() < self._eagerness / 10:
            names += self._slow
        self._examined |= visit.traits
        fault = first_fault(at, names)
        self.tally.examined(at)
        return fault

    def _visits(self, style: Style, setup: Setup, most_moves: int) -> Iterator[_Visit]:
        at = Position(Record(self._game, setup.start(self._game)))
        walk, crowded = Walk(style, at.record), 0
        if style is not RANDOM:
            most_moves = min(most_moves, _LONGEST_STYLED_WALK)
        while True:
            traits, after, walk.move = set[object](), None, None
            with suppress(Exception):  # The laws say what is wrong, with the move that shows it.
                traits = {*self.watcher.look(at), *_traits(at)}
                if at.listed:
                    after = Position(walk.play_one_of(at.listed), at, walk.move)
            self.tally.reached(at)
            yield _Visit(at, traits, walk.move, after is None)
            if after is None or at.length >= most_moves or at.in_round >= LONGEST_ROUND:
                return
            crowded += at.is_lazy
            is_long = at.length >= _LONGEST_STYLED_WALK and after.state.round > at.state.round
            if is_long or (style is not SKILFUL and after.state.round >= MOST_ROUNDS):
                return
            if crowded > _MOST_CROWDED:
                return
            self._played.setdefault(type(walk.move), []).append(walk.move)
            at = after


def _traits(at: Position) -> set[object]:
    """What makes a position one of a kind: its phase, moves, empty zones and announcements."""
    kinds = [(kind, count > 1) for kind, count in Counter(map(type, at.listed)).items()]
    empty = [zone.id for zone in at.zones if not zone.cards and zone.owner is None]
    said = [each.code for each in at.game.announcements(*at.step, at.state)] if at.step else []
    return {(at.state.phase, trait) for trait in (*kinds, *empty, at.is_lazy)} | set(said)
