"""What may be played to a trick. Listing, refusing and sampling all ask :func:`allowed_plays`."""

from functools import lru_cache
from typing import TypeAlias

from cardrules.core.cards import NO_CARDS, Card, Cards, gather, like_cards
from cardrules.core.deck import packs
from cardrules.core.match import MatchState
from cardrules.core.match._rules import wrong_answer
from cardrules.core.match._state import as_in_the_round
from cardrules.core.tricks import Ranking
from cardrules.ruder7.rules import USUAL_TRUMPS, Rules

Played: TypeAlias = tuple[Card | None, ...]
"""The cards of a trick so far, from the leader's. ``None`` is a pass."""

_CARDS = packs(2)
_SUIT_OF = {card: _CARDS.of_suit(card.suit) for card in _CARDS}


class Trumps:
    """A round's trumps, and the order of the cards that follows from them."""

    def __init__(self, faces: Cards) -> None:
        self.faces = faces
        self.cards = like_cards(faces) & _CARDS
        self.ranking = Ranking(trumps=self.cards)
        self.above = {
            card: self.ranking.beating(card, among=suit) - self.cards
            for card, suit in _SUIT_OF.items()
        }
        """The higher cards of each card's suit. The duty to beat never forces out a trump."""


_trumps = lru_cache(maxsize=256)(Trumps)
_USUAL = _trumps(USUAL_TRUMPS)


def trumps_in(state: MatchState[Rules]) -> Trumps:
    """What the rules' ``trumps_of`` gives for the state's round."""
    if type(rules := state.match.rules) is Rules:
        return _USUAL
    if type(faces := rules.trumps_of(as_in_the_round(state))) is not Cards:
        raise wrong_answer(rules, "trumps_of", "Cards, such as DECK_36.of_suit('S')", faces)
    return _trumps(faces)


def allowed_plays(state: MatchState[Rules], trick: Played, hand: Cards) -> tuple[Cards, bool]:
    """The cards of the hand that may be played to the trick, and whether its holder may pass."""
    led = trick[0] if trick else None
    if led is None:
        return hand, False
    rules, trumps = state.match.rules, trumps_in(state)
    allowed = suit = _SUIT_OF[led]
    if hand.isdisjoint(suit):
        return (hand, False) if rules.when_void == "discard" else (hand & trumps.cards, True)
    if rules.must_beat and not hand.isdisjoint(higher := trumps.above[trumps.ranking.best(trick)]):
        allowed = higher
    if not hand.isdisjoint(trumps.cards):
        allowed |= trumps.cards if rules.trump_is_free else trumps.cards & suit
    return hand & allowed, False


def is_allowed(state: MatchState[Rules], trick: Played, hand: Cards, card: Card | None) -> bool:
    """Whether the holder of the hand may play the card, or pass for ``None``."""
    cards, may_pass = allowed_plays(state, trick, hand)
    return may_pass if card is None else card in cards


def ruled_out(state: MatchState[Rules], trick: Played, card: Card | None) -> Cards:
    """The cards that a player has shown not to hold, by making this play to the trick."""
    led = trick[0] if trick else None
    if led is None:
        return NO_CARDS
    trumps, played = trumps_in(state), Cards(card or ())
    higher = trumps.above[trumps.ranking.best(trick)]
    groups = (higher, _SUIT_OF[led] - higher)
    return gather([held for held in groups if not is_allowed(state, trick, held | played, card)])
