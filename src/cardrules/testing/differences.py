"""Where two variants part."""

from itertools import islice
from typing import Any

from attrs import frozen

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.move_lists import shortlist
from cardrules.frontend import Record, text
from cardrules.testing.laws import LONGEST_ROUND
from cardrules.testing.search import MOST_ROUNDS, Search
from cardrules.testing.setups import Setup
from cardrules.testing.walks import luck, pick


@frozen
class Difference:
    """The same deal and moves, after which two games allow different moves or score differently.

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
    """Look for a short match after which two variants disagree on the moves or the score.

    ``None`` means that none showed in so many random `matches`, which proves nothing.
    Unless they are given, the players and options are varied, alike in both games.
    """

    def trial(setup: Setup, most_moves: int) -> Difference | None:
        one, other = Record(a, setup.start(a)), Record(b, setup.start(b))
        rng = luck(one.state)
        for _ in range(most_moves + 1):
            mine, theirs = a.legal_moves(one.state), b.legal_moves(other.state)
            only_a, only_b = _missing(mine, theirs), _missing(theirs, mine)
            if only_a or only_b or _outcome(one) != _outcome(other):
                return Difference(one, other, only_a, only_b)
            if not mine or one.state.round >= MOST_ROUNDS:
                break
            move = pick(mine, rng)
            one, other = one.play(move), other.play(move)
        return None

    check_int(matches, "matches", 1, LARGEST**2, "bad-option")
    search = Search([a, b], players, rules, seed)
    for setup in islice(search.setups(), matches):
        if found := trial(setup, LONGEST_ROUND):
            return search.shrink(setup, found, trial)[1]
    return None


def _missing(moves: Any, among: Any) -> tuple[Any, ...]:
    if isinstance(moves, tuple) and isinstance(among, tuple) and moves == among:
        return ()
    return tuple(move for move in shortlist(moves) if move not in among)


def _outcome(record: Record) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return record.state.scores, record.state.winners
