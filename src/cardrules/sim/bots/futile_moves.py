"""Moves that a bot shouldn't make however good they look: those that give up, or waste time."""

from contextlib import suppress
from typing import Any

from attrs import evolve

from cardrules.core.errors._arguments import LARGEST
from cardrules.core.game import Game
from cardrules.core.match import MatchRules
from cardrules.core.move_lists import shortlist
from cardrules.core.scoring import Item

_MOST_REPLIES = 40


def may_mark_time(before: Any, after: Any, *, is_new_kind: bool) -> bool:
    """Whether a move could be part of a loop, by a quick look.

    The game's own moves are trusted unless they keep the turn, the phase and the hand's size.
    """
    seat = before.to_move
    if is_new_kind:
        keeps_turn_or_hand = after.to_move == seat or after.hands[seat] == before.hands[seat]
        return bool(after.in_round and keeps_turn_or_hand)
    return bool(
        after.to_move == seat
        and after.phase == before.phase
        and len(after.hands[seat]) == len(before.hands[seat])
    )


def leads_nowhere(game: Game, before: Any, after: Any) -> bool:
    """Whether a move leaves every card where it was, or the next move can put them all back."""
    was = layout(game, before)
    if layout(game, after) == was:
        return True
    replies = shortlist(game.legal_moves(after), _MOST_REPLIES)[:_MOST_REPLIES]
    return any(layout(game, game.apply(after, reply)) == was for reply in replies)


def layout(game: Game, state: Any) -> tuple[object, ...]:
    """The phase, where the cards lie, and who sees them."""
    return state.phase, [(zone.cards, zone.open_to, zone.shown) for zone in game.zones(state)]


def gives_up(before: Any, after: Any) -> bool:
    """Whether the mover has lost the match by this move, even if the others play on."""
    seat = before.to_move
    if after.is_over:
        return seat not in after.winners
    if seat in after.match.seats_out_for_good:
        return True
    return not _could_win(after, seat) and _could_win(before, seat)


def _could_win(state: Any, seat: int) -> bool:
    """Whether the seat would win if this were the last round, and it scored far the best."""
    rules = state.rules
    if type(rules).winners_of is not MatchRules.winners_of:
        landslide = Item("landslide", seat, -LARGEST if rules.low_wins else LARGEST)
        with suppress(Exception):  # The rules' own code wasn't written for such a position.
            last_round = evolve(state, match=evolve(state.match, rules=evolve(rules, rounds=1)))
            return seat in last_round.end_round([landslide]).winners
    return True
