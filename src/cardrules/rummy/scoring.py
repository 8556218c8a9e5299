"""The score of a round of Rummy."""

from cardrules.core.positions import check_type
from cardrules.core.scoring import Item
from cardrules.rummy.state import State


def score(state: State) -> list[Item]:
    """Each player's penalty for the cards left in their hand, in any position."""
    check_type(state, State)
    return [
        Item("cards_left", seat, state.rules.penalties.total(hand), hand)
        for seat, hand in enumerate(state.hands)
        if hand
    ]
