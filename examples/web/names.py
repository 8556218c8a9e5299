"""What the seats are called. No two at a table have the same name, in any language."""

import unicodedata
from collections.abc import Sequence

from words import CATALOGUES, Refusal, translate

LONGEST_NAME = 24


def name_of(seat: int, typed: str, is_bot: bool, language: str) -> str:
    """The name that a person has typed, or else one with the seat's number."""
    if is_bot:
        return translate("Bot {number}", language, number=seat)
    return typed or translate("Player {number}", language, number=seat)


def new_name(text: str, seat: int, typed: Sequence[str], bots: Sequence[str | None]) -> str:
    """Tidy the name that is asked for at a seat, and refuse it if it could be another seat's.

    `typed` and `bots` have the name and the bot's level for each seat.
    """
    visible = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    name = " ".join(visible.split())[:LONGEST_NAME].strip()
    if not _as_read(name):
        return ""
    taken = []
    for language in CATALOGUES:
        taken.append(translate("A free seat", language))
        for other, level in enumerate(bots):
            if other != seat:
                taken.append(name_of(other, typed[other], level is not None, language))
    if _as_read(name) in map(_as_read, taken):
        raise Refusal(409, "The name {name} is taken at this table. Choose another.", name=name)
    return name


def _as_read(name: str) -> str:
    """A name without what a reader would overlook, such as capitals and spaces."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in plain if not _is_blank(letter))


def _is_blank(letter: str) -> bool:
    words = unicodedata.name(letter, "").split()
    return letter.isspace() or not {"BLANK", "FILLER", "JOINER", "VARIATION"}.isdisjoint(words)
