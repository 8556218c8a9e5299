"""The library's values, read back from JSON data. Nothing is coerced."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.gen import make_dict_structure_fn, override

from cardrules.core.description import describe
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.errors._arguments import members_of
from cardrules.core.game import Game
from cardrules.core.match import Match, MatchRules, MatchState
from cardrules.core.match._rules import R
from cardrules.core.moves import BaseMove, Notation
from cardrules.core.views import MatchView
from cardrules.frontend.json_data import forms
from cardrules.frontend.json_data.forms import EVENT_TYPES, FORMS, expect, is_a, keys_of

T = TypeVar("T")


def read(
    data: object, cls: type[T], path: str = "", *, game: Game | None = None, complete: bool = False
) -> T:
    """Turn data into a `cls`, or say what is wrong with it, and where.

    If `complete`, even fields with defaults must be given, unless they are marked as added.
    """
    known: Any = ()
    if game is not None:
        described = describe(game)
        known = game.Rules, tuple(map(type, described.memos)), described.new_moves
    try:
        return _converter(complete, *known).structure(data, cls)
    except BaseValidationError as errors:
        fault = transform_error(errors, path, lambda error, _: str(error))[0]
        cause, _, place = fault.rpartition(" @ ")
    except CardRulesError as error:
        cause, place = str(error), path
    except Exception as error:  # cattrs has no one class for data that fits no member of a union.
        cause, place = f"The data doesn't fit {getattr(cls, '__name__', cls)}: {error}", path
    place = place.replace(".match", "", 1).lstrip(".")
    raise InvalidSetup("bad-data", f"In {place}: {cause}" if place else cause, path=place)


@lru_cache(maxsize=32)
def _converter(
    complete: bool, rules: Any = None, memos: tuple[Any, ...] = (), new_moves: tuple[Any, ...] = ()
) -> Converter:
    """A converter that knows the classes of a game's rules, and of a variant's memos and moves."""

    def read_memos(data: object, _: Any) -> tuple[Any, ...]:
        if len(given := expect(data, list)) > len(memos):
            raise _needs_variant("memos")
        return tuple(map(converter.structure, given, memos))

    def read_move(data: object, cls: Any) -> object:
        if data is None and NoneType in members_of(cls):
            return None
        kinds = [kind for kind in members_of(cls) if kind is not NoneType]
        return Notation(*kinds, *new_moves * (len(kinds) > 1)).parse(expect(data, str))

    def read_tuple(data: object, cls: Any) -> tuple[Any, ...]:
        entry: Any = get_args(cls)[0]
        return tuple(converter.structure(expect(data, list), list[entry]))

    def fields_reader(cls: Any) -> Callable[[object, Any], Any]:
        plain = get_origin(cls) or cls
        if rules and issubclass(plain, MatchRules) and issubclass(rules, plain):
            plain = cls = rules
        elif rules and getattr(cls, "__parameters__", ()) == (R,):  # As a bare TrickView has.
            cls = cls[rules]
        keys = keys_of(attrs.resolve_types(plain))
        has_memos = issubclass(plain, Match | MatchView)
        special: Any = {"variant_memos": override(struct_hook=read_memos)} if has_memos else {}
        structure = make_dict_structure_fn(cls, converter, **special)
        needed = [k for k in keys if k.default is attrs.NOTHING or (complete and k.format == 1)]
        unset = [key.name for key in keys if key.default is None]

        def read_fields(data: object, _: Any) -> Any:
            given = dict(expect(data, dict))
            if plain in EVENT_TYPES:
                _read_choice(given.pop("type", EVENT_TYPES[plain]), Literal[EVENT_TYPES[plain]])
            check_keys(given, [key.name for key in needed], [key.name for key in keys])
            # A field whose default is None may be that, even if its type doesn't say so.
            given = {name: v for name, v in given.items() if v is not None or name not in unset}
            if not issubclass(plain, MatchState | MatchView):
                return structure(given, cls)
            if given.get(forms.VARIANT_RULES) and rules in (None, forms.declared_rules(plain)):
                raise _needs_variant("rules")
            if issubclass(plain, MatchState):
                given["match"] = {n: given.pop(n) for n in attrs.fields_dict(Match) if n in given}
            value = structure(given, cls)
            value.check()
            return value

        return read_fields

    converter = Converter()
    for simple in (bool, int, str):
        converter.register_structure_hook(simple, expect)
    converter.register_structure_hook_factory(_has_fields, fields_reader)
    hooks: list[tuple[Callable[[Any], bool], Callable[..., Any]]] = [
        (lambda cls: get_origin(cls) is Literal, _read_choice),
        (lambda cls: get_origin(cls) is tuple and ... in get_args(cls), read_tuple),
        (lambda cls: all(map(is_a(BaseMove, NoneType), members_of(cls))), read_move),
        *[(is_a(cls), lambda data, _, form=form: form.read(data)) for cls, form in FORMS.items()],
    ]
    for applies, hook in hooks:
        converter.register_structure_hook_func(applies, hook)
    return converter


def check_keys(data: Mapping[Any, object], required: list[str], known: list[str]) -> None:
    for key in data:
        if key not in known:
            raise InvalidSetup("bad-data", f"The key {quote(key)} is unknown.")
    for key in required:
        if key not in data:
            raise InvalidSetup("bad-data", f"The key '{key}' is missing.")


def _has_fields(cls: Any) -> bool:
    return attrs.has(get_origin(cls) or cls)


def _read_choice(data: object, cls: Any) -> object:
    for choice in get_args(cls):
        if data == choice and isinstance(data, bool) == isinstance(choice, bool):
            return choice
    expected = " or ".join(map(repr, get_args(cls)))
    raise InvalidSetup("bad-data", f"Expected {expected}, not {quote(data)}.")


def _needs_variant(part: str) -> InvalidSetup:
    message = f"This has the {part} of a variant. Pass that variant as game=."
    return InvalidSetup("bad-data", message)
