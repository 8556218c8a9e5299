"""What the text and the picture both show: a headline, the middle of the table, and the seats."""

from collections.abc import Sequence

from attrs import evolve, frozen

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.frontend.card_text import printable
from cardrules.frontend.table import SeenZone, table

_IN_THE_MIDDLE = ("table", "build")


@frozen
class Seat:
    name: str
    standing: str
    """Its score, and whether it dealt."""
    marked: bool
    """Whether it is to move, or has won."""
    zones: tuple[SeenZone, ...]


@frozen
class Scene:
    game: str
    headline: str
    middle: tuple[SeenZone, ...]
    seats: tuple[Seat, ...]


def scene(game: Game[S, M, V, R], state: S, seat: int | None, names: Sequence[str] | None) -> Scene:
    zones = [evolve(zone, label=printable(zone.label)) for zone in table(game, state, seat)]
    names = _seat_names(names, state.players)
    middle = [
        zone if zone.owner is None else evolve(zone, label=f"{zone.label} ({names[zone.owner]})")
        for zone in zones
        if zone.owner is None or zone.kind in _IN_THE_MIDDLE
    ]
    seats = [
        Seat(
            names[number],
            counted(score, "point") + ", dealer" * (number == state.dealer),
            number in (state.winners or [state.to_move]),
            tuple(z for z in zones if z.owner == number and z.kind not in _IN_THE_MIDDLE),
        )
        for number, score in enumerate(state.scores)
    ]
    status = f"{names[state.to_move]} to {printable(state.phase)}"
    if state.winners:
        status = "won by " + " and ".join(names[winner] for winner in state.winners)
    headline = f"Round {state.round + 1}: {status}"
    return Scene(printable(game.NAME), headline, tuple(middle), tuple(seats))


def _seat_names(names: Sequence[str] | None, players: int) -> list[str]:
    if names is None:
        return [f"Seat {number}" for number in range(players)]
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != players:
        message = f"names must be a list with one for each of {players} seats, not {quote(names)}."
        raise InvalidSetup("bad-seat", message)
    return [printable(str(name)) for name in names]


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (abs(number) != 1)}"
