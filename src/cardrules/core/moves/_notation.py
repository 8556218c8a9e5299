"""Writing and reading the text of one kind of move, from its ``form`` and its fields' types."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from cardrules.core.cards import NO_CARDS, Card, Cards, Rank, Suit
from cardrules.core.errors import InvalidSetup, ParseError, quote
from cardrules.core.fields import members_of, type_hints

_BLANK = re.compile(r"\{(\w+)\}")
_NUMBER = re.compile(r"-?[0-9]{1,30}")
_USAGE = {Card: "CARD", Cards: "CARDS", Suit: "SUIT", Rank: "RANK", int: "NUMBER"}


class Blank(NamedTuple):
    """A field that a form names."""

    name: str
    types: tuple[Any, ...]
    """The classes that it may have, such as ``Suit``."""
    words: tuple[Any, ...]
    """The words that it may be, from a ``Literal``."""
    optional: bool

    @property
    def holds_cards(self) -> bool:
        return Card in self.types or Cards in self.types

    def values(self, of_type: Mapping[type, Iterable[object]]) -> list[object]:
        """What it may hold, given the values of each type. Suits and ranks needn't be given."""
        of_type = {Suit: Suit, Rank: Rank, **of_type}
        typed = [value for cls in self.types for value in of_type.get(cls, ())]
        return [*[None] * self.optional, *self.words, *typed]


@cache
def field_names(form: str) -> tuple[str, ...]:
    return tuple(_BLANK.findall(form))


@cache
def blanks(kind: Any) -> tuple[Blank, ...]:
    found = []
    for name in field_names(kind.form):
        members = members_of(type_hints(kind).get(name))
        words = [word for m in members if get_origin(m) is Literal for word in get_args(m)]
        types = [m for m in members if get_origin(m) is not Literal and m is not NoneType]
        found.append(Blank(name, tuple(types), tuple(words), NoneType in members))
    return tuple(found)


def fillings(kind: Any, of_type: Mapping[type, Iterable[object]]) -> Iterator[dict[str, object]]:
    """Each way to give the fields of a form their :meth:`Blank.values`, as a dict by name."""
    for values in product(*[blank.values(of_type) for blank in blanks(kind)]):
        yield dict(zip(field_names(kind.form), values, strict=True))


def written(kind: Any, values: Mapping[str, object]) -> str:
    """The text of a move with these fields. One that is ``None`` is left out."""
    absent = tuple([name for name, value in values.items() if value is None])
    return plain_form(kind, absent).format_map(values)


@cache
def plain_form(kind: Any, absent: tuple[str, ...]) -> str:
    """The form without the absent fields, and without the brackets round optional parts."""
    form: str = kind.form
    for blank in blanks(kind) if absent or "[" in form else ():
        if blank.optional:
            field = re.escape(f"{{{blank.name}}}")
            if blank.name in absent:
                form = re.sub(rf"\[[^][]*{field}[^][]*\]|{field}", "", form)
            else:
                form = re.sub(rf"\[([^][]*{field}[^][]*)\]", r"\1", form)
    return " ".join(form.split())


def plain_forms(kind: Any) -> list[str]:
    """The form with and without each of its optional fields, the fullest first."""
    choices = product(*[((), (blank.name,)) for blank in blanks(kind) if blank.optional])
    return [plain_form(kind, sum(absent, ())) for absent in choices]


class Usage(str):
    """How a kind of move is written, such as ``take CARDS with CARD``."""

    kind: Any


def usage(kind: Any) -> Usage:
    shown = {}
    for name, types, words, optional in blanks(kind):
        either = "|".join([*[_USAGE.get(cls, name.upper()) for cls in types], *map(str, words)])
        is_bracketed = re.search(rf"\[[^][]*\{{{name}\}}", kind.form)
        shown[name] = f"[{either}]" if optional and not is_bracketed else either
    text = Usage(kind.form.format_map(shown))
    text.kind = kind
    return text


def readings(kind: Any, text: str) -> Iterator[dict[str, str]]:
    """Each way in which the text fits the form, as the text of each field that is there."""
    for pattern in _patterns(kind):
        if found := pattern.fullmatch(text):
            yield found.groupdict()


def read_fields(kind: Any, texts: Mapping[str, str]) -> dict[str, object]:
    return {
        b.name: _read(kind, b, texts[b.name]) if b.name in texts else None for b in blanks(kind)
    }


@cache
def _patterns(kind: Any) -> list[re.Pattern[str]]:
    greedy = [blank.name for blank in blanks(kind) if Cards in blank.types]
    patterns = []
    for form in plain_forms(kind):
        parts = _BLANK.split(form)
        verb, space, rest = parts[0].partition(" ")
        parts[::2] = map(re.escape, parts[::2])
        parts[0] = "[ -]?".join(map(re.escape, verb)) + re.escape(space + rest)  # As in "lay off".
        parts[1::2] = [f"(?P<{name}>.+{'' if name in greedy else '?'})" for name in parts[1::2]]
        patterns.append(re.compile("".join(parts), re.IGNORECASE))
    return patterns


def _read(kind: Any, blank: Blank, text: str) -> object:
    if not set(blank.types) <= set(_USAGE):
        message = f"{kind.__name__}.{blank.name} must be a Card, Cards, Suit, Rank, int or Literal."
        raise InvalidSetup("bad-game", message)
    for word in blank.words:
        if text.lower() == str(word).lower():
            return word
    for cls in blank.types:
        if cls is int and not _NUMBER.fullmatch(text):
            continue
        try:
            if (value := cls(text)) != NO_CARDS:
                return value
        except ParseError:
            if len(blank.types) + len(blank.words) == 1 and text.strip(",+ "):
                raise
    raise ParseError.because(
        "bad-move/does-not-fit",
        "{text} doesn't fit in '{form}'.",
        text=quote(text),
        form=usage(kind),
    )
