"""The cards inside a state, a view or a memo, wherever its fields keep them."""

from collections.abc import Mapping
from typing import Any

import attrs

from cardrules.core.cards import NO_CARDS, Card, Cards, gather


def cards_in(value: Any) -> Cards:
    if isinstance(value, Card | Cards):
        return NO_CARDS | value
    if attrs.has(type(value)):
        return cards_in(attrs.astuple(value, recurse=False))
    return gather(map(cards_in, value)) if isinstance(value, tuple | list | frozenset) else NO_CARDS


def renamed(value: Any, swap: Mapping[Card, Card]) -> Any:
    """The value with other cards in it. The match, which has the rules and memos, is left alone."""
    if isinstance(value, Card):
        return swap.get(value, value)
    if isinstance(value, Cards):
        return gather([swap.get(card, card) for card in value])
    if type(value) in (tuple, frozenset):
        return type(value)([renamed(entry, swap) for entry in value])
    if attrs.has(type(value)):
        fields = [field for field in attrs.fields(type(value)) if field.name != "match"]
        changed = {f.alias: renamed(getattr(value, f.name), swap) for f in fields if f.init}
        return attrs.evolve(value, **changed)
    return value
