"""Translating a typed move back, by the same catalogue that gave the words in the list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from cardrules.core._cards.card import JOKER, PACK
from cardrules.core._notation import Blank, blanks, plain_forms
from cardrules.core.cards import Rank, Suit
from cardrules.frontend.words.language import Language

_FIELD = re.compile(r"\{(\w+)\}")


def in_english(typed: str, kinds: Iterable[Any], words: Language) -> Iterator[str]:
    """Each text in the game's own notation that the typed words may stand for."""
    card_names = {words.card(card): str(card) for card in PACK} | {words.card(JOKER): "joker"}
    text = _replaced(" ".join(typed.split()), card_names)
    for kind in kinds:
        for form in plain_forms(kind):
            if found := _pattern(form, words).fullmatch(text.rstrip(".!")):
                said = found.groupdict()
                fields = {
                    blank.name: _replaced(said.get(blank.name, ""), _values(blank, words))
                    for blank in blanks(kind)
                }
                yield form.format_map(fields)
    yield text


def _pattern(form: str, words: Language) -> re.Pattern[str]:
    """What matches the translation of a form, with a group for the first mention of each field."""
    unfilled = {name: f"{{{name}}}" for name in _FIELD.findall(form)}
    parts = _FIELD.split(words.term("move", form, form, **unfilled))
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = [f"(?P<{name}>.+)" if unfilled.pop(name, "") else ".+" for name in parts[1::2]]
    return re.compile("".join(parts), re.IGNORECASE)


def _values(blank: Blank, words: Language) -> dict[str, str]:
    """The ranks, suits and fixed words that a field may hold, by their translations."""
    values = {words.term("word", str(word), str(word)): str(word) for word in blank.words}
    for cls in {Rank, Suit}.intersection(blank.types):
        for part in cls:
            values[words.term(cls.__name__.lower(), part.name.lower(), part.name)] = str(part)
    return values


def _replaced(text: str, names: Mapping[str, str]) -> str:
    for name in sorted(names, key=len, reverse=True):
        whole_word = rf"(?<![^\s,+]){re.escape(name)}(?![^\s,+.])"
        text = re.sub(whole_word, names[name], text, flags=re.IGNORECASE)
    return text
