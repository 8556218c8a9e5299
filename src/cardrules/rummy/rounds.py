"""How a round of Rummy is dealt, and how it is scored."""

from cardrules.core.cards import NO_CARDS, CardsLike
from cardrules.core.match import Match
from cardrules.core.match._match import is_forfeited
from cardrules.core.positions import (
    check_type,
)
from cardrules.core.scoring import Item
from cardrules.rummy.rules import PRESETS, Rules, deck_to_deal, hand_size_of
from cardrules.rummy.state import State, Turn
from cardrules.rummy_family import piles


def new_game(
    players: int = 2,
    *,
    seed: int | str | None = None,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    deck: CardsLike | None = None,
) -> State:
    """Start a match for 2 to 6 players. See :meth:`cardrules.Game.new_game`."""
    return deal_round(Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer), deck)


def deal_round(match: Match[Rules], order: CardsLike | None = None) -> State:
    cards, first = match.shuffle(deck_to_deal(match), order), match.first
    dealt = piles.dealt(match, cards, hand_size_of(match), "hand_size")
    return State(match, phase="draw", to_move=first, **dealt, shown=NO_CARDS, turn=Turn(first))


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
