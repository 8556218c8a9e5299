"""Letting bots play: some of the moves of a match, or a whole one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from random import Random
from typing import Any, TypeAlias

from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.positions import check_seat, check_type
from cardrules.frontend import Record
from cardrules.frontend.picking import turns
from cardrules.frontend.records.entries import check_flag, players_move
from cardrules.sim.bots.levels import Bot, bot

MAX_MOVES = 250_000
"""Random play in 500 lasts a hundred rounds, and a round can have over a thousand moves."""

BotsBySeat: TypeAlias = Mapping[int, Bot | str | None] | Sequence[Bot | str | None]


def play_bots(
    record: Record[S, M, V], bots: BotsBySeat, *, limit: int | None = None, race: bool = False
) -> Record[S, M, V]:
    """Let bots play until a person is to move or the match is over, and return the new record.

    In a sealed phase, the bots choose without waiting for the people. A bot's choice depends only
    on the seed, its seat and the position in the record, so a match that is saved and loaded goes
    on as it would have. Play that never ends raises an error with the code ``endless-match``.

    >>> record = Record.new("ruder7", players=3).play("bid 1")
    >>> len(play_bots(record, [None, "easy", "random"], limit=2).moves)
    3

    :param record: The match so far.
    :param bots: A bot, or the name of a level, for each seat, with ``None`` for a person. A dict
        such as ``{1: "hard"}`` names only the seats that bots play.
    :param limit: Stop after so many moves.
    :param race: Stop while a person may claim something in a race, to give them a chance.
    """
    check_type(record, Record)
    check_flag(race, "race")
    seated = _by_seat(bots, record.state.players)
    most = MAX_MOVES if limit is None else check_int(limit, "limit", 0, LARGEST**2, "bad-option")
    for _, later in islice(_bot_moves(record, seated, race), most):
        record = later
    if limit is None and _bots_turn(record.game, record.state, seated, race) is not None:
        raise _endless(record, most, "give a limit")
    return record


def play(
    game: Game[S, M, V, R],
    bots: Iterable[Bot | str],
    *,
    seed: int | str | None = None,
    rules: R | str | None = None,
    options: Mapping[str, object] | None = None,
    max_moves: int = MAX_MOVES,
) -> Record[S, M, V]:
    """Play one match between bots, and return its record.

    >>> from cardrules import ruder7
    >>> play(ruder7, ["easy", "random"], options={"rounds": 2}).state.is_over
    True

    :param game: Any game or variant.
    :param bots: A bot, or the name of a level, for each seat.
    :param seed: It decides the deals and the bots' choices. By default, it is a fresh one.
    :param rules: Rules or a preset's name, in place of the game's default.
    :param options: Options to change in those rules, such as ``{"scoring.sweep": 2}``.
    :param max_moves: A match that outlasts so many moves raises an error with the code
        ``endless-match``.
    """
    seated, max_moves = as_bots(bots), check_max_moves(max_moves)
    record = Record.new(game, len(seated), seed=seed, rules=rules, options=options)
    for _, later in play_moves(game, record.start, seated, max_moves):
        record = later
    return record


def play_moves(
    game: Game[S, M, V, R], start: S, bots: Sequence[Bot], max_moves: int
) -> Iterator[tuple[M, Record[S, M, V]]]:
    """Each move of the match that :func:`play` would play, with the record up to then."""
    record = Record(game, start)
    for move, later in islice(_bot_moves(record, dict(enumerate(bots)), race=False), max_moves):
        record = later
        yield move, record
    if not record.state.is_over:
        raise _endless(record, max_moves, "raise max_moves")


def _bot_moves(
    record: Record[S, M, V], bots: Mapping[int, Bot], race: bool
) -> Iterator[tuple[M, Record[S, M, V]]]:
    game, seed = record.game, record.start.seed
    for number in count(len(record.moves)):
        if (turn := _bots_turn(game, record.state, bots, race)) is None:
            return
        seat = turn.to_move
        if not (moves := game.legal_moves(turn)):
            message = f"Seat {seat} has no legal move, though the match isn't over."
            raise CardRulesError("stuck", message, record=record)
        rng = Random(f"bot:{seed}:{seat}:{number}")
        move = players_move(game, bots[seat](game, game.view(turn, seat), moves, rng))
        record = record.play_as(seat, move)
        yield move, record


def _bots_turn(game: Game, state: Any, bots: Mapping[int, Bot], race: bool) -> Any:
    """The state in which a bot is to choose, or ``None`` if the bots must wait."""
    if state.is_over:
        return None
    if state.to_move in bots:
        must_wait = race and any(seat not in bots for seat in turns.racing(game, state))
        return None if must_wait else state
    choices = (turns.choosing(game, state, seat) for seat in sorted(bots))
    return next((turn for turn in choices if turn is not None), None)


def _endless(record: Record, moves: int, advice: str) -> CardRulesError:
    message = (
        f"The match hasn't ended after {moves:,} moves. "
        f"Bound it with an option such as rounds, or {advice}."
    )
    return CardRulesError("endless-match", message, record=record)


def _by_seat(bots: BotsBySeat, players: int) -> dict[int, Bot]:
    if not isinstance(bots, Mapping):
        if isinstance(bots, str | bytes) or not isinstance(bots, Sequence) or len(bots) != players:
            message = (
                f"Expected a list with a bot or None for each of the {players} seats, "
                f"or a dict by seat, not {quote(bots)}."
            )
            raise InvalidSetup("bad-bot", message)
        bots = dict(enumerate(bots))
    seated = {check_seat(seat, players, "A bot's seat"): one for seat, one in bots.items()}
    return {seat: _as_bot(one) for seat, one in seated.items() if one is not None}


def as_bots(bots: Iterable[Bot | str]) -> tuple[Bot, ...]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        message = f"Expected a list with a bot for each seat, not {quote(bots)}."
        raise InvalidSetup("bad-bot", message)
    return tuple(map(_as_bot, bots))


def _as_bot(one: Bot | str) -> Bot:
    return one if callable(one) else bot(one)


def check_max_moves(max_moves: object) -> int:
    return check_int(max_moves, "max_moves", 1, LARGEST**2, "bad-option")
