"""A host's own data in a record. It is kept as JSON text, so that nothing can change it."""

import json
from collections.abc import Mapping
from math import isfinite
from typing import Any

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import int_or_none

NO_HEADERS = "{}"

_MOST_NESTING, _MOST_DIGITS = 30, 99
"""Both are within the limits of a save."""


def merged(headers: str, changes: object) -> str:
    """The text of some headers, with others added or replaced."""
    if not isinstance(changes, Mapping):
        message = f"Headers must be a dict such as {{'names': [...]}}, not {quote(changes)}."
        raise InvalidSetup("bad-data", message)
    return json.dumps(json.loads(headers) | _plain(changes, "headers", 0))


def _plain(value: object, path: str, depth: int) -> Any:
    """The value as JSON data. What JSON would change, such as a key that is no text, is refused."""
    if depth > _MOST_NESTING:
        raise InvalidSetup("too-large", f"Headers may be nested at most {_MOST_NESTING} deep.")
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise _refusal(path, f"A key must be text, not {quote(key)}.")
        return {key: _plain(held, f"{path}.{key}", depth + 1) for key, held in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(held, f"{path}[{place}]", depth + 1) for place, held in enumerate(value)]
    if isinstance(value, str | bool | None) or (isinstance(value, float) and isfinite(value)):
        return value
    if (number := int_or_none(value)) is not None and abs(number) < 10**_MOST_DIGITS:
        return number
    expected = "text, a number, True, False, None, a list or a dict"
    raise _refusal(path, f"Expected {expected}, not {quote(value)}.")


def _refusal(path: str, cause: str) -> InvalidSetup:
    return InvalidSetup("bad-data", f"In {path}: {cause}", path=path)
