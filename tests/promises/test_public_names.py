"""The public interface, against a snapshot. Run this file to accept an addition.

It refuses to accept a change that would break a program written against a release.
"""

import ast
import enum
import importlib
import inspect
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import get_origin

import attrs
import pytest

from cardrules import Game

DATA = Path(__file__).parent.parent / "data"
SNAPSHOT = DATA / "public-names.txt"
RELEASES = sorted(DATA.glob("*/public-names.txt"))
PACKAGES = ["cardrules", "cardrules.core", "cardrules.frontend", "cardrules.sim"]
PACKAGES += ["cardrules.testing", "cardrules.cli", "cardrules.rl"]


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
    is_long = len(repr(default)) > 40 or default is attrs.NOTHING or inspect.isfunction(default)
    return ... if is_long else default


def snapshot():
    return [name + signature(value) for name, value in public()]


def parameters(line):
    """Those that go by position, and those that go by keyword, each with its default."""
    found = ast.parse(f"def f({line.partition('(')[2] or ')'}: ...").body[0].args
    by_position = found.posonlyargs + found.args
    defaults = [None] * (len(by_position) - len(found.defaults)) + found.defaults
    names = [(p.arg, p in found.posonlyargs) for p in by_position]
    by_keyword = dict(zip([p.arg for p in found.kwonlyargs], found.kw_defaults, strict=True))
    by_keyword |= {stars: None for stars, p in [("*", found.vararg), ("**", found.kwarg)] if p}
    return list(zip(names, defaults, strict=True)), by_keyword


RAISED_LIMIT = ("20000", "250000")
"""The default of max_moves. Every call that stayed within the old one gives the same result."""


def with_upgrade_steps(line):
    """A released line, with the changes for which the changelog has an upgrade step."""
    return line.replace("seed=0", "seed=None") if ".position(" in line else line


def accepts_the_same_calls(old, new):
    def keeps(old_default, new_default):
        if old_default is None or new_default is None:
            return old_default is None
        if (ast.unparse(old_default), ast.unparse(new_default)) == RAISED_LIMIT:
            return True
        # A default too long to list, such as a game's rules, is held by the release's saves.
        return ast.unparse(old_default) in ("Ellipsis", ast.unparse(new_default))

    (old_places, old_keywords), (new_places, new_keywords) = parameters(old), parameters(new)
    kept = new_places[: len(old_places)]
    return (
        ("(" in old) == ("(" in new)
        and [name for name, _ in kept] == [name for name, _ in old_places]
        and all(keeps(was, now) for (_, was), (_, now) in zip(old_places, kept, strict=True))
        and all(default for _, default in new_places[len(kept) :])
        and all(
            n in new_keywords and keeps(was, new_keywords[n]) for n, was in old_keywords.items()
        )
        and all(default for name, default in new_keywords.items() if name not in old_keywords)
    )


def broken_promises(released, current):
    by_name = {line.partition("(")[0]: line for line in current}
    for old in released:
        if (new := by_name.get(old.partition("(")[0])) is None:
            yield f"{old} was released, and is gone."
        elif not accepts_the_same_calls(old, new):
            yield f"{old} was released, and has become {new}."


def released():
    lines = [line for path in RELEASES for line in path.read_text().splitlines()]
    return list(map(with_upgrade_steps, lines))


def test_no_released_name_is_dropped_or_changed():
    assert len(released()) > 600
    assert list(broken_promises(released(), snapshot())) == []


@pytest.mark.parametrize(
    ("now", "is_allowed"),
    [
        ("f(a, b=1, *, c=2, d=None)", True),
        ("f(a, b=1, d=None, *, c=2)", True),
        ("f(a=0, b=1, *, c=2)", True),
        ("g(a, b=1, *, c=2)", False),
        ("f", False),
        ("f(a, b=1)", False),
        ("f(a, b=1, *, c=2, d)", False),
        ("f(a, d=0, b=1, *, c=2)", False),
        ("f(x, b=1, *, c=2)", False),
        ("f(a, /, b=1, *, c=2)", False),
        ("f(a, *, b=1, c=2)", False),
        ("f(a, b=5, *, c=2)", False),
        ("f(a, b=1, *, c)", False),
    ],
)
def test_a_signature_may_only_gain_what_is_optional(now, is_allowed):
    assert (not list(broken_promises(["f(a, b=1, *, c=2)"], [now]))) == is_allowed


def test_the_public_names_and_signatures_are_those_promised():
    assert snapshot() == SNAPSHOT.read_text().splitlines()


def is_named_in(docstring, argument):
    """A short name, such as `at`, is also an everyday word, so it must be marked as a name."""
    mark = "(`|:param )" if len(argument) <= 3 else r"\b"
    return bool(re.search(rf"{mark}{argument}\b|\barguments\b", docstring))


def test_an_argument_is_not_described_by_chance():
    assert not is_named_in("Play that move at once, for all seats.", "at")
    assert not is_named_in("Play that move at once, for all seats.", "seat")
    assert is_named_in(":param at: The number of moves so far.", "at")


def test_every_argument_is_described():
    """A function of one argument, or a game's, is described by its summary or by ``Game``."""
    evident = {"self", "game", "state", "view", "cards", "move", "moves", "record"}
    missing = {
        f"{value.__qualname__}({argument})"
        for _, value in public()
        if inspect.isroutine(value) and not hasattr(Game, value.__name__)
        if len(arguments := set(inspect.signature(value).parameters) - {"self"}) > 1
        for argument in arguments - evident
        if not is_named_in(value.__doc__ or "", argument)
    }
    assert sorted(missing) == []


def test_every_public_class_and_function_has_a_docstring():
    documentable = (inspect.isclass, inspect.isfunction, inspect.ismethod)
    found = [(name, value) for name, value in public() if any(f(value) for f in documentable)]
    # On Python 3.10, an alias such as Callable[[], int] passes for a class.
    assert [name for name, value in found if not (inspect.getdoc(value) or get_origin(value))] == []


if __name__ == "__main__":
    if broken := "\n".join(broken_promises(released(), snapshot())):
        sys.exit(broken)
    SNAPSHOT.write_text("\n".join(snapshot()) + "\n")
