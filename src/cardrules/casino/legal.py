"""Casino's legal moves, and the refusal of each move that breaks a rule."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from typing_extensions import assert_never

from cardrules.casino.building import check_build, check_building_is_allowed, check_table_build
from cardrules.casino.duties import Duties
from cardrules.casino.moves import CardPlay, MakeBuild, Move, TableBuild, Take, Trail, parse_move
from cardrules.casino.search import Search
from cardrules.casino.state import Build, State
from cardrules.casino.taking import check_take
from cardrules.core.cards import Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.move_lists import LazyMoves, MoveList, Moves, passes
from cardrules.core.moves import check_held
from cardrules.core.positions import check_type
from cardrules.core.values import by_value

CROWDED = 12
"""From this many loose cards and builds, the moves may be too many to list."""

_SIZES = (range(3), range(3, 5), range(5, 105))
"""A crowded table is searched once for each of these numbers of loose cards in a move."""


def legal_moves(state: State) -> Moves[Move]:
    """Every legal move.

    On an ordinary table this is a tuple, with the takes first. From a dozen loose cards and
    builds it is a :class:`~cardrules.core.move_lists.LazyMoves`, with the trails first and then
    the moves that use the fewest loose cards.
    """
    if type(state) is not State:
        check_type(state, State)
    if state.phase != "play":
        return state.moves_between_rounds()
    if len(state.table) + len(state.builds) < CROWDED:
        search = Search(state, most_loose=CROWDED)
        return MoveList([*search.takes(), *search.builds(), *search.trails()])
    return LazyMoves(
        partial(_smallest_first, state),
        is_legal=partial(_is_legal, state),
        candidates=partial(_candidates, state),
        cards=state.hands[state.to_move] | state.whole_table,
        parse=parse_move,
    )


def _smallest_first(state: State) -> Iterator[Move]:
    """A house rule that allows only small moves then needn't sift millions of large ones."""
    clears = [card for card in state.hands[state.to_move] if card.face is state.rules.clearing_card]
    clearing = [Take(card, state.whole_table) for card in clears]
    for sizes in _SIZES:
        search = Search(state, most_loose=sizes[-1])
        for move in chain[Move](search.trails(), search.takes(), search.builds()):
            if (0 if move in clearing else len(move.cards & state.table)) in sizes:
                yield move


def _candidates(state: State, named: Cards) -> Iterator[Move]:
    """Every move that names exactly these cards, legal or not."""
    hand = state.hands[state.to_move]
    for card in named & hand:
        others = named - card
        yield Take(card, others) if others else Trail(card)
        for value in by_value(hand, state.rules.hand_values):
            yield from (MakeBuild(card, others, value), TableBuild(card, others, value))


def _is_legal(state: State, move: object) -> bool:
    return isinstance(move, CardPlay) and passes(partial(check_move, state), move)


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
