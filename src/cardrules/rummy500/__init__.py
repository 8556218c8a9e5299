"""500: the Rummy in which melds score, jokers are wild and the pile can be taken."""

import sys

from cardrules.core.description import Description
from cardrules.core.moves import Deal
from cardrules.rummy500.evaluation import evaluate
from cardrules.rummy500.layout import announcements, zones
from cardrules.rummy500.legal import legal_moves
from cardrules.rummy500.melding import Meld
from cardrules.rummy500.moves import (
    DrawDownTo,
    DrawPile,
    LayOff,
    MakeMeld,
    Move,
    Swap,
    parse_move,
)
from cardrules.rummy500.play import apply
from cardrules.rummy500.positions import position
from cardrules.rummy500.rounds import new_game, score
from cardrules.rummy500.rules import PRESETS, Rules
from cardrules.rummy500.state import State, Turn, check_bookkeeping
from cardrules.rummy500.views import View, sample, view
from cardrules.rummy_family.moves import Discard, DrawDiscard, DrawStock
from cardrules.rummy_family.turns import stages

NAME = "rummy500"
PLAYERS = Rules.player_counts
LOW_WINS = Rules.low_wins
GAME_DESCRIPTION = Description(
    check_bookkeeping=check_bookkeeping,
    honours_sit_out=True,
    added_facts=("hand.may_meld", "hand.owes_meld", "hand.points"),
)


def __deepcopy__(memo: object) -> object:
    """A game never changes, so it is its own copy. Gymnasium copies what it is given."""
    return sys.modules[__name__]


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
