"""One card: its rank, its suit and the ways in which people write it."""

from enum import Enum
from functools import total_ordering
from typing import NoReturn

from cardrules.core.errors import ParseError, quote

# Filled and outlined signs, and the marks that ask for a sign as text or as emoji.
_SIGNS_AS_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f")


def _plain(text: str) -> str:
    return text.strip().upper().translate(_SIGNS_AS_LETTERS).replace("10", "T")


class _Part(Enum):
    """A rank or a suit, which is written as its letter and read as people type it."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and these are often keys.

    @classmethod
    def _missing_(cls, value: object) -> "_Part":
        for part in cls:
            if isinstance(value, str) and _plain(value[:100]) in (part.value, part.name):
                return part
        expected = ", ".join(map(str, cls))
        message = f"{quote(value)} is not a {cls.__name__.lower()}. Expected one of {expected}."
        raise ParseError("bad-card", message)

    def __str__(self) -> str:
        return str(self.value)


class Suit(_Part):
    """The four suits, in deck order. ``Suit("h")``, ``Suit("♥")`` and ``Suit("hearts")`` work."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's sign, such as ``♦``."""
        return "♣♦♥♠"["CDHS".index(self.value)]

    @property
    def is_red(self) -> bool:
        """Whether the suit is diamonds or hearts."""
        return self.value in "DH"


class Rank(_Part):
    """The thirteen ranks, in deck order."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"

    @property
    def number(self) -> int:
        """From 1 for the ace to 13 for the king."""
        return "A23456789TJQK".index(self.value) + 1


@total_ordering
class Card:
    """A playing card, read from text as people type it. Cards sort in deck order.

    >>> Card("10♦") == Card("♦10") == Card("td")
    True
    >>> card = Card("TD")
    >>> str(card), card.rank.name, card.suit.name
    ('TD', 'TEN', 'DIAMONDS')
    """

    # There are only 52 instances, so equality and hashing are by identity, which is fast.
    __slots__ = ("_bits", "_text", "rank", "suit")

    rank: Rank
    suit: Suit
    _bits: int
    _text: str

    def __new__(cls, text: "Card | str") -> "Card":
        return as_card(text)

    @property
    def name(self) -> str:
        """The card in words, such as ``ten of diamonds``."""
        return f"{self.rank.name} of {self.suit.name}".lower()

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Card({self._text!r})"

    def __lt__(self, other: "Card") -> bool:
        return self._bits < other._bits if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self._text,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card can't be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A card can't be changed.")


def _mint(rank: Rank, suit: Suit, place: int) -> Card:
    card = object.__new__(Card)
    fields = {"rank": rank, "suit": suit, "_bits": 1 << place, "_text": rank.value + suit.value}
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


PACK = tuple(
    _mint(rank, suit, 13 * row + column)
    for row, suit in enumerate(Suit)
    for column, rank in enumerate(Rank)
)

_BY_TEXT = {text: card for card in PACK for text in (card._text, card._text[::-1])}


def as_card(card: Card | str) -> Card:
    """What ``Card(...)`` does, as a function that attrs and mypy know as a converter."""
    if type(card) is Card:
        return card
    if isinstance(card, str) and len(card) < 100 and (text := _plain(card)) in _BY_TEXT:
        return _BY_TEXT[text]
    raise ParseError(
        "bad-card",
        f"{quote(card)} is not a card. Expected a rank (A, 2 to 10, J, Q, K) "
        "and a suit (C, D, H, S), such as QH.",
    )
