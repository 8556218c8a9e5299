"""Rummy: draw, meld and discard, to be the first with no cards."""

import sys

from cardrules.core.description import Description
from cardrules.core.moves import Deal
from cardrules.rummy.evaluation import evaluate
from cardrules.rummy.layout import announcements, zones
from cardrules.rummy.legal import legal_moves
from cardrules.rummy.melding import Meld
from cardrules.rummy.moves import (
    CallRummy,
    LayOff,
    MakeMeld,
    Move,
    Pass,
    parse_move,
)
from cardrules.rummy.play import apply
from cardrules.rummy.positions import position
from cardrules.rummy.rounds import new_game, score
from cardrules.rummy.rules import PRESETS, Rules
from cardrules.rummy.state import State, Turn, check_bookkeeping
from cardrules.rummy.views import View, sample, view
from cardrules.rummy_family.moves import Discard, DrawDiscard, DrawStock
from cardrules.rummy_family.turns import stages

NAME = "rummy"
PLAYERS = Rules.player_counts
LOW_WINS = Rules.low_wins
GAME_DESCRIPTION = Description(check_bookkeeping=check_bookkeeping, honours_sit_out=True)


def __deepcopy__(memo: object) -> object:
    """A game never changes, so it is its own copy. Gymnasium copies what it is given."""
    return sys.modules[__name__]


__all__ = [
    "GAME_DESCRIPTION",
    "LOW_WINS",
    "NAME",
    "PLAYERS",
    "PRESETS",
    "CallRummy",
    "Deal",
    "Discard",
    "DrawDiscard",
    "DrawStock",
    "LayOff",
    "MakeMeld",
    "Meld",
    "Move",
    "Pass",
    "Rules",
    "State",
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
