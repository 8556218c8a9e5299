"""The options and presets of Ruder 7, its deck and its trumps."""

from typing import Any, Literal

from attrs import field, frozen

from cardrules.core.cards import Cards
from cardrules.core.deck import DECK_36
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import int_or_none
from cardrules.core.match import Match, MatchRules
from cardrules.core.match._rules import deck_without_jokers, unfit_deck, wrong_answer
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

    def tricks_in(self, round: int) -> int:
        """How many cards each hand has in a round, and so how many tricks there are.

        By default, it is `tricks_per_round`. Rounds are numbered from 0.
        """
        return self.tricks_per_round

    def trumps_of(self, state: Any) -> Cards:
        """The faces that are trumps in a round. By default, the seven of diamonds.

        `state` may be a view, so read only what both have, such as ``round``, ``scores`` and
        ``recall``. It is first asked after any ``deal`` hooks, and must hold for the whole round.
        """
        return USUAL_TRUMPS


def tricks_to_play(match: Match[Rules]) -> int:
    """What the rules' ``tricks_in`` gives for the match's round."""
    if type(rules := match.rules) is Rules:
        return rules.tricks_per_round
    tricks = int_or_none(given := rules.tricks_in(match.round))
    if tricks is None or tricks < 1:
        raise wrong_answer(rules, "tricks_in", "a whole number of 1 or more", given)
    return tricks


def deck_to_deal(match: Match[Rules]) -> Cards:
    """What the rules' ``deck_of`` gives, if it is enough for the hands of the match's round."""
    deck, each, players = deck_without_jokers(match), tricks_to_play(match), match.players
    if len(deck) >= players * each:
        return deck
    cause = f"has {len(deck)} cards, which is too few to give {players} players {each} each"
    if deck != DECK_36:
        raise unfit_deck(match.rules, cause)
    if each != match.rules.tricks_per_round:
        message = f"The deck {cause}, as tricks_in({match.round}) asks."
        raise InvalidSetup("bad-rules", message, hook="tricks_in")
    raise InvalidSetup.because(
        "bad-rules/too-few-cards",
        "The deck has {cards} cards, which is too few to give {players} players {size} each.",
        option="tricks_per_round",
        cards=len(deck),
        players=players,
        size=each,
    )


PRESETS = presets(
    default=Rules(),
    # The Swedish game Rutersju.
    swedish=Rules(when_void="discard", must_beat=False, trump_is_free=False),
)
