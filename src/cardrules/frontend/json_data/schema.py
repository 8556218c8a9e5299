"""A JSON Schema of the data that ``to_data`` gives for a game."""

from collections.abc import Iterable, Mapping, Sequence, Set
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs

from cardrules.core._arguments import LARGEST, type_hints
from cardrules.core._games import check_game
from cardrules.core._notation import usage
from cardrules.core._option_info import Option
from cardrules.core.cards import Card, Cards
from cardrules.core.description import describe
from cardrules.core.game import Game, M, V
from cardrules.core.match import MatchRules
from cardrules.core.moves import BaseMove
from cardrules.core.options import Options
from cardrules.core.values import CardValues
from cardrules.frontend.json_data.converters import EVENT_TYPES, STAGED_FIELDS, VARIANT_RULES
from cardrules.frontend.records.record import Step
from cardrules.frontend.records.saves import to_data
from cardrules.frontend.seen.events import Event, Moved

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
        self.names: dict[type, str] = {}
        self.found: dict[str, Schema] = {
            "Card": _TEXT | {"pattern": "^(?:[A2-9TJQK][CDHS]2?|JK[1-6])$"},
            "Move": _TEXT | {"description": " | ".join(map(usage, kinds)) or "A move's text."},
            "Error": _object(code=_TEXT, reason=_TEXT, message=_TEXT, details={"type": "object"}),
        }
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
        if hint == Event:
            return _ref("Event")
        if origin is Literal:
            return {"enum": to_data(args)}
        if origin in (Union, UnionType):
            members = [self.of(member) for member in args]
            return {"anyOf": [m for n, m in enumerate(members) if m not in members[:n]]}
        cls = origin or hint
        return self._of_class(cls, args) if isinstance(cls, type) else {}

    def _of_class(self, cls: Any, args: tuple[Any, ...]) -> Schema:
        if cls in _SIMPLE:
            return {"type": _SIMPLE[cls]}
        if cls is float:
            return {"type": ["number", "null"]}
        if cls is Card or cls is Cards:
            return _ref("Card") if cls is Card else _array(_ref("Card"))
        if cls is CardValues:
            return self.of(Mapping[str, Sequence[int]])
        if issubclass(cls, BaseMove):
            return _ref("Move")
        if issubclass(cls, Enum):
            return {"enum": to_data(list(cls))}
        if attrs.has(cls) or hasattr(cls, "_asdict"):
            return self._named(self.game.Rules if cls is MatchRules else cls)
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

    def _fields(self, cls: Any) -> Schema:
        fields = attrs.fields(cls) if attrs.has(cls) else ()
        names = [field.name for field in fields] if attrs.has(cls) else cls._fields
        properties = {name: self.of(type_hints(cls).get(name)) for name in names}
        optional = [*STAGED_FIELDS] if cls is Moved else []
        if issubclass(cls, Options):
            for field in fields:
                properties[field.name] = _option(properties[field.name], field)
            optional = [field.name for field in fields if field.default is not attrs.NOTHING]
        if cls is self.game.View:
            properties[VARIANT_RULES], optional = _TEXT, [VARIANT_RULES]
        return _object(optional, **properties)

    def _event(self, cls: type) -> Schema:
        """An event is a value with a ``type``. A view's results have none."""
        fields, name = self._fields(cls), f"{cls.__name__}Event"
        properties = {"type": {"const": EVENT_TYPES[cls]}} | fields["properties"]
        self.found[name] = _object(STAGED_FIELDS, **properties)
        return _ref(name)

    def _move_data(self, kind: Any) -> Schema:
        name: Schema = _TEXT
        fields: Schema = {"type": "object"}
        if attrs.has(kind):
            name = {"const": kind.__name__}
            fields = _object(
                **{n: self.of(type_hints(kind).get(n)) for n in attrs.fields_dict(kind)}
            )
        zone = self.of(str | None)
        return _object(kind=name, text=_ref("Move"), fields=fields, cards=self.of(Cards), zone=zone)


def _option(described: Schema, field: "attrs.Attribute[Any]") -> Schema:
    if {"type": "integer"} in described.get("anyOf", [described]):
        described = described | {"minimum": field.metadata.get("least", -LARGEST)}
        described["maximum"] = LARGEST
    return described | ({"description": help} if (help := field.metadata.get("help")) else {})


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
