"""The moves to offer a player."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import attrs

from cardrules.core.cards import Card, Cards, CardsLike
from cardrules.core.cards._card import EVERY_CARD
from cardrules.core.description import describe
from cardrules.core.description._sealing import seats_to_choose
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.move_lists import LazyMoves, MoveList, Moves, as_moves, shortlist
from cardrules.core.moves import BaseMove
from cardrules.core.positions import check_type
from cardrules.frontend.picking.turns import own_turn


def moves(game: Game[S, M, V, R], view: V) -> Moves[M]:
    """The legal moves of the seat whose view it is. Out of turn, there are none.

    In a sealed phase, it is the turn of every seat that has yet to choose. For the calls in a
    race too, use :meth:`Record.legal_moves`.

    >>> from cardrules import rummy
    >>> state = rummy.new_game()
    >>> moves(rummy, rummy.view(state, 0)), moves(rummy, rummy.view(state, 1))
    ((DrawStock(), DrawDiscard()), ())
    """
    check_game(game)
    check_type(view, game.View)
    if view.seat != view.to_move and view.seat not in seats_to_choose(game, view):
        return MoveList()
    turn = own_turn(game, game.sample(view, 0), view.seat)
    return as_moves(() if turn is None else game.legal_moves(turn))


def distinct(moves: Iterable[M], *, hand: CardsLike | None = None) -> Moves[M]:
    """The first of each set of moves that differ only in like cards, which look the same.

    Like cards are those with the same :attr:`~cardrules.Card.face`, such as any two jokers.
    Rummy and 500 list first the card that the other seats know of, so that is the one kept.
    Lazy moves stay lazy.

    >>> from cardrules.rummy import Discard
    >>> list(map(str, distinct(map(Discard, ["7H", "7H2", "JK2", "JK5"]))))
    ['discard 7H', 'discard JK2']

    :param moves: Any moves.
    :param hand: The mover's cards. Only those then count as alike, since like cards that lie
        at different depths of a pile make different moves.
    """
    alike = Cards(EVERY_CARD if hand is None else hand)
    if not isinstance(moves, LazyMoves):
        return MoveList(_first_of_each(moves, alike))
    return LazyMoves(
        partial(_first_of_each, moves, alike),
        is_legal=moves.__contains__,
        candidates=moves.naming,
        cards=moves.cards,
        parse=moves._parse,
    )


def _first_of_each(moves: Iterable[M], alike: Cards) -> Iterator[M]:
    seen = set()
    for move in checked_moves(moves):
        if (look := look_of(move, alike)) not in seen:
            seen.add(look)
            yield move


def look_of(move: BaseMove, alike: Cards) -> object:
    """What is equal for two moves that differ only in like cards among those in `alike`."""
    fields = fields_of(move)
    return (type(move), *[_look(value, alike) for value in fields.values()]) if fields else move


def _look(value: object, alike: Cards) -> object:
    if isinstance(value, Card | Cards):
        return tuple(sorted(card.face for card in alike & value)), Cards(value) - alike
    return value


def naming(legal: Sequence[Any], cards: Cards) -> Sequence[Any]:
    """The legal moves that name exactly these cards."""
    if isinstance(legal, LazyMoves):
        return legal.naming(cards)
    return [move for move in legal if move.cards == cards]


def is_time_for(hand: Cards, legal: Sequence[Any]) -> bool:
    """Whether any move plays from the hand, which none does when it is time to draw or to bid."""
    return any(not hand.isdisjoint(move.cards) for move in legal)


def kinds_of_move(game: Game, legal: Sequence[Any]) -> list[Any]:
    """Those that have a form. A game that doesn't name its kinds shows some by its legal moves."""
    kinds = dict.fromkeys([*describe(game).moves, *map(type, shortlist(legal))])
    return [kind for kind in kinds if hasattr(kind, "form")]


def checked_moves(moves: Iterable[M]) -> Iterator[M]:
    if not isinstance(moves, Iterable):
        raise _not_moves(moves)
    for move in moves:
        if not isinstance(move, BaseMove):
            raise _not_moves(move)
        yield move


def _not_moves(given: object) -> InvalidSetup:
    message = f"Expected moves, as legal_moves gives them, not {quote(given)}."
    return InvalidSetup("bad-option", message)


def target_zone(move: BaseMove) -> str | None:
    """The id of the zone that a player clicks for a move, if there is one."""
    if move.target_zone is None:
        return None
    return move.target_zone.format_map(fields_of(move))


def fields_of(move: BaseMove) -> dict[str, Any]:
    """A move's fields by name. Its form may not have them all, if it writes its own text."""
    kind = type(move)
    return {f.name: getattr(move, f.name) for f in attrs.fields(kind)} if attrs.has(kind) else {}
