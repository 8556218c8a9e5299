"""The score of a round of Rummy."""

from cardrules.core.scoring import Item
from cardrules.rummy.state import State


def score(state: State) -> list[Item]:
    """Each player's penalty for the cards left in their hand."""
    return [
        Item("cards_left", seat, state.rules.penalties.total(hand), hand)
        for seat, hand in enumerate(state.hands)
        if hand
    ]
