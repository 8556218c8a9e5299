"""What a card can take."""

from cardrules.casino.moves import Take
from cardrules.casino.rules import Rules
from cardrules.casino.state import Build, State
from cardrules.core.cards import Card, Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.sums import splits


def check_take(state: State, move: Take, loose: Cards, builds: list[Build]) -> None:
    rules = state.match.rules
    clears = move.card.face is rules.clearing_card and move.taken == state.whole_table
    if not move.taken or not (clears or _matches(rules, move.card, loose, builds)):
        raise _no_match(rules, move.card)


def _matches(rules: Rules, card: Card, loose: Cards, builds: list[Build]) -> bool:
    """Whether the builds, and groups of the loose cards, are all worth one value of the card."""
    values = rules.hand_values[card]
    if not values:
        return not builds and [other.rank for other in loose] == [card.rank]
    for value in values:
        if builds and any(build.value != value for build in builds):
            continue
        if not loose or splits(loose, value, rules.table_values):
            return True
    return False


def _no_match(rules: Rules, card: Card) -> IllegalMove:
    details = {"card": card, "values": rules.hand_values[card]}
    if not details["values"]:
        return IllegalMove.because(
            "no-match/no-value",
            "{card} has no value, so it takes one loose card of its own rank.",
            **details,
        )
    if card.face is rules.clearing_card:
        return IllegalMove.because(
            "no-match/clearing-card",
            "{card} takes cards, sums and builds that are all worth {values:or all worth}. "
            "It may also take the whole table.",
            **details,
        )
    return IllegalMove.because(
        "no-match",
        "{card} takes cards, sums and builds that are all worth {values:or all worth}.",
        **details,
    )
