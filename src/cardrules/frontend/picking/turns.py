"""Who may move besides the mover: a seat that is quicker in a race, or one with a sealed choice."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardrules.core.description._sealing import seats_to_choose, with_turn
from cardrules.core.errors import IllegalMove
from cardrules.core.game import Game
from cardrules.core.move_lists import MoveList, Moves, amended, as_moves, shortlist


def moves_of(game: Game, state: Any, seat: int) -> Moves[Any]:
    """All that a seat may do now. Out of turn, it can't waive a right."""
    if (turn := turn_of(game, state, seat)) is None:
        return MoveList()
    legal: Sequence[Any] = game.legal_moves(turn)
    if own_turn(game, state, seat) is None:
        legal = amended(legal, (), _waives_nothing, game.parse_move)
    return as_moves(legal)


def _waives_nothing(move: Any) -> bool:
    return not move.waives_right


def turn_of(game: Game, state: Any, seat: int) -> Any:
    """The state in which a seat's move would be made, or ``None`` if the seat may not move now."""
    if (turn := own_turn(game, state, seat)) is not None:
        return turn
    for _, later in passes(game, state):
        if later.to_move == seat and later.phase == state.phase:
            return later
    return None


def own_turn(game: Game, state: Any, seat: int | None) -> Any:
    """Like :func:`turn_of`, but only if no other seat need pass first."""
    if state.is_over or seat is None:
        return None
    return state if seat == state.to_move else choosing(game, state, seat)


def choosing(game: Game, state: Any, seat: int) -> Any:
    """The state in which a seat makes its sealed choice, or ``None`` if it has none to make."""
    return with_turn(game, state, seat) if seat in seats_to_choose(game, state) else None


def passes(game: Game, state: Any) -> Iterator[tuple[Any, Any]]:
    """The move by which each seat in turn waives its right, with the state after it."""
    if seats_to_choose(game, state):
        return  # Nobody waits for the others here, so there is no race.
    phase, asked = state.phase, set[int]()
    while state.phase == phase and state.to_move not in asked:
        asked.add(state.to_move)
        waivers = [move for move in shortlist(game.legal_moves(state)) if move.waives_right]
        if not waivers:
            return
        state = game.apply(state, waivers[0])
        yield waivers[0], state


def racing(game: Game, state: Any) -> Iterator[int]:
    """The seats besides the mover that could claim something, if the seats before them passed."""
    for _, later in passes(game, state):
        is_asked = later.phase == state.phase and later.to_move != state.to_move
        if is_asked and any(map(_waives_nothing, shortlist(game.legal_moves(later)))):
            yield later.to_move


def is_asked(game: Game, state: Any, seat: int) -> bool:
    """Whether the seat is being asked in a race, or is still to be."""
    if seat == state.to_move:
        return any(passes(game, state))
    return seat in racing(game, state)


def refusal_of(game: Game, state: Any, seat: int | None) -> IllegalMove:
    """Why a seat may not move now."""
    if state.is_over:
        return game_over()
    if seat is not None and seats_to_choose(game, state) and not state.sits_out(seat):
        return IllegalMove.because(
            "not-your-turn/chosen",
            "You have chosen already, so wait for the others.",
            seat=state.to_move,
        )
    return not_your_turn(state.to_move)


def too_late(to_move: int) -> IllegalMove:
    return IllegalMove.because(
        "not-your-turn/too-late", "Too late: that chance has gone.", seat=to_move
    )


def not_your_turn(to_move: int) -> IllegalMove:
    return IllegalMove.because("not-your-turn", "It is not your turn.", seat=to_move)


def game_over() -> IllegalMove:
    return IllegalMove.because("game-over", "The match is over.")
