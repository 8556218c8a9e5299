"""The library's values as plain JSON data, and back."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, NoReturn, TypeVar, Union, get_args, get_origin

import attrs
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.gen import make_dict_structure_fn, override

from cardrules.core._arguments import int_or_none
from cardrules.core.cards import Card, Cards
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.match import Match, MatchRules, MatchState
from cardrules.core.move_lists import LazyMoves
from cardrules.core.moves import BaseMove, Notation
from cardrules.core.scoring import Result
from cardrules.core.values import CardValues, as_values
from cardrules.core.views import MatchView
from cardrules.core.zones import Announcement
from cardrules.frontend.json_data.additions import (
    declared_rules,
    has_variant_rules,
    is_added,
    is_unused,
)
from cardrules.frontend.seen.events import Moved
from cardrules.variants.variant import house_rules

T = TypeVar("T")

_MATCH_FIELDS = list(attrs.fields_dict(Match))
VARIANT_RULES = "variant_rules"
"""The key that keeps a state or a view from loading under its game's plain rules."""
EVENT_TYPES: dict[type, str] = {Moved: "moved", Announcement: "announcement", Result: "result"}
STAGED_FIELDS = ("stage", "zone")
"""The fields of ``Moved`` that only staged events have."""
_IN_WORDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


def writer(*, for_saves: bool) -> Converter:
    """A converter that goes by what a value is, whatever its field is declared to be.

    In a save it leaves out the added fields that have their defaults.
    """

    def refuse(value: object) -> NoReturn:
        raise InvalidSetup("bad-data", f"A {type(value).__name__} can't be written as JSON data.")

    def whole_number(value: object) -> int | None:
        return refuse(value) if (number := int_or_none(value)) is None else number

    def each(values: Any) -> list[Any]:
        return [converter.unstructure(value) for value in values]

    def by_key(values: Mapping[Any, Any]) -> dict[str, Any]:
        return {str(key): converter.unstructure(value) for key, value in values.items()}

    def by_field(value: Any) -> dict[str, Any]:
        fields = [f for f in attrs.fields(type(value)) if not (for_saves and is_unused(f, value))]
        data = by_key({field.name: getattr(value, field.name) for field in fields})
        if has_variant_rules(value):
            data[VARIANT_RULES] = type(value.rules).__name__
        if isinstance(value, Match | MatchView):  # Here, results are not events.
            data["results"] = [by_field(result) for result in value.results]
        # That states share a Match is a matter of speed, which the format leaves out.
        return data.pop("match") | data if isinstance(value, MatchState) else data

    def event(value: Any) -> dict[str, Any]:
        fields = by_field(value).items()
        given = {name: v for name, v in fields if v is not None or name not in STAGED_FIELDS}
        return {"type": EVENT_TYPES[type(value)]} | given

    def error(value: CardRulesError) -> dict[str, Any]:
        details = {name: detail(given) for name, given in value.details.items()}
        return {
            "code": value.code,
            "reason": value.reason,
            "message": str(value),
            "details": details,
        }

    def detail(value: object) -> Any:
        try:
            return converter.unstructure(value)
        except InvalidSetup:  # An error must reach the client, whatever it is about.
            return quote(value)

    converter = Converter(unstructure_fallback_factory=lambda _: refuse)
    hooks: list[tuple[Callable[[Any], bool], Callable[[Any], Any]]] = [
        (lambda cls: hasattr(cls, "__index__"), whole_number),
        (_is_a(NoneType, int, str), lambda value: value),
        (_is_a(float), lambda number: number if isfinite(number) else None),
        (_is_a(tuple, list, range, Cards, LazyMoves), each),
        (_is_a(set, frozenset), lambda values: sorted(each(values), key=repr)),
        (_is_a(Mapping), by_key),
        (lambda cls: hasattr(cls, "_asdict"), lambda value: by_key(value._asdict())),
        (attrs.has, by_field),
        (lambda cls: cls in EVENT_TYPES and not for_saves, event),
        (_is_a(CardRulesError), error),
        (_is_a(Enum), lambda member: member.value),
        (_is_a(Card, BaseMove), str),
        (_is_a(CardValues), lambda values: by_key(values.to_dict())),
    ]
    for applies, hook in hooks:  # A later hook goes before an earlier one.
        converter.register_unstructure_hook_func(applies, hook)
    return converter


def reader(game: Game | None, *, complete: bool) -> Converter:
    """A converter that coerces nothing, and knows the rules, memos and moves of a variant.

    If `complete`, even fields with defaults must be given, unless they are marked as added.
    """
    layers = house_rules(game) if game else ()
    rules: Any = game.Rules if game and layers else None
    memos: Any = tuple(type(layer.memo) for layer in layers if layer.memo is not None)
    new_moves = tuple(kind for layer in layers for kind in layer.moves)
    return _reader(rules, memos, new_moves, complete)


@lru_cache(maxsize=32)
def _reader(
    rules: Any, memos: tuple[type, ...], new_moves: tuple[type, ...], complete: bool
) -> Converter:
    def read_memos(data: object, _: Any) -> tuple[Any, ...]:
        if len(given := expect(data, list)) > len(memos):
            raise _needs_variant("memos")
        return tuple(map(converter.structure, given, memos))

    def read_move(data: object, cls: Any) -> object:
        if data is None and NoneType in _members(cls):
            return None
        kinds = [kind for kind in _members(cls) if kind is not NoneType]
        return Notation(*kinds, *new_moves * (len(kinds) > 1)).parse(expect(data, str))

    def read_tuple(data: object, cls: Any) -> tuple[Any, ...]:
        entry: Any = get_args(cls)[0]
        return tuple(converter.structure(expect(data, list), list[entry]))

    def read_values(data: object, _: Any) -> CardValues:
        table = {name: v if isinstance(v, list) else [v] for name, v in expect(data, dict).items()}
        return as_values({name: [expect(n, int) for n in v] for name, v in table.items()})

    def fields_reader(cls: Any) -> Callable[[object, Any], Any]:
        plain = get_origin(cls) or cls
        if rules and issubclass(plain, MatchRules) and issubclass(rules, plain):
            plain = cls = rules
        fields = attrs.fields(attrs.resolve_types(plain))
        required = [
            f.name for f in fields if f.default is attrs.NOTHING or (complete and not is_added(f))
        ]
        has_memos = issubclass(plain, Match | MatchView)
        special: Any = {"variant_memos": override(struct_hook=read_memos)} if has_memos else {}
        read = make_dict_structure_fn(cls, converter, **special)

        def read_fields(data: object, _: Any) -> Any:
            given = dict(expect(data, dict))
            is_marked = issubclass(plain, MatchState | MatchView) and given.pop(VARIANT_RULES, None)
            if is_marked and rules in (None, declared_rules(plain)):
                raise _needs_variant("rules")
            if plain in EVENT_TYPES:
                _read_choice(given.pop("type", EVENT_TYPES[plain]), Literal[EVENT_TYPES[plain]])
            if issubclass(plain, MatchState) and "match" not in given:
                given["match"] = {name: given.pop(name) for name in _MATCH_FIELDS if name in given}
            check_keys(given, required, [field.name for field in fields])
            value = read(given, cls)
            if isinstance(value, MatchState | MatchView):
                value.check()
            return value

        return read_fields

    converter = Converter()
    for simple in (bool, int, str):
        converter.register_structure_hook(simple, expect)
    converter.register_structure_hook_factory(_has_fields, fields_reader)
    hooks: list[tuple[Callable[[Any], bool], Callable[[Any, Any], Any]]] = [
        (lambda cls: get_origin(cls) is Literal, _read_choice),
        (lambda cls: get_origin(cls) is tuple and ... in get_args(cls), read_tuple),
        (_is_a(Card), lambda data, _: Card(data)),
        (_is_a(CardValues), read_values),
        (_is_a(Cards), lambda data, _: Cards(data if type(data) is str else expect(data, list))),
        (lambda cls: all(map(_is_a(BaseMove, NoneType), _members(cls))), read_move),
    ]
    for applies, hook in hooks:
        converter.register_structure_hook_func(applies, hook)
    return converter


def read(converter: Converter, data: object, cls: type[T], path: str = "") -> T:
    """Turn data into a `cls`, or say what is wrong with it, and where."""
    try:
        return converter.structure(data, cls)
    except BaseValidationError as errors:
        fault = transform_error(errors, path, lambda error, _: str(error))[0]
        cause, _, place = fault.rpartition(" @ ")
    except CardRulesError as error:
        cause, place = str(error), path
    except Exception as error:  # cattrs has no one class for data that fits no member of a union.
        cause, place = f"The data doesn't fit {getattr(cls, '__name__', cls)}: {error}", path
    place = place.replace(".match", "", 1).lstrip(".")
    raise InvalidSetup("bad-data", f"In {place}: {cause}" if place else cause, path=place)


def expect(data: object, cls: type[T]) -> T:
    """Return `data` if it has this JSON type. JavaScript can't tell 2.0 from 2."""
    if cls is int and isinstance(data, float) and data.is_integer():
        data = int(data)
    elif cls is int and (number := int_or_none(data)) is not None:
        data = number
    if not isinstance(data, cls) or (cls is int and isinstance(data, bool)):
        raise InvalidSetup("bad-data", f"Expected {_IN_WORDS[cls]}, not {quote(data)}.")
    return data


def check_keys(data: Mapping[Any, object], required: list[str], known: list[str]) -> None:
    for key in data:
        if key not in known:
            raise InvalidSetup("bad-data", f"The key {quote(key)} is unknown.")
    for key in required:
        if key not in data:
            raise InvalidSetup("bad-data", f"The key '{key}' is missing.")


def _is_a(*classes: type) -> Callable[[Any], bool]:
    return lambda cls: not get_origin(cls) and isinstance(cls, type) and issubclass(cls, classes)


def _has_fields(cls: Any) -> bool:
    return attrs.has(get_origin(cls) or cls)


def _members(cls: Any) -> tuple[Any, ...]:
    return get_args(cls) if get_origin(cls) in (Union, UnionType) else (cls,)


def _read_choice(data: object, cls: Any) -> object:
    for choice in get_args(cls):
        if data == choice and isinstance(data, bool) == isinstance(choice, bool):
            return choice
    expected = " or ".join(map(repr, get_args(cls)))
    raise InvalidSetup("bad-data", f"Expected {expected}, not {quote(data)}.")


def _needs_variant(part: str) -> InvalidSetup:
    return InvalidSetup(
        "bad-data", f"This has the {part} of a variant. Pass that variant as game=."
    )
