"""The table as one seat sees it."""

from collections.abc import Mapping
from types import EllipsisType
from typing import Any, TypeAlias

from attrs import field, frozen

from cardrules.core.cards import Card
from cardrules.core.errors import InvalidSetup
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.positions import check_seat, check_type
from cardrules.core.zones import NO_FACTS, Zone, as_facts

Seat: TypeAlias = int | EllipsisType | None
"""A seat, ``None`` for a spectator, or nothing where a view tells which."""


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
    facts: Mapping[str, Any] = field(default=NO_FACTS, converter=as_facts, kw_only=True, eq=False)
    """What the label says, and the like, as data."""
    shown: tuple[Card, ...] = field(default=(), kw_only=True)
    """Those of its cards that everybody knows to be there, though the zone is hidden."""


def table(
    game: Game[S, M, V, R], state: S | V, seat: Seat = ..., *, face_up: bool = False
) -> tuple[SeenZone, ...]:
    """The zones, without the cards that are hidden from a seat.

    :param game: A game or a variant.
    :param state: A state, or a view.
    :param seat: Who is looking at a state. ``None`` is a spectator. A view needs no seat.
    :param face_up: Show every card, for a review or a broadcast. It needs a state, but no seat.
    """
    known, seat = state_and_seat(game, state, seat, face_up)
    eyes = set() if face_up else eyes_of(seat, known.players)
    return tuple(seen_zone(zone, eyes) for zone in game.zones(known))


def state_and_seat(game: Game, state: Any, seat: Seat, face_up: bool) -> tuple[Any, int | None]:
    """A state and who looks at it. A view gives a state that its seat can't tell from the real."""
    check_game(game)
    if isinstance(state, game.View):
        if face_up:
            message = "face_up needs a state, since a view doesn't hold the hidden cards."
            raise InvalidSetup("bad-option", message, option="face_up")
        if seat is not ... and _checked(seat, state.players) != state.seat:
            raise InvalidSetup("bad-seat", f"This is the view of seat {state.seat}, not of {seat}.")
        return game.sample(state, 0), state.seat
    check_type(state, game.State)
    if seat is ... and not face_up:
        message = "A state needs a seat, or None for a spectator. Only a view needs neither."
        raise InvalidSetup("bad-seat", message)
    return state, _checked(seat, state.players)


def viewer(seat: Seat, players: int, face_up: bool) -> tuple[int | None, set[int]]:
    """Who looks at a match, and the seats to which a zone must be open for them to see it."""
    if seat is ... and not face_up:
        raise InvalidSetup("bad-seat", "A replay needs a seat, or None for a spectator.")
    seat = _checked(seat, players)
    return seat, set() if face_up else eyes_of(seat, players)


def _checked(seat: Seat, players: int) -> int | None:
    return None if seat is None or seat is ... else check_seat(seat, players)


def seen_zone(zone: Zone, eyes: set[int]) -> SeenZone:
    return SeenZone(
        id=zone.id,
        kind=zone.kind,
        owner=zone.owner,
        cards=zone.cards if sees(eyes, zone) else (),
        count=len(zone.cards),
        label=zone.label,
        facts=zone.facts,
        shown=zone.shown,
    )


def eyes_of(seat: int | None, players: int) -> set[int]:
    """The seats to which a zone must be open. A spectator sees only what all of them do."""
    return set(range(players)) if seat is None else {check_seat(seat, players)}


def sees(eyes: set[int], zone: Zone) -> bool:
    return eyes.issubset(zone.open_to)
