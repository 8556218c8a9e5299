"""Templates, translated and filled in."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any

from attrs import frozen

from cardrules.core import words as english
from cardrules.core._notation import field_names, plain_form
from cardrules.core.cards import Card, Cards, Rank, Suit
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.moves import BaseMove
from cardrules.frontend.card_text import WRITTEN_CARD, face
from cardrules.frontend.words.catalogues import Catalogue, catalogues_of, languages, normal_code

_OPEN_PART = re.compile(r"\{\w+\}|[A-Z]+")
_OPTIONAL_PART = re.compile(r" \[.*?\]")
_DOES_NOT_FIT = (LookupError, ValueError, TypeError, AttributeError)
"""What filling in a template raises if it asks for other values than those given."""


@frozen
class Language:
    """The words of one language, with English for whatever it lacks.

    Its :meth:`phrase` and :meth:`counted_phrase` are those of :mod:`cardrules.core.words`, and
    their templates are extracted in the same way.

    >>> Language.of("da").phrase("Build of {value}", value=9)
    'Bygning på 9'
    """

    catalogues: tuple[Catalogue, ...]
    signs: bool = False
    """Whether a card in a sentence is written as ``10♦``, and not as ``TD``."""

    @classmethod
    def of(cls, code: str, *, signs: bool = False) -> "Language":
        if not isinstance(code, str):
            message = f"language must be a code such as 'da', not {quote(code)}."
            raise InvalidSetup("bad-option", message)
        exact = normal_code(code)
        known = [name for name in (exact, exact.partition("_")[0]) if name in languages()]
        if not known:
            others = ", ".join(languages())
            warnings.warn(f"English is used for a language that is none of {others}.", stacklevel=3)
        codes = dict.fromkeys([*known, "en"])
        return cls(tuple(found for name in codes for found in catalogues_of(name)), signs)

    def phrase(self, template: str, /, **values: object) -> str:
        return self._filled([c.gettext(template) for c in self.catalogues] + [template], values)

    def counted_phrase(self, one: str, many: str, /, **values: Any) -> str:
        """The first of the values is the number that chooses the form."""
        number = abs(next(iter(values.values())))
        translated = [catalogue.ngettext(one, many, number) for catalogue in self.catalogues]
        return self._filled([*translated, one if number == 1 else many], values)

    def term(self, context: str, name: str, default: str = "", /, **values: object) -> str:
        """The words for a name in a program, such as an option's. `default` is plain text."""
        translated = [catalogue.pgettext(context, name) for catalogue in self.catalogues]
        return self._filled(translated, values) or default

    def plain(self, text: str) -> str:
        """A text that is no template, translated if a catalogue has it just as it is."""
        found = [catalogue.gettext(text) for catalogue in self.catalogues] if text else []
        return next(filter(None, found), None) or self.with_faces(text)

    def retold(self, text: str, facts: Mapping[str, Any]) -> str:
        """Translate English that was made from a template, by finding the one that gives it."""
        for forms in self._templates(text) if facts else ():
            for name in facts if len(forms) > 1 else ():
                count = {name: facts[name]}
                with suppress(*_DOES_NOT_FIT):
                    if english.counted_phrase(*forms, **count) == text:
                        return self.counted_phrase(*forms, **count) or text
            with suppress(*_DOES_NOT_FIT):
                if len(forms) == 1 and english.phrase(forms[0], **facts) == text:
                    return self.phrase(forms[0], **facts) or text
        return self.plain(text)

    def listed(self, entries: Sequence[str]) -> str:
        """Such as ``Asta, Bo and Carl``."""
        if len(entries) < 2:
            return "".join(entries)
        return self.phrase("{others} and {last}", others=", ".join(entries[:-1]), last=entries[-1])

    def card(self, card: Card) -> str:
        """A card's name, such as ``ten of diamonds``."""
        if card.is_joker:
            return self.phrase("joker")
        return self.phrase("{rank} of {suit}", rank=card.rank, suit=card.suit)

    def member(self, member: Enum) -> str:
        """The name of a suit, a rank or the like."""
        context = type(member).__name__.lower() if isinstance(member, Suit | Rank) else "word"
        return self.term(context, member.name.lower(), member.name.lower())

    def cards(self, cards: Cards | Sequence[Card]) -> str:
        """Cards as they are written in a sentence, which doesn't tell their packs."""
        return " ".join(
            self.card(card) if card.is_joker else face(card, signs=self.signs, color=False)
            for card in (by_face(cards) if isinstance(cards, Cards) else cards)
        )

    def with_faces(self, text: str) -> str:
        return WRITTEN_CARD.sub(lambda found: self.cards([Card(found[0])]), text)

    def move(self, move: BaseMove) -> str:
        kind: Any = type(move)
        if kind.__str__ is not BaseMove.__str__:
            return self.plain(str(move))
        fields = {name: getattr(move, name) for name in field_names(move.form)}
        form = plain_form(kind, tuple(name for name in fields if fields[name] is None))
        values = {n: self.term("word", v, v) if type(v) is str else v for n, v in fields.items()}
        written = str(move)
        for cards in [value for value in fields.values() if isinstance(value, Cards)]:
            written = written.replace(str(cards), " ".join(map(str, by_face(cards))))
        return self.term("move", form, **values) or self.with_faces(written)

    def usage(self, text: str) -> str:
        """A kind of move, given as ``meld CARDS [from RANK]``, with dots for what is left open."""
        shape = _OPEN_PART.sub("{}", _OPTIONAL_PART.sub("", text))
        for catalogue in self.catalogues:
            for context, _, form in [forms[0].partition("\x04") for forms in catalogue.ids]:
                if context == "move" and _OPEN_PART.sub("{}", form) == shape:
                    return self.term("move", form, text, **dict.fromkeys(field_names(form), "..."))
        return text

    def _templates(self, text: str) -> Iterator[tuple[str, ...]]:
        for catalogue in self.catalogues:
            for forms in catalogue.ids:
                if any("{" in form and text.startswith(form.partition("{")[0]) for form in forms):
                    yield forms

    def _filled(self, templates: Sequence[str], values: Mapping[str, object]) -> str:
        """The first template that can be filled in. A translator's slip costs one message."""
        said = {name: self._value(value) for name, value in values.items()}
        for template in filter(None, templates):
            with suppress(*_DOES_NOT_FIT):
                return template.format_map(said)
        return ""

    def _value(self, value: object) -> object:
        match value:
            case Card() | Cards():
                return self.cards(Cards(value))
            case Enum():
                return self.member(value)
            case BaseMove():
                return self.move(value)
            case tuple() | list():
                return _Joined([self._entry(entry) for entry in value], self)
        return value

    def _entry(self, entry: object) -> str:
        return f"'{self.with_faces(entry)}'" if isinstance(entry, str) else str(self._value(entry))


def by_face(cards: Iterable[Card]) -> tuple[Card, ...]:
    """In the order of one pack. Deck order would tell the packs apart."""
    return tuple(sorted(cards, key=lambda card: card.face))


@frozen
class _Joined:
    """The entries of a tuple, with the words of a template's ``{values:or}`` between them."""

    entries: list[str]
    language: Language

    def __format__(self, conjunction: str) -> str:
        if conjunction:
            return f" {conjunction} ".join(self.entries)
        return self.language.listed(self.entries)
