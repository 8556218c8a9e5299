"""How a round of Rummy stands, for bots."""

from functools import lru_cache
from math import tanh

from cardrules.core._fast import gather, room_in
from cardrules.core.cards import Card, Cards
from cardrules.core.deck import DECK_52
from cardrules.core.melds import Aces, melds
from cardrules.core.values import CardValues
from cardrules.rummy.refusals import may_lay_off
from cardrules.rummy.state import State

_CARD = 4.0
"""What any card costs by standing in the way of going out, besides its penalty."""


def evaluate(state: State, seat: int) -> float:
    """A guess from -1 to 1 at how the round will end for a seat."""
    burdens = [_outlook(state, other) for other in range(state.players)]
    mine = burdens.pop(seat)
    taken = state.turn.taken
    if taken and state.turn.seat == seat and taken in state.hands[seat]:
        mine += -25 if _is_of_use(state, taken) else 25  # Otherwise a fresh card is the better bet.
    return tanh((min(burdens) - mine) / 80)


def _outlook(state: State, seat: int) -> float:
    """What a seat's hand costs, after its best discard if it has one to make."""
    rules, hand = state.match.rules, state.hands[seat]
    discarding = state.phase == "play" and state.to_move == seat
    kept = [hand - card for card in hand] if discarding else [hand]
    return min([_burden(k, rules.penalties, rules.aces, rules.must_discard_last) for k in kept])


@lru_cache(maxsize=4096)
def _burden(hand: Cards, penalties: CardValues, aces: Aces, must_discard: bool) -> float:
    """What a hand costs. A meld still in it costs little, and a card near a meld costs less."""
    if ready := melds(hand, aces=aces):
        return min(len(m) + _burden(hand - m, penalties, aces, must_discard) for m in ready)
    if len(hand) < 2 + must_discard:  # Too few to meld with one more, so only lay-offs can help.
        return _CARD * len(hand) + penalties.total(hand) / 2
    burden = 0.0
    for card in hand:
        near = sum([weight for others, weight in _NEAR[card] if not hand.isdisjoint(others)])
        burden += (_CARD + penalties[card][0] / 2) * (1 - min(near, 0.6))
    return burden


def _is_of_use(state: State, card: Card) -> bool:
    seat, rules = state.turn.seat, state.match.rules
    if card in gather(melds(state.hands[seat], aces=rules.aces)):
        return True
    fitting = room_in(state.melds, rules.aces).fits(card)
    return any(may_lay_off(state, state.melds[number]) for number, _ in fitting)


def _neighbours(card: Card) -> list[tuple[Cards, float]]:
    """The cards that would be two thirds of a meld with this one, and how much that helps."""
    suit, number = DECK_52.of_suit(card.suit), card.rank.number
    beside, gapped = (
        Cards(other for other in suit if abs(other.rank.number - number) == step) for step in (1, 2)
    )
    return [(DECK_52.of_rank(card.rank) - card, 0.35), (beside, 0.35), (gapped, 0.18)]


_NEAR = {card: _neighbours(card) for card in DECK_52}
