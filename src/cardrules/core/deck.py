"""Decks, the stable shuffle and dealing."""

import os
import struct
from collections.abc import Sequence
from hashlib import shake_256
from operator import itemgetter
from typing import SupportsIndex

from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, as_cards, gather, in_order, pile
from cardrules.core.cards._card import JOKERS, PACK, SECOND_PACK
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, blaming_setup, check_int, int_or_none

__all__ = ["DECK_36", "DECK_40", "DECK_52", "deal", "packs", "shuffled"]

DECK_52 = Cards(PACK)
"""One whole pack, without jokers."""
DECK_40 = Cards(card for card in PACK if card.rank.value not in "89T")
"""The Italian and Spanish deck: no eights, nines or tens."""
DECK_36 = Cards(card for card in PACK if card.rank.value not in "2345")
"""Six to ace."""

LONGEST_SEED = 1000


def packs(count: int = 1, *, jokers: int = 0) -> Cards:
    """A deck of whole packs and jokers.

    :param count: How many packs of 52 cards, which is 1 or 2.
    :param jokers: How many jokers there are in all, from 0 to 6.

    >>> packs(jokers=2) - DECK_52, packs(2).of_rank("7").of_suit("H")
    (Cards('JK1 JK2'), Cards('7H 7H2'))
    """
    count = check_int(count, "The number of packs", 1, 2, "bad-deck")
    jokers = check_int(jokers, "The number of jokers", 0, len(JOKERS), "bad-deck")
    return gather([DECK_52, *(SECOND_PACK if count == 2 else ()), *JOKERS[:jokers]])


def as_seed(seed: SupportsIndex | str | None) -> str:
    """A seed as it is kept, which is plain text. ``None`` draws 128 secret bits."""
    if seed is None:
        return os.urandom(16).hex()
    if isinstance(seed, str):
        text = format(seed)  # A member of an enum counts as the text that an f-string gives it.
        if len(text) <= LONGEST_SEED and _can_be_encoded(text):
            return text
    elif (number := int_or_none(seed)) is not None and number.bit_length() <= 3 * LONGEST_SEED:
        return str(number)
    raise InvalidSetup(
        "bad-seed",
        f"The seed must be a whole number or a text of at most {LONGEST_SEED} characters, "
        f"not {quote(seed)}.",
    )


def _can_be_encoded(text: str) -> bool:
    return text.isascii() or not any("\ud800" <= letter <= "\udfff" for letter in text)


def random_keys(count: int, seed: int | str, label: int | str) -> tuple[int, ...]:
    """Numbers of 64 bits that depend only on the seed and the label."""
    digest = shake_256(f"cardrules:{as_seed(seed)}:{label}".encode()).digest(8 * count)
    return struct.unpack(f">{count}Q", digest)


def shuffled(cards: CardsLike, seed: int | str, label: int | str = 0) -> tuple[Card, ...]:
    """The cards in an order, top first, that depends only on `seed` and `label`.

    Saves rely on the method, so it is fixed for good. The text ``cardrules:{seed}:{label}``
    is hashed with SHAKE-256. Going through the cards in deck order, each takes the next
    eight bytes of the hash. The card with the lowest bytes goes on top, and so on down.

    A seed is a whole number or a text. For a member of a ``(str, Enum)`` class, pass its
    ``value``, since its text differs between Python 3.10 and 3.11.

    >>> shuffled(DECK_52, seed=1)[:3]
    (Card('7C'), Card('KH'), Card('4D'))
    """
    ordered = in_order(as_cards(cards))
    keys = list(random_keys(len(ordered), seed, label))
    places = sorted(range(len(ordered)), key=keys.__getitem__)
    return itemgetter(*places)(ordered) if len(places) > 1 else ordered


def stacked(order: CardsLike, deck: Cards) -> tuple[Card, ...]:
    """Check that an order chosen by the caller has each card of the deck once."""
    with blaming_setup("bad-deck"):
        cards = pile(order)
    if strangers := gather(cards) - deck:
        raise InvalidSetup("bad-deck", f"This game's deck has no {strangers}.", cards=strangers)
    if missing := deck - gather(cards):
        message = f"The deck needs all {len(deck)} cards, but lacks {missing}."
        raise InvalidSetup("bad-deck", message, cards=missing)
    return cards


def deal(
    stock: Sequence[Card | str] | str, players: int, size: int, *, first: int = 0
) -> tuple[tuple[Cards, ...], tuple[Card, ...]]:
    """Give seat `first` the top `size` cards, the next seat the next ones, and so on.

    Returns the hands by seat, and the rest. If the cards run out, the last hands are short.

    :param stock: The cards to deal from, top first.

    >>> deal("AC 2C 3C 4C 5C", players=2, size=2, first=1)
    ((Cards('3C 4C'), Cards('AC 2C')), (Card('5C'),))
    """
    cards = pile(stock)
    players = check_int(players, "The number of players", 0, LARGEST, "bad-players")
    size = check_int(size, "The size of a hand", 0, LARGEST, "bad-deck")
    hands = [NO_CARDS] * players
    for turn in range(players):
        hands[(first + turn) % players] = gather(cards[turn * size : turn * size + size])
    return tuple(hands), cards[size * players :]
