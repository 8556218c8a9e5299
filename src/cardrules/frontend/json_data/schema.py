"""A JSON Schema of the data that ``to_data`` gives for a game."""

from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs

from cardrules.core.cards import Card, Cards
from cardrules.core.description import describe
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import LARGEST
from cardrules.core.fields import has_fields, type_hints
from cardrules.core.game import Game, M, V
from cardrules.core.game._any_game import check_game
from cardrules.core.moves import BaseMove
from cardrules.core.moves._notation import usage
from cardrules.core.options import Options
from cardrules.core.options._info import Option
from cardrules.frontend.json_data.forms import EVENT_TYPES, FORMS, VARIANT_RULES, keys_of
from cardrules.frontend.json_data.writer import Error, to_data
from cardrules.frontend.seen.events import Event
from cardrules.frontend.seen.steps import Step

Schema: TypeAlias = dict[str, Any]

_SIMPLE = {NoneType: "null", bool: "boolean", int: "integer", str: "string"}
_TEXT = {"type": "string"}


def schema(game: Game) -> dict[str, Any]:
    """A JSON Schema (2020-12) of what :func:`to_data` gives for a game or a variant.

    Its ``$defs`` have ``Rules``, ``View``, ``Step``, ``Event``, ``Error``, ``SeenZone``,
    ``Choices``, ``Option``, ``Move`` and ``MoveData``, and all that those hold.

    >>> from cardrules import ruder7
    >>> schema(ruder7)["$defs"]["Rules"]["properties"]["when_void"]["enum"]
    ['pass', 'discard']
    """
    check_game(game)
    defs = _Definitions(game)
    tops = [defs.of(cls) for cls in (game.Rules, game.View, Step, Option)]
    tops += map(_ref, ["Event", "Error", "SeenZone", "Choices", "MoveData"])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.NAME} data",
        "anyOf": tops,
        "$defs": dict(sorted(defs.found.items())),
    }


class _Definitions:
    """The ``$defs`` of one game, which grow as its classes are described."""

    def __init__(self, game: Game) -> None:
        self.game, kinds = game, describe(game).moves
        self.names: dict[type, str] = {Card: "Card"}
        self.found: dict[str, Schema] = {
            "Card": _TEXT | {"pattern": "^(?:[A2-9TJQK][CDHS]2?|JK[1-6])$"},
            "Move": _TEXT | {"description": " | ".join(map(usage, kinds)) or "A move's text."},
        }
        self.of(Error)
        self.found["Choices"] = _object(
            ("zones", "picked"),
            cards=self.of(Cards),
            moves=_array(_ref("Move")),
            zones=_array(_TEXT),
            picked=self.of(Cards),
        )
        self.found["Event"] = {"oneOf": [self._event(cls) for cls in get_args(Event)]}
        self.found["MoveData"] = {"anyOf": [self._move_data(kind) for kind in kinds or [None]]}

    def of(self, hint: Any) -> Schema:
        origin, args = get_origin(hint), get_args(hint)
        if isinstance(hint, TypeVar):
            return self.of({M: BaseMove, V: self.game.View}.get(hint, hint.__bound__))
        if isinstance(hint, str):  # Python 3.10 leaves the name in tuple["Option", ...] as text.
            return self.of({cls.__name__: cls for cls in self.names}.get(hint))
        if hint == Event:
            return _ref("Event")
        if origin is Literal:
            return {"enum": to_data(args)}
        if origin in (Union, UnionType):
            return _any_of(*map(self.of, args))
        cls = origin or hint
        return self._of_class(cls, args) if isinstance(cls, type) else {}

    def _of_class(self, cls: Any, args: tuple[Any, ...]) -> Schema:
        if cls in _SIMPLE:
            return {"type": _SIMPLE[cls]}
        if cls is float:
            return {"type": ["number", "null"]}
        if cls in FORMS:
            return _ref(self.names[cls]) if cls in self.names else self.of(FORMS[cls].hint)
        if issubclass(cls, BaseMove):
            return _ref("Move")
        if issubclass(cls, Enum):
            return {"enum": to_data(list(cls))}
        if has_fields(cls):
            return self._named(self.game.Rules if cls in self.game.Rules.__mro__ else cls)
        if issubclass(cls, Mapping):
            return {"type": "object", "additionalProperties": self.of(args[1]) if args else {}}
        if cls is tuple and args and ... not in args:
            sizes = {"minItems": len(args), "maxItems": len(args)}
            return {"type": "array", "prefixItems": [*map(self.of, args)]} | sizes
        if issubclass(cls, Sequence | Set):
            return _array(self.of(args[0]) if args else {})
        return {}

    def _named(self, cls: type) -> Schema:
        if cls not in self.names:
            name = {self.game.Rules: "Rules", self.game.View: "View"}.get(cls) or self._free(cls)
            self.names[cls], self.found[name] = name, {}  # A class may hold itself.
            self.found[name] = self._fields(cls)
        return _ref(self.names[cls])

    def _free(self, cls: type) -> str:
        """A name for a class. The library's own keep theirs, whatever a game calls its classes."""
        kept = ["Rules", "View", *[own.__name__ for own in (Step, Option) if own is not cls]]
        name = cls.__name__
        while name in self.found or name in kept:
            name += "_"
        return name

    def _fields(self, cls: Any, **first: Schema) -> Schema:
        hints = {VARIANT_RULES: str} | type_hints(cls)
        keys = keys_of(cls)
        properties = {key.name: self.of(hints.get(key.name)) for key in keys}
        for key in keys:
            if key.default is None:
                properties[key.name] = _any_of(properties[key.name], self.of(NoneType))
        if not issubclass(cls, Options):
            return _object([key.name for key in keys if key.sparse], **first, **properties)
        defaults = self._defaults(cls)
        options = {f.name: _option(properties[f.name], f, defaults) for f in attrs.fields(cls)}
        return _object([key.name for key in keys if key.default is not attrs.NOTHING], **options)

    def _defaults(self, cls: Any) -> Any:
        with suppress(TypeError, InvalidSetup):  # A group of options may need some to be given.
            return to_data(self.game.PRESETS["default"] if cls is self.game.Rules else cls())
        return {}

    def _event(self, cls: type) -> Schema:
        """An event is a value with a ``type``. A view's results have none."""
        name = f"{cls.__name__}Event"
        self.found[name] = self._fields(cls, type={"const": EVENT_TYPES[cls]})
        return _ref(name)

    def _move_data(self, kind: Any) -> Schema:
        name = {"const": kind.__name__} if attrs.has(kind) else _TEXT
        fields = self._fields(kind) if attrs.has(kind) else {"type": "object"}
        zone = self.of(str | None)
        return _object(kind=name, text=_ref("Move"), fields=fields, cards=self.of(Cards), zone=zone)


def _option(described: Schema, field: "attrs.Attribute[Any]", defaults: dict[str, Any]) -> Schema:
    for member in described.get("anyOf", [described]):
        if member == {"type": "integer"}:
            member.update(minimum=field.metadata.get("least", -LARGEST), maximum=LARGEST)
    if field.name in defaults:
        described["default"] = defaults[field.name]
    if help := field.metadata.get("help"):
        described["description"] = help
    return described


def _any_of(*choices: Schema) -> Schema:
    members = [member for choice in choices for member in choice.get("anyOf", [choice])]
    return {"anyOf": [member for n, member in enumerate(members) if member not in members[:n]]}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _array(entry: Schema) -> Schema:
    return {"type": "array", "items": entry}


def _object(optional: Iterable[str] = (), /, **properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": {name: dict(described) for name, described in properties.items()},
        "required": [name for name in properties if name not in optional],
        "additionalProperties": False,
    }
