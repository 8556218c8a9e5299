"""What each move of Casino does, and what follows it."""

from typing_extensions import assert_never

from cardrules.casino.building import is_one_sum
from cardrules.casino.legal import check_move, split_loose_and_builds
from cardrules.casino.moves import NOTATION, CardPlay, MakeBuild, Move, TableBuild, Take, Trail
from cardrules.casino.rounds import (
    deal_again,
    deal_round,
    score,
    sweeps_count,
    with_leftovers_taken,
)
from cardrules.casino.state import Build, State, evolve, next_with_cards
from cardrules.core._fast import constructor
from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, gather
from cardrules.core.match import with_seat
from cardrules.core.match._match import is_forfeited
from cardrules.core.moves import Deal, as_card, as_cards, check_held
from cardrules.core.positions import check_type
from cardrules.core.sums import adds_up

_new_build = constructor(Build)


def apply(state: State, move: Move | str) -> State:
    """The state after a move, or after its text. An illegal one raises ``IllegalMove``."""
    if type(state) is not State:
        check_type(state, State)
    move = NOTATION.admit(state, move)
    if isinstance(move, Deal):
        return deal_round(state.match.next_round())
    check_move(state, move)
    return _settle(_effect(state, move))


def stages(state: State, move: Move) -> tuple[State, ...]:
    """The table once a legal move's card is played, before any new hands or leftovers."""
    return () if isinstance(move, Deal) else (_effect(state, move),)


def _effect(state: State, move: CardPlay) -> State:
    rules, seat = state.match.rules, state.to_move
    match move:
        case Take():
            return _capture(state, move.card, move.taken)
        case Trail():
            table, builds = state.table | move.card, _builds_left(state, NO_CARDS)
        case MakeBuild():
            single = is_one_sum(rules, move, *split_loose_and_builds(state, move.onto))
            build = _new_build(move.value, move.onto | move.card, seat, not single, fresh=True)
            table, builds = state.table - move.onto, (*_builds_left(state, move.onto), build)
        case TableBuild():
            single = adds_up(move.stacked, move.value, rules.table_values)
            build = _new_build(move.value, move.stacked, seat, not single, fresh=True)
            table = state.table - move.stacked | move.card
            builds = (*_builds_left(state, NO_CARDS), build)
        case _:
            assert_never(move)
    return evolve(state, hands=state.hands_without(move.card), table=table, builds=builds)


def capture(state: State, card: Card | str, taken: CardsLike) -> State:
    """The mover takes cards with a card from the hand, whatever they are worth.

    It is for a house rule's own move, which goes on with :func:`end_turn`. The cards go to the
    mover's pile, from the table or from another pile. Emptying the table counts as a sweep, and a
    card that leaves a pile no longer marks one.

    :param card: The card that is played.
    :param taken: The cards that it takes.
    """
    check_type(state, State)
    card, taken = as_card(card), as_cards(taken)
    check_held(state.hands[state.to_move], card)
    captured = tuple(cards - taken for cards in state.captured)
    sweeps = tuple(cards - taken for cards in state.sweeps)
    return _capture(evolve(state, captured=captured, sweeps=sweeps), card, taken)


def _capture(state: State, card: Card, taken: Cards) -> State:
    seat, sweeps = state.to_move, state.sweeps
    table, builds = state.table - taken, _builds_left(state, taken)
    if not builds and not table and (state.builds or state.table) and sweeps_count(state):
        sweeps = with_seat(sweeps, seat, sweeps[seat] | card)
    return evolve(
        state,
        hands=state.hands_without(card),
        table=table,
        builds=builds,
        captured=with_seat(state.captured, seat, gather((state.captured[seat], taken, card))),
        sweeps=sweeps,
        last_taker=seat,
    )


def _builds_left(state: State, used: Cards) -> tuple[Build, ...]:
    """The builds that a move doesn't use. The mover's own are no longer fresh."""
    left = []
    for build in state.builds:
        if build.cards.isdisjoint(used):
            if build.fresh and build.owner == state.to_move:
                build = _new_build(build.value, build.cards, build.owner, build.multiple)
            left.append(build)
    return tuple(left)


def end_turn(state: State) -> State:
    """Pass the turn. If the hands are empty, deal new ones or else close and score the round."""
    check_type(state, State)
    return _settle(state) if state.in_round else state


def _settle(state: State) -> State:
    match, left = state.match, state.to_move + 1
    if (seat := next_with_cards(match, state.hands, left)) is not None:
        return evolve(state, to_move=seat)
    if state.stock:  # New hands, and nothing to the table. The turn order goes on.
        dealt, stock = deal_again(state)
        hands = tuple(map(Cards.__or__, state.hands, dealt))  # A seat that sits out keeps its own.
        return _settle(evolve(state, hands=hands, stock=stock))
    state = with_leftovers_taken(state)
    return state.end_round(score(state))


def play_on_without(state: State, seat: int) -> State:
    """The seat's builds fall apart into loose cards, and it no longer has the last take."""
    state = evolve(
        state,
        table=state.table.union(*[build.cards for build in state.builds if build.owner == seat]),
        builds=tuple(build for build in state.builds if build.owner != seat),
        last_taker=None if state.last_taker == seat else state.last_taker,
    )
    if is_forfeited(state.match):
        return state.end_round(score(state))
    return _settle(state) if state.to_move == seat else state
