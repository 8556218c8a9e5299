"""What makes a build."""

from cardrules.casino.moves import MakeBuild, TableBuild
from cardrules.casino.rules import Rules
from cardrules.casino.state import Build
from cardrules.core.cards import Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.sums import adds_up, splits


def check_building_is_allowed(rules: Rules) -> None:
    if rules.building == "none":
        raise IllegalMove.because("bad-build/no-builds", "There is no building under these rules.")


def check_build(rules: Rules, move: MakeBuild, loose: Cards, builds: list[Build]) -> None:
    is_multiple = _is_compound if rules.building == "compound" else _is_more_of_the_same
    if is_one_sum(rules, move, loose, builds) or is_multiple(rules, move, loose, builds):
        return
    details = {"card": move.card, "value": move.value}
    if not move.onto:
        raise IllegalMove.because(
            "bad-build/on-nothing", "A build needs at least one card from the table.", **details
        )
    if any(build.multiple and build.value != move.value for build in builds):
        raise IllegalMove.because(
            "bad-build/raises-multiple", "A multiple build can't be raised.", **details
        )
    if _is_compound(rules, move, loose, builds):
        raise IllegalMove.because(
            "bad-build/two-actions",
            "A build is one action: make one sum of {value}, or add an equal card.",
            **details,
        )
    if builds:
        raise IllegalMove.because(
            "bad-build/wrong-raise",
            "{card} alone must raise a build to {value}, or be worth as much.",
            **details,
        )
    raise IllegalMove.because(
        "bad-build/wrong-sum",
        "{card} on {cards} doesn't make a build of {value}.",
        **details,
        cards=move.onto,
    )


def check_table_build(rules: Rules, move: TableBuild, builds: list[Build]) -> None:
    details = {"card": move.card, "value": move.value}
    if not rules.table_builds:
        raise IllegalMove.because(
            "bad-build/no-table-builds",
            "The card that you play must be part of the build.",
            **details,
        )
    if builds or len(move.stacked) != 2:
        raise IllegalMove.because(
            "bad-build/not-two-cards",
            "A build beside a trailed card is made of exactly two loose cards.",
            **details,
        )
    if not splits(move.stacked, move.value, rules.table_values):
        raise IllegalMove.because(
            "bad-build/wrong-pair",
            "{cards} must add up to {value}, or each be worth that.",
            **details,
            cards=move.stacked,
        )


def is_one_sum(rules: Rules, move: MakeBuild, loose: Cards, builds: list[Build]) -> bool:
    """Whether the card adds up to the value with loose cards, or with one single build."""
    if not builds:
        return bool(loose) and adds_up(loose | move.card, move.value, rules.table_values)
    return not loose and len(builds) == 1 and _can_raise(rules, move, builds[0])


def _can_raise(rules: Rules, move: MakeBuild, build: Build) -> bool:
    """Whether the card alone raises the build to the value."""
    return not build.multiple and move.value - build.value in rules.table_values[move.card]


def _is_more_of_the_same(rules: Rules, move: MakeBuild, loose: Cards, builds: list[Build]) -> bool:
    """Whether a card of the value goes on loose cards, or on one build, of that value."""
    cards = loose | move.card
    if rules.table_values.worth(move.value, among=cards) != cards:
        return False
    return [build.value for build in builds] == ([] if loose else [move.value])


def _is_compound(rules: Rules, move: MakeBuild, loose: Cards, builds: list[Build]) -> bool:
    """Whether the card and what it goes on are all in groups worth the value."""
    match [build for build in builds if build.value != move.value]:
        case []:
            return bool(move.onto) and splits(loose | move.card, move.value, rules.table_values)
        case [build] if _can_raise(rules, move, build):
            return not loose or splits(loose, move.value, rules.table_values)
        case _:
            return False
