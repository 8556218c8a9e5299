"""What a seat can do with the cards and the zone that it has clicked, or why it can't."""

from tables import Table
from words import translate

from cardrules import frontend


def choices(
    table: Table, seat: int, language: str, picked: str = "", zone: str | None = None
) -> dict[str, object]:
    game = table.record.game
    view = game.view(table.record.state, seat)
    zones = frontend.table(game, view)
    legal = () if table.free else table.claims(seat) or frontend.moves(game, view)
    found = frontend.choices(legal, picked, table=zones)
    moves = frontend.choices(legal, picked, zone=zone, table=zones).moves if zone else found.moves

    why = refusal = None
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
        "zones": found.zones,
        "why": why,
        "code": refusal.code if refusal else None,
    }
