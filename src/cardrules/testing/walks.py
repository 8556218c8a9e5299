"""Random play that reaches rare moves."""

from collections.abc import Sequence
from random import Random
from typing import Any

from cardrules.core.game import Game, M, S, V
from cardrules.core.move_lists import shortlist
from cardrules.frontend import Record


def random_record(game: Game[S, M, V, Any], state: S, moves: int) -> Record[S, M, V]:
    """Play so many random moves, or until none is left. The state's seed decides which."""
    record, rng = Record(game, state), luck(state)
    for _ in range(moves):
        if not (legal := game.legal_moves(record.state)):
            break
        record = record.play(pick(legal, rng))
    return record


def luck(start: Any) -> Random:
    return Random(f"walk:{start.seed}")


def pick(moves: Sequence[M], rng: Random) -> M:
    """Mostly choose the kind of move first, so that one meld isn't lost among ten discards."""
    moves = shortlist(moves)
    if rng.random() < 0.75:
        kind = rng.choice(list(dict.fromkeys(map(type, moves))))
        moves = [move for move in moves if type(move) is kind]
    return rng.choice(moves)
