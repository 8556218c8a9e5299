"""What a move does to the table, as one seat sees it."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from attrs import frozen

from cardrules.core._games import check_game
from cardrules.core.cards import Card
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.scoring import Result
from cardrules.core.zones import Announcement, Zone
from cardrules.frontend.table import eyes_of, sees


@frozen
class Moved:
    """Cards go from one zone to another."""

    source: str
    """The id of a zone, or ``"deck"`` when a round is dealt."""
    target: str
    cards: tuple[Card, ...]
    """Empty if the seat can't see which they are."""
    count: int


Event: TypeAlias = Moved | Announcement | Result
"""Something that a move does."""


def events(game: Game[S, M, V, R], state: S, move: M | str, seat: int | None) -> tuple[Event, ...]:
    """What a move does, as a seat sees it: cards moved, announcements, and a round's result.

    >>> from cardrules import rummy
    >>> events(rummy, rummy.new_game(), "draw stock", seat=1)
    (Moved(source='stock', target='hand-0', cards=(), count=1),)
    """
    check_game(game)
    move = game.parse_move(move) if isinstance(move, str) else move
    after = game.apply(state, move)
    sources = game.zones(state) if after.round == state.round else ()
    return (
        *_movements(sources, game.zones(after), eyes_of(seat, state.players)),
        *game.announcements(state, move, after),
        *after.results[len(state.results) :],
    )


def _movements(before: Sequence[Zone], after: Sequence[Zone], eyes: set[int]) -> Iterator[Moved]:
    """Go zone by zone, never card by card, as the order of hidden cards would show."""
    placed = {card for zone in before for card in zone.cards}
    dealt = [card for zone in after for card in zone.cards if card not in placed]
    deck = Zone("deck", "stock", None, dealt, (), "Deck")
    for source in sorted([*before, deck], key=lambda zone: zone.kind == "stock"):
        leaving = set(source.cards)
        targets = [z for z in after if z.id != source.id and not leaving.isdisjoint(z.cards)]
        # Cards that were seen can be followed out of sight, unless they part ways there.
        followed = sees(eyes, source) and sum(not sees(eyes, z) for z in targets) == 1
        for target in targets:
            moved = leaving.intersection(target.cards)
            seen = target.cards if sees(eyes, target) else source.cards if followed else ()
            yield Moved(source.id, target.id, tuple(c for c in seen if c in moved), len(moved))
