"""Card games as immutable states, with pure ``legal_moves`` and ``apply``."""

from typing import TYPE_CHECKING

from cardrules.catalog import get_game, list_games
from cardrules.core.cards import Card, Cards, Rank, Suit
from cardrules.core.errors import (
    CardRulesError,
    IllegalMove,
    InvalidSetup,
    ParseError,
    TooManyMoves,
)
from cardrules.core.game import Game
from cardrules.core.moves import Deal
from cardrules.variants.variant import variant

if TYPE_CHECKING:
    from cardrules import casino, ruder7, rummy, rummy500
else:

    def __getattr__(name):
        """Load a game when it is first used, so that a program pays only for its own."""
        if name in list_games():
            return get_game(name)
        raise AttributeError(f"module 'cardrules' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.3.0"

__all__ = [
    "Card",
    "CardRulesError",
    "Cards",
    "Deal",
    "Game",
    "IllegalMove",
    "InvalidSetup",
    "ParseError",
    "Rank",
    "Suit",
    "TooManyMoves",
    "casino",
    "get_game",
    "list_games",
    "ruder7",
    "rummy",
    "rummy500",
    "variant",
]
