"""How a round of Ruder 7 is dealt, and how it is scored."""

from attrs import evolve

from cardrules.core._fast import constructor
from cardrules.core.cards import CardsLike
from cardrules.core.match import Match
from cardrules.core.positions import check_type
from cardrules.core.scoring import Item
from cardrules.ruder7.rules import PRESETS, Rules, deck_to_deal, tricks_to_play
from cardrules.ruder7.state import State

_ROUNDS_CHECKED = 100
_new_state, _new_item = constructor(State), constructor(Item)


def new_game(
    players: int = 2,
    *,
    seed: int | str | None = None,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    deck: CardsLike | None = None,
) -> State:
    """Start a match for 2 to 10 players. See :meth:`cardrules.Game.new_game`."""
    match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer)
    if type(match.rules).tricks_in is not Rules.tricks_in:  # Find out now if a hand is too large.
        for round in range(min(match.rules.rounds or 0, _ROUNDS_CHECKED)):
            deck_to_deal(evolve(match, round=round))
    return deal_round(match, deck)


def deal_round(match: Match[Rules], order: CardsLike | None = None) -> State:
    hands, _ = match.deal(match.shuffle(deck_to_deal(match), order), tricks_to_play(match))
    bids = (None,) * match.players
    return _new_state(match, "bid", match.first, hands, bids, trick=(), tricks=())


def score(state: State) -> list[Item]:
    """The usual items for the tricks taken so far. There are none until all have bid.

    The declarer scores an exact bid. Otherwise each opponent scores the miss.
    """
    check_type(state, State)
    if (declarer := state.declarer) is None:
        return []
    bid, taken = state.bids[declarer] or 0, [trick.winner for trick in state.tricks].count(declarer)
    match = state.match
    if taken == bid:
        made = _new_item("bid_made", declarer, max(bid, 1))  # So that a bid of 0 has a winner.
        return [] if declarer in match.seats_out_of_round else [made]
    [allies] = [side for side in match.rules.sides_of(match.players) if declarer in side]
    opponents = [side[0] for side in match.sides_playing if side[0] not in allies]
    return [_new_item("bid_missed", seat, abs(taken - bid)) for seat in opponents]
