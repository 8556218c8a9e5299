"""Casino: take cards from the table by matching and adding them up."""

import sys

from cardrules.casino.evaluation import evaluate
from cardrules.casino.layout import announcements, zones
from cardrules.casino.legal import legal_moves
from cardrules.casino.moves import MakeBuild, Move, TableBuild, Take, Trail, parse_move
from cardrules.casino.play import apply, capture, end_turn, stages
from cardrules.casino.positions import position
from cardrules.casino.rounds import new_game, score
from cardrules.casino.rules import PRESETS, Rules, Scoring
from cardrules.casino.state import Build, State, builds_are_backed, check_bookkeeping
from cardrules.casino.views import View, sample, view
from cardrules.core.description import Description
from cardrules.core.moves import Deal

NAME = "casino"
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
    "Build",
    "Deal",
    "MakeBuild",
    "Move",
    "Rules",
    "Scoring",
    "State",
    "TableBuild",
    "Take",
    "Trail",
    "View",
    "announcements",
    "apply",
    "builds_are_backed",
    "capture",
    "end_turn",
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
