"""The move that a person means: in their own language, and whichever pack its cards are from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations, islice, product
from typing import Any

from cardrules.core._notation import blanks
from cardrules.core.cards import LONGEST_TEXT, Card, Cards, gather, like_cards
from cardrules.core.errors import ParseError, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.move_lists import shortlist
from cardrules.core.words import phrase
from cardrules.frontend.picking.legal import distinct, fields_of, kinds_of_move, moves, naming
from cardrules.frontend.seen.table import table
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.readings import Reading, readings, words_of

_MOST_WORDS = 200
_MOST_LISTED = 6
_MOST_TRIES = 10_000


def read_move(game: Game[S, M, V, R], view: V, text: str, *, language: str = "en") -> M:
    """The move that a player means by some text, in the notation or in words that are near it.

    What only one legal move can supply may be left out. ``7H`` or ``joker`` means whichever one
    can be played, and of two in a pile the nearer. If no reading is legal, it returns the likeliest
    one, so that ``apply`` can say what is wrong with it.

    >>> from cardrules import rummy500
    >>> state = rummy500.position(["JK3 7H 2C", "KH"], stock="9C", phase="play")
    >>> read_move(rummy500, rummy500.view(state, 0), "smid joker", language="da")
    Discard(card=Card('JK3'))

    :param game: A game or a variant.
    :param view: The view of the player who typed.
    :param text: What was typed.
    :param language: The language that it may be in, besides the notation.
    :raises ParseError: If the text is no move at all, or may be any of several.
    """
    legal, words = moves(game, view), Language.of(language)
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return game.parse_move(text)
    found = _readings(game, legal, text, words)
    piles = [zone.cards[::-1] for zone in table(game, view)]
    in_sight = list(dict.fromkeys([*view.hand, *[card for pile in piles for card in pile]]))
    meant = [move for each in found for move in _legal_moves(each, legal, view.hand, in_sight)]
    meant = list(distinct(meant))
    if len(meant) == 1:
        return meant[0]  # type: ignore[no-any-return]
    is_time_for_hand = any(not view.hand.isdisjoint(move.cards) for move in shortlist(legal))
    for reading in found:
        with suppress(ValueError, TypeError):  # It may lack a field, or name a card twice.
            move: M = _as_typed(reading, view.hand if is_time_for_hand else Cards(), in_sight)
            if not meant or (move not in legal and type(move) in map(type, meant)):
                return move
    if meant:
        raise ParseError.because(
            "bad-move/ambiguous",
            "{text} may mean {expected:or}.",
            text=quote(text),
            expected=tuple(phrase("{move}", move=move) for move in meant[:_MOST_LISTED]),
        )
    try:
        return game.parse_move(text)
    except ParseError as error:
        raise _about_legal_kinds(error, legal) from None


def _readings(game: Game, legal: Sequence[Any], text: str, language: Language) -> list[Reading]:
    """Those that leave nothing out, or else the others. A lone kind of move needs no verb."""
    found, words = [], words_of(text)
    with suppress(ParseError):  # A game may read more than its forms say.
        move = game.parse_move(text)
        fields = {name: v for name, v in fields_of(move).items() if v is not None}
        fields |= {name: [*Cards(v)] for name, v in fields.items() if isinstance(v, Card | Cards)}
        found.append(Reading(type(move), fields))
    on_offer = set(map(type, shortlist(legal)))
    for kind in kinds_of_move(game, legal) if len(words) <= _MOST_WORDS else ():
        found += readings(kind, words, language, needs_verb=on_offer != {kind})
    return [reading for reading in found if not reading.parts_left_out] or found


def _legal_moves(
    reading: Reading, legal: Sequence[Any], hand: Cards, in_sight: list[Card]
) -> list[Any]:
    """Those that agree with all that was typed. One that has no more than that is the only one."""
    named = [card for value in reading.fields.values() if type(value) is list for card in value]
    nearest = sorted(in_sight, key=lambda card: not _is_named(card, named, hand))
    faces = Counter(card.face for card in named)
    ways = [combinations([c for c in nearest if c.face is f], n) for f, n in faces.items()]
    fitting = [
        move
        for choice in islice(product(*ways), _MOST_TRIES)
        for move in naming(legal, gather(card for cards in choice for card in cards))
        if type(move) is reading.kind and _agrees(move, reading)
    ]
    complete = [move for move in fitting if not _has_more(move, reading)]
    return complete or fitting


def _is_named(card: Card, named: list[Card], hand: Cards) -> bool:
    """Outside the hand, ``7H`` is only a face, while ``7H2`` is that very card."""
    return card in named and (card in hand or card is not card.face)


def _agrees(move: Any, reading: Reading) -> bool:
    for name, typed in reading.fields.items():
        value = getattr(move, name)
        if type(typed) is list and isinstance(value, Card | Cards):
            typed, value = _faces(typed), _faces(Cards(value))
        if typed != value:
            return False
    return True


def _faces(cards: Iterable[Card]) -> list[Card]:
    return sorted(card.face for card in cards)


def _has_more(move: Any, reading: Reading) -> bool:
    return any(v is not None and name not in reading.fields for name, v in fields_of(move).items())


def _as_typed(reading: Reading, hand: Cards, in_sight: list[Card]) -> Any:
    """The move, legal or not. Its last cards are taken from the hand, and any others elsewhere."""
    fields: dict[str, Any] = {blank.name: None for blank in blanks(reading.kind) if blank.optional}
    fields |= reading.fields
    unused, from_hand = list(in_sight), True
    for blank in reversed(blanks(reading.kind)):
        if type(named := fields.get(blank.name)) is list:
            cards: list[Card] = []
            for card in named:
                alike = [other for other in unused if other.face is card.face]
                alike.sort(key=lambda other: ((other in hand) != from_hand, other not in named))
                absent = like_cards(card) - cards if card.is_joker else [card]
                cards.append(next(iter(alike or absent), card))
                unused = [other for other in unused if other not in cards]
            fields[blank.name] = Cards(cards) if Cards in blank.types else cards[0]
            from_hand = False
    return reading.kind(**fields)


def _about_legal_kinds(error: ParseError, legal: Sequence[Any]) -> ParseError:
    """The game lists all its kinds of move, even those that these rules lack."""
    if error.reason != "bad-move/unknown" or error.template is None:
        return error
    details: dict[str, Any] = error.details
    on_offer = set(map(type, shortlist(legal)))
    expected = [text for text in details["expected"] if getattr(text, "kind", None) in on_offer]
    details = details | {"expected": tuple(expected or details["expected"])}
    return ParseError.because(error.reason, error.template, **details)
