"""Casino's moves. Each plays one card from the hand."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from attrs import field, frozen

from cardrules.core.cards import Card, Cards
from cardrules.core.moves import BaseMove, Deal, Notation, as_card, as_cards, as_number


def _card_values(rules: Any) -> Iterable[int]:
    """A build can only be taken if some card has its value."""
    return sorted({value for values in rules.hand_values.to_dict().values() for value in values})


@frozen
class Trail(BaseMove):
    """``trail 5H``: add the card to the loose ones."""

    form = "trail {card}"
    target_zone = "table"
    card: Card = field(converter=as_card)


@frozen
class Take(BaseMove):
    """``take 4C 6H with TC``: take cards from the table, those inside builds named too."""

    form = "take {taken} with {card}"
    card: Card = field(converter=as_card)
    taken: Cards = field(converter=as_cards)


@frozen
class MakeBuild(BaseMove):
    """``build 10 on 7C with 3H``: make, raise or add to a build with the played card."""

    form = "build {value} on {onto} with {card}"
    numbers_to_try = staticmethod(_card_values)
    card: Card = field(converter=as_card)
    onto: Cards = field(converter=as_cards)
    value: int = field(converter=as_number)


@frozen
class TableBuild(BaseMove):
    """``build 10 on 7C 3H trailing 5S``: build two loose cards, and trail the played one."""

    form = "build {value} on {stacked} trailing {card}"
    numbers_to_try = staticmethod(_card_values)
    card: Card = field(converter=as_card)
    stacked: Cards = field(converter=as_cards)
    value: int = field(converter=as_number)


CardPlay: TypeAlias = Trail | Take | MakeBuild | TableBuild
Move: TypeAlias = CardPlay | Deal

NOTATION = Notation[Move](Trail, Take, MakeBuild, TableBuild, Deal)


def parse_move(text: str) -> Move:
    """The move with this text, such as ``take 4C 6H with TC``."""
    return NOTATION.parse(text)
