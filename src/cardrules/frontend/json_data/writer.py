"""The library's values as plain JSON data."""

from collections.abc import Mapping
from enum import Enum
from functools import singledispatch
from math import isfinite
from types import NoneType
from typing import Any, NamedTuple

import attrs

from cardrules.core._arguments import int_or_none
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.move_lists import LazyMoves
from cardrules.core.moves import BaseMove
from cardrules.frontend.json_data.forms import EVENT_TYPES, FORMS, entries
from cardrules.frontend.picking.legal import fields_of, target_zone


def to_data(value: object) -> Any:
    """Any of the library's values as lists, dicts, text and numbers, ready for JSON.

    Values may be inside lists and dicts of your own. Cards and moves are written as text,
    and other objects field by field. An event also gets a ``type``, and an error is written as
    its ``code``, ``reason``, ``message`` and ``details``. A record or a state holds every secret.

    >>> from cardrules.rummy import Meld
    >>> to_data(Meld("7C 7D 7H", owner=1))
    {'cards': ['7C', '7D', '7H'], 'owner': 1}
    """
    return write(value, for_saves=False)


def move_data(move: BaseMove) -> dict[str, Any]:
    """A move's kind and fields as JSON data, so that a client needn't parse its text.

    ``cards`` has all the cards that it names, and ``zone`` the id of any zone to click for it.

    >>> from cardrules.rummy import LayOff
    >>> move_data(LayOff("7S", 0))  # doctest: +NORMALIZE_WHITESPACE
    {'kind': 'LayOff', 'text': 'layoff 7S on 0', 'fields': {'card': '7S', 'meld': 0},
     'cards': ['7S'], 'zone': 'meld-0'}
    """
    if not isinstance(move, BaseMove):
        raise InvalidSetup("bad-data", f"Expected a move, not {quote(move)}.")
    return {
        "kind": type(move).__name__,
        "text": str(move),
        "fields": to_data(fields_of(move)),
        "cards": to_data(move.cards),
        "zone": target_zone(move),
    }


@singledispatch
def write(value: Any, for_saves: bool) -> Any:
    """Go by what a value is, whatever its field is declared to be."""
    if (cls := type(value)) in (NoneType, bool, int, str):
        return value
    for special, form in FORMS.items():
        if isinstance(value, special):
            return form.write(value)
    match value:
        case Enum():
            return value.value
        case BaseMove() | str():
            return str(value)
        case CardRulesError():
            details = {name: _detail(given) for name, given in value.details.items()}
            return Error(value.code, value.reason, str(value), details)._asdict()
        case _ if attrs.has(cls):
            tag = {"type": EVENT_TYPES[cls]} if cls in EVENT_TYPES and not for_saves else {}
            return tag | {key.name: write(v, for_saves) for key, v in entries(value, for_saves)}
        case _ if hasattr(cls, "_asdict"):
            return write(value._asdict(), for_saves)
        case tuple() | list() | range() | LazyMoves():
            return [write(entry, for_saves) for entry in value]
        case set() | frozenset():
            return sorted([write(entry, for_saves) for entry in value], key=repr)
        case Mapping():
            return {str(key): write(entry, for_saves) for key, entry in value.items()}
        case float():
            return value if isfinite(value) else None
    if (number := int_or_none(value)) is None:
        raise InvalidSetup("bad-data", f"A {cls.__name__} can't be written as JSON data.")
    return number


class Error(NamedTuple):
    code: str
    reason: str
    message: str
    details: dict[str, Any]


def _detail(value: object) -> Any:
    try:
        return to_data(value)
    except InvalidSetup:  # An error must reach the client, whatever it is about.
        return quote(value)
