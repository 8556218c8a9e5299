"""The legal moves that fit a loose reading, such as that of ``discard king`` or ``take 4c 6h``."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice, product
from math import prod
from typing import Any

from cardrules.core.cards import NO_CARDS, Card, Cards, gather, like_cards
from cardrules.core.errors import IllegalMove, ParseError
from cardrules.core.game import Game
from cardrules.core.move_lists import LazyMoves, shortlist
from cardrules.core.moves._notation import blanks
from cardrules.frontend.picking.legal import distinct, fields_of
from cardrules.frontend.seen.events import Moved, events
from cardrules.frontend.seen.table import table
from cardrules.frontend.words.readings import MOVED, Reading

_MOST_CHOICES = 2000
_MOST_SEARCHED = 20_000


def completions(
    game: Game, view: Any, legal: Sequence[Any], loose: list[Reading], in_sight: list[Card]
) -> list[Any]:
    """The legal moves that have all that was typed, by any reading. They supply what wasn't.

    If they differ only in like cards, only the one whose cards come first `in_sight` is given.
    """
    fitting = [move for reading in loose for move in _fitting(game, view, legal, reading)]
    if len(different := list(distinct(fitting))) != 1:
        return different
    depth = {card: place for place, card in enumerate(in_sight)}
    named = [card for reading in loose for card in reading.cards]
    very = gather(c for c in named if type(c) is Card and c is not c.face)  # Such as 7H2.

    def distance(move: Any) -> tuple[int, int]:
        return len(very - move.cards), sum(depth.get(card, 0) for card in move.cards)

    return [min(fitting, key=distance)]


def with_held_cards(loose: list[Reading], hand: Cards, legal: Sequence[Any]) -> list[Any]:
    """The one move, if there is one, that readings which fit no legal move make with the hand.

    The rules can then say why ``play king`` is refused, if the hand has just one king.
    """
    made = []
    for reading in loose:
        fields = dict(reading.fields)
        for name, typed in reading.fields.items():
            if isinstance(typed, Card | Cards) and len(held := hand & like_cards(typed)) == 1:
                fields[name] = min(held)
        if not any(isinstance(value, Cards | list) for value in fields.values()):
            with suppress(ValueError, TypeError):  # It may lack a field.
                made.append(reading.kind(**fields))
    on_offer = set(map(type, shortlist(legal)))
    made = [move for move in made if type(move) in on_offer] or made
    return made if len(made) == 1 else []


def _fitting(game: Game, view: Any, legal: Sequence[Any], reading: Reading) -> list[Any]:
    typed = dict(reading.fields)
    moved = typed.pop(MOVED.name, None)
    fitting = [
        move
        for move in _candidates(legal, reading)
        if type(move) is reading.kind
        and all(_fits(value, fields_of(move).get(name)) for name, value in typed.items())
    ]
    return [move for move in fitting if not moved or _fits(moved, _cards_moved(game, view, move))]


def _fits(typed: Any, actual: object) -> bool:
    if isinstance(typed, Card | Cards):
        return isinstance(actual, Card) and actual in like_cards(typed)
    if not isinstance(typed, list):
        return bool(typed == actual)
    if not isinstance(actual, Cards) or not actual:
        return False
    if _is_one_rank(typed):
        return bool(actual <= typed[0])
    for choice in sorted(map(like_cards, typed), key=len):  # A whole card goes before a rank.
        if not choice & actual:
            return False
        actual -= min(choice & actual)
    return not actual


def _is_one_rank(typed: list[Card | Cards]) -> bool:
    """A rank alone may stand for several cards, as in ``meld kings``."""
    return len(typed) == 1 and isinstance(typed[0], Cards)


def _cards_moved(game: Game, view: Any, move: Any) -> Cards:
    """Those of the cards now in sight that the move takes elsewhere."""
    try:
        happenings = events(game, game.sample(view, 0), move, view.seat)
    except IllegalMove:  # It is a move out of turn, which the seat in turn may not make.
        return NO_CARDS
    moved = gather(card for event in happenings if isinstance(event, Moved) for card in event.cards)
    return moved & gather(card for zone in table(game, view) for card in zone.cards)


def _candidates(legal: Sequence[Any], reading: Reading) -> Iterable[Any]:
    """Legal moves, among which are all that fit. There may be far too many to go through."""
    if not isinstance(legal, LazyMoves):
        return legal
    choices = _choices(reading, legal.cards)
    if choices is not None and prod(map(len, choices)) <= _MOST_CHOICES:
        card_sets = dict.fromkeys(map(gather, product(*choices)))
        return [move for cards in card_sets for move in legal.naming(cards)]
    if len(searched := list(islice(legal, _MOST_SEARCHED))) == _MOST_SEARCHED:
        raise ParseError.because(
            "bad-move/too-many", "There are too many moves to choose from, so name each card."
        )
    return searched


def _choices(reading: Reading, nameable: Cards) -> list[Cards] | None:
    """What each card of the move may be, or ``None`` if even their number is open."""
    choices = []
    for blank in blanks(reading.kind):
        typed = reading.fields.get(blank.name)
        if isinstance(typed, list) and not _is_one_rank(typed):
            choices += [like_cards(card) & nameable for card in typed]
        elif isinstance(typed, Card | Cards):
            choices.append(like_cards(typed) & nameable)
        elif typed is None and blank.types == (Card,) and not (blank.optional or blank.words):
            choices.append(nameable)
        elif blank.holds_cards:
            return None
    return choices
