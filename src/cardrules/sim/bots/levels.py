"""Players that see only their view."""

from collections.abc import Callable, Sequence
from numbers import Real
from random import Random
from typing import Any, Generic, Protocol, TypeAlias

from attrs import frozen

from cardrules.core.deck import as_seed
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.move_lists import shortlist
from cardrules.sim.bots.search import FUTILE, Search, promising

Bot: TypeAlias = Callable[[Game, Any, Sequence[Any], Random], Any]
"""What chooses a move, given the game, the mover's view, the legal moves and a generator."""

LEVELS = ("random", "easy", "hard")
"""The levels that :func:`bot` knows."""

ITERATIONS = 12_000

_IMPATIENCE = 0.03
"""How often a bot checks that it isn't going round in a circle. So no loop lasts."""


class BotForAnyGame(Protocol):
    """A ``Bot`` that gives, for a type checker, a move of whichever game it is asked about."""

    def __call__(
        self, game: Game[S, M, V, R], view: V, moves: Sequence[M], rng: Random, /
    ) -> M: ...


def bot(level: str, *, iterations: int = ITERATIONS, mistakes: float = 0.0) -> BotForAnyGame:
    """A :data:`Bot` for any game or variant. It can be pickled.

    >>> from random import Random
    >>> from cardrules import casino
    >>> state = casino.position(["TD 3H", "KH 2C"], table="4C 6H")
    >>> print(bot("easy")(casino, casino.view(state, 0), casino.legal_moves(state), Random(0)))
    take 4C 6H with TD

    :param level: ``random`` plays any legal move. ``easy`` plays the move that looks best one
        step ahead. ``hard`` plays its moves out on guesses at the hidden cards.
    :param iterations: About how many positions ``hard`` weighs for one move.
    :param mistakes: The share of its moves that it makes at random, from 0 to 1.
    """
    if level not in LEVELS:
        message = f"There is no bot called {quote(level)}. The levels are {', '.join(LEVELS)}."
        raise InvalidSetup("bad-bot", message)
    if isinstance(mistakes, bool) or not isinstance(mistakes, Real) or not 0 <= mistakes <= 1:
        message = f"mistakes must be a share from 0 to 1, such as 0.1, not {quote(mistakes)}."
        raise InvalidSetup("bad-bot", message)
    iterations = _check_iterations(iterations)
    return _Bot(level, iterations if level == "hard" else 0, float(mistakes))


@frozen
class _Bot:
    level: str
    iterations: int
    mistakes: float = 0.0

    def __call__(self, game: Game, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        if not (moves := shortlist(moves)):
            raise InvalidSetup("bad-bot", "A bot needs at least one move to choose from.")
        if not hasattr(rng, "choice" if self.level == "random" else "getrandbits"):
            message = f"A bot's rng must be a generator such as random.Random(0), not {quote(rng)}."
            raise InvalidSetup("bad-bot", message)
        if self.level == "random" or (self.mistakes and rng.random() < self.mistakes):
            return rng.choice(moves)
        # Every move takes as much from rng, so two games stay in step until their play differs.
        seed, is_impatient = rng.getrandbits(64), rng.random() < _IMPATIENCE
        if len(moves) == 1:
            return moves[0]
        if not hasattr(game, "sample"):
            check_game(game)
        search = Search(game, view, Random(seed))
        if self.level == "hard":
            ranked = search.play_out(moves, self.iterations)
        else:
            ranked = search.glance(promising(moves))
        if is_impatient:
            for move, worth in ranked:
                if worth > FUTILE and not search.comes_round(move):
                    return move
        return ranked[0][0]


def level_of(player: Bot) -> str | None:
    """The level of a built-in bot, and ``None`` for any other."""
    return player.level if isinstance(player, _Bot) else None


def name_of(player: Bot) -> str:
    if isinstance(player, _Bot) and player.mistakes:
        return f"{player.level} with {100 * player.mistakes:g}% mistakes"
    return level_of(player) or str(getattr(player, "__name__", type(player).__name__))


@frozen
class Hint(Generic[M]):
    """A move, and how good it seems."""

    move: M
    """A legal move."""
    worth: float
    """An estimate for this move, from -1 for a heavy loss to 1 for a great win. A move that gives
    up the match, or only wastes time, isn't played out and gets -1."""


def hint(
    game: Game[S, M, V, R], view: V, *, seed: int | str | None, iterations: int = ITERATIONS
) -> tuple[Hint[M], ...]:
    """The legal moves as ``hard`` sees them, best first.

    Where the moves are too many to list, only the first 500 are ranked.

    :param game: Any game or variant.
    :param view: The view of the seat to move.
    :param seed: It decides the guesses at the hidden cards. ``None`` draws a fresh one.
    :param iterations: About how many positions are weighed.
    """
    check_game(game)
    search = Search(game, view, Random(as_seed(seed)))
    if not (moves := shortlist(game.legal_moves(search.start))):
        return ()
    if view.seat != view.to_move:
        message = f"A hint needs the view of the seat to move, which is {view.to_move}."
        raise InvalidSetup("bad-seat", message)
    worths = dict(search.play_out(moves, _check_iterations(iterations), of_all=True))
    worths |= {move: -1.0 for move in moves if move not in worths}
    return tuple(Hint(move, min(max(worth, -1.0), 1.0)) for move, worth in worths.items())


def _check_iterations(iterations: object) -> int:
    return check_int(iterations, "iterations", 1, LARGEST, "bad-bot")
