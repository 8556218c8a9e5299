"""The options and presets of Ruder 7, its deck and its trumps."""

from typing import Any, Literal

from attrs import field, frozen

from cardrules.core.cards import Cards
from cardrules.core.deck import DECK_36
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import Match, MatchRules
from cardrules.core.match._rules import deck_without_jokers, unfit_deck
from cardrules.core.options import option, option_metadata, presets

USUAL_TRUMPS = Cards("7D")


@frozen(kw_only=True)
class Rules(MatchRules):
    """The options of Ruder 7. The highest total is best."""

    player_counts = range(2, 11)
    _own_deck = DECK_36

    when_void: Literal["pass", "discard"] = option(
        "pass",
        "Whether a player who can't follow suit passes and keeps their cards, or plays any card.",
    )
    must_beat: bool = option(True, "When following, you must beat the best card if you can.")
    trump_is_free: bool = option(
        True, "The seven of diamonds may be played even when you could follow another suit."
    )
    tricks_per_round: int = field(
        default=3,
        metadata={
            **option_metadata("How many tricks there are, and cards each.", least=1, added=True),
            "format": 3,
        },
    )

    def trumps_of(self, state: Any) -> Cards:
        """The faces that are trumps in a round. By default, the seven of diamonds.

        `state` may be a view, so read only what both have, such as ``round``, ``scores`` and
        ``recall``. It is first asked after any ``deal`` hooks, and must hold for the whole round.
        """
        return USUAL_TRUMPS


def deck_to_deal(match: Match[Rules]) -> Cards:
    deck, each = deck_without_jokers(match), match.rules.tricks_per_round
    if len(deck) >= match.players * each:
        return deck
    cause = f"has {len(deck)} cards, which is too few to give {match.players} players {each} each"
    if deck != DECK_36:
        raise unfit_deck(match.rules, cause)
    raise InvalidSetup("bad-rules", f"The deck {cause}.", option="tricks_per_round")


PRESETS = presets(
    default=Rules(),
    # The Swedish game Rutersju.
    swedish=Rules(when_void="discard", must_beat=False, trump_is_free=False),
)
