"""The move that a person means: in their own language, and whichever pack its cards are from."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, islice, product
from typing import Any

from cardrules.core.cards import LONGEST_TEXT, NO_CARDS, Card, Cards, gather
from cardrules.core.cards._card import JOKERS
from cardrules.core.errors import ParseError, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.move_lists import shortlist
from cardrules.core.words import phrase
from cardrules.frontend.picking.legal import (
    distinct,
    fields_of,
    is_time_for,
    kinds_of_move,
    moves,
    naming,
)
from cardrules.frontend.seen.table import table
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.readings import Fields, Reading, closest, readings

_MOST_LISTED = 6
_MOST_TRIES = 1000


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
    return read_among(game, view, moves(game, view), text, Language.of(language))


def read_among(
    game: Game[S, M, V, R], view: V, legal: Sequence[M], text: str, words: Language
) -> M:
    """What :func:`read_move` does, given the moves that the view's seat may make."""
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return game.parse_move(text)
    from_the_top = [card for zone in table(game, view) for card in reversed(zone.cards)]
    in_sight = [*[card for card in from_the_top if card not in view.hand], *view.hand]
    hand = view.hand if is_time_for(view.hand, shortlist(legal)) else NO_CARDS
    meant: list[M] = []
    as_typed: list[M] = []
    for reading in _readings(game, legal, text, words):
        ways = _with_real_cards(reading.fields, hand, in_sight)
        meant += _first_to_fit(reading.kind, ways, legal)
        # Without the word between two fields of cards, only a legal move shows where they part.
        if not reading.parts_left_out or len(_typed_cards(reading.fields)) < 2:
            with suppress(ValueError, TypeError):  # It may lack a field.
                as_typed += [reading.kind(**fields) for fields in ways[:1]]
    meant = list(distinct(meant))
    if len(meant) == 1:
        return meant[0]
    for move in as_typed:  # Among several meanings, the rules may say what is lacking.
        if not meant or (move not in legal and type(move) in map(type, meant)):
            return move
    if meant:
        expected = tuple(phrase("{move}", move=move) for move in meant[:_MOST_LISTED])
        raise ParseError.because(
            "bad-move/ambiguous",
            "{text} may mean {expected:or}.",
            text=quote(text),
            expected=expected,
        )
    try:
        return game.parse_move(text)
    except ParseError as error:
        raise _about_legal_kinds(error, legal) from None


def _readings(game: Game, legal: Sequence[Any], text: str, language: Language) -> list[Reading]:
    """The closest that leave nothing out, or else the others. A lone kind of move needs no verb."""
    found, on_offer = [], set(map(type, shortlist(legal)))
    for kind in kinds_of_move(game, legal):
        found += readings(kind, text, language, needs_verb=on_offer != {kind})
    with suppress(ParseError):  # A game may read more than its forms say.
        move = game.parse_move(text)
        fields = {n: list(v) if isinstance(v, Cards) else v for n, v in fields_of(move).items()}
        found.append(Reading(type(move), fields))
    return closest([reading for reading in found if not reading.parts_left_out]) or found


def _typed_cards(fields: Fields) -> dict[str, list[Card]]:
    listed = {name: [value] if type(value) is Card else value for name, value in fields.items()}
    return {name: cards for name, cards in listed.items() if type(cards) is list}


def _with_real_cards(fields: Fields, hand: Cards, in_sight: list[Card]) -> list[Fields]:
    """The fields with each choice of cards for their faces, the likeliest first.

    The last field of cards is likely to be from the hand, and any other from the table.
    """
    typed = _typed_cards(fields)
    names, choices = [], []
    for name, named in typed.items():
        supply = _likeliest_first(named, in_sight, hand, from_hand=name == list(typed)[-1])
        for face, count in Counter(card.face for card in named).items():
            names.append(name)
            choices.append(combinations([card for card in supply if card.face is face], count))
    ways = []
    for choice in islice(product(*choices), _MOST_TRIES):
        real = dict.fromkeys(typed, NO_CARDS)
        for name, cards in zip(names, choice, strict=True):
            real[name] |= gather(cards)
        ways.append(fields | {n: min(v) if type(fields[n]) is Card else v for n, v in real.items()})
    return ways


def _likeliest_first(
    named: list[Card], in_sight: list[Card], hand: Cards, *, from_hand: bool
) -> list[Card]:
    """Outside the hand, ``7H`` is only a face, while ``7H2`` is that very card."""
    very = [card for card in named if card in hand or card is not card.face]
    ranked = sorted(in_sight, key=lambda card: ((card in hand) != from_hand, card not in very))
    return list(dict.fromkeys([*ranked, *named, *JOKERS]))


def _first_to_fit(kind: Any, ways: list[Fields], legal: Sequence[Any]) -> list[Any]:
    """The legal move with just such fields, or else those that supply what was left out."""
    for fields in ways:
        given = {name: value for name, value in fields.items() if value is not None}
        cards = gather(value for value in given.values() if isinstance(value, Card | Cards))
        of_kind = [move for move in naming(legal, cards) if type(move) is kind]
        if fitting := [move for move in of_kind if given.items() <= fields_of(move).items()]:
            return [move for move in fitting if fields_of(move) == fields] or fitting
    return []


def _about_legal_kinds(error: ParseError, legal: Sequence[Any]) -> ParseError:
    """The game lists all its kinds of move, even those that these rules lack."""
    if error.reason != "bad-move/unknown" or error.template is None:
        return error
    details: dict[str, Any] = error.details
    on_offer = set(map(type, shortlist(legal)))
    expected = [text for text in details["expected"] if getattr(text, "kind", None) in on_offer]
    details = details | {"expected": tuple(expected or details["expected"])}
    return ParseError.because(error.reason, error.template, **details)
