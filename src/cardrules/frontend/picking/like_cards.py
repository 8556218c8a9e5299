"""Which of two like cards leaves a hand: the one that the others know to be there.

If the hidden one left, its id would tell them that the known one is still held.
"""

from collections.abc import Container, Iterable
from typing import Any

from cardrules.core.cards import has_like_card, like_cards
from cardrules.core.cards._nested import renamed
from cardrules.core.deck import DECK_52
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.moves import BaseMove
from cardrules.core.zones import Zone
from cardrules.frontend.seen.table import SeenZone


def known_first(game: Game[S, M, V, R], state: S, move: M) -> M:
    """The move as a host plays it, with a known card in place of each hidden like card.

    A move that isn't legal comes back as it is. `state` may be a sample of the mover's view.

    >>> from cardrules import rummy500
    >>> state = rummy500.position(["JK2 3C", "KH"], stock="9C", discards="JK1")
    >>> state = rummy500.apply(state, "draw discard")
    >>> print(known_first(rummy500, state, rummy500.Discard("JK2")))
    discard JK1
    """
    hand = state.hands[state.to_move]
    if hand <= DECK_52 or not isinstance(move, BaseMove) or not has_like_card(move.cards, hand):
        return move
    own = zones_with_known_cards(game, state, state.to_move)
    return with_known_cards(move, own, game.legal_moves(state)) if own else move


def zones_with_known_cards(game: Game, state: Any, seat: int | None) -> list[Zone]:
    """The zones that are open to the seat, and in which the others know some of the cards."""
    return [zone for zone in game.zones(state) if zone.shown and seat in zone.open_to]


def with_known_cards(move: M, zones: Iterable[Zone | SeenZone], legal: Container[Any]) -> M:
    """As :func:`known_first`, from the zones that the mover sees and the legal moves."""
    for zone in zones:
        for hidden in (move.cards & zone.cards) - zone.shown:
            for known in (like_cards(hidden) & zone.shown) - move.cards:
                swapped: M = renamed(move, {hidden: known})
                if move in legal and swapped in legal:
                    move = swapped
                    break
    return move
