"""The library's values as plain JSON data."""

from collections.abc import Callable, Mapping
from enum import Enum
from math import isfinite
from types import NoneType
from typing import Any, NamedTuple

from cattrs import Converter

from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.errors._arguments import int_or_none
from cardrules.core.fields import has_fields
from cardrules.core.move_lists import LazyMoves
from cardrules.core.moves import BaseMove
from cardrules.frontend.json_data.forms import EVENT_TYPES, FORMS, entries, is_a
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
    return WRITER.unstructure(value)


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


def _writer(*, for_saves: bool) -> Converter:
    """A converter that goes by what a value is, whatever its field is declared to be."""

    def each(values: Any) -> list[Any]:
        return [converter.unstructure(value) for value in values]

    def by_key(values: Mapping[Any, Any]) -> dict[str, Any]:
        return {key_text(key): converter.unstructure(value) for key, value in values.items()}

    def by_field(value: Any) -> dict[str, Any]:
        return {key.name: converter.unstructure(held) for key, held in entries(value, for_saves)}

    def event(value: Any) -> dict[str, Any]:
        return {"type": EVENT_TYPES[type(value)]} | by_field(value)

    converter = Converter(unstructure_fallback_factory=lambda _: _whole_number)
    converter.register_unstructure_hook(str, str.__str__)  # A phrase becomes plain text.
    hooks: list[tuple[Callable[[Any], bool], Callable[[Any], Any]]] = [
        (is_a(NoneType, int), lambda value: value),
        (is_a(float), lambda number: number if isfinite(number) else None),
        (is_a(tuple, list, range, LazyMoves), each),
        (is_a(set, frozenset), lambda values: sorted(each(values), key=repr)),
        (is_a(Mapping), by_key),
        (has_fields, by_field),
        (lambda cls: hasattr(cls, "_asdict"), lambda value: by_key(value._asdict())),
        (lambda cls: cls in EVENT_TYPES and not for_saves, event),
        (is_a(CardRulesError), _error),
        (is_a(Enum), lambda member: converter.unstructure(member.value)),
        (is_a(BaseMove), str),
        *[(is_a(cls), form.write) for cls, form in FORMS.items()],
    ]
    for applies, hook in hooks:  # A later hook goes before an earlier one.
        converter.register_unstructure_hook_func(applies, hook)
    return converter


def key_text(key: object) -> str:
    """A key of a mapping. JSON has only text for those."""
    return str(key.value if isinstance(key, Enum) else key)


def _whole_number(value: object) -> int:
    if (number := int_or_none(value)) is None:
        raise InvalidSetup("bad-data", f"A {type(value).__name__} can't be written as JSON data.")
    return number


class Error(NamedTuple):
    code: str
    reason: str
    message: str
    details: dict[str, Any]


def _error(error: CardRulesError) -> dict[str, Any]:
    details = {name: _detail(given) for name, given in error.details.items()}
    return Error(error.code, error.reason, str(error), details)._asdict()


def _detail(value: object) -> Any:
    try:
        return to_data(value)
    except InvalidSetup:  # An error must reach the client, whatever it is about.
        return quote(value)


WRITER, SAVE_WRITER = _writer(for_saves=False), _writer(for_saves=True)
