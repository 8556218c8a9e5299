"""The search for Casino's legal moves."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations
from typing import TypeVar

from cardrules.casino import refusals
from cardrules.casino.moves import MakeBuild, Move, TableBuild, Take, Trail
from cardrules.casino.state import Build, State, holds
from cardrules.core.cards import NO_CARDS, Card, Cards, PerCard, gather
from cardrules.core.checks import wrong_type
from cardrules.core.errors import IllegalMove
from cardrules.core.lazy import LazyMoves
from cardrules.core.sums import groups, pairs, subsets, sums

T = TypeVar("T")

CROWDED = 12
"""From this many loose cards and builds, the moves may be too many to list."""

_TRAILS = PerCard(Trail)


def legal_moves(state: State) -> Sequence[Move]:
    """Every legal move.

    On an ordinary table this is a tuple, with the takes first. From a dozen loose cards
    and builds it is a lazy sequence, with the trails first, which raises
    :class:`~cardrules.TooManyMoves` if asked to go past its 100,000th move.
    """
    if not isinstance(state, State):
        raise wrong_type(state, State)
    if not state.in_round:
        return state.moves_between_rounds()
    if len(state.table) + len(state.builds) >= CROWDED:
        return LazyMoves(
            partial(_trails_first, state),
            partial(_is_legal, state),
            partial(_candidates, state),
            state.hands[state.to_move] | state.whole_table,
        )
    return (*_takes(state), *_builds(state), *_trails(state))


def _trails_first(state: State) -> Iterator[Move]:
    return chain(_trails(state), _takes(state), _builds(state))


def _candidates(state: State, named: Cards) -> Iterator[Move]:
    """Every move that names exactly these cards, legal or not."""
    hand = state.hands[state.to_move]
    for card in named & hand:
        others = named - card
        yield Take(card, others) if others else Trail(card)
        for value in state.rules.hand_values.by_value(hand):
            yield from (MakeBuild(card, others, value), TableBuild(card, others, value))


def _is_legal(state: State, move: object) -> bool:
    if not isinstance(move, Trail | Take | MakeBuild | TableBuild):
        return False
    try:
        refusals.check(state, move)
    except IllegalMove:
        return False
    return True


def _keeps_values(
    state: State, card: Card, using: Sequence[Build] = (), built: int | None = None
) -> bool:
    """Whether the hand, without the card, still backs the mover's builds."""
    if not state.builds:
        return True  # A new build is only looked for in values that the hand holds.
    values = refusals.values_to_hold(state, using, built)
    return not values or holds(state.hands[state.to_move] - card, values, state.rules)


def _trails(state: State) -> Sequence[Trail]:
    trails = _TRAILS.of(state.hands[state.to_move])
    if not refusals.own_builds(state):
        return trails
    if refusals.must_take(state) or not refusals.may_trail(state):
        return ()
    return [trail for trail in trails if _keeps_values(state, trail.card)]


def _takes(state: State) -> Iterator[Take]:
    for card in state.hands[state.to_move]:
        for taken in _once_each(_takeable(state, card)):
            yield Take(card, taken)


def _takeable(state: State, card: Card) -> Iterator[Cards]:
    rules = state.rules
    if card == rules.clearing_card and state.whole_table:
        yield state.whole_table
    if not rules.hand_values[card] and _keeps_values(state, card):
        yield from map(Cards, state.table.of_rank(card.rank))
    for value in rules.hand_values[card]:
        for builds in _choices_of_builds(state, value):
            if _keeps_values(state, card, builds):
                loose = groups(state.table, value, rules.table_values)
                yield from _together(builds, chain([NO_CARDS], loose)) if builds else loose


def _builds(state: State) -> Iterator[MakeBuild | TableBuild]:
    rules, hand = state.rules, state.hands[state.to_move]
    if rules.building == "none" or refusals.must_take(state):
        return
    bases = _compound_bases if rules.building == "compound" else _simple_bases
    table_builds = (
        rules.table_builds and refusals.may_trail(state) and refusals.may_build(state, ())
    )
    for value, holders in rules.hand_values.by_value(hand).items():
        stacks = pairs(state.table, value, rules.table_values) if table_builds else ()
        for card in hand:
            if holders == [card]:
                continue  # Playing it would leave nothing to take the build with.
            for onto in _once_each(bases(state, card, value)):
                yield MakeBuild(card, onto, value)
            if stacks and _keeps_values(state, card, (), value):
                yield from [TableBuild(card, stacked, value) for stacked in stacks]


def _simple_bases(state: State, card: Card, value: int) -> Iterator[Cards]:
    """What the card can go on to build the value in one action."""
    values = state.rules.table_values
    if _may_build(state, card, (), value):
        for worth in values[card]:
            if worth < value:
                yield from sums(state.table, value - worth, values)
            elif worth == value:
                yield from subsets(state.table & values.worth(value))
    for build in state.builds:
        more = build.value == value and value in values[card]
        fits = more or refusals.raises(state.rules, card, build, value)
        if fits and _may_build(state, card, [build], value):
            yield build.cards


def _compound_bases(state: State, card: Card, value: int) -> Iterator[Cards]:
    """What the card can go on, when any number of other groups may join its own."""
    values = state.rules.table_values
    gaps = [value - worth for worth in values[card] if worth <= value]
    if not gaps:
        return
    raised = [build for build in state.builds if refusals.raises(state.rules, card, build, value)]
    for same in _choices_of_builds(state, value):
        if _may_build(state, card, same, value):
            yield from filter(None, _together(same, groups(state.table, value, values, first=gaps)))
        for builds in [(*same, build) for build in raised]:
            if _may_build(state, card, builds, value):
                yield from _together(builds, groups(state.table, value, values, first=[0]))


def _may_build(state: State, card: Card, using: Sequence[Build], value: int) -> bool:
    if not state.builds:
        return True
    return refusals.may_build(state, using) and _keeps_values(state, card, using, value)


def _choices_of_builds(state: State, value: int) -> Iterable[tuple[Build, ...]]:
    """Every choice among the builds of a value, starting with none."""
    builds = [build for build in state.builds if build.value == value]
    if not builds:
        return [()]
    return chain.from_iterable(combinations(builds, size) for size in range(len(builds) + 1))


def _together(builds: Sequence[Build], choices_of_loose: Iterable[Cards]) -> Iterator[Cards]:
    in_builds = gather([build.cards for build in builds])
    return (in_builds | loose for loose in choices_of_loose)


def _once_each(found: Iterable[T]) -> Iterator[T]:
    """A card with two values can reach the same cards in two ways."""
    seen: set[T] = set()
    for one in found:
        if one not in seen:
            seen.add(one)
            yield one
