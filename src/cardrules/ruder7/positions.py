"""Setting up a position of Ruder 7, from a real table or for a test."""

from collections.abc import Iterable

from attrs import evolve

from cardrules.core.cards import Card, Cards, CardsLike, gather
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import blaming_setup, check_list
from cardrules.core.match import Match
from cardrules.core.match._match import MissingMemo
from cardrules.core.match._setting_up import (
    deal_unknown,
    named_in,
    read_hands,
    require_named,
    scored,
)
from cardrules.core.positions import check_by_seat, check_number, read_pile, require
from cardrules.core.scoring import Result
from cardrules.ruder7.following import Played, trumps_in
from cardrules.ruder7.rounds import score
from cardrules.ruder7.rules import PRESETS, Rules, deck_to_deal, tricks_to_play
from cardrules.ruder7.state import (
    State,
    bidders_in_turn,
    cards_lacking,
    highest_bidder,
)

_MOST_ROUNDS = 10_000


def position(
    hands: Iterable[CardsLike | int],
    *,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    seed: int | str | None = None,
    bids: Iterable[int | None] = (),
    played: CardsLike | Iterable[Card | str | None] = (),
    round: int = 0,
) -> State:
    """A checked state from the cards that are still held, the bids, and the play so far.

    Unknown cards fit that play: a seat that didn't follow suit gets none of the suit. If the last
    trick is complete, the round is scored.

    :param hands: For each seat, its cards, or the number of them if they are unknown.
    :param rules: The rules, or a preset's name.
    :param dealer: The seat that dealt. By default, the last.
    :param scores: The totals before this round, by seat.
    :param seed: What unknown cards and later rounds are dealt from. By default, a fresh secret.
    :param bids: The bid of each seat. One that hasn't bid has ``None``, or is left off the end.
    :param played: The cards played so far, in order, with ``None`` for a pass.
    :param round: The round's number, from 0, for rules whose tricks or trumps depend on it. The
        rounds before it get empty results.

    >>> state = position(["AC 6C 7D", 2, 3], bids=[0, 2, 1], played=["TC", None])
    >>> state.declarer, state.to_move, state.hands[2].of_suit("C")
    (1, 0, Cards(''))
    """
    given = read_hands(hands)
    match = Match.start(PRESETS, len(given), seed=seed, rules=rules, dealer=dealer, scores=scores)
    match = _in_round(match, check_number(round, "The round", 0, _MOST_ROUNDS))
    deck, cards = deck_to_deal(match), _read_played(played)
    state = _after_bids(match, tuple(gather(named_in(hand)) for hand in given), bids)
    try:
        for card in cards:
            state = _after_play(state, card)
        lacks = cards_lacking(state)
    except MissingMemo:
        message = "These rules keep the trumps in a memo, so make the plays with apply instead."
        raise InvalidSetup("bad-position", message) from None
    is_finished = len(state.tricks) == tricks_to_play(match)
    if is_finished:
        require_named(given)
    held, _ = deal_unknown(match, given, elsewhere=[filter(None, cards)], lacks=lacks, deck=deck)
    state = evolve(state, hands=held)
    if is_finished:
        return scored(state, score(state))
    state.check()
    return state


def _in_round(match: Match[Rules], round: int) -> Match[Rules]:
    return evolve(match, round=round, results=(Result.of([], match.players),) * round)


def _read_played(played: CardsLike | Iterable[Card | str | None]) -> Played:
    require(not isinstance(played, Cards), "played must be in order, so it can't be a Cards.")
    if isinstance(played, str | Card):
        return read_pile(played)
    with blaming_setup("bad-position"):
        return tuple(None if card is None else Card(card) for card in check_list(played, "played"))


def _after_bids(
    match: Match[Rules], hands: tuple[Cards, ...], given: Iterable[int | None]
) -> State:
    most = tricks_to_play(match)
    bids = tuple(
        None if bid is None else check_number(bid, "A bid", 0, most)
        for bid in check_list(given, "bids")
    )
    bids += (None,) * (match.players - len(bids))
    check_by_seat(match.players, bids=bids)
    for seat in bidders_in_turn(match):
        if bids[seat] is None:
            return State(match, "bid", seat, hands, bids, trick=(), tricks=())
    declarer = highest_bidder(bids, match.dealer)
    return State(match, "play", declarer, hands, bids, trick=(), tricks=())


def _after_play(state: State, card: Card | None) -> State:
    """The turn and the tricks after a play, which is checked only once the hands are known."""
    require(state.phase == "play", "No card is played until all have bid, so give every bid.")
    most = tricks_to_play(state.match)
    require(len(state.tricks) < most, f"played goes on after trick {most}, which is the last.")
    require(card or state.trick, f"Seat {state.to_move} leads to a trick, so it can't pass.")
    trick, left = (*state.trick, card), state.left_of(state.to_move)
    if len(trick) < state.players:
        return evolve(state, to_move=left, trick=trick)
    finished = trumps_in(state).ranking.finish(trick, leader=left)
    return evolve(state, to_move=finished.winner, trick=(), tricks=(*state.tricks, finished))
