"""The move that a person means: in their own language, and whichever pack its cards are from."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, islice, product
from typing import Any

from attrs import frozen

from cardrules.core.cards import LONGEST_TEXT, NO_CARDS, Card, Cards, gather
from cardrules.core.cards._card import JOKERS
from cardrules.core.errors import ParseError, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.move_lists import shortlist
from cardrules.core.positions import check_type
from cardrules.core.words import phrase
from cardrules.frontend.picking import turns
from cardrules.frontend.picking.legal import distinct, fields_of, is_time_for, kinds_of_move, naming
from cardrules.frontend.picking.like_cards import with_known_cards
from cardrules.frontend.seen.table import table
from cardrules.frontend.words.completion import completions, with_held_cards
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.readings import (
    Fields,
    Reading,
    Words,
    closest,
    loose_readings,
    readings,
    words_in_notation,
    words_of,
)

_MOST_LISTED = 14
_MOST_TRIES = 1000


def read_move(game: Game[S, M, V, R], view: V, text: str, *, language: str = "en") -> M:
    """The move that a player means by some text, in the notation or in words that are near it.

    The player may leave out whatever only one legal move can supply, as in ``discard king``,
    ``kh`` or ``take 4c 6h``. With two packs, ``7H`` means the seven of hearts that can be played.
    If both are in a pile, it means the upper one.

    If the text names a move that isn't legal, that move is returned, so that ``apply`` can say
    what is wrong with it.

    >>> from cardrules import rummy500
    >>> state = rummy500.position(["JK3 7H 2C", "KH"], stock="9C", phase="play")
    >>> read_move(rummy500, rummy500.view(state, 0), "smid joker", language="da")
    Discard(card=Card('JK3'))

    :param game: A game or a variant.
    :param view: The view of the player who typed.
    :param text: What was typed.
    :param language: The language that it may be in, besides the notation.
    :raises ParseError: If the text is no move at all, or may be any of several.
    :raises IllegalMove: If the text is part of a move, and the seat may not move now.
    """
    check_game(game)
    check_type(view, game.View)
    legal = () if view.seat is None else turns.moves_of(game, game.sample(view, 0), view.seat)
    return read_among(game, view, legal, text, Language.of(language))


def read_among(
    game: Game[S, M, V, R], view: V, legal: Sequence[M], text: str, language: Language
) -> M:
    """What :func:`read_move` does, given the moves that the view's seat may make."""
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return game.parse_move(text)
    zones = table(game, view)
    from_the_top = [card for zone in zones for card in reversed(zone.cards)]
    in_sight = [*[card for card in from_the_top if card not in view.hand], *view.hand]
    for words in dict.fromkeys([words_of(text), words_in_notation(text)]):
        meant: list[M] = _Typing(game, view, legal, in_sight, language, text, words).moves_meant()
        if len(meant) == 1:
            return with_known_cards(meant[0], zones, legal)
        if meant:
            raise _ambiguous(text, meant)
    try:
        return game.parse_move(text)
    except ParseError as error:
        raise _about_legal_kinds(error, legal) from None


@frozen
class _Typing:
    """What a player has typed, and the position in which it is read."""

    game: Game
    view: Any
    legal: Sequence[Any]
    in_sight: list[Card]
    """The cards that the player sees, each pile from its top, and the hand last."""
    language: Language
    text: str
    words: Words

    def moves_meant(self) -> list[Any]:
        """The legal moves that fit, or else one illegal move for the rules to explain.

        A move that is typed in full is never taken for another.
        """
        readings = self._readings()
        meant, as_typed = self._with_each_card_named(readings)
        if len(meant) > 1:  # The rules may say what is lacking.
            kinds = set(map(type, meant))
            return [m for m in as_typed if type(m) in kinds and m not in self.legal][:1] or meant
        if meant or (as_typed and not readings[0].parts_left_out):
            return meant or as_typed[:1]
        loose = loose_readings(kinds_of_move(self.game, self.legal), self.words, self.language)
        if completed := completions(self.game, self.view, self.legal, loose, self.in_sight):
            return completed
        if illegal := as_typed or with_held_cards(loose, self.view.hand, self.legal):
            return illegal[:1]
        self._refuse(loose)
        return []

    def _readings(self) -> list[Reading]:
        """The closest that leave nothing out, or else the others. A lone kind needs no verb."""
        found, on_offer = [], set(map(type, shortlist(self.legal)))
        for kind in kinds_of_move(self.game, self.legal):
            found += readings(kind, self.words, self.language, needs_verb=on_offer != {kind})
        with suppress(ParseError):  # A game may read more than its forms say.
            move = self.game.parse_move(self.text)
            fields = {n: list(v) if isinstance(v, Cards) else v for n, v in fields_of(move).items()}
            found.append(Reading(type(move), fields))
        return closest([reading for reading in found if not reading.parts_left_out]) or found

    def _with_each_card_named(self, readings: list[Reading]) -> tuple[list[Any], list[Any]]:
        """The legal moves that the readings mean, and the readings as moves, legal or not."""
        is_time_for_hand = is_time_for(self.view.hand, shortlist(self.legal))
        hand = self.view.hand if is_time_for_hand else NO_CARDS
        meant, as_typed = [], []
        for reading in readings:
            ways = _with_real_cards(reading.fields, hand, self.in_sight)
            meant += _first_to_fit(reading.kind, ways, self.legal)
            # Without the word between two fields of cards, only a legal move shows where they part.
            if not reading.parts_left_out or len(_typed_cards(reading.fields)) < 2:
                with suppress(ValueError, TypeError):  # It may lack a field.
                    as_typed += [reading.kind(**fields) for fields in ways[:1]]
        return list(distinct(meant)), as_typed

    def _refuse(self, loose: list[Reading]) -> None:
        """Refuse words that are part of a move, though of none that can be made."""
        if loose and not self.legal:
            raise turns.game_over() if self.view.is_over else turns.not_your_turn(self.view.to_move)
        named = [card for reading in loose for card in reading.cards]
        if any(isinstance(card, Card) for card in named):
            try:
                self.game.parse_move(self.text)
            except ParseError as error:
                if error.code != "bad-move":  # Such as a card that is named twice.
                    raise
        if named:
            raise ParseError.because(
                "bad-move/no-fit",
                "No move that you can make now fits {text}.",
                text=quote(self.text),
            )


def _ambiguous(text: str, meant: list[Any]) -> ParseError:
    expected = tuple(phrase("{move}", move=move) for move in meant[:_MOST_LISTED])
    if len(meant) > _MOST_LISTED:
        return ParseError.because(
            "bad-move/many",
            "{text} may mean any of {count} moves, such as {expected:or}.",
            text=quote(text),
            count=len(meant),
            expected=expected[:3],
        )
    return ParseError.because(
        "bad-move/ambiguous", "{text} may mean {expected:or}.", text=quote(text), expected=expected
    )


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
