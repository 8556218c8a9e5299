"""Playing a match by chance, in styles that between them reach the rare positions."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, TypeAlias

from attrs import frozen

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core.game import Game, M, S, V
from cardrules.core.move_lists import shortlist
from cardrules.frontend import Record
from cardrules.sim import bot

Chooser: TypeAlias = Callable[[Record, Sequence[Any], Random], Any]

_EASY = bot("easy")


def _any_move(record: Record, moves: Sequence[Any], rng: Random) -> Any:
    """Mostly choose the kind of move first, so that one meld isn't lost among ten discards."""
    if rng.random() < 0.75:
        kind = rng.choice(list(dict.fromkeys(map(type, moves))))
        moves = [move for move in moves if type(move) is kind]
    return rng.choice(moves)


def _good_move(record: Record, moves: Sequence[Any], rng: Random) -> Any:
    game, state = record.game, record.state
    with suppress(Exception):  # Play goes on even if a fault in the game stops the bot.
        return _EASY(game, game.view(state, state.to_move), moves, rng)
    return _any_move(record, moves, rng)


def _largest_move(record: Record, moves: Sequence[Any], rng: Random) -> Any:
    """Among equals, take one of the rarest kind, such as a lay-off rather than a discard."""
    kinds = Counter(map(type, moves))
    return max(moves, key=lambda move: (len(move.cards), -kinds[type(move)], rng.random()))


def _smallest_move(record: Record, moves: Sequence[Any], rng: Random) -> Any:
    return min(moves, key=lambda move: len(move.cards) + rng.random())


@frozen
class Style:
    """A way of playing."""

    choose: Chooser
    slips: float = 0
    """The share of the moves that are made at random instead."""
    patience: int = 1000
    """For so many moves, it seldom makes one like ``resign``, which would swamp the others."""


RANDOM = Style(_any_move)
HASTY = Style(_any_move, patience=0)
SKILFUL = Style(_good_move, slips=0.05)
"""It goes out, and finishes matches."""
GREEDY = Style(_largest_move, slips=0.1)
IDLE = Style(_smallest_move, slips=0.1)
"""It crowds the table, and lets the stock run out."""


class Walk(Iterator[Record]):
    """The record after each further move. The same style and start give the same moves."""

    def __init__(self, style: Style, record: Record) -> None:
        self.record = record
        self.move: Any = None
        """The last move that it made, or tried to."""
        self._style, self._patience = style, style.patience
        self._rng = Random(f"walk:{record.state.seed}")

    def __next__(self) -> Record:
        if not (moves := shortlist(self.record.game.legal_moves(self.record.state))):
            raise StopIteration
        return self.play_one_of(moves)

    def play_one_of(self, moves: Sequence[Any]) -> Record:
        style, rng = self._style, self._rng
        choose = _any_move if style.slips and rng.random() < style.slips else style.choose
        self.move = choose(self.record, moves, rng)
        after = self.record.play(self.move)
        is_wary = self._patience > 0 and len(moves) > 1 and choose is not _good_move
        if is_wary and _is_aside(self.record.state, self.move, after.state) and rng.random() < 0.99:
            return self.play_one_of([move for move in moves if move is not self.move])
        self.record, self._patience = after, self._patience - 1
        return after


def _is_aside(before: Any, move: Any, after: Any) -> bool:
    """Whether a move plays no card, and either ends the round or leaves it where it was."""
    if after.in_round and (after.to_move, after.phase) != (before.to_move, before.phase):
        return False
    return not move.cards and after.hands == before.hands


def random_record(game: Game[S, M, V, Any], state: S, moves: int) -> Record[S, M, V]:
    """Play at random from a state, and return the record. The state's seed decides the moves.

    :param game: Any game or variant.
    :param state: The state to start from.
    :param moves: How many moves to play, unless the match ends before that.
    """
    walk = Walk(RANDOM, Record(game, state))
    for _ in islice(walk, check_int(moves, "moves", 0, LARGEST**2, "bad-option")):
        pass
    return walk.record
