"""What may be played to a trick. Listing, refusing and sampling all ask :func:`allowed_plays`."""

from typing import TypeAlias

from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.deck import DECK_36
from cardrules.ruder7.rules import RANKING, TRUMP, Rules

Played: TypeAlias = tuple[Card | None, ...]
"""The cards of a trick so far, from the leader's. ``None`` is a pass."""

_TRUMP_ALONE = Cards(TRUMP)
_SUIT_OF = {card: DECK_36.of_suit(card.suit) for card in DECK_36}
_ABOVE = {card: (_SUIT_OF[card] & RANKING.beating(card)) - TRUMP for card in DECK_36}
"""The higher cards of each card's suit. The duty to beat never forces out the trump."""


def allowed_plays(rules: Rules, trick: Played, hand: Cards) -> tuple[Cards, bool]:
    """The cards of the hand that may be played to the trick, and whether its holder may pass."""
    led = trick[0] if trick else None
    if led is None:
        return hand, False
    allowed = _SUIT_OF[led]
    if hand.isdisjoint(allowed):
        if rules.when_void == "discard":
            return hand, False
        return _TRUMP_ALONE if TRUMP in hand else NO_CARDS, True
    if rules.must_beat and not hand.isdisjoint(higher := _ABOVE[RANKING.best(trick)]):
        allowed = higher
    if TRUMP in hand and (rules.trump_is_free or led.suit is TRUMP.suit):
        allowed |= TRUMP
    return hand & allowed, False


def is_allowed(rules: Rules, trick: Played, hand: Cards, card: Card | None) -> bool:
    """Whether the holder of the hand may play the card, or pass for ``None``."""
    cards, may_pass = allowed_plays(rules, trick, hand)
    return may_pass if card is None else card in cards


def ruled_out(rules: Rules, trick: Played, card: Card | None) -> Cards:
    """The cards that a player has shown not to hold, by making this play to the trick."""
    led = trick[0] if trick else None
    if led is None:
        return NO_CARDS
    played, higher = Cards(card) if card else NO_CARDS, _ABOVE[RANKING.best(trick)]
    groups = (higher, _SUIT_OF[led] - higher)
    return gather([held for held in groups if not is_allowed(rules, trick, held | played, card)])
