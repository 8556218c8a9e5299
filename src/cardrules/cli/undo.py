"""How far back ``undo`` goes, and when it would be unfair to the others."""

from typing import Any

from cardrules.core.cards import Card
from cardrules.core.description import describe
from cardrules.core.errors import InvalidSetup
from cardrules.core.game import Game
from cardrules.frontend import Record, SitOut, table


def taken_back(record: Record, humans: int) -> Record:
    """The match before the mover's last move. Among people, that must have revealed nothing."""
    earlier = _before_last_move(record, humans)
    if humans > 1 and _showed_a_secret_move(record, earlier):
        raise InvalidSetup.because(
            "bad-step/secret", "You can't take that back, since it may have revealed a secret move."
        )
    if humans > 1 and _showed_a_card(record, earlier):
        raise InvalidSetup.because(
            "bad-step/new-card", "You can't take that back, since you have seen a new card."
        )
    return earlier


def _before_last_move(record: Record, humans: int) -> Record:
    """Go back over the bots' moves, but not over another person's, or over a `SitOut`."""
    seat = record.state.to_move
    while record.moves and not isinstance(record.moves[-1], SitOut):
        [step] = record.replay(None, since=len(record.moves))
        record = record.undo()
        if step.mover == seat:
            return record
        if step.mover in range(humans):
            raise InvalidSetup.because(
                "bad-step/other-person", "You have no move to take back since another person moved."
            )
    raise InvalidSetup.because("bad-step/no-move", "You have no move to take back.")


def _showed_a_secret_move(record: Record, earlier: Record) -> bool:
    """Whether one of the moves to take back follows a secret move, which it may have revealed."""
    is_secret, moves = describe(record.game).is_secret, record.moves
    for number in range(max(len(earlier.moves) - 1, 0), len(moves) - 1):
        move = moves[number]
        if not isinstance(move, SitOut) and is_secret(record.state_at(number), move):
            return True
    return False


def _showed_a_card(record: Record, earlier: Record) -> bool:
    """Whether the seat to move has learnt anything about a hidden card since the earlier record."""
    game, seat, then = record.game, record.state.to_move, earlier.state
    for count in range(len(earlier.moves), len(record.moves)):
        later = record.state_at(count + 1)
        if (
            later.round != then.round
            or not _in_sight(game, later, seat) <= _in_sight(game, then, seat)
            # A card that was in sight is news too, if it comes out of a reshuffled stock.
            or _stocks(game, later) != _stocks(game, then)
        ):
            return True
    return False


def _in_sight(game: Game, state: Any, seat: int) -> set[Card]:
    return {card for zone in table(game, state, seat) for card in zone.cards}


def _stocks(game: Game, state: Any) -> list[int]:
    return [zone.count for zone in table(game, state, None) if zone.kind == "stock"]
