"""What a run of ``check_laws`` has met."""

import textwrap
from collections import Counter
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from attrs import field, frozen

from cardrules.core.description import describe
from cardrules.core.errors import IllegalMove
from cardrules.core.game import Game
from cardrules.core.values import CardValues
from cardrules.testing.laws.twins import Twin
from cardrules.testing.search.options import options_of
from cardrules.testing.search.position import Position


class CoverageWarning(UserWarning):
    """The laws held, but something went untested, or looks like a mistake that may be meant."""


@frozen(kw_only=True)
class Coverage:
    """What :func:`check_laws` met, and how often. Print it for a summary."""

    positions: int
    """How many positions were put to all the laws."""
    swept: int = 0
    """How many moves the sweep made. The counts below leave those out."""
    phases: Mapping[str, int]
    """The positions that play reached in each phase. A phase that it never reached has 0."""
    moves: Mapping[str, int]
    """The moves made of each kind, by the name of its class. A kind never made has 0."""
    refusals: Mapping[str, int]
    """The positions in which some move was refused with each code."""
    items: Mapping[str, int]
    """The scoring items that were awarded, by their code."""
    hooks: Mapping[str, int]
    """The positions in which each hook of a variant changed anything.

    A key is the variant's name and the keyword, as in ``knocking.after``. A new kind of move
    counts when it is on offer, and has a key such as ``knocking.moves[Knock]``.
    """
    secrecy: Mapping[str, int]
    """How the laws of secrecy fared in giving the other seats different hands.

    ``swapped`` counts the times that they did. With ``nothing-to-swap``, the unseen cards were
    all in one hand or in none. With ``no-valid-swap``, the state's ``check()`` refused each try.
    """
    options: Mapping[str, Mapping[Any, int]] = field(factory=dict)
    """For each option, the matches that were played with each of its values.

    ``coverage.options["partners"][True]`` is the number that were played with partners.
    """

    def __str__(self) -> str:
        lines = [f"{self.swept} moves were swept, and {self.positions} positions examined."]
        for name in ("phases", "moves", "refusals", "items", "hooks", "secrecy"):
            lines += _wrapped(name, _listing(getattr(self, name)))
        varied = [f"{path} ({_listing(v)})" for path, v in self.options.items() if len(v) > 1]
        return "\n".join([*lines, *_wrapped("options", ", ".join(varied))])


def _listing(counts: Mapping[Any, int]) -> str:
    if any(isinstance(key, CardValues) for key in counts):
        return f"{len(counts)} tables"
    return ", ".join(f"{key}={count}" for key, count in counts.items())


def _wrapped(name: str, listing: str) -> list[str]:
    if not listing:
        return []
    return textwrap.wrap(f"{name}: {listing}", 96, subsequent_indent="    ", break_on_hyphens=False)


class Tally:
    """A :class:`Coverage` in the making."""

    def __init__(self, game: Game) -> None:
        self.positions = self.swept = 0
        self._paths = list(options_of(game))
        self._phases = Counter(dict.fromkeys((*game.State.phases, "deal", "over"), 0))
        self._moves = Counter({kind.__name__: 0 for kind in describe(game).moves})
        self._refusals, self._items, self._secrecy = Counter[str](), Counter[str](), Counter[str]()

    def reached(self, at: Position) -> None:
        self._phases[at.state.phase] += 1
        if at.step:
            before, move = at.step
            self._moves[type(move).__name__] += 1
            for result in at.state.results[len(before.results) :]:
                self._items.update(item.code for item in result.items)

    def examined(self, at: Position) -> None:
        self.positions += 1
        self._refusals.update(at.notes.get(IllegalMove, ()))
        self._secrecy.update(note.outcome for note in at.notes.values() if isinstance(note, Twin))

    def coverage(self, hooks: Mapping[str, int], rules_played: Mapping[Any, int]) -> Coverage:
        options = {path: Counter[Any]() for path in self._paths}
        for rules, matches in rules_played.items():
            for path, values in options.items():
                values[attrgetter(path)(rules)] += matches
        return Coverage(
            positions=self.positions,
            swept=self.swept,
            phases=dict(self._phases),
            moves=dict(self._moves),
            refusals=dict(sorted(self._refusals.items())),
            items=dict(sorted(self._items.items())),
            hooks=dict(hooks),
            secrecy=dict(self._secrecy.most_common()),
            options={path: dict(values.most_common()) for path, values in options.items()},
        )
