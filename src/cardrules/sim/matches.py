"""One match between bots."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game, M, R, S, V
from cardrules.frontend import Record
from cardrules.sim.bots.levels import Bot, bot
from cardrules.sim.options import choose_rules

MAX_MOVES = 250_000
"""Random play in 500 lasts a hundred rounds, and a round can have over a thousand moves."""


def play(
    game: Game[S, M, V, R],
    bots: Iterable[Bot | str],
    *,
    seed: int | str | None,
    rules: R | str | None = None,
    options: Mapping[str, object] | None = None,
    max_moves: int = MAX_MOVES,
) -> Record[S, M, V]:
    """Play one match between bots, and return its record.

    >>> from cardrules import ruder7
    >>> play(ruder7, ["easy", "random"], seed=1, options={"rounds": 2}).state.is_over
    True

    :param game: Any game or variant.
    :param bots: A bot, or the name of a level, for each seat.
    :param seed: It decides the deals and the bots' choices. ``None`` draws a fresh one.
    :param rules: Rules or a preset's name, in place of the game's default.
    :param options: Options to change in those rules, such as ``{"scoring.sweep": 2}``.
    :param max_moves: A match that outlasts so many moves raises an error with the code
        ``endless-match``.
    """
    seated, max_moves = as_bots(bots), check_max_moves(max_moves)
    chosen = choose_rules(game, rules, options)
    start = game.new_game(len(seated), seed=seed, rules=chosen)
    [(_, record)] = deque(play_moves(game, start, seated, max_moves), maxlen=1)
    return record


def play_moves(
    game: Game[S, M, V, R], start: S, bots: Sequence[Bot], max_moves: int
) -> Iterator[tuple[M, Record[S, M, V]]]:
    """Each move of a match as it is made, with the record up to then."""
    record = Record(game, start)
    rngs = [Random(f"bot:{start.seed}:{seat}") for seat in range(len(bots))]
    for _ in range(max_moves):
        state, seat = record.state, record.state.to_move
        if not (moves := game.legal_moves(state)):
            message = f"Seat {seat} has no legal move, though the match isn't over."
            raise CardRulesError("stuck", message, record=record)
        move = bots[seat](game, game.view(state, seat), moves, rngs[seat])
        move = game.parse_move(move) if isinstance(move, str) else move
        record = record.play(move)
        yield move, record
        if record.state.is_over:
            return
    message = (
        f"The match hasn't ended after {max_moves:,} moves. "
        "Bound it with an option such as rounds, or raise max_moves."
    )
    raise CardRulesError("endless-match", message, record=record)


def as_bots(bots: Iterable[Bot | str]) -> tuple[Bot, ...]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        message = f"Expected a list with a bot for each seat, not {quote(bots)}."
        raise InvalidSetup("bad-bot", message)
    return tuple(one if callable(one) else bot(one) for one in bots)


def check_max_moves(max_moves: object) -> int:
    return check_int(max_moves, "max_moves", 1, LARGEST**2, "bad-option")
