"""The cards inside a state, a view or a memo, wherever its fields keep them."""

from collections.abc import Mapping
from typing import Any

from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.fields import field_values, has_fields, replaced

_COLLECTIONS = (tuple, list, frozenset, set)


def cards_in(value: Any) -> Cards:
    """All the cards that a value names, however deep they lie."""
    if isinstance(value, Card | Cards):
        return NO_CARDS | value
    if isinstance(value, _COLLECTIONS):
        return gather(map(cards_in, value))
    if has_fields(type(value)):
        return gather(map(cards_in, field_values(value).values()))
    return gather(map(cards_in, value.items())) if isinstance(value, Mapping) else NO_CARDS


def renamed(value: Any, swap: Mapping[Card, Card]) -> Any:
    """The value with other cards in it. The match, which has the rules and memos, is left alone."""
    if isinstance(value, Card):
        return swap.get(value, value)
    if isinstance(value, Cards):
        return gather([swap.get(card, card) for card in value])
    if type(value) in _COLLECTIONS:
        return type(value)([renamed(entry, swap) for entry in value])
    if type(value) is dict:
        return dict(renamed(entry, swap) for entry in value.items())
    if has_fields(type(value)):
        fields = {name: held for name, held in field_values(value).items() if name != "match"}
        return replaced(value, **{name: renamed(held, swap) for name, held in fields.items()})
    return value
