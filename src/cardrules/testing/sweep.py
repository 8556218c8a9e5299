"""Random play at nearly the game's own speed, which keeps nothing but the moves."""

from random import Random
from typing import Any

from cardrules.core.move_lists import shortlist
from cardrules.testing.faults import Judge
from cardrules.testing.laws import IN_THE_SWEEP
from cardrules.testing.search.position import Position
from cardrules.testing.search.walks import LONGEST_ROUND, RANDOM, Style, own_chance, work_of

_WORK_FOR_A_MATCH = 1500
"""After so much, a match is left at the end of its round."""
_WORK_FOR_A_ROUND = 10_000
"""After so much it is left anywhere, except by ``RANDOM``, which must get to the round's end."""
_MOVES_BETWEEN_COUNTS = 50
"""A lost card stays lost, so the cards needn't be counted after every move."""
_AFTER_EVERY_ROUND = ["cards-are-conserved", "over-means-over", "rounds-are-counted"]


def sweep(start: Position, style: Style, rng: Random, judge: Judge) -> tuple[int, int]:
    """Play on from a position, and give the work that it took and the number of moves."""
    game, state, first = start.game, start.state, start.first
    chance = own_chance(state) if style is RANDOM else rng
    made: list[Any] = []
    work = round_began = 0
    is_sound = True

    def passes(names: Any) -> bool:
        return judge.passes(Position(game, state, first), names)

    try:
        while is_sound:
            legal = game.legal_moves(state)
            if not (listed := shortlist(legal)):
                is_sound = state.is_over
                break
            move, state = style.step(game, state, listed, chance, len(made))
            made.append(move)
            work += work_of(legal, listed) * style.effort
            if listed is not legal and rng.random() < 0.5:  # Lazy moves take long to list.
                break
            length = len(made) - round_began
            if state.match.round != first.state.match.round:
                first, round_began = Position(game, state), len(made)
            elif state.phase not in state.phases:
                is_long = length > rng.randrange(4 * _MOVES_BETWEEN_COUNTS)
                is_sound = passes(IN_THE_SWEEP if is_long else _AFTER_EVERY_ROUND)
                if work > _WORK_FOR_A_MATCH:
                    break
            elif length % _MOVES_BETWEEN_COUNTS == 0:
                is_sound = length < LONGEST_ROUND and passes(["cards-are-conserved"])
                if work > _WORK_FOR_A_ROUND and style is not RANDOM:
                    break
    except Exception:
        is_sound = False
    if not is_sound:
        judge.retrace(start, made)
    return work, len(made)
