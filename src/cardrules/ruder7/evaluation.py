"""How a round of Ruder 7 stands, for bots."""

from collections.abc import Sequence

from cardrules.core._fast import gather
from cardrules.core.cards import Card, Cards
from cardrules.core.deck import DECK_36
from cardrules.ruder7.rules import RANKING, TRICKS
from cardrules.ruder7.state import State, highest_bidder

_TAKES_BACK = 0.15
"""The chance that the declarer takes a trick that someone else leads."""


def evaluate(state: State, seat: int) -> float:
    """A guess from -1 to 1 at how the round will end for a seat. It sees no other hand."""
    bids = tuple([-1 if bid is None else bid for bid in state.bids])
    if max(bids) <= 0 and state.phase == "bid":
        return 0.0
    declarer = highest_bidder(bids, state.dealer)
    made = _chance_to_make(state, seat, declarer, bids[declarer])
    stands = 0.5 if state.phase == "bid" else 0.9  # A bid may yet be outbid.
    return stands * (2 * made - 1) * (1 if seat == declarer else -1)


def _chance_to_make(state: State, seat: int, declarer: int, bid: int) -> float:
    played = [card for trick in state.tricks for card in trick.cards] + list(state.trick)
    unseen = DECK_36 - state.hands[seat] - gather(filter(None, played))
    left = TRICKS - len(state.tricks)
    against = left * (state.players - 1)
    if seat == declarer:
        leads = sorted([_holds(card, unseen, against) for card in state.hands[seat]], reverse=True)
    else:
        leads = [0.92**against] * left
    need = bid - [trick.winner for trick in state.tricks].count(declarer)
    if not state.trick:
        on_lead = state.phase == "bid" or state.to_move == declarer
        return _chance_of(need, leads[:left], on_lead)
    best = RANKING.best(state.trick)
    winning = (state.to_move - len(state.trick) + state.trick.index(best)) % state.players
    holds = _holds(best, unseen, left * (state.players - len(state.trick)))
    to_come = (declarer - state.to_move) % state.players < state.players - len(state.trick)
    takes = holds if winning == declarer else (1 - holds) * to_come
    later = leads[: left - 1]
    return takes * _chance_of(need - 1, later, True) + (1 - takes) * _chance_of(need, later, False)


def _holds(card: Card, unseen: Cards, against: int) -> float:
    """The chance that none of so many unseen cards beats this one."""
    return (1 - len(unseen & RANKING.beating(card)) / len(unseen)) ** against


def _chance_of(tricks: int, leads: Sequence[float], on_lead: bool) -> float:
    """The chance of exactly so many more tricks, given the chance that each lead holds."""
    if not leads:
        return float(tricks == 0)
    takes = leads[0] if on_lead else _TAKES_BACK
    won, lost = _chance_of(tricks - 1, leads[1:], True), _chance_of(tricks, leads[1:], False)
    return takes * won + (1 - takes) * lost
