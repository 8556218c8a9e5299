"""Starting the matches of one run of ``check_laws``."""

from collections import Counter
from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import Any

from attrs import evolve

from cardrules.core.cards import Card, Cards
from cardrules.testing.faults import Judge
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import SEEDS, Scope, Setup


class Dealer:
    """Gives each match a new seed, stacks some of the decks, and counts the rules."""

    def __init__(self, scope: Scope, judge: Judge, rng: Random) -> None:
        [self._game], self._judge, self._rng = scope.games, judge, rng
        self._can_stack = self._takes_a_deck(next(scope.setups(0)))
        self.rules_played = Counter[Any]()

    def deal(self, setup: Setup, *, share_stacked: float = 0) -> Position:
        setup = evolve(setup, seed=self._rng.randrange(SEEDS))
        start = self._judge.start(setup)
        if self._can_stack and self._rng.random() < share_stacked:
            deck = _badly_shuffled(start.state.match.deck, self._rng)
            start = self._judge.start(evolve(setup, deck=deck))
        self.rules_played[start.state.rules] += 1
        return start

    def _takes_a_deck(self, setup: Setup) -> bool:
        """A game that was written by hand may have other cards than its rules' ``deck_of`` says."""
        with suppress(Exception):
            match = setup.start(self._game).match
            evolve(setup, deck=match.shuffle(match.deck)).start(self._game)
            return True
        return False


def _badly_shuffled(deck: Cards, rng: Random) -> tuple[Card, ...]:
    """The deck sorted by suit or by rank, cut, and stirred a little. It deals freak hands."""
    cards = sorted(deck, key=attrgetter("face"))
    if rng.random() < 0.5:
        cards.sort(key=lambda card: 0 if card.is_joker else card.rank.number)
    cut = rng.randrange(len(cards))
    cards = cards[cut:] + cards[:cut]
    stirring = rng.choice([-25, -10, -4, 4, 10, 25])
    places = {card: place + stirring * rng.random() for place, card in enumerate(cards)}
    return tuple(sorted(cards, key=places.__getitem__, reverse=stirring < 0))
