"""Annotations in one plain form, however they were written."""

import sys
import typing
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, NewType, TypeVar, Union, get_args, get_origin

import typing_extensions

_ALIASES = tuple(getattr(module, "TypeAliasType", ()) for module in (typing, typing_extensions))
_WRAPPERS = (Annotated, typing.Final)


class Mark:
    """What the library itself puts in an ``Annotated``."""


def plain(hint: Any) -> Any:
    """A hint with what each alias, ``NewType`` and ``Annotated`` in it stands for.

    >>> plain(tuple[Annotated[NewType("Chips", int), "in the pot"], ...])
    tuple[int, ...]
    """
    return hint if type(hint) is type else _resolved(hint, {}, keep_marks=False)


def stands_for_another(hint: Any) -> bool:
    """Whether the hint itself, and not just a part of it, is an alias or the like."""
    origin = get_origin(hint)
    return origin in _WRAPPERS or isinstance(origin or hint, (NewType, _ALIASES))


def members_of(hint: Any) -> tuple[Any, ...]:
    """The types in a union, or the one type that is no union."""
    if type(hint) is UnionType and all(type(member) is type for member in hint.__args__):
        return hint.__args__  # A game's Move is asked for often, and has nothing to resolve.
    hint = plain(hint)
    return get_args(hint) if is_union(hint) else (hint,)


def is_union(hint: Any) -> bool:
    return get_origin(hint) in (Union, UnionType)


def _field_hints(cls: Any, keep_marks: bool) -> dict[str, Any]:
    """`cls` may be a generic class with its arguments, such as ``Pair[Card]``."""
    origin, variables = get_origin(cls) or cls, _type_variables(cls, keep_marks)
    written = typing.get_type_hints(origin, include_extras=True)
    return {name: _resolved(hint, variables, keep_marks) for name, hint in written.items()}


def _type_variables(cls: Any, keep_marks: bool) -> dict[Any, Any]:
    """What the type variables of a class and of its bases stand for, as far as that is given."""
    origin = get_origin(cls) or cls
    args = [_resolved(arg, {}, keep_marks) for arg in get_args(cls)]
    own = dict(zip(getattr(origin, "__parameters__", ()), args, strict=False))
    inherited = {}
    for base in vars(origin).get("__orig_bases__", getattr(origin, "__bases__", ())):
        for variable, given in _type_variables(base, keep_marks).items():
            inherited[variable] = _resolved(given, own, keep_marks)
    return inherited | own


_remembered: Callable[[Any, bool], dict[str, Any]] = lru_cache(maxsize=1024)(_field_hints)


def type_hints(cls: Any) -> dict[str, Any]:
    """The :func:`plain` hint of each of a class's fields."""
    return _remembered(cls, False)


def marked_hints(cls: Any) -> dict[str, Any]:
    """As :func:`type_hints`, but an ``Annotated`` with a :class:`Mark` stays."""
    return _remembered(cls, True)


def _resolved(
    hint: Any, variables: Mapping[Any, Any], keep_marks: bool, inside: tuple[Any, ...] = ()
) -> Any:
    """`variables` says what type variables stand for, and `inside` which aliases are being read."""

    def inner(part: Any) -> Any:
        return _resolved(part, variables, keep_marks, inside)

    origin, args = get_origin(hint), get_args(hint)
    if isinstance(hint, TypeVar):
        return variables.get(hint, hint)
    if isinstance(hint, NewType):
        return inner(hint.__supertype__)
    if isinstance(alias := origin or hint, _ALIASES):
        if alias in inside:  # An alias that holds itself is resolved one level at a time.
            return hint
        given = dict(zip(alias.__type_params__, map(inner, args), strict=False))
        return _resolved(_value_of(alias), given, keep_marks, (*inside, alias))
    if origin in _WRAPPERS:
        marks = [mark for mark in args[1:] if keep_marks and isinstance(mark, Mark)]
        return Annotated[inner(args[0]), marks[0]] if marks else inner(args[0])
    if origin is Literal:
        return _literal(args) if any(map(stands_for_another, args)) else hint
    parts = tuple(map(inner, args))
    if is_union(hint) and (parts != args or sum(map(_is_literal, parts)) > 1):
        return _union(parts)
    return hint if parts == args else origin[parts]


def _value_of(alias: Any) -> Any:
    """What an alias stands for, with any names in quotes looked up where it was defined."""
    holder = SimpleNamespace(__annotations__={"value": alias.__value__})
    names = getattr(sys.modules.get(alias.__module__), "__dict__", {})
    return typing.get_type_hints(holder, names, include_extras=True)["value"]


def _is_literal(hint: Any) -> bool:
    return get_origin(hint) is Literal


def _literal(choices: tuple[Any, ...]) -> Any:
    """``Literal[Mode, "off"]`` has the choices of the alias ``Mode`` too."""
    return Literal[tuple(map(plain, choices))]


def _union(parts: tuple[Any, ...]) -> Any:
    """One flat union, in which several ``Literal`` have become one."""
    members = [m for part in parts for m in (get_args(part) if is_union(part) else [part])]
    literals = [member for member in members if _is_literal(member)]
    if len(literals) > 1:
        members = [_literal(tuple(literals)) if m in literals else m for m in members]
    return Union[tuple(members)]  # noqa: UP007
