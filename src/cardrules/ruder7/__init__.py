"""Ruder 7: bid on three tricks, with the seven of diamonds as the only trump."""

import sys

from cardrules.core.description import Description
from cardrules.core.moves import Deal
from cardrules.ruder7.evaluation import evaluate
from cardrules.ruder7.layout import announcements, zones
from cardrules.ruder7.legal import legal_moves
from cardrules.ruder7.moves import Bid, Move, Pass, Play, parse_move
from cardrules.ruder7.play import apply, stages
from cardrules.ruder7.positions import position
from cardrules.ruder7.rounds import new_game, score
from cardrules.ruder7.rules import PRESETS, Rules
from cardrules.ruder7.state import State, check_bookkeeping
from cardrules.ruder7.views import View, sample, view

NAME = "ruder7"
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
    "Bid",
    "Deal",
    "Move",
    "Pass",
    "Play",
    "Rules",
    "State",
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
