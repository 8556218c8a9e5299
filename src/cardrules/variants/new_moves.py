"""Checks of the kinds of move that a variant adds."""

from collections.abc import Callable
from inspect import ismethod
from itertools import product
from typing import Any

import attrs

from cardrules.core.cards import Card, Cards, Rank, Suit
from cardrules.core.errors import InvalidSetup, ParseError, quote
from cardrules.core.moves import BaseMove, Notation
from cardrules.core.moves._notation import blanks, field_names, fillings, written

_EXAMPLES: dict[type, list[object]] = {
    Card: ["AS"],
    Cards: ["2C", "2C 3C"],
    Suit: ["H"],
    Rank: ["2", "K"],
    int: [2],
}


def check_new_moves(name: str, kinds: object, parse: Callable[[str], object]) -> tuple[Any, ...]:
    """Refuse kinds that lack a part, or whose text already means a move of the game's."""
    if not isinstance(kinds, list | tuple):
        raise _wrong(name, f"moves must be a list of classes, not {quote(kinds)}.")
    for number, kind in enumerate(kinds):
        _check_parts(name, kind)
        texts = [written(kind, fields) for fields in fillings(kind, _EXAMPLES)]
        for text, reader in product(texts, [parse, Notation(*kinds[:number]).parse]):
            try:
                taken = type(reader(text)).__name__
            except ParseError:
                continue
            clash = f"moves has {kind.__name__}, whose text '{text}' already means a {taken}."
            raise _wrong(name, f"{clash} Give it a form of its own.")
    return tuple(kinds)


def _check_parts(name: str, kind: Any) -> None:
    if not (isinstance(kind, type) and issubclass(kind, BaseMove) and attrs.has(kind)):
        raise _wrong(name, f"moves must hold @frozen subclasses of BaseMove, not {quote(kind)}.")
    if not isinstance(form := getattr(kind, "form", None), str):
        raise _wrong(name, f"moves has {kind.__name__}, which needs a form, without an annotation.")
    if not ismethod(getattr(kind, "offered", None)) or not callable(getattr(kind, "play", None)):
        needs = "a class method offered(state) and a method play(state)"
        raise _wrong(name, f"moves has {kind.__name__}, which needs {needs}.")
    if getattr(kind, "is_secret", False):
        advice = "A new move can't be secret. To have all seats choose at once, use sealed_phases"
        raise _wrong(name, f"moves has {kind.__name__}, which has is_secret. {advice}.")
    if set(field_names(form)) != set(attrs.fields_dict(kind)):
        raise _wrong(name, f"moves has {kind.__name__}, whose form must name just its fields.")
    for blank in blanks(kind):
        if not set(blank.types) <= set(_EXAMPLES):
            types = "a Card, Cards, Suit, Rank, int or Literal"
            raise _wrong(name, f"moves has {kind.__name__}, whose {blank.name} must be {types}.")


def _wrong(name: str, message: str) -> InvalidSetup:
    return InvalidSetup(
        "bad-game", f"In the variant {name!r}, {message}", variant=name, hook="moves"
    )
