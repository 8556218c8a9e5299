"""The score of a round of Rummy."""

from cardrules.core.match._match import is_forfeited
from cardrules.core.positions import check_type
from cardrules.core.scoring import Item
from cardrules.rummy.state import State


def score(state: State) -> list[Item]:
    """Each player's penalty for the cards left in their hand, in any position.

    There is none for a seat that sits out, nor for the last side left in the round.
    """
    check_type(state, State)
    if is_forfeited(state.match):
        return []
    return [
        Item("cards_left", seat, state.rules.penalties.total(hand), hand)
        for seat, hand in enumerate(state.hands)
        if hand and seat not in state.match.seats_out_of_round
    ]
