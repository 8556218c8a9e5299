"""What ``print`` shows of a state or a view."""

from typing import Any

import attrs

from cardrules.core.cards import Card, Cards
from cardrules.core.fields import field_values, has_fields
from cardrules.core.options import Options
from cardrules.core.scoring import Result


def field_lines(*values: Any, without: tuple[str, ...]) -> str:
    """A line for each field of some attrs values, apart from those that hold nothing."""
    fields = [pair for value in values for pair in _fields_in_use(value)]
    return "\n".join(f"{name}: {_text(held)}" for name, held in fields if name not in without)


def _fields_in_use(value: Any) -> list[tuple[str, Any]]:
    fields = attrs.fields(type(value)) if attrs.has(type(value)) else ()
    added, found = {f.name: f.default for f in fields if f.metadata.get("added")}, []
    for name, held in field_values(value).items():
        is_unused = name in added and held == added[name]
        if not is_unused and not _holds_nothing(held):
            found.append((name, held))
    return found


def _holds_nothing(value: object) -> bool:
    if isinstance(value, tuple | frozenset | Cards):
        return all(map(_holds_nothing, value))
    return value is None


def _text(value: Any) -> str:
    if _holds_nothing(value):
        return "-"
    if isinstance(value, Result):
        return str(value.points)
    if type(value) is tuple:
        are_cards = all(isinstance(entry, Card | None) for entry in value)
        return (" " if are_cards else ", ").join(map(_text, value))
    if has_fields(type(value)) and not isinstance(value, Options):
        fields = [f"{name}={_text(held)}" for name, held in _fields_in_use(value)]
        return f"{type(value).__name__}({', '.join(fields)})"
    return str(value)
