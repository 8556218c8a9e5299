"""The public interface, against a snapshot. Run this file to accept an addition.

A line that goes from the snapshot, or changes, breaks somebody's program.
"""

import enum
import importlib
import inspect
from pathlib import Path
from types import ModuleType
from typing import get_origin

import attrs

SNAPSHOT = Path(__file__).parent / "data" / "public-names.txt"
PACKAGES = ["cardrules", "cardrules.core", "cardrules.frontend", "cardrules.sim"]
PACKAGES += ["cardrules.testing", "cardrules.cli"]


def exported(module):
    for name in module.__all__:
        value = getattr(module, name)
        if isinstance(value, ModuleType):
            yield from exported(value)
        else:
            yield f"{module.__name__}.{name}", value


def members(cls):
    for name in dir(cls):
        owner = next((base for base in cls.__mro__ if name in vars(base)), object)
        if not name.startswith("_") and owner.__module__.startswith("cardrules"):
            yield name, getattr(cls, name)


def public():
    for package in PACKAGES:
        for name, value in exported(importlib.import_module(package)):
            yield name, value
            if inspect.isclass(value):
                yield from [(f"{name}.{member}", found) for member, found in members(value)]


def signature(value):
    """The arguments, without annotations, which print differently from Python to Python."""
    if inspect.isclass(value):
        plain = not issubclass(value, enum.Enum) and not getattr(value, "_is_protocol", False)
        value = (value.__new__ if "__new__" in vars(value) else value.__init__) if plain else None
    if not (inspect.isfunction(value) or inspect.ismethod(value)):
        return ""
    found = inspect.signature(value)
    parameters = [
        p.replace(annotation=p.empty, default=brief(p.default))
        for place, p in enumerate(found.parameters.values())
        if place or p.name not in ("self", "cls", "_cls") or inspect.ismethod(value)
    ]
    return str(found.replace(parameters=parameters, return_annotation=found.empty))


def brief(default):
    is_long = len(repr(default)) > 40 or default is attrs.NOTHING
    return ... if is_long else default


def snapshot():
    return [name + signature(value) for name, value in public()]


def test_the_public_names_and_signatures_are_those_promised():
    assert snapshot() == SNAPSHOT.read_text().splitlines()


def test_every_public_class_and_function_has_a_docstring():
    documentable = (inspect.isclass, inspect.isfunction, inspect.ismethod)
    found = [(name, value) for name, value in public() if any(f(value) for f in documentable)]
    # On Python 3.10, an alias such as Callable[[], int] passes for a class.
    assert [name for name, value in found if not (value.__doc__ or get_origin(value))] == []


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(snapshot()) + "\n")
