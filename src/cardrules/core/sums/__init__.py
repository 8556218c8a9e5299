"""Cards that add up, for fishing games such as Casino and Scopa.

A card with several values may count as any one of them. A card with no value above
zero, such as a joker, is in no sum. The searches give each answer once, always in the
same order, and are lazy when the cards are many.
"""

from collections.abc import Iterator

from cardrules.core.cards import Cards, CardsLike, as_cards, in_order
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import int_or_none
from cardrules.core.sums import _subset_sums, _tallies
from cardrules.core.sums._subset_sums import Sums
from cardrules.core.values import FACE_VALUES, CardValues

__all__ = ["adds_up", "groups", "splits", "sums"]


def adds_up(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> bool:
    """Whether all the cards together add up to `total`.

    :param values: What each card is worth.

    >>> adds_up("4C 6H", 10)
    True
    """
    total = total if type(total) is int else _as_total(total)
    reached = 1  # Bit n is set if the cards so far can add up to n.
    for card in in_order(as_cards(cards)):
        before, reached = reached, 0
        for value in values._values[card]:
            if value > 0:
                reached |= before << value
    return total >= 0 and reached >> total & 1 == 1


def splits(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> bool:
    """Whether all the cards can be put in groups that each add up to `total`.

    :param values: What each card is worth.

    >>> splits("4C 6H TH", 10), splits("6C 7D 7H", 10)
    (True, False)
    """
    cards, total = as_cards(cards), _as_total(total)
    if total <= 0 or adds_up(cards, total, values):
        return total > 0
    if len(cards) <= _subset_sums.FEW // 2:
        return cards in Sums(cards, values, total).groups(total)
    return _tallies.splits(cards, total, values)


def sums(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> Iterator[Cards]:
    """Every choice of the cards that adds up to `total`.

    :param values: What each card is worth.

    >>> list(sums("4C 6H TH", 10))
    [Cards('4C 6H'), Cards('TH')]
    """
    total = _as_total(total)
    return Sums(as_cards(cards), values, total).sums(total)


def groups(cards: CardsLike, total: int, values: CardValues = FACE_VALUES) -> Iterator[Cards]:
    """Every choice of the cards that makes one or more groups, each adding up to `total`.

    :param values: What each card is worth.

    >>> list(groups("4C 6H TH", 10))
    [Cards('4C 6H'), Cards('TH'), Cards('4C 6H TH')]
    """
    total = _as_total(total)
    return Sums(as_cards(cards), values, total).groups(total)


def _as_total(total: object) -> int:
    if (number := int_or_none(total)) is None:
        raise InvalidSetup("bad-option", f"The total must be a whole number, not {quote(total)}.")
    return number
