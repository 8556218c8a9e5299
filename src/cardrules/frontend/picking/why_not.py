"""Why the cards that a player has picked make no move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from cardrules.core._games import check_game
from cardrules.core._notation import Blank, blanks, fillings
from cardrules.core.cards import Card, Cards, CardsLike, gather
from cardrules.core.description import describe
from cardrules.core.errors import IllegalMove
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.move_lists import LazyMoves, shortlist
from cardrules.core.positions import check_type
from cardrules.frontend.picking.choices import read_clicks, with_stand_ins
from cardrules.frontend.picking.legal import target_zone
from cardrules.frontend.seen.table import table

_NUMBERS = range(37)
_MOST_TRIES = 1000
"""For one kind of move."""

_NOT_NOW = "wrong-phase/not-now"
_HOUSE_RULE, _RULE, _BESIDE_THE_POINT = range(3)
"""How well a refusal explains, best first. A house rule refuses only what was otherwise legal."""


def why_not(
    game: Game[S, M, V, R], view: V, picked: CardsLike, *, zone: str | None = None
) -> IllegalMove | None:
    """The refusal that best explains why no move names just these cards, or ``None`` if one does.

    It tries the moves that the player might mean, and returns the error of the likeliest.

    >>> from cardrules import rummy
    >>> view = rummy.view(rummy.position(["7C 7D 9S", "KH"], stock="2C", phase="play"), 0)
    >>> why_not(rummy, view, "7C 7D").code, why_not(rummy, view, "7C")
    ('not-a-meld', None)

    :param game: A game or a variant.
    :param view: The view of the player who picks.
    :param picked: The cards. ``7H`` or ``joker`` means whichever one the player holds.
    :param zone: The id of a zone that was clicked too, as in :func:`choices`.
    """
    check_game(game)
    check_type(view, game.View)
    zones = table(game, view)
    cards, zone = read_clicks(picked, zone, [place for place in zones if place.id == zone])
    cards = with_stand_ins(cards, view.hand, gather(card for z in zones for card in z.cards))
    if view.is_over:
        return IllegalMove.because("game-over", "The match is over.")
    if view.seat != view.to_move:
        return not_your_turn(view.to_move)
    state = game.sample(view, 0)
    legal = game.legal_moves(state)
    naming = legal.naming(cards) if isinstance(legal, LazyMoves) else legal
    if any(move.cards == cards and zone in (None, target_zone(move)) for move in naming):
        return None
    return _explanation(game, state, shortlist(legal), cards, zone) or _no_such_move(cards, zone)


def _explanation(
    game: Game, state: Any, legal: Sequence[Any], cards: Cards, zone: str | None
) -> IllegalMove | None:
    hand = state.hands[state.to_move]
    kinds = describe(game).moves or dict.fromkeys(
        type(move) for move in legal if hasattr(move, "form")
    )
    ranked = [found for kind in kinds for found in _refusals(game, state, kind, cards, zone)]
    errors = [error for _, error in sorted(ranked, key=lambda found: found[0])]
    if zone is not None:
        return next(iter(errors), None)
    if all(hand.isdisjoint(move.cards) for move in legal):  # It is no time to play from the hand.
        untimely = [e for e in errors if cards and cards <= hand and e.reason == _NOT_NOW]
        return next(iter(untimely or errors), None)
    if errors and _relevance(errors[0]) != _BESIDE_THE_POINT:
        return errors[0]
    if hand.isdisjoint(cards):
        return IllegalMove.because("not-in-hand/none-picked", "Pick a card from your hand.")
    return next((error for error in errors if error.code == "not-in-hand"), None)


def not_your_turn(to_move: int) -> IllegalMove:
    return IllegalMove.because("not-your-turn", "It is not your turn.", seat=to_move)


def _no_such_move(cards: Cards, zone: str | None) -> IllegalMove:
    if cards and zone is None:
        return IllegalMove.because("no-such-move", "No move uses just {cards}.", cards=cards)
    return IllegalMove.because("no-such-move/here", "You can't play there now.", zone=zone)


def _refusals(
    game: Game, state: Any, kind: Any, cards: Cards, zone: str | None
) -> Iterator[tuple[tuple[int, ...], IllegalMove]]:
    """Each refusal of such a move with these cards, and a rank that is low for a likely one.

    The likeliest kind leaves the least to guess. Within a kind, the rarest reason is that of
    the guess which passed the most checks.
    """
    errors = []
    for move in _guesses(kind, cards, state.hands[state.to_move]):
        try:
            if zone in (None, target_zone(move)):
                game.apply(state, move)
        except IllegalMove as error:
            errors.append(error.with_traceback(None))
    guessed = sum(not _takes_cards(blank) and not blank.optional for blank in blanks(kind))
    is_stretched = len(cards) == 1 and any(Cards in blank.types for blank in blanks(kind))
    times = Counter(error.reason for error in errors)
    for refusal in sorted(errors, key=lambda error: times[error.reason]):
        yield (_relevance(refusal), guessed + 2 * is_stretched), refusal


def _relevance(error: IllegalMove) -> int:
    if error.code in ("wrong-phase", "not-in-hand") or error.reason == "house-rule/not-offered":
        return _BESIDE_THE_POINT
    return _HOUSE_RULE if error.code == "house-rule" else _RULE


def _guesses(kind: Any, cards: Cards, hand: Cards) -> Iterator[Any]:
    """The moves of a kind that name exactly these cards."""
    has_parts = sum(map(_takes_cards, blanks(kind))) > 1
    parts = [part for part in ([cards - hand, cards & hand] if has_parts else [cards]) if part]
    tried = fillings(kind, {int: _NUMBERS, Card: cards, Cards: parts})
    for fields in islice(tried, _MOST_TRIES):
        named = [card for v in fields.values() if isinstance(v, Card | Cards) for card in Cards(v)]
        if sorted(named) == list(cards):
            with suppress(ValueError, TypeError):  # A class may refuse some values as it is made.
                yield kind(**fields)


def _takes_cards(blank: Blank) -> bool:
    return Card in blank.types or Cards in blank.types
