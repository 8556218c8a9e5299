"""Choosing a position that is worth testing, since most positions of a match are alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from cardrules.core.move_lists import shortlist
from cardrules.frontend import Record
from cardrules.testing.walks import Style, Walk

_ANYWHERE = 0.2
"""The share of the choices that are made evenly among all the positions."""
_MOST_LAZY_MOVES = 150


class Place(NamedTuple):
    """A position that a walk has reached."""

    record: Record
    length: int
    landmarks: list[tuple[Any, ...]]
    """What sort of position it is: how it came about, and what can be done there."""
    is_crowded: bool
    """Whether its moves are lazy, and so slow to list."""


def places(style: Style, start: Record) -> Iterator[Place]:
    """The start, and the position after each move."""
    walk, length = Walk(style, start), 0
    while True:
        state = walk.record.state
        legal = start.game.legal_moves(state)
        moves = shortlist(legal, _MOST_LAZY_MOVES)
        landmarks: list[tuple[Any, ...]] = [("offered", k) for k in dict.fromkeys(map(type, moves))]
        if state.in_round:
            landmarks.append(("made", type(walk.move), state.phase))
        else:
            landmarks += [("ended", type(walk.move), all(state.hands)), ("made", state.phase)]
        yield Place(walk.record, length, landmarks, moves is not legal)
        if not moves:
            return
        walk.play_one_of(moves)
        length += 1


def until_crowded(match: Iterable[Place], most: int) -> Iterator[Place]:
    """The positions of a match, until so many have been crowded."""
    for place in match:
        yield place
        if (most := most - place.is_crowded) == 0:
            return


def choose(candidates: list[Place], rng: Random) -> Place:
    """Mostly choose a landmark first. The rarer it is, the likelier, and a round's end most."""
    if rng.random() < _ANYWHERE:
        return rng.choice(candidates)
    by_landmark = defaultdict(list)
    for place in candidates:
        for landmark in place.landmarks if place.length else [("start",)]:
            by_landmark[landmark].append(place)
    weights = [_weight(landmark, len(found)) for landmark, found in by_landmark.items()]
    return rng.choice(rng.choices(list(by_landmark.values()), weights)[0])


def _weight(landmark: tuple[Any, ...], times_met: int) -> float:
    importance = {"start": 0.2, "ended": 2}.get(landmark[0], 1)
    return float(importance / times_met**0.5)
