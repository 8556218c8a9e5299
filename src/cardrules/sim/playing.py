"""One match between bots."""

from collections.abc import Iterable, Mapping
from random import Random

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.frontend import Record
from cardrules.sim.bots import Bot, bot
from cardrules.sim.options import choose_rules

MAX_MOVES = 20_000


def play(
    game: Game[S, M, V, R],
    bots: Iterable[Bot | str],
    *,
    seed: int | str | None,
    rules: R | str | None = None,
    options: Mapping[str, object] | None = None,
    max_moves: int = MAX_MOVES,
) -> Record[S, M, V]:
    """Play a match with a bot, or a level's name, in each seat. The seed decides all of it.

    A match that outlasts `max_moves` raises an error with the code ``endless-match``.

    >>> from cardrules import ruder7
    >>> play(ruder7, ["easy", "random"], seed=1).state.is_over
    True
    """
    seated = as_bots(bots)
    chosen = choose_rules(game, rules, options)
    record = Record(game, game.new_game(len(seated), seed=seed, rules=chosen))
    rngs = [Random(f"bot:{record.start.seed}:{seat}") for seat in range(len(seated))]
    for _ in range(check_int(max_moves, "max_moves", 1, LARGEST**2, "bad-option")):
        state, seat = record.state, record.state.to_move
        if not (moves := game.legal_moves(state)):
            message = f"Seat {seat} has no legal move, though the match isn't over."
            raise CardRulesError("stuck", message, record=record)
        record = record.play(seated[seat](game, game.view(state, seat), moves, rngs[seat]))
        if record.state.is_over:
            return record
    message = (
        f"The match hasn't ended after {max_moves:,} moves. "
        "Bound it with an option such as rounds, or raise max_moves."
    )
    raise CardRulesError("endless-match", message, record=record)


def as_bots(bots: Iterable[Bot | str]) -> tuple[Bot, ...]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise InvalidSetup(
            "bad-bot", f"Expected a list with a bot for each seat, not {quote(bots)}."
        )
    return tuple(one if callable(one) else bot(one) for one in bots)
