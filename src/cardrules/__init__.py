"""Card games as immutable states, with pure ``legal_moves`` and ``apply``."""

from importlib import import_module
from typing import TYPE_CHECKING

from cardrules.catalog import get_game, list_games
from cardrules.core.builder import GameState, make_game
from cardrules.core.cards import Card, Cards, Rank, Suit, gather, like_cards, pile
from cardrules.core.deck import DECK_36, DECK_40, DECK_52, packs, shuffled
from cardrules.core.description import Description, describe
from cardrules.core.errors import (
    CardRulesError,
    IllegalMove,
    InvalidSetup,
    ParseError,
    TooManyMoves,
)
from cardrules.core.fields import BySeat, Seat
from cardrules.core.game import Game
from cardrules.core.match import Match, MatchRules, MatchState, added_field, with_seat
from cardrules.core.melds import Melding, is_meld, is_run, is_set
from cardrules.core.moves import BaseMove, Deal
from cardrules.core.options import option, presets
from cardrules.core.scoring import Item, Result, leaders, majority
from cardrules.core.trick_games import Play, TrickState, TrickView
from cardrules.core.tricks import Ranking, Trick
from cardrules.core.values import FACE_VALUES, CardValues
from cardrules.core.views import MatchView, hidden_field
from cardrules.core.words import counted_phrase, phrase
from cardrules.core.zones import (
    Announcement,
    Zone,
    face_down,
    face_up,
    hand_zones,
    seat_zones,
    trick_zones,
    trumps_zone,
)
from cardrules.variants.variant import variant

if TYPE_CHECKING:
    from cardrules import casino, ruder7, rummy, rummy500
    from cardrules import frontend as frontend
    from cardrules import rl as rl
    from cardrules import sim as sim
    from cardrules import testing as testing
    from cardrules.frontend import Record
else:

    def __getattr__(name):
        """Load a game or a layer when it is first used, so that a program pays only for its own."""
        if name in (*list_games(), "frontend", "rl", "sim", "testing"):
            return import_module(f"cardrules.{name}")
        if name == "Record":
            return import_module("cardrules.frontend").Record
        raise AttributeError(f"module 'cardrules' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__, "frontend", "sim"})


__version__ = "0.4.0"

__all__ = [
    "DECK_36",
    "DECK_40",
    "DECK_52",
    "FACE_VALUES",
    "Announcement",
    "BaseMove",
    "BySeat",
    "Card",
    "CardRulesError",
    "CardValues",
    "Cards",
    "Deal",
    "Description",
    "Game",
    "GameState",
    "IllegalMove",
    "InvalidSetup",
    "Item",
    "Match",
    "MatchRules",
    "MatchState",
    "MatchView",
    "Melding",
    "ParseError",
    "Play",
    "Rank",
    "Ranking",
    "Record",
    "Result",
    "Seat",
    "Suit",
    "TooManyMoves",
    "Trick",
    "TrickState",
    "TrickView",
    "Zone",
    "added_field",
    "casino",
    "counted_phrase",
    "describe",
    "face_down",
    "face_up",
    "gather",
    "get_game",
    "hand_zones",
    "hidden_field",
    "is_meld",
    "is_run",
    "is_set",
    "leaders",
    "like_cards",
    "list_games",
    "majority",
    "make_game",
    "option",
    "packs",
    "phrase",
    "pile",
    "presets",
    "ruder7",
    "rummy",
    "rummy500",
    "seat_zones",
    "shuffled",
    "trick_zones",
    "trumps_zone",
    "variant",
    "with_seat",
]
