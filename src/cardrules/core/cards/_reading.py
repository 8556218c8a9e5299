"""The notations in which people and other programs write cards.

A text is split into words, and each word is put into the library's own notation, such as ``TH``.
The patterns are compiled when they are first used, since most programs never need them.
"""

import re
import unicodedata
from functools import cache, lru_cache

from cardrules.core.errors import ParseError, quote

_ANY_JOKER = "JOKER"
"""What a joker is read as if the text doesn't say which it is."""

_SIGNS = "♣♦♥♠♧♢♡♤❤"
_SIGN_STYLES = "\ufe0e\ufe0f"  # Invisible marks that ask for a sign as text or as emoji.
_SIGNS_AS_LETTERS = str.maketrans(_SIGNS, "CDHSCDHSH", _SIGN_STYLES)
_UNICODE_CARDS = "🂡-🂫🂭🂮🂱-🂻🂽-🂿🃁-🃋🃍-🃏🃑-🃛🃝-🃟"  # All but the back, the knights and the tarots.
_LATIN = " -~\u00c0-\u017f"  # With the accented letters of Europe.
_BETWEEN_CARDS = r"""\s,+;|/()[\]{}"'"""

_RANK_NAMES = "ACE|TWO|THREE|FOUR|FIVE|SIX|SEVEN|EIGHT|NINE|TEN|JACK|QUEEN|KING"
_RANK_LETTERS = dict(zip(_RANK_NAMES.split("|"), "A23456789TJQK", strict=True))
_RANK = "[A2-9TJQK]"
_SUIT_NAME = "(?:CLUB|DIAMOND|HEART|SPADE)S?"
_JOKER_COLOURS = {"BLACK": "JK1", "RED": "JK2", "WHITE": "JK3"}
_SHORT_JOKERS = {"BJ": "JK1", "RJ": "JK2", "X1": "JK1", "X2": "JK2", "🃏": _ANY_JOKER}


def plain(text: str) -> str:
    """The text in capitals and with single spaces, with letters for suits and ``T`` for ten."""
    return " ".join(text.upper().split()).translate(_SIGNS_AS_LETTERS).replace("10", "T")


def read_cards(text: str) -> list[str]:
    """Each card of a text in the library's notation, in the order in which they are written."""
    words = _words(text)
    if "..." in words and len(words) > 1:  # Alone, it is an empty hand in PBN.
        raise not_a_card("...")
    return [card for word in words for card in _read_word(word)]


@lru_cache(maxsize=1024)
def read_card(text: str) -> str:
    """The one card that a text names, in the library's notation."""
    words = _words(text)
    if len(words) != 1 or text.count(".") > 1:  # "K..." is a whole hand in PBN.
        raise not_a_card(text)
    cards = _read_word(words[0])
    if len(cards) != 1:
        raise ParseError.because(
            "bad-card/several",
            "{text} is {count} cards, but one card is expected.",
            text=quote(text),
            count=len(cards),
        )
    return cards[0]


def _words(text: str) -> list[str]:
    for mark in _SIGN_STYLES:
        text = text.replace(mark, "")
    return _word_pattern().findall(text)


@cache
def _word_pattern() -> re.Pattern[str]:
    """A word ends at a space, a comma or the like, but a name or a suit's ranks may have spaces."""
    letters = f"[^{_BETWEEN_CARDS}{_UNICODE_CARDS}]+"
    sign = f"[{_SIGNS}]"
    rank, suit = f"(?:{_RANK_NAMES}|10|{_RANK})", f"(?:{_SUIT_NAME}|{sign})"
    ranks = f"(?:10|{_RANK})+"
    shapes = [
        rf"{letters}\s+OF\s+{letters}",  # ten of hearts
        rf"(?:{sign}:?|[CDHS]:)\s*(?:[-—]|{ranks}(?:\s+(?!JK[1-6]){ranks})*)(?!\s+OF\s)",  # ♠ A K 6
        rf"{rank}\s+{suit}|{suit}\s+{rank}",  # 10 ♥, hearts queen
        rf"(?:{'|'.join(_JOKER_COLOURS)})\s+JOKER",
    ]
    whole_words = f"(?:{'|'.join(shapes)})(?!{letters})"
    return re.compile(f"{whole_words}|[{_UNICODE_CARDS}]|{letters}", re.IGNORECASE)


@lru_cache(maxsize=1024)
def _read_word(word: str) -> tuple[str, ...]:
    name = _without_file_parts(plain(word))
    if card := _joker(name) or _rank_and_suit(name):
        return (card,)
    for notation in (_run_together, _whole_hand, _one_suit):
        if (cards := notation(word, name)) is not None:
            return tuple(cards)
    if name.endswith("2") and (card := _rank_and_suit(name[:-1].rstrip("_-"))) and len(name) > 4:
        raise _ambiguous(word, card, f"{card}2")  # Sets of pictures number their second designs.
    raise not_a_card(word)


def _without_file_parts(name: str) -> str:
    """``HEARTS_Q`` for the picture ``CARD_HEARTS_Q.PNG``. A Unicode card gives its name."""
    if re.fullmatch(f"[{_UNICODE_CARDS}]", name) and name not in _SHORT_JOKERS:
        name = unicodedata.name(name)
    return re.sub(r"^(PLAYING[ _-])?CARD[ _-]?|\.(PNG|SVG|JPE?G|GIF|WEBP|BMP)$", "", name)


def _joker(name: str) -> str | None:
    """``JOKER``, ``JOKER_2``, ``RED_JOKER`` or ``RJ``."""
    if name in _SHORT_JOKERS:
        return _SHORT_JOKERS[name]
    before, joker, after = name.partition("JOKER")
    which = (before + after).strip(" _-")
    if not joker or (before and after):
        return None
    if re.fullmatch("[1-6]", which):
        return f"JK{which}" if after else None
    return _JOKER_COLOURS.get(which) if which else _ANY_JOKER


def _rank_and_suit(name: str) -> str | None:
    """``QH``, ``HQ``, ``QUEEN_OF_HEARTS`` or ``HEARTSQ``. ``KINGS`` is not the king of spades."""
    rank = f"(?P<rank>{_RANK_NAMES}|{_RANK}|0[2-9])"
    rank_first = f"{rank}[ _-]?(OF[ _-]?)?(?P<suit>{_SUIT_NAME}|(?<![A-Z][A-Z])[CDHS])"
    suit_first = f"(?P<suit>{_SUIT_NAME}|[CDHS](?![A-Z][A-Z]))[ _-]?{rank}"
    if found := re.fullmatch(rank_first, name) or re.fullmatch(suit_first, name):
        return _RANK_LETTERS.get(found["rank"], found["rank"][-1]) + found["suit"][0]
    return None


def _run_together(word: str, name: str) -> list[str] | None:
    """``ASKD`` or ``SADK``. With the rank first, ``0`` is the ten."""
    if re.fullmatch(f"([CDHS]{_RANK})+", name):
        return [rank + suit for suit, rank in re.findall("(.)(.)", name)]
    cards: list[str] = re.findall(f"JK[1-6]|(?:{_RANK}|0)[CDHS](?:2(?![CDHS]))?", name)
    if not cards or "".join(cards) != name:
        return None
    for place, card in enumerate(cards[1:], 1):
        if re.fullmatch("2.2", card) and len(cards[place - 1]) == 2:
            other = [*cards[: place - 1], cards[place - 1] + "2", card[1:], *cards[place + 1 :]]
            raise _ambiguous(word, " ".join(cards), " ".join(other))
    return [card.replace("0", "T") for card in cards]


def _whole_hand(word: str, name: str) -> list[str] | None:
    """A bridge hand, as PBN has it, ``AKQ6.T753.AJ7.Q2``, or as LIN, ``SAKQ6HT753DAJ7CQ2``."""
    ranks = f"(-|{_RANK}*)"
    pbn, lin = r"\.".join([ranks] * 4), f"S{ranks}H{ranks}D{ranks}C{ranks}"
    if found := re.fullmatch(pbn, name) or re.fullmatch(lin, name):
        by_suit = zip("SHDC", found.groups(), strict=True)
        return [rank + suit for suit, held in by_suit for rank in held.strip("-")]
    if re.fullmatch(rf"([NESW]:)?{ranks}(\.{ranks}){{2,}}", name):
        raise ParseError.because(
            "bad-card/not-a-hand",
            "{text} is not one PBN hand. Expected the spades, hearts, diamonds and clubs of "
            "one player, with full stops between, such as AKQ6.T753.AJ7.Q2.",
            text=quote(word),
        )
    return None


def _one_suit(word: str, name: str) -> list[str] | None:
    """``♠AKQ6`` or ``S:AKQ6``. Without the sign or the colon, ``CAT`` would be two clubs."""
    found = re.fullmatch(f"([CDHS])(:?)([-—]|{_RANK}+)", name.replace(" ", ""))
    if found and (word[0] in _SIGNS or found[2]):
        return [rank + found[1] for rank in found[3].strip("-—")]
    return None


def _ambiguous(word: str, one: str, other: str) -> ParseError:
    return ParseError.because(
        "bad-card/ambiguous",
        "{text} may mean {one} or {other}. Write the one that you mean.",
        text=quote(word),
        one=one,
        other=other,
    )


def not_a_card(text: object) -> ParseError:
    if isinstance(text, str) and (error := look_alike_in(text, "bad-card")):
        return error
    return ParseError.because(
        "bad-card",
        "{text} is not a card. Expected a rank (A, 2 to 10, J, Q, K) "
        "and a suit (C, D, H, S), such as QH.",
        text=quote(text),
    )


def look_alike_in(text: str, code: str) -> ParseError | None:
    """The refusal of a text with a character that isn't what it seems, such as a Cyrillic C."""
    foreign = rf"[^\s{_LATIN}{_SIGNS}{_SIGN_STYLES}{_UNICODE_CARDS}]"
    letter_in_ten = r"(?<=\b1)[Oo]|\b[Il](?=0)"
    for letter in re.findall(f"{foreign}|{letter_in_ten}", text[:100]):
        # Punctuation is what it seems, and so are the letters of scripts such as Chinese.
        if not unicodedata.category(letter).startswith(("P", "Lo")):
            return ParseError.because(
                f"{code}/look-alike",
                "{text} can't be read, because {letter} is the character {name}.",
                text=quote(text),
                letter=quote(letter),
                name=f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip(),
            )
    return None
