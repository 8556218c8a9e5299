"""What the seats are called. No two at a table have the same name, in any language."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from words import CATALOGUES, Refusal, translate

LONGEST_NAME = 24


def name_of(seat: int, headers: Mapping[str, Any], language: str) -> str:
    """The name that a person has typed, or else one with the seat's number."""
    if headers["bots"][seat]:
        return translate("Bot {number}", language, number=seat)
    return headers["names"][seat] or translate("Player {number}", language, number=seat)


def new_name(text: str, seat: int, headers: Mapping[str, Any]) -> str:
    """Tidy the name that is asked for at a seat, and refuse it if it could be another seat's."""
    visible = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    name = " ".join(visible.split())[:LONGEST_NAME].strip()
    if not _as_read(name):
        return ""
    others = [other for other in range(len(headers["names"])) if other != seat]
    taken = [name_of(other, headers, language) for other in others for language in CATALOGUES]
    taken += [translate("A free seat", language) for language in CATALOGUES]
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
