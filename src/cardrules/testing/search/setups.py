"""The matches to try: which players, options, seeds and stacked decks."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import cycle, product
from random import Random
from typing import Any

from attrs import define, evolve, frozen

from cardrules.core.cards import Card
from cardrules.core.description import Variation
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game
from cardrules.core.options import pick_rules
from cardrules.core.options._info import changed
from cardrules.testing.search.options import (
    Change,
    all_together,
    alone_and_in_pairs,
    changes,
    own_changes,
)

SEEDS = 100_000


def checked_seed(seed: object) -> int:
    return check_int(seed, "The seed", -(LARGEST**3), LARGEST**3, "bad-seed")


@frozen
class Setup:
    """How a match starts. Its rules are changes to a base, so that two variants can share it."""

    players: int
    base: Any
    """A preset's name, or rules."""
    changes: tuple[Change, ...] = ()
    seed: int = 0
    deck: tuple[Card, ...] | None = None
    """The order of the first round's cards, in place of a shuffle."""

    def rules(self, game: Game) -> Any:
        """The rules for a game, which passes over changes to options that it doesn't have."""
        base = pick_rules(self.base, game.PRESETS)
        known = {path: value for path, value in self.changes if hasattr(base, path.split(".")[0])}
        return changed(base, known) if known else base

    def start(self, game: Game) -> Any:
        stacking: dict[str, Any] = {"deck": self.deck} if self.deck else {}
        return game.new_game(self.players, seed=self.seed, rules=self.rules(game), **stacking)

    def suits(self, *games: Game) -> bool:
        """Whether the games accept this mix of options and players.

        A crash, or a hook that gives a wrong answer, is no refusal. The laws should meet it.
        """
        for game in games:
            try:
                self.start(game)
            except Exception as error:
                if isinstance(error, InvalidSetup) and error.code != "bad-game":
                    return False
        return True

    def with_changes(self, more: Iterable[Change]) -> "Setup":
        return evolve(self, changes=(*self.changes, *more))


@define(slots=False)
class Scope:
    """The matches that a caller asks about. ``None`` is left to vary."""

    games: list[Game]
    players: int | None
    rules: Any

    def __attrs_post_init__(self) -> None:
        for game in self.games:
            check_game(game)

    @cached_property
    def own_changes(self) -> list[Change]:
        """The values to try for the options that variants have added."""
        if self.rules is not None:
            return []
        return list(dict.fromkeys(c for game in self.games for c in own_changes(game)))

    @cached_property
    def base_changes(self) -> list[Change]:
        """The values to try for the options of the base game."""
        if self.rules is not None:
            return []
        return [change for change in changes(self.games[0]) if change not in self.own_changes]

    def can_switch_on(self, layer: Variation) -> bool:
        """Whether a variant can be in force. It can't if the given rules switch it off."""
        return self.rules is None or layer.is_on(pick_rules(self.rules, self.games[0].PRESETS))

    def setups(self, seed: int, *, share_of_default: float = 0) -> Iterator[Setup]:
        """Setups without end, in which each preset meets each number of players in turn.

        Unless the rules are given, every other setup has the next change to an option of the base
        game. It is made to any preset, but `share_of_default` of them to the default rules for
        sure. A variant's own options are drawn afresh for every setup.
        """
        rng = Random(seed)
        plain, every = self._plain_setups, self.base_changes
        changes_in_turn = cycle(rng.sample(every, len(every)))
        for setup in cycle(rng.sample(plain, len(plain))):
            seed = rng.randrange(SEEDS)
            yield self._with_own_options(evolve(setup, seed=seed), rng)
            if not every:
                continue
            mix = [next(changes_in_turn)]
            if rng.random() < 0.3:
                mix += rng.choices(every, k=2)
            if rng.random() < 0.3:
                mix.insert(0, Change("rounds", rng.choice([1, 2, 3])))
            bases = rng.sample(plain, len(plain))
            if rng.random() < share_of_default:
                bases.sort(key=lambda base: base.base != "default")
            if other := self._first_to_take(mix, bases):
                yield self._with_own_options(evolve(other, seed=seed), rng)

    def combinations(self, rng: Random) -> Iterator[Setup]:
        """A variant's own options: all together, alone, in pairs, and with each of the base's."""
        together = all_together(self.own_changes)
        for mix in [*together, *alone_and_in_pairs(self.own_changes)]:
            if setup := self.setup_with(mix, rng):
                yield setup
        for mix, change in product(together, self.base_changes):
            if setup := self.setup_with([*mix, change], rng):
                yield setup
            else:  # Some of them rule others out, so each is tried without the rest.
                yield from filter(None, [self.setup_with([own, change], rng) for own in mix])

    def setup_with(self, mix: list[Change], rng: Random) -> Setup | None:
        """A setup with these changes: to the default rules if they allow it, or else a preset."""
        bases = rng.sample(self._plain_setups, len(self._plain_setups))
        bases.sort(key=lambda base: base.base != "default")
        return self._first_to_take(mix, bases)

    def plainer(self, setup: Setup) -> Iterator[Setup]:
        """Setups with one thing less, among those that the caller left open."""
        found = [evolve(setup, deck=None)]
        if self.rules is None:
            found.append(evolve(setup, base="default"))
        for change in setup.changes:
            found.append(evolve(setup, changes=tuple(c for c in setup.changes if c != change)))
        if self.players is None:
            counts = [count for count in self.games[0].PLAYERS if count < setup.players]
            found += [evolve(setup, players=count) for count in counts[:2]]
        return (other for other in found if other != setup and other.suits(*self.games))

    def _with_own_options(self, setup: Setup, rng: Random) -> Setup:
        """The setup with a random share of a variant's own options changed, if it allows them."""
        if not self.own_changes:
            return setup
        share = rng.choice([0.3, 0.6, 0.9])
        shuffled = rng.sample(self.own_changes, len(self.own_changes))
        one_for_each_option = {change.path: change for change in shuffled}.values()
        mix = [change for change in one_for_each_option if rng.random() < share]
        while mix and not setup.with_changes(mix).suits(*self.games):
            mix.pop()
        return setup.with_changes(mix)

    def _first_to_take(self, mix: list[Change], bases: list[Setup]) -> Setup | None:
        tries = (base.with_changes(mix) for base in bases)
        return next((setup for setup in tries if setup.suits(*self.games)), None)

    @cached_property
    def _plain_setups(self) -> list[Setup]:
        counts = self.games[0].PLAYERS if self.players is None else [self.players]
        bases = self.games[0].PRESETS if self.rules is None else [self.rules]
        wanted = [Setup(count, base) for count, base in product(counts, bases)]
        if not (possible := [setup for setup in wanted if setup.suits(*self.games)]):
            for game in self.games:  # One of them says why.
                wanted[0].start(game)
        return possible
