"""Narrowing down the legal moves, as a player clicks cards and zones."""

from collections.abc import Container, Iterable, Sequence
from typing import Any, Generic

from typing_extensions import NamedTuple, Self

from cardrules.core.cards import NO_CARDS, Cards, CardsLike, gather, has_like_card, like_cards
from cardrules.core.errors import InvalidSetup, TooManyMoves, quote
from cardrules.core.game import M
from cardrules.core.move_lists import LazyMoves
from cardrules.frontend.picking.legal import checked_moves, distinct, look_of, target_zone
from cardrules.frontend.picking.like_cards import with_known_cards
from cardrules.frontend.seen.table import SeenZone


class _CardsAndMoves(NamedTuple, Generic[M]):
    cards: Cards
    moves: tuple[M, ...]


class Choices(_CardsAndMoves[M]):
    """What a player can do after picking some cards. It unpacks as `cards` and `moves`."""

    cards: Cards
    """The cards that may be picked next."""
    moves: tuple[M, ...]
    """The moves that name exactly the picked cards, and the clicked zone if there is one."""
    zones: tuple[str, ...] = ()
    """The ids of the zones that may be clicked next."""
    picked: Cards = NO_CARDS
    """The cards that count as picked, which include the whole of each build."""
    _has_table = False

    def __new__(cls, cards: Cards, moves: tuple[M, ...]) -> Self:
        return super().__new__(cls, cards, moves)  # type: ignore[type-var]

    def _asdict(self) -> dict[str, Any]:
        by_zone = {"zones": self.zones, "picked": self.picked} if self._has_table else {}
        return super()._asdict() | by_zone


def choices(
    moves: Iterable[M],
    picked: CardsLike = (),
    *,
    zone: str | None = None,
    table: Sequence[SeenZone] = (),
) -> Choices[M]:
    """Narrow down the legal moves as a player clicks cards and zones, in any order.

    Where there are too many moves to list, the moves returned are still exact, but
    the cards are all that any move might name.

    >>> from cardrules import casino
    >>> state = casino.position(["TC 2H", "KH"], table="4C 6H 9S")
    >>> choices(casino.legal_moves(state), picked="TC")
    Choices(cards=Cards('4C 6H'), moves=(Trail(card=Card('TC')),))

    :param moves: All the legal moves.
    :param picked: The cards clicked so far. ``7H`` or ``joker`` means whichever one can be played.
    :param zone: The id of a zone that was clicked, such as the stock, a meld or a build.
    :param table: What :func:`table` gives. With it, a zone of the kind ``build`` is picked as one,
        by any of its cards or by its id, and the result's JSON has `zones` and `picked` too. The
        moves then play a like card that the other seats know of, even if its twin was picked.
    """
    means_any_joker = isinstance(picked, str) and "joker" in picked.lower()
    is_text = isinstance(picked, str)
    picked, zone = read_clicks(picked, zone, table)
    names_faces = is_text and (means_any_joker or all(card is card.face for card in picked))
    on_table = [card for place in table for card in place.cards]
    seen = gather(card for card in on_table if not (card.is_joker and means_any_joker))
    try:
        named = [(move, move.cards) for move in checked_moves(moves)]
    except TooManyMoves:
        if not isinstance(moves, LazyMoves):
            raise
        picked = with_stand_ins(picked, moves.cards, seen)
        cards, exact = moves.cards - picked, [*_aimed_at(zone, moves.naming(picked))]
        legal: Container[M] = moves
    else:
        picked = with_stand_ins(picked, gather(cards for _, cards in named), seen)
        fitting = _aimed_at(zone, [move for move, cards in named if picked <= cards])
        cards = gather(move.cards for move in fitting) - picked
        exact = [move for move in fitting if move.cards == picked]
        legal = listed = [move for move, _ in named]
        if names_faces and not table:
            exact = _as_first_listed(exact, listed)
    exact = [with_known_cards(move, table, legal) for move in exact]
    targets = filter(None, map(target_zone, exact)) if zone is None else ()
    builds = [z.id for z in table if z.kind == "build" and z.cards and cards >= z.cards]
    found = Choices(cards, tuple(distinct(exact)))
    found.zones, found.picked = tuple(dict.fromkeys([*targets, *builds])), picked
    found._has_table = bool(table)
    return found


def read_clicks(
    picked: CardsLike, zone: str | None, table: Sequence[SeenZone]
) -> tuple[Cards, str | None]:
    """The picked cards with the rest of their builds, and the zone unless it is a build."""
    if not isinstance(table, Sequence) or not all(isinstance(z, SeenZone) for z in table):
        raise InvalidSetup(
            "bad-option", f"Expected zones, as table gives them, not {quote(table)}."
        )
    if not isinstance(zone, str | None):
        raise InvalidSetup("bad-option", f"Expected the id of a zone, not {quote(zone)}.")
    cards = Cards(picked)
    builds = {place.id: place.cards for place in table if place.kind == "build"}
    whole = [build for id, build in builds.items() if id == zone or not cards.isdisjoint(build)]
    return cards.union(*whole), None if zone in builds else zone


def with_stand_ins(picked: Cards, playable: Cards, seen: Cards) -> Cards:
    """Swap each picked card that is neither playable nor `seen` for a like one that is playable."""
    for card in picked - playable - seen:
        if like := (like_cards(card) & playable) - picked:
            picked = picked - card | min(like)
    return picked


def _as_first_listed(chosen: list[M], listed: list[M]) -> list[M]:
    """With no table to tell which like card is known, go by the game, which lists that one first.

    Only cards that can be played to a zone count as alike. Others may lie at two depths of a pile.
    """
    held = gather(move.cards for move in listed if move.target_zone)
    if not any(has_like_card(move.cards, held) for move in chosen):
        return chosen
    first = {look_of(move, held): move for move in reversed(listed)}
    return [first[look_of(move, held)] for move in chosen]


def _aimed_at(zone: str | None, moves: Sequence[M]) -> Sequence[M]:
    return moves if zone is None else [move for move in moves if target_zone(move) == zone]
