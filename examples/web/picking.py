"""What a seat can do with the cards and the zone that it has clicked, or why it can't."""

from tables import Table
from words import translate

from cardrules import frontend


def choices(
    table: Table, seat: int, language: str, picked: str = "", zone: str | None = None
) -> dict[str, object]:
    game, view = table.record.game, table.record.view(seat)
    zones = frontend.table(game, view)
    legal = () if table.free else table.record.legal_moves(seat)
    found = frontend.choices(legal, picked, table=zones)
    moves = frontend.choices(legal, picked, zone=zone, table=zones).moves if zone else found.moves

    reasons, code = [], None
    if table.free and (picked or zone):
        reasons = [translate("The match starts when all the seats are taken.", language)]
    elif not moves and (picked or zone):
        refusals = frontend.refusals(game, view, found.picked, zone=zone)
        reasons = [frontend.say(refusal, language=language, signs=True) for refusal in refusals]
        code = refusals[0].code if refusals else None
    return {
        "version": table.version,
        "cards": found.cards,
        "moves": moves,
        "words": [frontend.say(move, language=language, signs=True) for move in moves],
        "picked": found.picked,
        "zones": found.zones,
        "why": "\n".join(reasons) or None,
        "code": code,
    }
