"""The ways to read typed words as a kind of move, by its form in any of a player's languages.

A form's words come in their order, but only the first is needed. Small words such as "the", and
the names of the fields, may come anywhere. The catalogues' context ``typed`` has more spellings.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from cardrules.core.cards import Card, Cards, Rank, Suit, pile
from cardrules.core.cards._card import JOKER, PACK
from cardrules.core.deck import packs
from cardrules.core.errors import ParseError
from cardrules.core.moves._notation import Blank, blanks, plain_forms
from cardrules.frontend.words.language import Language

Words = tuple[str, ...]
Fields = dict[str, Any]
Part = Blank | str
"""Of a form: a field, or a word. The word may be several with slashes between, as ``on/onto``."""
Form = tuple[Part, ...]
Typed = tuple[tuple[Any, Any], ...]
"""Pairs of a part of a form and what was typed for it. A word that is passed over has no part."""

MOVED = Blank("cards moved", (Cards,), (), optional=False)
"""A field for what ``draw 9d`` names: a card that the move takes, though its own text has none."""

_BETWEEN_WORDS = re.compile(r"""[\s,+&.;:!?#()"']+|(?<=\S)-|(?=[一-鿿])|(?<=[一-鿿])""")
_MOST_WORDS = 200
_MOST_LOOSE_WORDS = 24
_MOST_MATCHES = 20
_LONGEST_NAME = 4
"""In words, as "queen of spades" has three."""


class Reading(NamedTuple):
    kind: Any
    fields: Fields
    """An optional one that wasn't typed is ``None``. ``Cards`` are a list, as faces may repeat."""
    parts_left_out: int = 0
    words_passed_over: int = 0

    @property
    def cards(self) -> list[Card | Cards]:
        """What was typed for each card: the card, or in a loose reading all that it may be."""
        listed = [value if type(value) is list else [value] for value in self.fields.values()]
        return [card for cards in listed for card in cards if isinstance(card, Card | Cards)]


def words_of(text: str) -> Words:
    return tuple(filter(None, _BETWEEN_WORDS.split(text.lower())))


def words_in_notation(text: str) -> Words:
    """The words, with a word for each card of ``4c6h``, ``10_of_hearts.png`` or the like."""
    words: list[str] = []
    for word in text.split():
        cards: tuple[Card, ...] = ()
        with suppress(ParseError):
            cards = pile(word)
        if len(cards) == 1 and word.count(".") > 1:  # "k..." is likelier a pause than PBN.
            cards = ()
        words += [str(card).lower() for card in cards] or words_of(word)
    return tuple(words)


def readings(kind: Any, words: Words, language: Language, *, needs_verb: bool) -> list[Reading]:
    """The closest ones in which the player names each card of the move."""
    found = []
    unsaid = {blank.name: None for blank in blanks(kind) if blank.optional}
    for form in _forms(kind, language):
        needed: list[Part] = [p for p in form if isinstance(p, Blank) and p.holds_cards]
        needed += _verb(form) if needs_verb else []
        for typed in _matches(form, words, language, loosely=False):
            parts = [part for part, _ in typed if part]
            if parts and all(part in parts for part in needed):
                left_out, passed_over = len({*form} - {*parts}), len(typed) - len(parts)
                found.append(Reading(kind, unsaid | _fields(typed), left_out, passed_over))
    return closest(found)


def loose_readings(kinds: list[Any], words: Words, language: Language) -> list[Reading]:
    """Those in which cards may be left out, or be named by only a rank or a suit.

    In place of such a card, a reading has the ``Cards`` that it may be. If the words have the verb
    of some kind of move, they are read only as that. Otherwise they must name a card.
    """
    is_lone_letter = re.fullmatch("[a-z]", " ".join(words))  # It may be meant as anything.
    if is_lone_letter or len(words) > _MOST_LOOSE_WORDS:
        return []
    with_verb: list[Reading] = []
    without_verb: list[Reading] = []
    for kind in kinds:
        for form in _loose_forms(kind, language):
            for typed in _matches(form, words, language, loosely=True):
                reading = Reading(kind, _fields(typed))
                if not any(part in _verb(form) for part, _ in typed):
                    without_verb += [reading] if reading.cards else []
                elif not _misplaces_a_number(form, typed):
                    with_verb.append(reading)
    found = with_verb or without_verb
    return [reading for place, reading in enumerate(found) if reading not in found[:place]]


def _verb(form: Form) -> list[str]:
    return [part for part in form if isinstance(part, str)][:1]


def _misplaces_a_number(form: Form, typed: Typed) -> bool:
    """A bare number goes to the next field: a value in ``build 9``, a rank in ``layoff 9``."""
    for (earlier, _), (part, value) in pairwise(pair for pair in typed if pair[0]):
        between = form[form.index(earlier) + 1 : form.index(part)]
        skipped = [blank for blank in between if isinstance(blank, Blank)]
        may_be_a_digit = isinstance(value, int | Rank | Cards)
        if skipped and may_be_a_digit and any(int in blank.types for blank in [*skipped, part]):
            return True
    return False


def closest(found: list[Reading]) -> list[Reading]:
    """Those that leave out the fewest parts, and of those, that pass over the fewest words."""
    distances = [(reading.parts_left_out, reading.words_passed_over) for reading in found]
    least = min(distances, default=None)
    return [reading for reading, far in zip(found, distances, strict=True) if far == least]


def _fields(typed: Typed) -> Fields:
    fields: Fields = {}
    for part, value in typed:
        if _is_one_of_several(part, value):
            fields.setdefault(part.name, []).append(value)
        elif isinstance(part, Blank):
            fields[part.name] = value
    return fields


def _is_one_of_several(part: Any, value: object) -> bool:
    return isinstance(value, Card | Cards) and Cards in part.types


def _forms(kind: Any, language: Language) -> Iterator[Form]:
    by_name = {blank.name: blank for blank in blanks(kind)}
    for form in plain_forms(kind):
        for spelling in [form, *language.spellings("move", form)]:
            parts: list[Part] = []
            for name, text in re.findall(r"\{(\w+)\}|([^{]+)", spelling):
                parts += [by_name.get(name, name)] if name else words_of(text)
            yield tuple(parts)


def _loose_forms(kind: Any, language: Language) -> Iterator[Form]:
    may_name_what_it_moves = kind.target_zone and not any(b.holds_cards for b in blanks(kind))
    for form in _forms(kind, language):
        if may_name_what_it_moves:
            yield (*form[:1], MOVED, *form[1:])
            yield (*form, MOVED)
        else:
            yield form


def _matches(form: Form, words: Words, language: Language, *, loosely: bool) -> list[Typed]:
    """Each way to read all the words as parts of the form."""
    if not 0 < len(words) <= _MOST_WORDS:
        return []
    field_names = [part.name for part in form if isinstance(part, Blank)]
    small_words = {*field_names, *language.spellings("typed", "small words")}
    if (Rank, words[-1]) in _names(language):  # At the end, "a" is an ace.
        small_words.discard(words[-1])

    @cache
    def rest(parts: Form, words: Words) -> list[Typed]:
        if not words:
            return [()]
        found: list[Typed] = []
        if parts:
            part = parts[0]
            for count, value in _openings(part, words, language, loosely):
                parts_left = parts if _is_one_of_several(part, value) else parts[1:]
                later = rest(parts_left, words[count:])
                found += [((part, value), *pairs) for pairs in later]
            found += rest(parts[1:], words)
        if words[0] in small_words:
            found += [((None, words[0]), *pairs) for pairs in rest(parts, words[1:])]
        return list(dict.fromkeys(found))[:_MOST_MATCHES]

    return rest(form, words)


def _openings(part: Part, words: Words, language: Language, loosely: bool) -> list[tuple[int, Any]]:
    """What the first words may mean for a part, each with the number of words that it takes."""
    found = [
        (count, value)
        for count in range(1, min(len(words), _LONGEST_NAME) + 1)
        for value in _meanings(part, " ".join(words[:count]), language)
    ]
    if found or not (loosely and isinstance(part, Blank) and part.holds_cards):
        return found
    rank, suit = (_names(language).get((cls, words[0])) for cls in (Rank, Suit))
    if isinstance(rank, Rank):
        return [(1, packs(2).of_rank(rank))]
    if isinstance(suit, Suit) and Card in part.types:
        return [(1, packs(2).of_suit(suit))]
    return []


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
