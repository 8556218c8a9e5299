"""How far back ``undo`` goes, and when it would be unfair to the others."""

from typing import Any

from cardrules.core.cards import Card
from cardrules.core.game import Game
from cardrules.frontend import Record, table


def last_decision(record: Record, humans: int) -> Record | None:
    """The match before the mover's last move, unless another person has moved since."""
    seat = record.state.to_move
    for _ in record.moves:
        record = record.undo()
        if record.state.to_move < humans:
            return record if record.state.to_move == seat else None
    return None


def showed_a_card(record: Record, since: Record) -> bool:
    """Whether the seat to move has learnt anything about a hidden card since an earlier point."""
    game, seat, earlier = record.game, record.state.to_move, since.state
    for count in range(len(since.moves), len(record.moves)):
        later = record.state_at(count + 1)
        if (
            later.round != earlier.round
            or not _in_sight(game, later, seat) <= _in_sight(game, earlier, seat)
            # A card that was in sight is news too, if it comes out of a reshuffled stock.
            or _stocks(game, later) != _stocks(game, earlier)
        ):
            return True
    return False


def _in_sight(game: Game, state: Any, seat: int) -> set[Card]:
    return {card for zone in table(game, state, seat) for card in zone.cards}


def _stocks(game: Game, state: Any) -> list[int]:
    return [zone.count for zone in table(game, state, None) if zone.kind == "stock"]
