"""What all games share: seats and sides, rounds, scores and the end of the match."""

from cardrules.core.match._checks import check_distinct
from cardrules.core.match._match import Match, SealedChoice
from cardrules.core.match._rules import MatchRules
from cardrules.core.match._state import MatchState, added_field, with_seat

__all__ = [
    "Match",
    "MatchRules",
    "MatchState",
    "SealedChoice",
    "added_field",
    "check_distinct",
    "with_seat",
]
