"""States that differ from a given one only in what a seat can't know."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.errors import InvalidSetup
from cardrules.testing.position import Position


def twin(at: Position, seat: int | None) -> Any:
    """The state with another seed, and with cards swapped that the seat has never seen.

    It owes nothing to the game's own ``sample``, so it can't share that one's faults.
    """
    state = reseeded(at.state)
    for swap in _swaps(at, seat):
        swapped = _renamed(state, swap)
        try:
            swapped.check()
        except InvalidSetup:
            continue  # Open play rules it out, as when a seat has shown that it lacks a suit.
        return swapped
    return state


def reseeded(state: Any) -> Any:
    return attrs.evolve(state, match=attrs.evolve(state.match, seed=f"not {state.seed[:20]}"))


def _swaps(at: Position, seat: int | None) -> Iterator[dict[Card, Card]]:
    """All the unseen cards at once, and failing that, a held one with another."""
    rng, unseen = at.rng(), at.cards - at.seen_by(seat)
    cards, held = list(unseen), list(unseen & gather(at.state.hands))
    yield dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    for _ in range(4 if held else 0):
        one, other = rng.choice(held), rng.choice(cards)
        yield {one: other, other: one}


def _renamed(value: Any, swap: Mapping[Card, Card]) -> Any:
    if isinstance(value, Card):
        return swap.get(value, value)
    if isinstance(value, Cards):
        return gather([swap.get(card, card) for card in value])
    if type(value) in (tuple, frozenset):
        return type(value)([_renamed(entry, swap) for entry in value])
    if attrs.has(type(value)):
        fields = [field for field in attrs.fields(type(value)) if field.name != "match"]
        renamed = {f.alias: _renamed(getattr(value, f.name), swap) for f in fields if f.init}
        return attrs.evolve(value, **renamed)
    return value
