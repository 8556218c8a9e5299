"""Templates, translated and filled in."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from gettext import GNUTranslations
from itertools import islice, product
from typing import Any

from attrs import frozen

from cardrules.core import words as english
from cardrules.core.cards import Card, Cards, Rank, Suit, by_face
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.moves import BaseMove
from cardrules.core.moves._notation import Usage, field_names, plain_form, plain_forms
from cardrules.frontend.card_text import WRITTEN_CARD, face
from cardrules.frontend.words.catalogues import catalogues_of, languages, normal_code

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

    catalogues: tuple[GNUTranslations, ...]
    signs: bool = False
    """Whether a card in a sentence is written as ``10♦``, and not as ``TD``."""

    @classmethod
    def of(cls, code: str, *, signs: bool = False) -> "Language":
        if not isinstance(code, str):
            message = f"language must be a code such as 'da', not {quote(code)}."
            raise InvalidSetup("bad-option", message)
        main, *rest = normal_code(code).split("_")
        wanted = ["_".join([main, *rest]), *[f"{main}_{part}" for part in rest], main]
        known = [name for name in wanted if name in languages()]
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
        plain = one if number == 1 else many
        found = [catalogue.ngettext(one, many, number) for catalogue in self.catalogues]
        translated = [form for form in found if form != plain]  # pybabel fills gaps with English.
        return self._filled([*translated, plain], values)

    def term(self, context: str, name: str, default: str = "", /, **values: object) -> str:
        """The words for a name in a program, such as an option's. `default` is plain text."""
        translated = [catalogue.pgettext(context, name) for catalogue in self.catalogues]
        return self._filled(translated, values) or default

    def spellings(self, context: str, name: str) -> list[str]:
        """All that may be typed for a name: its words, and those under the context ``typed``."""
        found = [c.pgettext(each, name) for c in self.catalogues for each in {context, "typed"}]
        return sorted({text.strip() for entry in found for text in entry.split("|") if text})

    def plain(self, text: str) -> str:
        """Any text. One that is no phrase is translated if a catalogue has it just as it is."""
        if isinstance(text, english.Phrase):
            return self.with_faces(self._made_again(text.templates, text.values) or text)
        found = [catalogue.gettext(text) for catalogue in self.catalogues] if text else []
        return next(filter(None, found), None) or self.with_faces(text)

    def retold(self, text: str, facts: Mapping[str, Any]) -> str:
        """A label or the like. After JSON it is no phrase, and only its facts tell its template."""
        if text and not isinstance(text, english.Phrase):
            for templates, values in _templates_of(text, facts):
                is_known = any(_has(catalogue, *templates) for catalogue in self.catalogues)
                if is_known and (said := self._made_again(templates, values)):
                    return said
            if remarked := re.fullmatch(r"([^(]+) \((.+)\)", text):
                label, remark = (self.retold(part, facts) for part in remarked.groups())
                return self.phrase("{label} ({remark})", label=label, remark=remark)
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
        notation = form.format_map({name: self._written(value) for name, value in fields.items()})
        return self.term("move", form, notation, **values)

    def usage(self, text: Usage) -> str:
        """A kind of move, with dots for what is left open."""
        form = plain_forms(text.kind)[-1]
        return self.term("move", form, text, **dict.fromkeys(field_names(form), "..."))

    def _written(self, field: object) -> object:
        """A move's field as the notation has it, but as the cards look."""
        match field:
            case Card() | Cards():
                return self.cards(Cards(field))
            case Rank.TEN:
                return 10
            case Suit() if self.signs:
                return field.symbol
        return field

    def _made_again(self, templates: tuple[str, ...], values: Mapping[str, object]) -> str:
        make: Any = self.phrase if len(templates) == 1 else self.counted_phrase
        return str(make(*templates, **values))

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
            case Usage():
                return self.usage(value)
            case english.Phrase():
                return self.plain(value)
            case tuple() | list():
                return _Joined([self._entry(entry) for entry in value], self)
        return value

    def _entry(self, entry: object) -> str:
        said = str(self._value(entry))
        return f"'{self.with_faces(said)}'" if isinstance(entry, str) else said


def _has(catalogue: GNUTranslations, one: str, many: str = "") -> bool:
    return bool(catalogue.ngettext(one, many, 1) if many else catalogue.gettext(one))


def _templates_of(text: str, facts: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The text with the names of facts in place of their values, and the facts that it needs."""
    said = {name: english.phrase("{value}", value=value) for name, value in facts.items()}
    values = "|".join(map(re.escape, sorted(filter(None, said.values()), key=len, reverse=True)))
    parts = re.split(f"({values})", text) if values else [text]
    choices = [[*[f"{{{name}}}" for name in said if said[name] == part], part] for part in parts]
    for template in map("".join, islice(product(*choices), 100)):
        yield (template,), facts
        for name in field_names(template):
            if type(facts.get(name)) is int:
                singular = re.sub(r"(\}.*?)s\b", r"\1", template, count=1)
                yield (singular, template), {name: facts[name]}


@frozen
class _Joined:
    """The entries of a tuple, with the words of a template's ``{values:or}`` between them."""

    entries: list[str]
    language: Language

    def __format__(self, conjunction: str) -> str:
        if conjunction:
            return f" {conjunction} ".join(self.entries)
        return self.language.listed(self.entries)
