"""What a run of ``check_laws`` has met."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from inspect import isfunction

from attrs import asdict, frozen

from cardrules.catalog import get_game, list_games
from cardrules.core.description import describe
from cardrules.core.errors import IllegalMove
from cardrules.core.game import Game
from cardrules.testing.laws.twins import Twin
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

    def __str__(self) -> str:
        lines = [f"{self.swept} moves were swept, and {self.positions} positions examined."]
        for name, counts in asdict(self, recurse=False).items():
            if isinstance(counts, Mapping) and counts:
                listing = ", ".join(f"{key}={count}" for key, count in counts.items())
                lines += textwrap.wrap(
                    f"{name}: {listing}", 96, subsequent_indent="    ", break_on_hyphens=False
                )
        return "\n".join(lines)


class Tally:
    """A :class:`Coverage` in the making."""

    def __init__(self, game: Game) -> None:
        self.positions = self.swept = 0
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

    def coverage(self, hooks: Mapping[str, int]) -> Coverage:
        return Coverage(
            positions=self.positions,
            swept=self.swept,
            phases=dict(self._phases),
            moves=dict(self._moves),
            refusals=dict(sorted(self._refusals.items())),
            items=dict(sorted(self._items.items())),
            hooks=dict(hooks),
            secrecy=dict(self._secrecy.most_common()),
        )


def gaps(coverage: Coverage) -> list[str]:
    """What to warn of."""
    found = []
    for key in [key for key, count in coverage.hooks.items() if not count]:
        name, _, hook = key.rpartition(".")
        what = "was never on offer" if hook.startswith("moves") else "never changed anything"
        found.append(
            f"In the variant {name!r}, {hook} {what}, so the laws have not tested it. "
            "Check its condition, or give check_laws players and rules under which it applies."
        )
    if "no-valid-swap" in coverage.secrecy and "swapped" not in coverage.secrecy:
        found.append(
            "The state's check() refused every swap of hidden cards, so the laws of secrecy "
            "never compared states with different hands."
        )
    return found


def unasked_methods(game: Game) -> Iterator[str]:
    """Warnings of methods in a variant's rules that are misspelt, or that another game asks for."""
    if not (layers := describe(game).variants):
        return
    own, base = game.Rules, layers[0].base
    asked = _methods(base.Rules)
    untouched = [name for name in asked if getattr(own, name) is getattr(base.Rules, name)]
    of_any_game = {name for each in list_games() for name in _methods(get_game(each).Rules)}
    for name in sorted(_methods(own) - asked):
        meant = get_close_matches(name, untouched, 1, cutoff=0.75)
        if meant or name in of_any_game:
            advice = f" Did you mean {meant[0]}?" if meant else ""
            yield f"{base.NAME} never asks its rules for {own.__name__}.{name}.{advice}"


def _methods(cls: type) -> set[str]:
    return {name for name in dir(cls) if name[0] != "_" and isfunction(getattr(cls, name))}
