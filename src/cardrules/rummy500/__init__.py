"""500: the Rummy in which melds score, jokers are wild and the pile can be taken."""

from cardrules.core.description import Description
from cardrules.core.moves import Deal
from cardrules.rummy500.dealing import new_game, position
from cardrules.rummy500.evaluation import evaluate
from cardrules.rummy500.layout import announcements, zones
from cardrules.rummy500.legal import legal_moves
from cardrules.rummy500.melding import Meld
from cardrules.rummy500.moves import (
    Discard,
    DrawDiscard,
    DrawDownTo,
    DrawPile,
    DrawStock,
    LayOff,
    MakeMeld,
    Move,
    Swap,
    parse_move,
)
from cardrules.rummy500.play import apply, stages
from cardrules.rummy500.rules import PRESETS, Rules
from cardrules.rummy500.scoring import score
from cardrules.rummy500.state import State, Turn, check_bookkeeping
from cardrules.rummy500.views import View, sample, view

NAME = "rummy500"
PLAYERS = Rules.player_counts
LOW_WINS = Rules.low_wins
GAME_DESCRIPTION = Description(
    check_bookkeeping=check_bookkeeping,
    honours_sit_out=True,
    added_facts=("hand.may_meld", "hand.owes_meld", "hand.points"),
)

__all__ = [
    "GAME_DESCRIPTION",
    "LOW_WINS",
    "NAME",
    "PLAYERS",
    "PRESETS",
    "Deal",
    "Discard",
    "DrawDiscard",
    "DrawDownTo",
    "DrawPile",
    "DrawStock",
    "LayOff",
    "MakeMeld",
    "Meld",
    "Move",
    "Rules",
    "State",
    "Swap",
    "Turn",
    "View",
    "announcements",
    "apply",
    "evaluate",
    "legal_moves",
    "new_game",
    "parse_move",
    "position",
    "sample",
    "score",
    "stages",
    "view",
    "zones",
]
