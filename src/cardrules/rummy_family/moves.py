"""The moves that are the same in both games."""

from attrs import field, frozen

from cardrules.core.cards import Card
from cardrules.core.moves import BaseMove, as_card
from cardrules.core.words import phrase

HAS_DRAWN = phrase("You have already drawn.")


@frozen
class DrawStock(BaseMove):
    """``draw stock``: take the top card of the stock."""

    form = "draw stock"
    phase = "draw"
    if_skipped = phrase("Draw a card first.")
    if_untimely = HAS_DRAWN
    target_zone = "stock"


@frozen
class DrawDiscard(BaseMove):
    """``draw discard``: take the top discard."""

    form = "draw discard"
    phase = "draw"
    if_untimely = HAS_DRAWN
    target_zone = "discards"


@frozen
class Discard(BaseMove):
    """``discard KH``: end the turn."""

    form = "discard {card}"
    target_zone = "discards"
    card: Card = field(converter=as_card)
