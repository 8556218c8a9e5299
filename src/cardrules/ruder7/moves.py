"""The moves of Ruder 7."""

from typing import TypeAlias

from attrs import field, frozen

from cardrules.core.cards import Card
from cardrules.core.moves import BaseMove, Deal, Notation, as_card, as_number
from cardrules.core.words import phrase


@frozen
class Bid(BaseMove):
    """``bid 2``: say exactly how many tricks you will take."""

    form = "bid {tricks}"
    phase = "bid"
    if_skipped = phrase("Bid first.")
    if_untimely = phrase("The bidding is over.")
    tricks: int = field(converter=as_number)


@frozen
class Play(BaseMove):
    """``play AH``: play a card to the trick."""

    form = "play {card}"
    target_zone = "trick"
    card: Card = field(converter=as_card)


@frozen
class Pass(BaseMove):
    """``pass``: play nothing, having no card of the led suit."""

    form = "pass"


RoundMove: TypeAlias = Bid | Play | Pass
Move: TypeAlias = RoundMove | Deal

NOTATION = Notation[Move](Bid, Play, Pass, Deal)


def parse_move(text: str) -> Move:
    """The move with this text, such as ``play AH``."""
    return NOTATION.parse(text)
