"""Twins: states that differ from a given one only in what a seat can't know.

They owe nothing to the game's own ``sample``, so they can't share that one's faults.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, TypeAlias

import attrs
from attrs import evolve, frozen

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.errors import IllegalMove, InvalidSetup
from cardrules.testing.position import Position
from cardrules.variants.house_rules import HouseRules
from cardrules.variants.variant import house_rules, with_house_rules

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
    if seat not in at.twins:
        at.twins[seat] = _twin(at, seat)
    found: Twin = at.twins[seat]
    return found


def _twin(at: Position, seat: int | None) -> Twin:
    state, rng = reseeded(at.state), at.rng()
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


def twin_step(at: Position, seat: int | None) -> tuple[Any, Any] | None:
    """The states before and after the last move, had it been made with the twin's cards.

    It is ``None`` if the seat could tell, apart from by the memos, that the cards were others.
    """
    if at.before is None or at.step is None:
        return None
    before = _if_valid(renamed(reseeded(at.step[0]), twin(at, seat).swap))
    with suppress(IllegalMove):
        if before and _looks_the_same(at, after := at.game.apply(before, at.step[1]), seat):
            return before, after
    return None


def twin_deal(at: Position) -> Any:
    """A variant's first state of a round, had its hooks been given a twin of the deal."""
    state, swap = at.state, twin(at, None).swap
    swapping = HouseRules(name="twin", deal=lambda dealt: renamed(reseeded(dealt), swap))
    game = with_house_rules(at.game, (swapping, *house_rules(at.game)))
    if at.step:
        other = game.apply(*at.step)
    else:
        other = game.new_game(
            state.players, seed=state.seed, rules=state.rules, dealer=state.dealer
        )
    return other if _looks_the_same(at, other, None) else None


def reseeded(state: Any) -> Any:
    return evolve(state, match=evolve(state.match, seed=f"not {state.seed[:20]}"))


def renamed(value: Any, swap: Swap) -> Any:
    """The value with other cards in it. The match, which has the rules and memos, is left alone."""
    if isinstance(value, Card):
        return swap.get(value, value)
    if isinstance(value, Cards):
        return gather([swap.get(card, card) for card in value])
    if type(value) in (tuple, frozenset):
        return type(value)([renamed(entry, swap) for entry in value])
    if attrs.has(type(value)):
        fields = [field for field in attrs.fields(type(value)) if field.name != "match"]
        changed = {f.alias: renamed(getattr(value, f.name), swap) for f in fields if f.init}
        return evolve(value, **changed)
    return value


def _if_valid(state: Any) -> Any:
    with suppress(InvalidSetup):
        state.check()
        return state
    return None


def _looks_the_same(at: Position, other: Any, seat: int | None) -> bool:
    one, another = (evolve(at.game.view(s, seat), variant_memos=()) for s in (at.state, other))
    return bool(one == another)
