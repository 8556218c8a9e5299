"""The rules of Casino, as the reasons to refuse a move."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from typing_extensions import assert_never

from cardrules.casino.moves import MakeBuild, TableBuild, Take, Trail
from cardrules.casino.rules import Rules
from cardrules.casino.state import Build, State, holds
from cardrules.core.cards import Card, Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.moves import check_held
from cardrules.core.sums import adds_up, splits


def check(state: State, move: Trail | Take | MakeBuild | TableBuild) -> None:
    """Raise :class:`IllegalMove` if the move breaks a rule."""
    rules, hand, duties = state.match.rules, state.hands[state.to_move], duties_of(state)
    check_held(hand, move.card)
    builds: Sequence[Build] = ()
    built: tuple[int, ...] = ()
    match move:
        case Trail():
            _check_duties(duties, trails=True)
        case Take():
            loose, builds = sort_out(state, move.taken)
            if not _takes(state, move, loose, builds):
                raise _no_match(rules, move)
        case MakeBuild():
            loose, builds = sort_out(state, move.onto)
            _check_may_build(rules, duties, builds, trails=False)
            _check_build(rules, move, loose, builds)
            built = (move.value,)
        case TableBuild():
            _check_may_build(rules, duties, (), trails=True)
            _check_table_build(rules, move, sort_out(state, move.stacked)[1])
            built = (move.value,)
        case _:
            assert_never(move)
    if values := duties.values(builds, *built) if duties else built:
        _check_values_held(rules, hand - move.card, values)


def sort_out(state: State, named: Cards) -> tuple[Cards, list[Build]]:
    """The loose cards and the builds that a move names."""
    if named <= state.table:
        return named, []
    if absent := named - state.whole_table:
        message = f"The table has no {absent}."
        raise IllegalMove("not-on-table", message, card=min(absent), cards=absent)
    builds = [build for build in state.builds if build.cards & named]
    for build in builds:
        if not build.cards <= named:
            message = f"{build.cards} is a build, so you must use all of it or none."
            raise IllegalMove("build-split", message, cards=build.cards, value=build.value)
    return named & state.table, builds


# Taking


def _takes(state: State, move: Take, loose: Cards, builds: list[Build]) -> bool:
    rules, card = state.match.rules, move.card
    if card is rules.clearing_card and move.taken == state.whole_table:
        return bool(move.taken)
    values = rules.hand_values[card]
    if not values:
        return not builds and [other.rank for other in loose] == [card.rank]
    for value in values:
        if builds and any(build.value != value for build in builds):
            continue
        if (builds and not loose) or splits(loose, value, rules.table_values):
            return True
    return False


def _no_match(rules: Rules, move: Take) -> IllegalMove:
    values = rules.hand_values[move.card]
    if not values:
        message = f"{move.card} has no value, so it takes one loose card of its own rank."
    else:
        worth = " or all worth ".join(map(str, values))
        message = f"{move.card} takes cards, sums and builds that are all worth {worth}."
    if move.card == rules.clearing_card:
        message += " It may also take the whole table."
    return IllegalMove("no-match", message, card=move.card, values=values)


# Building


def is_one_sum(rules: Rules, move: MakeBuild, loose: Cards, builds: Sequence[Build]) -> bool:
    """Whether the card adds up to the value with loose cards, or with one single build."""
    if not builds:
        return bool(loose) and adds_up(loose | move.card, move.value, rules.table_values)
    return not loose and len(builds) == 1 and raises(rules, move.card, builds[0], move.value)


def raises(rules: Rules, card: Card, build: Build, value: int) -> bool:
    """Whether the card alone raises the build to the value."""
    return not build.multiple and value - build.value in rules.table_values[card]


def _is_more(rules: Rules, move: MakeBuild, loose: Cards, builds: list[Build]) -> bool:
    """Whether a card of the value goes on loose cards, or on one build, of that value."""
    if not loose | move.card <= rules.table_values.worth(move.value):
        return False
    return [build.value for build in builds] == ([] if loose else [move.value])


def _is_compound(rules: Rules, move: MakeBuild, loose: Cards, builds: list[Build]) -> bool:
    """Whether the card and what it goes on are all in groups worth the value."""
    match [build for build in builds if build.value != move.value]:
        case []:
            return bool(move.onto) and splits(loose | move.card, move.value, rules.table_values)
        case [build] if raises(rules, move.card, build, move.value):
            return not loose or splits(loose, move.value, rules.table_values)
        case _:
            return False


def _check_build(rules: Rules, move: MakeBuild, loose: Cards, builds: list[Build]) -> None:
    is_multiple = _is_compound if rules.building == "compound" else _is_more
    if is_one_sum(rules, move, loose, builds) or is_multiple(rules, move, loose, builds):
        return
    if any(build.multiple and build.value != move.value for build in builds):
        message = "A multiple build can't be raised."
    elif _is_compound(rules, move, loose, builds):
        message = f"A build is one action: make one sum of {move.value}, or add an equal card."
    elif builds:
        message = f"{move.card} alone must raise a build to {move.value}, or be worth as much."
    else:
        message = f"{move.card} on {move.onto or 'nothing'} doesn't make a build of {move.value}."
    raise IllegalMove("bad-build", message, card=move.card, value=move.value)


def _check_table_build(rules: Rules, move: TableBuild, builds: list[Build]) -> None:
    if not rules.table_builds:
        message = "The card that you play must be part of the build."
    elif builds or len(move.stacked) != 2:
        message = "A build beside a trailed card is made of exactly two loose cards."
    elif not splits(move.stacked, move.value, rules.table_values):
        message = f"{move.stacked} must add up to {move.value}, or each be worth that."
    else:
        return
    raise IllegalMove("bad-build", message, card=move.card, value=move.value)


# The duties of a build's owner


class Duties(NamedTuple):
    """The duties of a mover who owns builds."""

    rules: Rules
    hand: Cards
    builds: list[Build]
    must_take: bool
    may_trail: bool

    def may_build(self, using: Sequence[Build]) -> bool:
        """Whether the mover is free to make a build that includes these."""
        if self.rules.owner_builds == "own":
            return any(build in self.builds for build in using)
        return self.rules.owner_builds == "any"

    def values(self, using: Sequence[Build], *built: int) -> set[int]:
        """The values among the mover's builds, after a move that uses some and may make one."""
        return {build.value for build in self.builds if build not in using}.union(built)

    def keeps_values(self, card: Card, using: Sequence[Build] = (), *built: int) -> bool:
        """Whether the hand, without the card, still backs the mover's builds."""
        return holds(self.hand - card, self.values(using, *built), self.rules)


def duties_of(state: State) -> Duties | None:
    """The mover's duties, or ``None`` if they own no build."""
    own, fresh = [], False
    for build in state.builds:
        if build.owner == state.to_move:
            own.append(build)
            fresh = fresh or build.fresh
    if not own:
        return None
    rules = state.match.rules
    takes = rules.owner_must == "take"
    return Duties(rules, state.hands[state.to_move], own, takes and fresh, takes)


def _check_duties(duties: Duties | None, *, trails: bool) -> None:
    if duties and duties.must_take:
        message = "You must take something this turn, because you built on your last one."
        raise IllegalMove("must-take", message)
    if duties and trails and not duties.may_trail:
        raise IllegalMove("may-not-trail", "You may not trail while you own a build.")


def _check_may_build(
    rules: Rules, duties: Duties | None, using: Sequence[Build], *, trails: bool
) -> None:
    if rules.building == "none":
        raise IllegalMove("bad-build", "There is no building under these rules.")
    _check_duties(duties, trails=trails)
    if duties and not duties.may_build(using):
        only = "only on it" if rules.owner_builds == "own" else "no more"
        raise IllegalMove("one-build", f"While you own a build, you may build {only}.")


def _check_values_held(rules: Rules, kept: Cards, values: Collection[int]) -> None:
    if not holds(kept, values, rules):
        ordered = tuple(sorted(values))
        needed = " and another worth ".join(map(str, ordered))
        message = f"You must keep a card worth {needed} in your hand, to take what you build."
        lacking = min(ordered, key=lambda value: len(kept & rules.hand_values.worth(value)))
        raise IllegalMove("must-hold-value", message, value=lacking, values=ordered)
