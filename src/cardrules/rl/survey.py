"""Finding out which cards, zones and moves a game has, by playing it at random."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

from cardrules.core.game import Game
from cardrules.core.move_lists import shortlist
from cardrules.core.moves import BaseMove

_MATCHES = 40
_MOVES_IN_A_MATCH = 400
_POSITIONS = 1200


class Position(NamedTuple):
    state: Any
    moves: Sequence[BaseMove]
    """Its legal moves, or the first few hundred."""


def survey(game: Game, players: int, rules: Any) -> list[Position]:
    """Positions from the start to the end of some rounds. They are the same every time."""
    matches = (_random_match(game, players, rules, seed) for seed in range(_MATCHES))
    return list(islice(chain.from_iterable(matches), _POSITIONS))


def _random_match(game: Game, players: int, rules: Any, seed: int) -> Iterator[Position]:
    state, rng = game.new_game(players, seed=f"survey-{seed}", rules=rules), Random(seed)
    for _ in range(_MOVES_IN_A_MATCH):
        moves = shortlist(game.legal_moves(state))
        yield Position(state, moves)
        if not moves:
            return
        # Choosing the kind first gives the rare kinds their turn.
        kind = rng.choice(list(dict.fromkeys(map(type, moves))))
        state = game.apply(state, rng.choice([move for move in moves if type(move) is kind]))
