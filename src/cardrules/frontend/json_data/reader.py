"""The library's values, read back from JSON data. Nothing is coerced."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import NoneType
from typing import Any, Literal, TypeVar, get_origin

import attrs
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.gen import make_dict_structure_fn_from_attrs, override

from cardrules.core.description import describe
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.fields import has_fields, members_of, type_hints
from cardrules.core.game import Game
from cardrules.core.match import Match, MatchRules, MatchState
from cardrules.core.moves import BaseMove, Notation
from cardrules.core.options import Options
from cardrules.core.views import MatchView
from cardrules.frontend.json_data import forms, standard_types
from cardrules.frontend.json_data.forms import EVENT_TYPES, FORMS, expect, is_a, keys_of
from cardrules.frontend.json_data.standard_types import read_choice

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
    except Exception as error:  # A class of the user's may raise anything when it is made.
        cause, place = _first_fault(error, path)
    place = place.replace(".match", "", 1).lstrip(".")
    text = str(cause) if isinstance(cause, CardRulesError) else f"The data doesn't fit: {cause}"
    refusal = InvalidSetup("bad-data", f"In {place}: {text}" if place else text, path=place)
    if is_a(Options)(cls) and isinstance(cause, CardRulesError):
        # These are a player's answers in a form, so the cause must stay fit for ``say``.
        refusal.template, refusal.details = cause.template, cause.details | refusal.details
    raise refusal


def _first_fault(error: Exception, path: str) -> tuple[BaseException, str]:
    """The first of the errors that cattrs has gathered, and where in the data it arose."""
    if not isinstance(error, BaseValidationError):
        return error, path
    causes: list[BaseException] = []

    def note(cause: BaseException, _: object) -> str:
        causes.append(cause)
        return ""

    place = transform_error(error, path, note)[0].removeprefix(" @ ")
    return causes[0], place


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

    def by_field(cls: Any) -> Callable[[Any, Any], Any]:
        """What cattrs makes to read each field of a class by its annotation."""
        plain, hints = get_origin(cls) or cls, type_hints(cls)
        special: Any = {}
        if issubclass(plain, Match | MatchView):
            special["variant_memos"] = override(struct_hook=read_memos)
        fields = [f.evolve(type=hints.get(f.name, Any)) for f in forms.attributes_of(plain)]
        filled_in = {
            variable.__name__: variable for variable in getattr(plain, "__parameters__", ())
        }
        return make_dict_structure_fn_from_attrs(fields, plain, converter, filled_in, **special)

    def fields_reader(cls: Any) -> Callable[[object, Any], Any]:
        plain = get_origin(cls) or cls
        if rules and issubclass(plain, MatchRules) and issubclass(rules, plain):
            plain = cls = rules
        keys, structure = keys_of(plain), by_field(cls)
        needed = [k for k in keys if k.default is attrs.NOTHING or (complete and k.format == 1)]
        unset = [key.name for key in keys if key.default is None]

        def read_fields(data: object, _: Any) -> Any:
            given = dict(expect(data, dict))
            if plain in EVENT_TYPES:
                read_choice(given.pop("type", EVENT_TYPES[plain]), Literal[EVENT_TYPES[plain]])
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

    converter = standard_types.strict_converter()
    converter.register_structure_hook_factory(_has_fields, fields_reader)
    hooks: list[tuple[Callable[[Any], bool], Callable[..., Any]]] = [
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
    return has_fields(get_origin(cls) or cls)


def _needs_variant(part: str) -> InvalidSetup:
    message = f"This has the {part} of a variant. Pass that variant as game=."
    return InvalidSetup("bad-data", message)
