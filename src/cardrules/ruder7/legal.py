"""The legal moves of Ruder 7, and the refusal of each move that breaks a rule."""

from functools import cache

from cardrules.core.cards import Card, per_card
from cardrules.core.errors import IllegalMove
from cardrules.core.move_lists import MoveList
from cardrules.core.moves import check_held
from cardrules.core.positions import check_type
from cardrules.ruder7.following import allowed_plays, is_allowed, trumps_in
from cardrules.ruder7.moves import Bid, Move, Pass, Play, RoundMove
from cardrules.ruder7.rules import tricks_to_play
from cardrules.ruder7.state import State

_PASS = Pass()
_plays = per_card(Play)


def legal_moves(state: State) -> MoveList[Move]:
    """Every legal move."""
    if type(state) is not State:
        check_type(state, State)
    if state.phase == "bid":
        return _bids(tricks_to_play(state.match))
    if state.phase != "play":
        return state.moves_between_rounds()
    cards, may_pass = allowed_plays(state, state.trick, state.hands[state.to_move])
    return MoveList(_plays(cards) + (_PASS,) if may_pass else _plays(cards))


@cache
def _bids(most: int) -> MoveList[Bid]:
    return MoveList(map(Bid, range(most + 1)))


def check_move(state: State, move: RoundMove) -> None:
    """Raise :class:`IllegalMove` if the move breaks a rule."""
    if type(move) is Bid:
        most = tricks_to_play(state.match)
        if not 0 <= move.tricks <= most:
            raise _bad_bid(move.tricks, most)
        return
    hand, card = state.hands[state.to_move], move.card if type(move) is Play else None
    if not is_allowed(state, state.trick, hand, card):
        check_held(hand, card or ())
        raise _refusal(state, card)


def _bad_bid(bid: int, most: int) -> IllegalMove:
    if most == 3:  # Users' catalogues have this sentence as it stands.
        return IllegalMove.because("bad-bid", "You must bid from 0 to 3 tricks.", value=bid)
    return IllegalMove.because(
        "bad-bid/other-limit", "You must bid from 0 to {limit}.", value=bid, limit=most
    )


def _refusal(state: State, card: Card | None) -> IllegalMove:
    led = state.trick[0] if state.trick else None
    if led is None:
        return IllegalMove.because(
            "must-play/lead", "You lead to this trick, so you must play a card."
        )
    if card is not None and card.suit == led.suit:
        return IllegalMove.because(
            "must-beat",
            "You must beat {card}, because one of your {suit} can.",
            card=trumps_in(state).ranking.best(state.trick),
            suit=led.suit,
        )
    if state.hands[state.to_move].of_suit(led.suit):
        return IllegalMove.because(
            "must-follow",
            "You must follow suit, because {suit} were led and you have some.",
            suit=led.suit,
        )
    if card is None:
        return IllegalMove.because(
            "must-play/void", "You have no {suit}, so you must play some other card.", suit=led.suit
        )
    return IllegalMove.because("must-pass", "You have no {suit}, so you must pass.", suit=led.suit)
