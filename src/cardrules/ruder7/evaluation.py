"""How a round of Ruder 7 stands, for bots."""

from functools import lru_cache

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.positions import check_seat, check_type
from cardrules.core.tricks import Ranking
from cardrules.ruder7.following import trumps_in
from cardrules.ruder7.rules import tricks_to_play
from cardrules.ruder7.state import State, highest_bidder, leader_of_trick

_TAKES_BACK = 0.15
"""The chance that the declarer takes a trick that someone else leads."""
_USUAL_LEAD = 0.92
"""The chance that one unseen card fails to beat what another seat leads."""
_STOPPER = 0.1
"""How much less sure the declarer's leads are, for an opponent who has only winners."""


def evaluate(state: State, seat: int) -> float:
    """A guess from -1 to 1 at how the round will end for a seat's side. It sees no other hand."""
    check_type(state, State)
    match = state.match
    seat = check_seat(seat, match.players)
    if seat in match.seats_out_of_round:
        return -1.0
    if state.phase == "bid" and not any(state.bids):
        return 0.0
    declarer = highest_bidder(state.bids, match.dealer)
    made = _chance_to_make(state, seat, declarer)
    stands = 0.5 if state.phase == "bid" else 0.9  # A bid may yet be outbid.
    for side in match.rules.sides_of(match.players):
        if seat in side and declarer in side:
            return stands * (2 * made - 1)
    return stands * (1 - 2 * made)


def _chance_to_make(state: State, seat: int, declarer: int) -> float:
    """The chance that the declarer takes exactly the bid, as the seat sees it."""
    players, hand, trick = state.match.players, state.hands[seat], state.trick
    played, needed = trick, state.bids[declarer] or 0
    for finished in state.tricks:
        played += finished.cards
        needed -= finished.winner == declarer
    unseen = state.match.deck - gather([hand, *filter(None, played)])
    left = max(tricks_to_play(state.match) - len(state.tricks), 0)
    ranking, out = trumps_in(state).ranking, state.match.seats_out_of_round
    if declarer in out:
        return float(needed == 0)
    against = left * (players - len(out) - 1)
    leads = _leads(ranking, hand, unseen, against)
    if seat != declarer:
        leads = (_USUAL_LEAD**against * (1 - _STOPPER * sum(leads) / max(left, 1)),) * left
    if not any(trick):
        return _chance_of(needed, leads[:left], state.phase == "bid" or state.to_move == declarer)
    best, leader = ranking.best(trick), leader_of_trick(state)
    holds = _holds(ranking, best, unseen, left * (players - len(trick)))
    place = (declarer - leader) % players
    if place == trick.index(best):
        takes = holds
    elif place >= len(trick):  # The declarer has yet to play.
        takes = 1 - holds
    else:
        takes = 0.0
    later = leads[: left - 1]
    won, lost = _chance_of(needed - 1, later, True), _chance_of(needed, later, False)
    return takes * won + (1 - takes) * lost


@lru_cache(maxsize=1024)
def _leads(ranking: Ranking, hand: Cards, unseen: Cards, against: int) -> tuple[float, ...]:
    """For each card of the hand, the chance that it holds when led. The best come first."""
    return tuple(sorted([_holds(ranking, card, unseen, against) for card in hand], reverse=True))


def _holds(ranking: Ranking, card: Card, unseen: Cards, against: int) -> float:
    """The chance that none of so many unseen cards beats this one."""
    return (1 - len(ranking.beating(card, among=unseen)) / (len(unseen) or 1)) ** against


@lru_cache(maxsize=4096)
def _chance_of(tricks: int, leads: tuple[float, ...], on_lead: bool) -> float:
    """The chance of exactly so many more tricks, given the chance that each lead holds."""
    if not leads:
        return float(tricks == 0)
    takes = leads[0] if on_lead else _TAKES_BACK
    won, lost = _chance_of(tricks - 1, leads[1:], True), _chance_of(tricks, leads[1:], False)
    return takes * won + (1 - takes) * lost
