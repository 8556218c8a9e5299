"""The options that both games have, and what both ask of card values and of a deck."""

from typing import Literal, TypeVar

from cardrules.core.cards import Card, Cards
from cardrules.core.cards._card import JOKER
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import MatchRules
from cardrules.core.match._rules import unfit_deck
from cardrules.core.values import CardValues, ValueTable, as_values
from cardrules.core.words import phrase


class BaseRules(MatchRules):
    """Each game declares these options itself, with its own defaults and in its own order."""

    __slots__ = ()

    layoffs: Literal["own", "opened", "any"]
    must_discard_last: bool
    may_return_discard: bool
    empty_stock: Literal["turn", "shuffle", "block"]
    turn_limit: int | None


R = TypeVar("R", bound=BaseRules)


def read_values(table: ValueTable | CardValues, option: str) -> CardValues:
    try:
        return as_values(table)
    except InvalidSetup as error:
        error.details["option"] = option
        raise


def check_values(values: CardValues, option: str) -> None:
    """Each card needs one value, but the jokers may have none."""
    for card in (DECK_52 | JOKER) if values[JOKER] else DECK_52:
        if len(worth := values[card]) != 1 or worth[0] < 0:
            raise InvalidSetup.because(
                "bad-rules/rummy-values",
                "Each card needs one value of 0 or more, but {name} has {values}.",
                option=option,
                card=card,
                name=_name_of(card),
                values=worth or phrase("none"),
            )


def _name_of(card: Card) -> str:
    if card.is_joker:
        return phrase("the joker")
    return phrase("the {rank} of {suit}", rank=card.rank, suit=card.suit)


def check_deck_size(rules: MatchRules, deck: Cards, players: int, hand_size: int) -> None:
    if len(deck) < (needed := players * hand_size + 2):
        raise unfit_deck(
            rules,
            f"has {len(deck)} cards, but {players} hands of {hand_size}, "
            f"a discard and a stock need {needed}",
        )
