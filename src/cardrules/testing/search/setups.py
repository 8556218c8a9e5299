"""The matches to try: which players, options, seeds and stacked decks."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice, product
from operator import attrgetter
from random import Random
from typing import Any, TypeAlias

from attrs import evolve, frozen

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game
from cardrules.core.options import pick_rules
from cardrules.core.options._info import Option, by_path, changed
from cardrules.frontend import options

Change: TypeAlias = tuple[str, Any]
"""The path of an option, and a value for it."""

SEEDS = 100_000
_OTHER_WORTHS: list[dict[str, Any]] = [{"A": 11, "7H": 1}, {"K": 0}, {"Q": (), "3": (3, 12)}]
"""Changes to a table of card values. Each game takes those that its rules allow."""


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
        base = pick_rules(self.base, game.PRESETS)
        return changed(base, dict(self.changes)) if self.changes else base

    def start(self, game: Game) -> Any:
        stacking: dict[str, Any] = {"deck": self.deck} if self.deck else {}
        return game.new_game(self.players, seed=self.seed, rules=self.rules(game), **stacking)

    def suits(self, *games: Game) -> bool:
        """Whether the games accept this mix of options and players."""
        with suppress(InvalidSetup):
            return all(self.start(game) for game in games)
        return False


@frozen
class Scope:
    """The matches that a caller asks about. ``None`` is left to vary."""

    games: list[Game]
    players: int | None
    rules: Any

    def setups(self, seed: int, *, share_of_default: float = 0) -> Iterator[Setup]:
        """Setups without end, in which each preset meets each number of players in turn.

        Unless the rules are given, every other setup has the next change to an option. It is
        made to any preset, but `share_of_default` of them to the default rules for sure.
        """
        for game in self.games:
            check_game(game)
        rng = Random(check_int(seed, "The seed", -(LARGEST**3), LARGEST**3, "bad-seed"))
        plain = self._plain_setups()
        every = changes(self.games[0])
        options_in_turn = cycle(rng.sample(every, len(every)))
        for setup in cycle(rng.sample(plain, len(plain))):
            seed = rng.randrange(SEEDS)
            yield evolve(setup, seed=seed)
            if self.rules is None:
                mix = [next(options_in_turn)]
                if rng.random() < 0.3:
                    mix += rng.choices(every, k=2)
                if rng.random() < 0.3:
                    mix.insert(0, ("rounds", rng.choice([1, 2, 3])))
                bases = rng.sample(plain, len(plain))
                if rng.random() < share_of_default:
                    bases.sort(key=lambda base: base.base != "default")
                tries = (evolve(base, changes=tuple(mix), seed=seed) for base in bases)
                yield from islice((other for other in tries if other.suits(*self.games)), 1)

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

    def _plain_setups(self) -> list[Setup]:
        counts = self.games[0].PLAYERS if self.players is None else [self.players]
        bases = self.games[0].PRESETS if self.rules is None else [self.rules]
        wanted = [Setup(count, base) for count, base in product(counts, bases)]
        if not (possible := [setup for setup in wanted if setup.suits(*self.games)]):
            for game in self.games:  # One of them says why.
                wanted[0].start(game)
        return possible


def changes(game: Game) -> list[Change]:
    """Other values for each option. No limit is lifted, as a round might then never end."""
    found: list[Change] = []
    for path, option in by_path(options(game)).items():
        in_presets = map(attrgetter(path), game.PRESETS.values())
        for value in [*_telling_values(option), *in_presets]:
            if value != option.default and (path, value) not in found:
                found.append((path, value))
    return found


def _telling_values(option: Option) -> list[Any]:
    if option.type == "int":
        numbers = (1, 3) if option.optional else (0, option.default + 1)
        return [max(option.least or 0, number) for number in numbers]
    if option.type == "values" and option.default is not None:
        return [option.default.replace(worths) for worths in _OTHER_WORTHS]
    by_type: dict[str, list[Any]] = {"bool": [False, True], "card": [Card("7H")]}
    return [*by_type.get(option.type, option.choices), *[None] * option.optional]


def badly_shuffled(deck: Cards, rng: Random) -> tuple[Card, ...]:
    """The deck sorted by suit or by rank, cut, and stirred a little. It deals freak hands."""
    cards = sorted(deck, key=attrgetter("face"))
    if rng.random() < 0.5:
        cards.sort(key=lambda card: 0 if card.is_joker else card.rank.number)
    cut, stirring = rng.randrange(len(cards)), rng.choice([-25, -10, -4, 4, 10, 25])
    places = {card: n + stirring * rng.random() for n, card in enumerate(cards[cut:] + cards[:cut])}
    return tuple(sorted(cards, key=places.__getitem__, reverse=stirring < 0))
