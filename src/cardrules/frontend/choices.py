"""What a front-end asks a player: which options to play with, and which move to make."""

from collections.abc import Iterable
from typing import Generic

from typing_extensions import NamedTuple

from cardrules.core._games import check_game
from cardrules.core._option_info import Option, describe
from cardrules.core.cards import Cards, CardsLike, gather
from cardrules.core.errors import InvalidSetup, TooManyMoves
from cardrules.core.game import Game, M
from cardrules.core.move_lists import LazyMoves


class Choices(NamedTuple, Generic[M]):
    """What a player can do after picking some cards."""

    cards: Cards
    """The cards that may be picked next."""
    moves: tuple[M, ...]
    """The moves that name exactly the picked cards."""


def choices(moves: Iterable[M], picked: CardsLike = ()) -> Choices[M]:
    """Narrow down the legal moves as a player clicks cards, in any order.

    Where there are too many moves to list, the moves returned are still exact, but
    the cards are all that any move might name.

    >>> from cardrules import casino
    >>> state = casino.position(["TC 2H", "KH"], table="4C 6H 9S")
    >>> choices(casino.legal_moves(state), picked="TC")
    Choices(cards=Cards('4C 6H'), moves=(Trail(card=Card('TC')),))
    """
    picked = Cards(picked)
    try:
        fitting = [(move, cards) for move in moves if picked <= (cards := move.cards)]
    except AttributeError as error:
        message = f"Expected moves, as legal_moves gives them: {error}."
        raise InvalidSetup("bad-option", message) from error
    except TooManyMoves:
        if not isinstance(moves, LazyMoves):
            raise
        return Choices(moves.cards - picked, moves.naming(picked))
    exact = tuple(move for move, cards in fitting if cards == picked)
    return Choices(gather(cards for _, cards in fitting) - picked, exact)


def options(game: Game) -> tuple[Option, ...]:
    """The options of a game, for forms and flags.

    >>> from cardrules import ruder7
    >>> [option.name for option in options(ruder7)]
    ['target', 'rounds', 'when_void', 'must_beat', 'trump_is_free']
    """
    check_game(game)
    return describe(game.PRESETS["default"])
