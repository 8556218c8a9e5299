"""The ways to read typed words as a kind of move, by its form in any of a player's languages.

A form's words come in their order, but only the first is needed. Small words such as "the", and
the names of the fields, may come anywhere. The catalogues' context ``typed`` has more spellings.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from cardrules.core.cards import Card, Cards, Rank, Suit
from cardrules.core.cards._card import JOKER, PACK
from cardrules.core.moves._notation import Blank, blanks, plain_forms
from cardrules.frontend.words.language import Language

Words = tuple[str, ...]
Fields = dict[str, Any]
Part = Blank | str
"""Of a form: a field, or a word. The word may be several with slashes between, as ``on/onto``."""

_BETWEEN_WORDS = re.compile(r"""[\s,+&.;:!?#()"']+|(?<=\S)-|(?=[一-鿿])|(?<=[一-鿿])""")
_MOST_WORDS = 200
_MOST_MATCHES = 20
_LONGEST_NAME = 4
"""In words, as "queen of spades" has three."""


class Reading(NamedTuple):
    kind: Any
    fields: Fields
    """An optional one that wasn't typed is ``None``. ``Cards`` are a list, as faces may repeat."""
    parts_left_out: int = 0
    words_passed_over: int = 0


def words_of(text: str) -> Words:
    return tuple(filter(None, _BETWEEN_WORDS.split(text.lower())))


def readings(kind: Any, text: str, language: Language, *, needs_verb: bool) -> list[Reading]:
    """The closest ones. No card is left out, as the player must name each one."""
    found, words = [], words_of(text)
    if not 0 < len(words) <= _MOST_WORDS:
        return []
    unsaid = {blank.name: None for blank in blanks(kind) if blank.optional}
    for form in _forms(kind, language):
        needed: list[Part] = [p for p in form if isinstance(p, Blank) and p.holds_cards]
        if needs_verb:
            needed += [part for part in form if isinstance(part, str)][:1]
        for typed in _matches(form, words, language):
            parts = [part for part, _ in typed if part]
            if parts and all(part in parts for part in needed):
                left_out, passed_over = len({*form} - {*parts}), len(typed) - len(parts)
                found.append(Reading(kind, unsaid | _fields(typed), left_out, passed_over))
    return closest(found)


def closest(found: list[Reading]) -> list[Reading]:
    """Those that leave out the fewest parts, and of those, that pass over the fewest words."""
    distances = [(reading.parts_left_out, reading.words_passed_over) for reading in found]
    least = min(distances, default=None)
    return [reading for reading, far in zip(found, distances, strict=True) if far == least]


def _fields(typed: tuple[tuple[Any, Any], ...]) -> Fields:
    fields: Fields = {}
    for part, value in typed:
        if _is_one_of_several(part, value):
            fields.setdefault(part.name, []).append(value)
        elif isinstance(part, Blank):
            fields[part.name] = value
    return fields


def _is_one_of_several(part: Any, value: object) -> bool:
    return isinstance(value, Card) and Cards in part.types


def _forms(kind: Any, language: Language) -> Iterator[tuple[Part, ...]]:
    by_name = {blank.name: blank for blank in blanks(kind)}
    for form in plain_forms(kind):
        for spelling in [form, *language.spellings("move", form)]:
            parts: list[Part] = []
            for name, text in re.findall(r"\{(\w+)\}|([^{]+)", spelling):
                parts += [by_name.get(name, name)] if name else words_of(text)
            yield tuple(parts)


def _matches(form: tuple[Part, ...], words: Words, language: Language) -> list[Any]:
    """Each way to read all the words, as pairs of a part of the form and what was typed for it.

    A word that is passed over has no part.
    """
    field_names = [part.name for part in form if isinstance(part, Blank)]
    small_words = {*field_names, *language.spellings("typed", "small words")}
    if (Rank, words[-1]) in _names(language):  # At the end, "a" is an ace.
        small_words.discard(words[-1])

    @cache
    def rest(parts: tuple[Part, ...], words: Words) -> list[Any]:
        if not words:
            return [()]
        found = []
        if parts:
            part = parts[0]
            for count in range(1, min(len(words), _LONGEST_NAME) + 1):
                for value in _meanings(part, " ".join(words[:count]), language):
                    parts_left = parts if _is_one_of_several(part, value) else parts[1:]
                    later = rest(parts_left, words[count:])
                    found += [((part, value), *pairs) for pairs in later]
            found += rest(parts[1:], words)
        if words[0] in small_words:
            found += [((None, words[0]), *pairs) for pairs in rest(parts, words[1:])]
        return list(dict.fromkeys(found))[:_MOST_MATCHES]

    return rest(form, words)


def _meanings(part: Part, text: str, language: Language) -> Iterator[object]:
    if isinstance(part, str):
        if text.replace(" ", "") in part.split("/"):  # As in "lay off".
            yield part
        return
    for word in part.words:
        if words_of(text) in map(words_of, [str(word), *language.spellings("word", str(word))]):
            yield word
    for cls in [Card if cls is Cards else cls for cls in part.types]:
        with suppress(ValueError, TypeError):
            names = _names(language)
            yield names[cls, text] if (cls, text) in names else cls(text)


@lru_cache(maxsize=8)
def _names(language: Language) -> dict[tuple[type, str], object]:
    """Numbers, ranks, suits and cards by their type and a name that their class doesn't read."""
    names: dict[Any, list[str]] = {n: language.spellings("typed", str(n)) for n in range(11)}
    names[JOKER] = [language.card(JOKER), *language.spellings("typed", "joker")]
    for suit in Suit:
        name = suit.name.lower()
        names[suit] = [name, suit.value, suit.symbol, *language.spellings("suit", name)]
    for rank in Rank:
        name = rank.name.lower()
        names[rank] = [name, rank.value, *language.spellings("rank", name)]
        names[rank] += [str(rank.number), *names[rank.number]] if 2 <= rank.number <= 10 else []
    for card in PACK:
        names[card] = [language.card(card)]
        for r, s in product(names[card.rank], names[card.suit]):
            names[card] += [f"{r} {s}", f"{r} of {s}", f"{s} {r}", f"{s}{r}"]
    return {(type(v), " ".join(words_of(name))): v for v in names for name in names[v]}
