"""The move that a person means: in their own language, and whichever pack its cards are from."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, permutations, product
from typing import Any

from cardrules.core._cards.card import JOKERS
from cardrules.core.cards import LONGEST_TEXT, Card, Cards
from cardrules.core.description import describe
from cardrules.core.errors import ParseError, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.move_lists import shortlist
from cardrules.frontend.picking.legal import moves
from cardrules.frontend.seen.table import table
from cardrules.frontend.words.back_to_english import in_english
from cardrules.frontend.words.language import Language

_BETWEEN_WORDS = re.compile(r"([\s,+.]+)")
_MOST_TRIES = 10_000


def read_move(game: Game[S, M, V, R], view: V, text: str, *, language: str = "en") -> M:
    """The move that a player means by some text, in the notation or as :func:`say` words it.

    ``7H`` or ``joker`` means whichever one can be played. If no reading is legal, it returns the
    likeliest one, so that ``apply`` can say what is wrong with it.

    >>> from cardrules import rummy500
    >>> state = rummy500.position(["JK3 7H 2C", "KH"], stock="9C", phase="play")
    >>> read_move(rummy500, rummy500.view(state, 0), "smid joker", language="da")
    Discard(card=Card('JK3'))

    :param game: A game or a variant.
    :param view: The view of the player who typed.
    :param text: What was typed.
    :param language: The language that it may be in, besides the notation.
    :raises ParseError: If the text is no move at all.
    """
    legal, words = moves(game, view), Language.of(language)
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return game.parse_move(text)
    meant: M = _meant(game, view, legal, text, words)
    return meant


def _meant(game: Game, view: Any, legal: Sequence[Any], typed: str, words: Language) -> Any:
    hand, zones = view.hand, table(game, view)
    in_sight = [*hand, *(card for zone in zones for card in zone.cards if card not in hand)]
    kinds = describe(game).moves or dict.fromkeys(map(type, shortlist(legal)))
    illegal, errors = [], []
    for english in dict.fromkeys(in_english(typed, kinds, words)):
        for text in islice(_with_like_cards(english, hand, in_sight), _MOST_TRIES):
            try:
                move = game.parse_move(text)
            except ParseError as error:
                errors.append(error)
                continue
            if move in legal:
                return move
            illegal.append(move)
    if illegal:
        return illegal[0]
    raise _in_the_players_words(errors[0], typed, words)


def _in_the_players_words(error: ParseError, typed: str, words: Language) -> ParseError:
    """The game lists its kinds of move in English, and quotes the text that it was given."""
    if error.reason != "bad-move/unknown" or error.template is None:
        return error
    details: dict[str, Any] = error.details
    expected = tuple(map(words.usage, details["expected"]))
    return ParseError.because(error.reason, error.template, text=quote(typed), expected=expected)


def _with_like_cards(text: str, hand: Cards, in_sight: list[Card]) -> Iterator[str]:
    """The text with each choice of real cards for the faces that it names, held cards first."""
    parts = _BETWEEN_WORDS.split(text)
    places: dict[Card, list[int]] = {}
    for place, part in enumerate(parts):
        with suppress(ParseError):
            places.setdefault(Card(part).face, []).append(place)
    ways = [_ways([parts[n] for n in found], hand, in_sight) for found in places.values()]
    for choice in product(*ways):
        for found, cards in zip(places.values(), choice, strict=True):
            for place, card in zip(found, cards, strict=True):
                parts[place] = card
        yield "".join(parts)


def _ways(typed: list[str], hand: Cards, in_sight: list[Card]) -> list[list[str]]:
    """The texts of the cards that some mentions of one face may stand for."""
    named = [Card(text) for text in typed]
    alike = [card for card in in_sight if card.face == named[0].face]
    alike.sort(key=lambda card: (card not in hand, card not in named))
    if named[0].is_joker:  # Those that aren't in sight let the game say that they aren't held.
        alike += [joker for joker in JOKERS if joker not in alike]
    choose = combinations if named[0].is_joker else permutations
    ways = [
        typed if [*cards] == named else [*map(str, cards)] for cards in choose(alike, len(named))
    ]
    return ways if typed in ways else [*ways, typed]  # A word such as "as" may be no card at all.
