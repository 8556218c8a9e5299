"""Players that see only their view."""

from collections.abc import Callable, Sequence
from math import inf, isfinite
from numbers import Real
from random import Random
from typing import Any, Generic, Protocol, SupportsFloat, TypeAlias

from attrs import frozen

from cardrules.core.cards import has_like_card
from cardrules.core.deck import as_seed
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.move_lists import shortlist
from cardrules.frontend.picking.like_cards import with_known_cards, zones_with_known_cards
from cardrules.sim.bots.clock import Clock
from cardrules.sim.bots.house_scoring import Evaluate
from cardrules.sim.bots.search import FUTILE, Search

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


def bot(
    level: str,
    *,
    iterations: int = ITERATIONS,
    mistakes: float = 0.0,
    seconds: float | None = None,
    evaluate: Callable[[Any, int], float] | None = None,
) -> BotForAnyGame:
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
    :param seconds: It stops thinking after so long, and makes the best move that it has found.
        Its moves then depend on the machine's speed, so a seed no longer repeats them.
    :param evaluate: ``evaluate(state, seat)`` tells how a round in progress stands for a seat,
        from -1 to 1. It is used in place of the game's own, and gets only guessed states.
    """
    if level not in LEVELS:
        message = f"There is no bot called {quote(level)}. The levels are {', '.join(LEVELS)}."
        raise InvalidSetup("bad-bot", message)
    if isinstance(mistakes, bool) or not isinstance(mistakes, Real) or not 0 <= mistakes <= 1:
        message = f"mistakes must be a share from 0 to 1, such as 0.1, not {quote(mistakes)}."
        raise InvalidSetup("bad-bot", message)
    if evaluate is not None and not callable(evaluate):
        message = f"evaluate must be a function of a state and a seat, not {quote(evaluate)}."
        raise InvalidSetup("bad-bot", message)
    iterations = _check_iterations(iterations) * (level == "hard")
    return _Bot(level, iterations, float(mistakes), _check_seconds(seconds), evaluate)


@frozen
class _Bot:
    level: str
    iterations: int
    mistakes: float = 0.0
    seconds: float | None = None
    evaluate: Evaluate | None = None

    def __call__(self, game: Game, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        move = self._choose(game, view, moves, rng)
        if not has_like_card(move.cards, view.hand):
            return move
        zones = zones_with_known_cards(game, game.sample(view, 0), view.seat)
        return with_known_cards(move, zones, moves)

    def _choose(self, game: Game, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        clock = Clock(self.seconds)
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
        own = None if self.evaluate is None else self._evaluate
        search = Search(game, view, Random(seed), clock, evaluate=own, is_impatient=is_impatient)
        if self.level == "hard":
            ranked = search.play_out(moves, self.iterations)
        else:
            ranked = search.glance(moves)
        if is_impatient:
            for move, worth in ranked:
                if worth > FUTILE and not search.comes_round(move):
                    return move
        return ranked[0][0]

    def _evaluate(self, state: Any, seat: int) -> float:
        worth = self.evaluate(state, seat)  # type: ignore[misc]
        if not isinstance(worth, SupportsFloat) or not isfinite(worth):
            message = f"A bot's evaluate must give a number from -1 to 1, not {quote(worth)}."
            raise InvalidSetup("bad-bot", message)
        return float(worth)


def level_using_the_games_evaluate(player: Bot) -> str | None:
    """The level of a built-in bot, unless it has an `evaluate` of its own. Else ``None``."""
    return player.level if isinstance(player, _Bot) and player.evaluate is None else None


def name_of(player: Bot) -> str:
    if not isinstance(player, _Bot):
        return str(getattr(player, "__name__", type(player).__name__))
    if player.mistakes:
        return f"{player.level} with {100 * player.mistakes:g}% mistakes"
    return player.level


@frozen
class Hint(Generic[M]):
    """A move, and how good it seems."""

    move: M
    """A legal move."""
    worth: float
    """An estimate for this move, from -1 for a heavy loss to 1 for a great win. A move that gives
    up the match, or only wastes time, gets -1. So does one that there was no time to look at."""


def hint(
    game: Game[S, M, V, R],
    view: V,
    *,
    seed: int | str | None = None,
    iterations: int = ITERATIONS,
    seconds: float | None = None,
) -> tuple[Hint[M], ...]:
    """The legal moves as ``hard`` sees them, best first.

    It costs little more than a move by ``hard``, so the estimates for the less promising moves
    are rough. Where the moves are too many to list, only the first 500 are ranked. If the seat
    holds like cards and the others know one of them, just that one is offered.

    :param game: Any game or variant.
    :param view: The view of the seat to move, or in a sealed phase of any that is still to choose.
    :param seed: It decides the guesses at the hidden cards. By default, a fresh one is drawn.
    :param iterations: About how many positions are weighed.
    :param seconds: The search stops after so long.
    """
    clock, iterations = Clock(_check_seconds(seconds)), _check_iterations(iterations)
    check_game(game)
    search = Search(game, view, Random(as_seed(seed)), clock)
    if not (moves := shortlist(game.legal_moves(search.start))):
        return ()
    if view.seat != search.start.to_move:
        message = f"A hint needs the view of the seat to move, which is {view.to_move}."
        raise InvalidSetup("bad-seat", message)
    zones, legal = zones_with_known_cards(game, search.start, view.seat), set(moves)
    moves = [move for move in moves if with_known_cards(move, zones, legal) == move]
    worths = dict(search.play_out(moves, iterations, of_all=True))
    worths |= {move: -1.0 for move in moves if move not in worths}
    return tuple(Hint(move, min(max(worth, -1.0), 1.0)) for move, worth in worths.items())


def _check_seconds(seconds: Any) -> float | None:
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) <= inf:
        message = f"seconds must be a number above 0, such as 0.5, not {quote(seconds)}."
        raise InvalidSetup("bad-bot", message)
    return float(seconds)


def _check_iterations(iterations: object) -> int:
    return check_int(iterations, "iterations", 1, LARGEST, "bad-bot")
