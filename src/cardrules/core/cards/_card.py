"""One card: its rank, its suit and the ways in which people write it."""

from enum import Enum
from functools import total_ordering
from itertools import product
from typing import NoReturn

from cardrules.core.cards._reading import look_alike_in, not_a_card, plain, read_card
from cardrules.core.errors import ParseError, quote

LONGEST_NAME = 100


class _Part(Enum):
    """A rank or a suit, which is written as its letter and read as people type it."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and these are often keys.

    @classmethod
    def _missing_(cls, value: object) -> "_Part":
        for part in cls:
            if isinstance(value, str) and plain(value[:LONGEST_NAME]) in (part.value, part.name):
                return part
        if isinstance(value, str) and (error := look_alike_in(value, "bad-card")):
            raise error
        details = {"text": quote(value), "expected": ", ".join(map(str, cls))}
        if cls is Suit:
            raise ParseError.because(
                "bad-card/suit", "{text} is not a suit. Expected one of {expected}.", **details
            )
        raise ParseError.because(
            "bad-card/rank", "{text} is not a rank. Expected one of {expected}.", **details
        )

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

    >>> Card("10♦") == Card("♦10") == Card("td") == Card("ten of diamonds")
    True
    >>> Card("0D") == Card("🃊") == Card("10_of_diamonds.png")
    True
    >>> card = Card("TD")
    >>> str(card), card.label, card.rank.name, card.suit.name
    ('TD', '10♦', 'TEN', 'DIAMONDS')

    The cards of a second pack are ``AC2`` to ``KS2``, and the jokers are ``JK1`` to ``JK6``.

    >>> Card("TD2") == card, Card("TD2").face == card, Card("JK2").is_joker
    (False, True, True)
    """

    # There is one instance of each card, so equality and hashing are by identity, which is fast.
    __slots__ = ("_bits", "_rank", "_suit", "_text", "face", "is_joker")

    face: "Card"
    """The same card of the first pack. Every joker has the face ``JK1``."""
    is_joker: bool
    """Whether the card is a joker, which has no rank or suit."""
    _rank: Rank | None
    _suit: Suit | None
    _bits: int
    _text: str

    def __new__(cls, text: "Card | str") -> "Card":
        return as_card(text)

    @property
    def rank(self) -> Rank:
        """The card's rank. A joker raises ``AttributeError``."""
        if self._rank is None:
            raise AttributeError(f"{self} is a joker, which has no rank.")
        return self._rank

    @property
    def suit(self) -> Suit:
        """The card's suit. A joker raises ``AttributeError``."""
        if self._suit is None:
            raise AttributeError(f"{self} is a joker, which has no suit.")
        return self._suit

    @property
    def name(self) -> str:
        """The card's face in words, such as ``ten of diamonds`` or ``joker``."""
        return "joker" if self.is_joker else f"{self.rank.name} of {self.suit.name}".lower()

    @property
    def label(self) -> str:
        """The card's face as people write it, such as ``10♦`` or ``joker``."""
        return self.name if self.is_joker else self.rank.value.replace("T", "10") + self.suit.symbol

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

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


def _mint(place: int, text: str, face: Card | None, rank: Rank | None, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    fields = {"_bits": 1 << place, "_text": text, "_rank": rank, "_suit": suit}
    for name, value in (fields | {"face": face or card, "is_joker": rank is None}).items():
        object.__setattr__(card, name, value)
    return card


PACK = tuple(
    _mint(place, f"{rank}{suit}", None, rank, suit)
    for place, (suit, rank) in enumerate(product(Suit, Rank))
)
SECOND_PACK = tuple(
    _mint(place, f"{face}2", face, face.rank, face.suit) for place, face in enumerate(PACK, 52)
)
JOKER = _mint(104, "JK1", None, None, None)
JOKERS = (JOKER, *[_mint(103 + n, f"JK{n}", JOKER, None, None) for n in range(2, 7)])
EVERY_CARD = PACK + SECOND_PACK + JOKERS
"""In deck order."""

BY_TEXT = {card._text: card for card in EVERY_CARD}


def as_card(card: Card | str) -> Card:
    """What ``Card(...)`` does, as a function that attrs and mypy know as a converter."""
    return card if type(card) is Card else named_card(card) or JOKER


def named_card(card: Card | str) -> Card | None:
    """The card, or ``None`` for a joker if the text doesn't say which."""
    if type(card) is Card:
        return card
    if not isinstance(card, str) or len(card) >= LONGEST_NAME:
        raise not_a_card(card)
    return BY_TEXT.get(card) or BY_TEXT.get(read_card(card))
