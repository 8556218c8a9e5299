"""The options and presets of Ruder 7, and what no option changes."""

from typing import Literal

from attrs import frozen

from cardrules.core.cards import Card
from cardrules.core.match import MatchRules
from cardrules.core.options import option, presets
from cardrules.core.tricks import Ranking

TRICKS = 3
BIDS = range(TRICKS + 1)
TRUMP = Card("7D")
RANKING = Ranking(trumps=TRUMP)


@frozen(kw_only=True)
class Rules(MatchRules):
    """The options of Ruder 7. The highest total is best."""

    player_counts = range(2, 11)

    when_void: Literal["pass", "discard"] = option(
        "pass",
        "Whether a player who can't follow suit passes and keeps their cards, or plays any card.",
    )
    must_beat: bool = option(True, "When following, you must beat the best card if you can.")
    trump_is_free: bool = option(
        True, "The seven of diamonds may be played even when you could follow another suit."
    )


PRESETS = presets(
    default=Rules(),
    # The Swedish game Rutersju.
    swedish=Rules(when_void="discard", must_beat=False, trump_is_free=False),
)
