"""The table as one seat sees it."""

from attrs import frozen

from cardrules.core._games import check_game
from cardrules.core.cards import Card
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.positions import check_seat
from cardrules.core.zones import Zone


@frozen
class SeenZone:
    """A :class:`~cardrules.core.zones.Zone` as one seat sees it."""

    id: str
    kind: str
    owner: int | None
    cards: tuple[Card, ...]
    """Empty if they are face down."""
    count: int
    """How many cards there are, face up or down."""
    label: str


def table(game: Game[S, M, V, R], state: S, seat: int | None) -> tuple[SeenZone, ...]:
    """The zones, without the cards that are hidden from a seat. ``None`` is a spectator."""
    check_game(game)
    zones, eyes = game.zones(state), eyes_of(seat, state.players)
    return tuple(
        SeenZone(z.id, z.kind, z.owner, z.cards if sees(eyes, z) else (), len(z.cards), z.label)
        for z in zones
    )


def eyes_of(seat: int | None, players: int) -> set[int]:
    """The seats to which a zone must be open. A spectator sees only what all of them do."""
    return set(range(players)) if seat is None else {check_seat(seat, players)}


def sees(eyes: set[int], zone: Zone) -> bool:
    return eyes.issubset(zone.open_to)
