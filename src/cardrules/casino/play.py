"""What each move of Casino does."""

from attrs import evolve
from typing_extensions import assert_never

from cardrules.casino import refusals
from cardrules.casino.dealing import HAND_SIZE, deal_round, next_with_cards
from cardrules.casino.moves import NOTATION, MakeBuild, Move, TableBuild, Take, Trail
from cardrules.casino.scoring import score, sweeps_count
from cardrules.casino.state import Build, State
from cardrules.core.cards import NO_CARDS, Cards, gather
from cardrules.core.deck import deal
from cardrules.core.match import with_seat
from cardrules.core.moves import Deal
from cardrules.core.positions import check_type
from cardrules.core.sums import adds_up


def apply(state: State, move: Move | str) -> State:
    """The state after a move, or after its text. An illegal one raises ``IllegalMove``."""
    check_type(state, State)
    move = NOTATION.admit(state, move)
    if isinstance(move, Deal):
        return deal_round(state.match.next_round())
    refusals.check(state, move)
    after = _play(state, move)
    return after if after.stock or any(after.hands) else _close(after)


def _play(state: State, move: Trail | Take | MakeBuild | TableBuild) -> State:
    match, seat = state.match, state.to_move
    table, builds = _table_after(state, move)
    captured, sweeps, last_taker = state.captured, state.sweeps, state.last_taker
    if type(move) is Take:
        captured = with_seat(captured, seat, gather((captured[seat], move.taken, move.card)))
        last_taker = seat
        if not builds and not table and sweeps_count(state):
            sweeps = with_seat(sweeps, seat, sweeps[seat] | move.card)
    hands, stock = state.hands_without(move.card), state.stock
    if stock and not any(hands):  # New hands, and nothing to the table. The turn order goes on.
        hands, stock = deal(stock, match.players, HAND_SIZE, first=match.first)
    left = next_with_cards(hands, seat + 1)
    return State(match, "play", left, hands, table, builds, stock, captured, sweeps, last_taker)


def _table_after(
    state: State, move: Trail | Take | MakeBuild | TableBuild
) -> tuple[Cards, tuple[Build, ...]]:
    """The loose cards and the builds that the move leaves."""
    match move:
        case Trail():
            return state.table | move.card, _builds_left(state, NO_CARDS)
        case Take():
            return state.table - move.taken, _builds_left(state, move.taken)
        case MakeBuild():
            single = refusals.is_one_sum(state.rules, move, *refusals.sort_out(state, move.onto))
            build = Build(move.value, move.onto | move.card, state.to_move, not single, fresh=True)
            return state.table - move.onto, (*_builds_left(state, move.onto), build)
        case TableBuild():
            single = adds_up(move.stacked, move.value, state.rules.table_values)
            build = Build(move.value, move.stacked, state.to_move, not single, fresh=True)
            return state.table - move.stacked | move.card, (*_builds_left(state, NO_CARDS), build)
        case _:
            assert_never(move)


def _builds_left(state: State, used: Cards) -> tuple[Build, ...]:
    """The builds that a move doesn't use. The mover's own are no longer fresh."""
    left = []
    for build in state.builds:
        if build.cards.isdisjoint(used):
            aged = build.fresh and build.owner == state.to_move
            left.append(evolve(build, fresh=False) if aged else build)
    return tuple(left)


def _close(state: State) -> State:
    """Give the leftovers to the last taker, and score the round."""
    if (seat := state.last_taker) is not None:
        captured = with_seat(state.captured, seat, state.captured[seat] | state.table)
        state = evolve(state, table=NO_CARDS, captured=captured)
    return state.end_round(score(state))
