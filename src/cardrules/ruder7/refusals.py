"""The rules of Ruder 7, as the reasons to refuse a move."""

from cardrules.core.cards import Card
from cardrules.core.errors import IllegalMove
from cardrules.core.moves import check_held
from cardrules.ruder7.moves import Bid
from cardrules.ruder7.rules import RANKING, TRICKS
from cardrules.ruder7.state import State, ruled_out


def check_bid(bid: Bid) -> None:
    if not 0 <= bid.tricks <= TRICKS:
        raise IllegalMove("bad-bid", f"You must bid from 0 to {TRICKS} tricks.", value=bid.tricks)


def check_play(state: State, card: Card | None) -> None:
    """Raise :class:`IllegalMove` unless the mover may play the card, or pass for ``None``."""
    hand = state.hands[state.to_move]
    if card is not None:
        check_held(hand, card)
    if not hand.isdisjoint(ruled_out(state.match.rules, state.trick, card)):
        raise _refusal(state, card)


def _refusal(state: State, card: Card | None) -> IllegalMove:
    led = state.trick[0] if state.trick else None
    if led is None:
        return IllegalMove("must-play", "You lead to this trick, so you must play a card.")
    suit = led.suit.name.lower()
    if card is not None and card.suit == led.suit:
        best = RANKING.best(state.trick)
        message = f"You must beat {best}, because one of your {suit} can."
        return IllegalMove("must-beat", message, card=best, suit=led.suit)
    if state.hands[state.to_move].of_suit(led.suit):
        message = f"You must follow suit, because {suit} were led and you have some."
        return IllegalMove("must-follow", message, suit=led.suit)
    if card is None:
        message = f"You have no {suit}, so you must play some other card."
        return IllegalMove("must-play", message, suit=led.suit)
    return IllegalMove("must-pass", f"You have no {suit}, so you must pass.", suit=led.suit)
