"""Twins: states that differ from a given one only in what a seat can't know.

They owe nothing to the game's own ``sample``, so they can't share that one's faults.
"""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any, Literal, TypeAlias

from attrs import evolve, frozen

from cardrules.core.cards import Card
from cardrules.core.cards._nested import renamed
from cardrules.core.errors import IllegalMove, InvalidSetup
from cardrules.testing.search.hooks import restacked
from cardrules.testing.search.position import Position

Swap: TypeAlias = Mapping[Card, Card]
Outcome: TypeAlias = Literal["swapped", "nothing-to-swap", "no-valid-swap"]

_MOST_PAIRS_TRIED = 60
_MOST_PAIRS_SWAPPED = 2


@frozen
class Twin:
    state: Any
    swap: Swap
    outcome: Outcome
    """Whether any hand differs. It can't when all the unseen cards are in one hand, or in none."""


def twin(at: Position, seat: int | None) -> Twin:
    """The state with another seed, and with cards swapped that the seat has never seen."""
    if (twin, seat) not in at.notes:
        at.notes[twin, seat] = new_twin(at, seat, at.rng())
    found: Twin = at.notes[twin, seat]
    return found


def new_twin(at: Position, seat: int | None, rng: Random) -> Twin:
    state = reseeded(at.state)
    unseen = at.cards - at.seen_by(seat) - (at.step[1].cards if at.before and at.step else ())
    cards = list(unseen)
    shuffle = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    shuffled = _if_valid(renamed(state, shuffle))
    if shuffled is not None and shuffled.hands != state.hands:
        return Twin(shuffled, shuffle, "swapped")
    pairs = [
        (held, card) for hand in state.hands for held in hand & unseen for card in unseen - hand
    ]
    if not pairs:
        return Twin(shuffled or state, shuffle if shuffled else {}, "nothing-to-swap")
    # Open play rules some deals out, as when a seat has shown that it lacks a suit.
    swap: dict[Card, Card] = {}
    for one, other in rng.sample(pairs, min(len(pairs), _MOST_PAIRS_TRIED)):
        pair = {one: other, other: one}
        if swap.keys().isdisjoint(pair) and (swapped := _if_valid(renamed(state, pair))):
            state, swap = swapped, swap | pair
        if len(swap) == 2 * _MOST_PAIRS_SWAPPED:
            break
    return Twin(state, swap, "swapped" if swap else "no-valid-swap")


def step_with(at: Position, swap: Swap) -> tuple[Any, Any] | None:
    """The states before and after the last move, had it been made with cards swapped."""
    if at.before and at.step and (before := _if_valid(renamed(reseeded(at.before.state), swap))):
        with suppress(IllegalMove):
            return before, at.game.apply(before, at.move)
    return None


def twin_step(at: Position, seat: int | None) -> tuple[Any, Any] | None:
    """That step with the twin's cards, unless the seat could tell, apart from by the memos."""
    step = step_with(at, twin(at, seat).swap)
    return step if step and _looks_the_same(at, step[1], seat) else None


def twin_deal(at: Position) -> Any:
    """A variant's first state of a round, had its hooks been given a twin of the deal."""
    state, swap = at.state, twin(at, None).swap
    game = restacked(at.game, lambda layer: layer.hooks, deal=lambda s: renamed(reseeded(s), swap))
    if at.step:
        other = game.apply(*at.step)
    else:
        deck = at.setup.deck if at.setup else None
        other = game.new_game(
            state.players, seed=state.seed, rules=state.rules, dealer=state.dealer, deck=deck
        )
    return other if _looks_the_same(at, other, None) else None


def reseeded(state: Any) -> Any:
    return evolve(state, match=evolve(state.match, seed=f"not {state.seed[:20]}"))


def _if_valid(state: Any) -> Any:
    with suppress(InvalidSetup):
        state.check()
        return state
    return None


def _looks_the_same(at: Position, other: Any, seat: int | None) -> bool:
    one, another = (evolve(at.game.view(s, seat), variant_memos=()) for s in (at.state, other))
    return bool(one == another)
