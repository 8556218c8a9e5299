"""What a seat can do with the cards and the zone that it has clicked, or why it can't."""

from collections.abc import Sequence
from typing import Any

from tables import Table
from words import translate

from cardrules import Cards, Game, frontend
from cardrules.core.moves import BaseMove


def choices(
    table: Table, seat: int, language: str, picked: str = "", zone: str | None = None
) -> dict[str, object]:
    game = table.record.game
    view = game.view(table.record.state, seat)
    zones = frontend.table(game, view)
    legal = () if table.free else table.claims(seat) or frontend.moves(game, view)
    found = frontend.choices(legal, picked, table=zones)
    thrown = _thrown_on_piles(game, view, found.moves if picked else (), zones)
    if zone is None:
        moves = found.moves
    else:
        moves = thrown.get(zone) or frontend.choices(legal, picked, zone=zone, table=zones).moves

    why = None
    if table.free and (picked or zone):
        why = translate("The match starts when all the seats are taken.", language)
    elif not moves and (picked or zone):
        refusal = frontend.why_not(game, view, found.picked, zone=zone)
        why = frontend.say(refusal, language=language, signs=True) if refusal else None
    return {
        "version": table.version,
        "cards": found.cards,
        "moves": moves,
        "words": [frontend.say(move, language=language, signs=True) for move in moves],
        "picked": found.picked,
        "zones": [*found.zones, *thrown],
        "why": why,
    }


def _thrown_on_piles(
    game: Game, view: Any, moves: Sequence[BaseMove], zones: Sequence[frontend.SeenZone]
) -> dict[str, tuple[BaseMove, ...]]:
    """For each pile in the middle, the moves that put the picked cards on it."""
    piles = {zone.id for zone in zones if zone.kind == "pile" and zone.owner is None}
    thrown: dict[str, tuple[BaseMove, ...]] = {}
    for move in moves if piles else ():
        # Trying a move on a guess at the hidden cards can't give them away.
        events = frontend.events(game, game.sample(view, 0), move, view.seat, staged=True)
        moved = [event for event in events if isinstance(event, frontend.Moved)]
        for pile in piles & {event.target for event in moved if Cards(event.cards) == move.cards}:
            thrown[pile] = (*thrown.get(pile, ()), move)
    return thrown
