"""The check of a move of Casino: its cards, then the rules of taking, building and duties."""

from typing_extensions import assert_never

from cardrules.casino.building import check_build, check_building_is_allowed, check_table_build
from cardrules.casino.duties import Duties
from cardrules.casino.moves import CardPlay, MakeBuild, TableBuild, Take, Trail
from cardrules.casino.state import Build, State
from cardrules.casino.taking import check_take
from cardrules.core.cards import Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.moves import check_held


def check_move(state: State, move: CardPlay) -> None:
    """Raise :class:`IllegalMove` if the move breaks a rule."""
    rules, duties = state.match.rules, Duties(state)
    check_held(duties.hand, move.card)
    match move:
        case Trail():
            duties.check_trail()
            duties.check_keeps_values(move.card)
        case Take():
            loose, builds = split_loose_and_builds(state, move.taken)
            check_take(state, move, loose, builds)
            duties.check_keeps_values(move.card, builds)
        case MakeBuild():
            loose, builds = split_loose_and_builds(state, move.onto)
            check_building_is_allowed(rules)
            duties.check_build(builds)
            check_build(rules, move, loose, builds)
            duties.check_keeps_values(move.card, builds, move.value)
        case TableBuild():
            check_building_is_allowed(rules)
            duties.check_trail()
            duties.check_build(())
            check_table_build(rules, move, split_loose_and_builds(state, move.stacked)[1])
            duties.check_keeps_values(move.card, (), move.value)
        case _:
            assert_never(move)


def split_loose_and_builds(state: State, named: Cards) -> tuple[Cards, list[Build]]:
    """The loose cards and the builds that a move names. A build is used whole or not at all."""
    if named <= state.table:
        return named, []
    if absent := named - state.whole_table:
        raise IllegalMove.because(
            "not-on-table", "The table has no {cards}.", card=min(absent), cards=absent
        )
    builds = [build for build in state.builds if not build.cards.isdisjoint(named)]
    for build in builds:
        if not build.cards <= named:
            raise IllegalMove.because(
                "build-split",
                "{cards} is a build, so you must use all of it or none.",
                cards=build.cards,
                value=build.value,
            )
    return named & state.table, builds
