"""Where two variants part."""

from itertools import islice
from typing import Any

from attrs import frozen

from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.move_lists import shortlist
from cardrules.frontend import Record, text
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import Scope, checked_seed
from cardrules.testing.search.shrinking import Shrinker
from cardrules.testing.search.walks import LONGEST_ROUND, RANDOM, SKILFUL, walk

_MOST_ROUNDS = 3
"""A match is followed for this many rounds, since some never end."""


@frozen
class Difference:
    """The same deal and moves, after which two games differ in moves, score, hands or turn.

    Print it to see the position.
    """

    a: Record
    """The match under the first game."""
    b: Record
    """The match under the second."""
    only_a: tuple[Any, ...]
    """The moves that only the first game allows next."""
    only_b: tuple[Any, ...]
    """The moves that only the second allows."""

    @property
    def length(self) -> int:
        """How many moves lead to it."""
        return len(self.a.moves)

    def __str__(self) -> str:
        a, b = self.a, self.b
        lines = [text(a.game, a.state, a.state.to_move, signs=False)]
        for record, only in [(a, self.only_a), (b, self.only_b)]:
            if only:
                moves = ", ".join(map(str, only[:8])) + ", ..." * (len(only) > 8)
                lines.append(f"Only {record.game.NAME} allows: {moves}")
            if _outcome(a) != _outcome(b):
                scores, winners = _outcome(record)
                lines.append(f"{record.game.NAME} has the scores {scores} and winners {winners}")
            if _moved(a, b):
                hands = [str(hand) for hand in record.state.hands]
                seat = record.state.to_move
                lines.append(f"{record.game.NAME} has the hands {hands}, and seat {seat} to move")
        return "\n".join(lines)


def find_difference(
    a: Game,
    b: Game,
    *,
    players: int | None = None,
    rules: Any = None,
    matches: int = 200,
    seed: int = 0,
) -> Difference | None:
    """Look for a short match after which two variants differ in moves, score, hands or turn.

    ``None`` means that none showed, which proves nothing.

    :param a: A game or a variant.
    :param b: Another that has the same kind of state.
    :param players: The number of players. By default it varies.
    :param rules: Rules or a preset's name. By default they vary, alike in both games.
    :param matches: How many matches to try. Bots play a third of them.
    :param seed: The same seed plays the same matches.
    """
    matches = check_int(matches, "matches", 1, LARGEST**2, "bad-option")
    scope = Scope([a, b], players, rules)

    def difference(at: Position) -> Difference | None:
        """The position before this one has been asked about, and has noted its two records."""
        if at.setup:
            at.notes[Difference] = Record(a, at.state), Record(b, at.setup.start(b))
        elif at.parent:
            at.notes[Difference] = [each.play(at.move) for each in at.parent.notes[Difference]]
        one, other = at.notes[Difference]
        theirs = b.legal_moves(other.state)
        only_a, only_b = _missing(at.legal, theirs), _missing(theirs, at.legal)
        if only_a or only_b or _outcome(one) != _outcome(other) or _moved(one, other):
            return Difference(one, other, only_a, only_b)
        return None

    for setup in islice(scope.setups(checked_seed(seed)), matches):
        played = walk(Position.start(a, setup), SKILFUL if setup.seed % 3 == 2 else RANDOM)
        for at in islice(played, LONGEST_ROUND):
            if difference(at):
                return difference(Shrinker(at, scope, difference, patience=3000).shrink())
            if at.state.round >= _MOST_ROUNDS:
                break
    return None


def _moved(a: Record, b: Record) -> bool:
    """Whether a hand or the turn differs, as after a house rule that deals or draws otherwise."""
    return (a.state.hands, a.state.to_move) != (b.state.hands, b.state.to_move)


def _missing(moves: Any, among: Any) -> tuple[Any, ...]:
    if isinstance(moves, tuple) and isinstance(among, tuple) and moves == among:
        return ()
    return tuple(move for move in shortlist(moves) if move not in among)


def _outcome(record: Record) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return record.state.scores, record.state.winners
