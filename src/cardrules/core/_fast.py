"""Quick construction of frozen attrs values, for the library's own moves.

A frozen class refuses assignment, so its constructor sets each field through a slow call. The
functions made here fill in an unfrozen twin of the class instead, and then change its
``__class__``. They run no converter or validator, so give them only values that are ready.
"""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import attrs

P = ParamSpec("P")
T = TypeVar("T")

_EVOLVERS: dict[type, Callable[..., Any]] = {}


def constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """A function that takes the arguments of a frozen attrs class, and makes one sooner."""
    fields = _fields(cls)
    arguments = [f.name if f.default is attrs.NOTHING else f"{f.name}=None" for f in fields]
    make = _generate(cls, arguments, [f"_new.{f.name} = {f.name}" for f in fields])
    make.__defaults__ = tuple(f.default for f in fields if f.default is not attrs.NOTHING)
    return make


def evolver(cls: type[T]) -> Callable[..., T]:
    """A quicker ``attrs.evolve`` for one class. Let type checkers see the real one instead."""
    names = [field.name for field in _fields(cls)]
    lines = [f"_new.{name} = _old.{name} if {name} is ... else {name}" for name in names]
    changes = ", ".join(f"{name}={name}" for name in names)
    first = f"if _type(_old) is not _Frozen: return _evolve(_old, {changes})"
    _EVOLVERS[cls] = _generate(cls, ["_old", *[f"{name}=..." for name in names]], lines, first)
    return _EVOLVERS[cls]


def has_plain_fields(cls: type) -> bool:
    """Whether the constructor of a class only stores what it is given, and so can be skipped."""
    is_hash_kept = hasattr(cls, "_attrs_cached_hash")
    return not is_hash_kept and all(
        field.init and field.alias == field.name and not (field.converter or field.validator)
        for field in _fields(cls)
    )


def evolver_of(value: T) -> Callable[..., T]:
    """The quick ``evolve`` if the value's class has asked for one, or else the usual one."""
    return _EVOLVERS.get(type(value), attrs.evolve)


def _evolve_subclass(old: T, /, **changes: Any) -> T:
    given = {name: value for name, value in changes.items() if value is not ...}
    return attrs.evolve(old, **given)  # type: ignore[misc]


def _fields(cls: Any) -> tuple["attrs.Attribute[Any]", ...]:
    return tuple(attrs.fields(cls))


def _generate(
    cls: Any, arguments: list[str], lines: list[str], first: str = ""
) -> Callable[..., Any]:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    twin = type(f"Unfrozen{cls.__name__}", (cls,), {"__slots__": (), **plain})
    body = "\n    ".join(
        [first, "_new = _Twin()", *lines, "_new.__class__ = _Frozen", "return _new"]
    )
    names = {"_Twin": twin, "_Frozen": cls, "_evolve": _evolve_subclass, "_type": type}
    exec(f"def make_{cls.__name__}({', '.join(arguments)}):\n    {body}", names)
    return names[f"make_{cls.__name__}"]  # type: ignore[no-any-return]
