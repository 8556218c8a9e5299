"""Players that see only their view."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, TypeAlias

from attrs import frozen

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core._games import check_game
from cardrules.core.deck import as_seed
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.move_lists import shortlist
from cardrules.sim.search import Search

Bot: TypeAlias = Callable[[Game, Any, Sequence[Any], Random], Any]
"""What chooses a move, given the game, the mover's view, the legal moves and a generator."""

LEVELS = ("random", "easy", "hard")
"""The levels that :func:`bot` knows."""

ITERATIONS = 12_000


def bot(level: str, *, iterations: int = ITERATIONS) -> Bot:
    """A bot for any game. It can be pickled.

    ``random`` plays any legal move. ``easy`` plays the move that looks best one step
    ahead. ``hard`` plays its moves out on guesses at the hidden cards, until it has
    weighed about `iterations` positions.
    """
    if level not in LEVELS:
        message = f"There is no bot called {quote(level)}. The levels are {', '.join(LEVELS)}."
        raise InvalidSetup("bad-bot", message)
    return _Bot(level, check_int(iterations, "iterations", 1, LARGEST, "bad-bot"))


@frozen
class _Bot:
    level: str
    iterations: int

    def __call__(self, game: Game, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        if not (some := shortlist(moves)):
            raise InvalidSetup("bad-bot", "A bot needs at least one move to choose from.")
        if self.level == "random" or len(some) == 1:
            return rng.choice(some)
        search = Search(game, rng)
        if self.level == "easy":
            return search.glance(search.guess(view), some)[0]
        return search.rank(view, some, self.iterations)[0][0]


def name_of(player: Bot) -> str:
    if isinstance(player, _Bot):
        return player.level
    return str(getattr(player, "__name__", type(player).__name__))


@frozen
class Hint(Generic[M]):
    """A move, and how good it seems."""

    move: M
    worth: float
    """From -1, when the round looks lost, to 1, when it looks won."""


def hint(
    game: Game[S, M, V, R], view: V, *, seed: int | str | None, iterations: int = ITERATIONS
) -> tuple[Hint[M], ...]:
    """The legal moves as ``hard`` sees them, best first. `view` is that of the seat to move.

    Where the moves are too many to list, only the first 500 are ranked.
    """
    check_game(game)
    search = Search(game, Random(as_seed(seed)))
    if not (moves := game.legal_moves(search.guess(view))):
        return ()
    if view.seat != view.to_move:
        message = f"A hint needs the view of the seat to move, which is {view.to_move}."
        raise InvalidSetup("bad-seat", message)
    ranked = search.rank(view, moves, check_int(iterations, "iterations", 1, LARGEST, "bad-bot"))
    return tuple(Hint(move, worth) for move, worth in ranked)
