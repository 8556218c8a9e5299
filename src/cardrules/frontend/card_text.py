"""Cards and users' words, written for people to read."""

import re
import unicodedata

from cardrules.core.cards._card import Card

WRITTEN_CARD = re.compile(r"\b(?:[A2-9TJQK][CDHS]2?|JK[1-6])\b")
"""A card inside a longer text, as ``str`` writes it."""


def face(card: Card, *, signs: bool, color: bool) -> str:
    """A card as it looks on the table, which doesn't tell which pack it is from."""
    if card.is_joker:
        return card.name
    written = card.label if signs else str(card.face)
    return f"\x1b[31m{written}\x1b[0m" if color and card.suit.is_red else written


def printable(text: str) -> str:
    """Text without the characters that a terminal would obey, or that XML forbids."""
    return "".join(
        "?" if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" else letter
        for letter in text
    )
