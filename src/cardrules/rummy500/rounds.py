"""How a round of 500 is dealt, and how it is scored."""

from functools import lru_cache

from cardrules.core.cards import NO_CARDS, Cards, CardsLike, Rank
from cardrules.core.match import Match
from cardrules.core.match._match import is_forfeited
from cardrules.core.positions import (
    check_type,
)
from cardrules.core.scoring import Item
from cardrules.core.values import CardValues
from cardrules.rummy500.melding import JOKERS
from cardrules.rummy500.rules import PRESETS, Rules, deck_to_deal, hand_size_of
from cardrules.rummy500.state import State, Turn
from cardrules.rummy_family import piles


def new_game(
    players: int = 2,
    *,
    seed: int | str | None = None,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    deck: CardsLike | None = None,
) -> State:
    """Start a match for 2 to 8 players. See :meth:`cardrules.Game.new_game`."""
    return deal_round(Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer), deck)


def deal_round(match: Match[Rules], order: CardsLike | None = None) -> State:
    cards, players = match.shuffle(deck_to_deal(match), order), match.players
    return State(
        match,
        phase="draw",
        to_move=match.first,
        **piles.dealt(match, cards, *hand_size_of(match)),
        laid=(NO_CARDS,) * players,
        pile_penalties=(0,) * players,
        turn=Turn(),
        shown=NO_CARDS,
        reshuffled=NO_CARDS,
        turns_missed=(match.first - match.dealer - 1) % players,
    )


def score(state: State) -> list[Item]:
    """What each player has laid, less their hand and their penalties, in any position.

    A seat that sits out gets no items, and the last side left isn't charged for its hands.
    """
    check_type(state, State)
    items = []
    for seat, hand in enumerate(state.hands):
        if seat in state.match.seats_out_of_round:
            continue
        if laid := state.laid[seat]:
            items.append(Item("cards_laid", seat, points_laid(state, seat), laid))
        if hand and not is_forfeited(state.match):
            items.append(Item("cards_left", seat, -points(hand, state.rules), hand))
        if penalty := state.pile_penalties[seat]:
            items.append(Item("pile_penalty", seat, -penalty))
    return items


def points(cards: Cards, rules: Rules) -> int:
    """What cards are worth, if no ace among them is low."""
    return _points(cards, rules.values, rules.joker_value)


@lru_cache(maxsize=4096)  # Bots ask about the same cards again and again.
def _points(cards: Cards, values: CardValues, joker_value: int) -> int:
    unvalued = [card for card in cards & JOKERS if not values[card]]
    return values.total(cards) + joker_value * len(unvalued)


def points_laid(state: State, seat: int) -> int:
    """What a seat's cards on the table score. An ace is low where a run starts with it."""
    rules, laid = state.match.rules, state.laid[seat]
    runs_from_ace = [meld.cards for meld in state.melds if meld.start is Rank.ACE]
    low_aces = [card for run in runs_from_ace for card in run[:1] if card in laid - JOKERS]
    return points(laid - low_aces if low_aces else laid, rules) + rules.low_ace * len(low_aces)
