"""The table as text."""

from collections.abc import Iterator, Sequence

from cardrules.core.game import Game, M, R, S, V
from cardrules.frontend.card_text import face
from cardrules.frontend.scene import counted, scene
from cardrules.frontend.table import SeenZone

_CARDS_IN_A_LINE = 14


def text(
    game: Game[S, M, V, R],
    state: S,
    seat: int | None,
    *,
    names: Sequence[str] | None = None,
    signs: bool = True,
    color: bool = False,
) -> str:
    """The table as a seat sees it, in text. ``None`` is a spectator.

    :param names: What to call each seat.
    :param signs: ``False`` writes ``TD`` for ``10♦``.
    :param color: Show the red suits in red, with a terminal's escape codes.
    """

    def zone_lines(zone: SeenZone, indent: str) -> Iterator[str]:
        lead = f"{indent}{zone.label}: "
        if not zone.cards:
            yield lead + (counted(zone.count, "card") if zone.count else "-")
        for start in range(0, len(zone.cards), _CARDS_IN_A_LINE):
            cards = zone.cards[start : start + _CARDS_IN_A_LINE]
            yield lead + " ".join(face(card, signs=signs, color=color) for card in cards)
            lead = " " * len(lead)

    shown = scene(game, state, seat, names)
    lines = [shown.headline]
    for zone in shown.middle:
        lines += zone_lines(zone, "  ")
    for player in shown.seats:
        lines.append(f"{'>' if player.marked else ' '} {player.name} ({player.standing})")
        for zone in player.zones:
            lines += zone_lines(zone, "    ")
    return "\n".join(lines)
