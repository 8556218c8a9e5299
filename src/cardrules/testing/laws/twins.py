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
from cardrules.core.description import describe
from cardrules.core.description._sealing import check_state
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
    unseen = at.cards - at.seen_by(seat) - (at.played_cards if at.before else ())
    cards = list(unseen)
    shuffle = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    shuffled = _swapped(at, state, shuffle)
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
        if swap.keys().isdisjoint(pair) and (swapped := _swapped(at, state, pair)):
            state, swap = swapped, swap | pair
        if len(swap) == 2 * _MOST_PAIRS_SWAPPED:
            break
    return Twin(state, swap, "swapped" if swap else "no-valid-swap")


def step_with(at: Position, swap: Swap) -> tuple[Any, Any] | None:
    """The states before and after the last move, had it been made with cards swapped."""
    if at.before and at.step and (before := _swapped(at, reseeded(at.step[0]), swap)):
        with suppress(IllegalMove):
            return before, at.game.apply(before, at.move)
    return None


def twin_step(at: Position, seat: int | None) -> tuple[Any, Any] | None:
    """That step with the twin's cards, unless the seat's view would tell."""
    step = step_with(at, twin(at, seat).swap)
    if step and at.game.view(step[1], seat) == at.game.view(at.state, seat):
        return step
    return None


def twin_memos(at: Position) -> Any:
    """The memos that the last move or deal would have left with the twin's cards.

    If the twin would show in anything else, it proves nothing, and these are the true memos.
    """
    other = None
    if at.before is None and describe(at.game).variants:
        other = _twin_deal(at)
    elif step := step_with(at, twin(at, None).swap):
        other = step[1]
    if other is None or _view_without_memos(at, other) != _view_without_memos(at, at.state):
        other = at.state
    return other.match.variant_memos


def _twin_deal(at: Position) -> Any:
    """A variant's first state of a round, had its hooks been given a twin of the deal."""
    state, swap = at.state, twin(at, None).swap
    game = restacked(at.game, lambda layer: layer.hooks, deal=lambda s: renamed(reseeded(s), swap))
    if at.step:
        return game.apply(*at.step)
    deck = at.setup.deck if at.setup else None
    return game.new_game(
        state.players, seed=state.seed, rules=state.rules, dealer=state.dealer, deck=deck
    )


def _view_without_memos(at: Position, state: Any) -> Any:
    return evolve(at.game.view(state, None), variant_memos=())


def reseeded(state: Any) -> Any:
    return evolve(state, match=evolve(state.match, seed=f"not {state.seed[:20]}"))


def _swapped(at: Position, state: Any, swap: Swap) -> Any:
    """The state with cards swapped, in its sealed choices too, or ``None`` if that is invalid."""
    state = renamed(state, swap)
    if choices := state.match.sealed_choices:
        swapped = tuple(_swapped_choice(at, choice, swap) for choice in choices)
        state = evolve(state, match=evolve(state.match, sealed_choices=swapped))
    with suppress(InvalidSetup):
        check_state(at.game, state)
        return state
    return None


def _swapped_choice(at: Position, choice: Any, swap: Swap) -> Any:
    if choice.move is None:
        return choice
    return evolve(choice, move=str(renamed(at.game.parse_move(choice.move), swap)))
