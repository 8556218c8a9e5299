"""How values look as JSON data. The writer, the reader and the schema all go by this."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import isfinite
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

import attrs

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import int_or_none
from cardrules.core.fields import field_names
from cardrules.core.match import Match, MatchRules, MatchState
from cardrules.core.scoring import Result
from cardrules.core.values import CardValues, as_values
from cardrules.core.views import MatchView
from cardrules.core.zones import Announcement
from cardrules.frontend.seen.events import Moved

T = TypeVar("T")

EVENT_TYPES: dict[type, str] = {Moved: "moved", Announcement: "announcement", Result: "result"}
VARIANT_RULES = "variant_rules"
"""The key that keeps a state or a view from loading under its game's plain rules."""
_IN_WORDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
}


def expect(data: object, cls: type[T]) -> T:
    """Return `data` if it has this JSON type. JavaScript can't tell 2.0 from 2."""
    if cls is int and isinstance(data, float) and data.is_integer():
        data = int(data)
    elif cls is int and (number := int_or_none(data)) is not None:
        data = number
    elif cls is float and type(data) is int and data.bit_length() < 1024:
        data = float(data)
    is_no_number = isinstance(data, bool) or (isinstance(data, float) and not isfinite(data))
    if not isinstance(data, cls) or (cls in (int, float) and is_no_number):
        raise InvalidSetup("bad-data", f"Expected {_IN_WORDS[cls]}, not {quote(data)}.")
    return data


def is_a(*classes: type) -> Callable[[Any], bool]:
    """A test of a type hint, by which cattrs chooses a hook."""
    return lambda cls: not get_origin(cls) and isinstance(cls, type) and issubclass(cls, classes)


class Form(NamedTuple):
    """The plainer type that a class is written as, with the ways there and back."""

    hint: Any
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def _read_cards(data: object) -> Cards:
    return Cards(data if type(data) is str else expect(data, list))


def _write_values(values: CardValues) -> dict[str, list[int]]:
    return {name: list(worth) for name, worth in values.to_dict().items()}


def _read_values(data: object) -> CardValues:
    table = {name: v if isinstance(v, list) else [v] for name, v in expect(data, dict).items()}
    rows = [(name, tuple([expect(n, int) for n in worth])) for name, worth in table.items()]
    return _values_of(tuple(rows))


@lru_cache(maxsize=32)  # Making them would be a third of the time that a save takes to load.
def _values_of(rows: tuple[tuple[str, tuple[int, ...]], ...]) -> CardValues:
    return as_values(dict(rows))


FORMS: dict[type, Form] = {
    Card: Form(str, str, Card),
    Cards: Form(list[Card], lambda cards: [*map(str, cards)], _read_cards),
    CardValues: Form(dict[str, list[int]], _write_values, _read_values),
}


class Key(NamedTuple):
    """A key of the object that a class with fields is written as."""

    name: str
    value_in: Callable[[Any], Any]
    default: Any
    format: int
    """The first format of saves to have it. Saves leave out a later key that has its default."""
    sparse: bool
    """Whether all data leaves it out when it has its default."""


def attributes_of(cls: Any) -> tuple["attrs.Attribute[Any]", ...]:
    """The fields of an attrs class, or those of a dataclass or a named tuple in the same form."""
    if attrs.has(cls):
        return tuple(attrs.fields(cls))
    if dataclasses.is_dataclass(cls):
        fields = {field.name: _as_in_attrs(field) for field in dataclasses.fields(cls)}
    else:
        defaults = dict.fromkeys(field_names(cls), attrs.NOTHING) | cls._field_defaults
        fields = {name: attrs.field(default=default) for name, default in defaults.items()}
    twin = attrs.make_class(cls.__name__, fields, kw_only=True, init=False)
    return tuple(field.evolve(alias=field.name) for field in attrs.fields(twin))


def _as_in_attrs(field: "dataclasses.Field[Any]") -> Any:
    default = attrs.NOTHING if field.default is dataclasses.MISSING else field.default
    if field.default_factory is not dataclasses.MISSING:
        default = attrs.Factory(field.default_factory)
    return attrs.field(default=default, init=field.init, metadata=dict(field.metadata))


@lru_cache(maxsize=512)
def keys_of(cls: Any) -> tuple[Key, ...]:
    keys = {field.name: _key(field) for field in attributes_of(cls)}
    if issubclass(cls, MatchState):  # That states share a Match is only a matter of speed.
        del keys["match"]
        keys = {field.name: _key(field, "match.") for field in attrs.fields(Match)} | keys
    if issubclass(cls, Match | MatchState | MatchView):
        keys["results"] = keys["results"]._replace(value_in=_results_as_no_events)
    if issubclass(cls, MatchState | MatchView):
        keys[VARIANT_RULES] = Key(VARIANT_RULES, _variant_rules, None, format=2, sparse=True)
    return tuple(keys.values())


def entries(value: Any, for_saves: bool) -> Iterator[tuple[Key, Any]]:
    """The keys that are written for a value with fields, each with what it holds."""
    for key in keys_of(type(value)):  # type: ignore[arg-type]
        held = key.value_in(value)
        may_be_left_out = key.sparse or (for_saves and key.format > 1)
        if not may_be_left_out or held != key.default:
            yield key, held


def declared_rules(cls: type) -> type | None:
    """The ``Rules`` in ``class State(MatchState[Rules])``, or in a view's like line."""
    for base in [base for owner in cls.__mro__ for base in vars(owner).get("__orig_bases__", ())]:
        for argument in get_args(base):
            if isinstance(argument, type) and issubclass(argument, MatchRules):
                return argument
    return None


def _key(field: "attrs.Attribute[Any]", inside: str = "") -> Key:
    said, value_in = field.metadata, attrgetter(inside + field.name)
    format = said.get("format", 2) if said.get("added") else 1
    return Key(field.name, value_in, field.default, format, sparse="staged" in said)


def _results_as_no_events(owner: Any) -> list[dict[str, Any]]:
    return [attrs.asdict(result, recurse=False) for result in owner.results]


def _variant_rules(owner: Any) -> str | None:
    """The name of the rules' class, if it is a subclass of the game's own."""
    declared, cls = declared_rules(type(owner)), type(owner.rules)
    return cls.__name__ if declared in cls.__mro__[1:] else None
