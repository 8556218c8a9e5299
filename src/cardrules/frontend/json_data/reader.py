"""The library's values, read back from JSON data. Nothing is coerced."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import NoneType
from typing import Any, Literal, TypeVar, get_origin

import attrs
from cattrs import BaseValidationError, transform_error
from cattrs.gen import make_dict_structure_fn_from_attrs, override

from cardrules.core.description import Description, describe
from cardrules.core.description._sealing import check_state
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.fields import has_fields, members_of, type_hints
from cardrules.core.game import Game
from cardrules.core.match import Match, MatchRules, MatchState
from cardrules.core.moves import BaseMove, Notation
from cardrules.core.options import Options
from cardrules.core.views import MatchView
from cardrules.frontend.json_data import forms
from cardrules.frontend.json_data.forms import EVENT_TYPES, FORMS, expect, is_a, keys_of
from cardrules.frontend.json_data.standard_types import read_choice, strict_converter
from cardrules.frontend.records.entries import SitOut, read_sit_out

T = TypeVar("T")


def read(
    data: object, cls: type[T], path: str = "", *, game: Game | None = None, complete: bool = False
) -> T:
    """Turn data into a `cls`, or say what is wrong with it, and where.

    If `complete`, even fields with defaults must be given, unless they are marked as added.
    """
    try:
        return _reader(_Setting(game, complete)).converter.structure(data, cls)
    except Exception as error:  # A class of the user's may raise anything when it is made.
        cause, place = _first_fault(error, path)
    place = place.replace(".match", "", 1).lstrip(".")
    text = str(cause) if isinstance(cause, CardRulesError) else f"The data doesn't fit: {cause}"
    refusal = InvalidSetup("bad-data", f"In {place}: {text}" if place else text, path=place)
    if is_a(Options)(cls) and isinstance(cause, CardRulesError):
        # These are a player's answers in a form, so the cause must stay fit for ``say``.
        refusal.template, refusal.details = cause.template, cause.details | refusal.details
    raise refusal


def check_keys(data: Mapping[Any, object], required: list[str], known: list[str]) -> None:
    for key in data:
        if key not in known:
            raise InvalidSetup("bad-data", f"The key {quote(key)} is unknown.")
    for key in required:
        if key not in data:
            raise InvalidSetup("bad-data", f"The key '{key}' is missing.")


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


@attrs.frozen
class _Setting:
    """What a reader is kept by. A game counts by its identity, since it needn't be hashable."""

    game: Game | None = attrs.field(eq=id)
    complete: bool


class _Reader:
    """A converter that knows the library's classes, and a game's rules, memos and moves."""

    def __init__(self, setting: _Setting) -> None:
        self._game, self._complete = setting.game, setting.complete
        self._rules = self._game.Rules if self._game else None
        self._described = describe(self._game) if self._game else Description()
        self.converter = converter = strict_converter()
        converter.register_structure_hook_factory(_has_fields, self._hook_for)
        converter.register_structure_hook_func(_is_move, self._read_move)
        for cls, form in FORMS.items():
            converter.register_structure_hook_func(is_a(cls), _without_hint(form.read))

    def _read_move(self, data: object, hint: Any) -> object:
        members = members_of(hint)
        if data is None and NoneType in members:
            return None
        text = expect(data, str)
        if SitOut in members and (sit_out := read_sit_out(text)):
            return sit_out
        kinds = [kind for kind in members if kind not in (NoneType, SitOut)]
        if len(kinds) > 1:  # It is the game's Move, to which variants may have added.
            kinds += self._described.new_moves
        return Notation(*kinds or [SitOut]).parse(text)

    def _read_memos(self, data: object, _: Any) -> tuple[Any, ...]:
        classes = [type(memo) for memo in self._described.memos]
        if len(given := expect(data, list)) > len(classes):
            raise _needs_game("the memos of a variant", "that variant")
        return tuple(map(self.converter.structure, given, classes))

    def _hook_for(self, hint: Any) -> Callable[[object, Any], Any]:
        """A function that reads a class with fields, once it has checked the keys."""
        cls = get_origin(hint) or hint
        if self._rules and issubclass(cls, MatchRules) and issubclass(self._rules, cls):
            cls = hint = self._rules
        keys, read_fields = keys_of(cls), self._by_field(hint, cls)
        known = [key.name for key in keys]
        required = [key.name for key in keys if self._is_required(key)]
        unset = [key.name for key in keys if key.default is None]

        def hook(data: object, _: Any) -> Any:
            given = dict(expect(data, dict))
            if cls in EVENT_TYPES:
                read_choice(given.pop("type", EVENT_TYPES[cls]), Literal[EVENT_TYPES[cls]])
            check_keys(given, required, known)
            # A field whose default is None may be that, even if its type doesn't say so.
            given = {name: v for name, v in given.items() if v is not None or name not in unset}
            if issubclass(cls, MatchState | MatchView):
                return self._read_position(given, cls, read_fields)
            return read_fields(given, cls)

        return hook

    def _is_required(self, key: forms.Key) -> bool:
        return key.default is attrs.NOTHING or (self._complete and key.format == 1)

    def _by_field(self, hint: Any, cls: Any) -> Callable[[Any, Any], Any]:
        """What cattrs makes to read each field of a class by its annotation."""
        hints = type_hints(hint)
        fields = [
            field.evolve(type=hints.get(field.name, Any)) for field in forms.attributes_of(cls)
        ]
        variables = {variable.__name__: variable for variable in getattr(cls, "__parameters__", ())}
        special: Any = {}
        if issubclass(cls, Match | MatchView):
            special["variant_memos"] = override(struct_hook=self._read_memos)
        return make_dict_structure_fn_from_attrs(fields, cls, self.converter, variables, **special)

    def _read_position(self, given: dict[str, Any], cls: Any, read_fields: Any) -> Any:
        """A state or a view, checked."""
        if given.get(forms.VARIANT_RULES) and self._rules in (None, forms.declared_rules(cls)):
            raise _needs_game("the rules of a variant", "that variant")
        if issubclass(cls, MatchView):
            view = read_fields(given, cls)
            view.check()
            return view
        given["match"] = {name: given.pop(name) for name in _OF_THE_MATCH if name in given}
        state = read_fields(given, cls)
        if state.match.sealed_choices and self._game is None:
            raise _needs_game("sealed choices", "their game")
        check_state(self._game, state)
        return state


_reader: Callable[[_Setting], _Reader] = lru_cache(maxsize=32)(_Reader)
_OF_THE_MATCH = attrs.fields_dict(Match)


def _has_fields(hint: Any) -> bool:
    return has_fields(get_origin(hint) or hint)


def _is_move(hint: Any) -> bool:
    return all(map(is_a(BaseMove, NoneType), members_of(hint)))


def _without_hint(read: Callable[[object], T]) -> Callable[[object, Any], T]:
    return lambda data, _: read(data)


def _needs_game(what: str, which: str) -> InvalidSetup:
    return InvalidSetup("bad-data", f"This has {what}. Pass {which} as game=.")
