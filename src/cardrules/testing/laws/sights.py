"""What a seat is given, and the ways in which two such things differ.

Each difference has a name, such as ``view:bids``, by which a user can accept it. The name is the
same in every law that meets it, so one thing that is meant has to be accepted only once.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cardrules.core.cards import Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.fields import field_values
from cardrules.core.zones import Announcement, Zone
from cardrules.frontend import SeenZone, to_data
from cardrules.frontend.card_text import WRITTEN_CARD
from cardrules.frontend.seen.table import eyes_of, seen_zone
from cardrules.testing.search.position import Position


def whose(seat: int | None) -> str:
    return "The spectator's" if seat is None else f"Seat {seat}'s"


def named_in(value: object, at: Position) -> Cards:
    """The cards of the round that a value names, in a field or in a text."""
    return at.cards & set(WRITTEN_CARD.findall(str(to_data(value))))


def table_of(zones: Iterable[Zone], seat: int | None, at: Position) -> list[SeenZone]:
    eyes = eyes_of(seat, at.state.players)
    return [seen_zone(zone, eyes) for zone in zones]


def differing_fields(one: object, other: object) -> list[str]:
    """The fields in which two values of a class differ, even those that ``==`` leaves out."""
    others = field_values(other)
    return [name for name, value in field_values(one).items() if value != others[name]]


def view_differences(one: Any, other: Any) -> list[str]:
    return [] if one == other else [f"view:{name}" for name in differing_fields(one, other)]


def table_differences(one: Sequence[SeenZone], other: Sequence[SeenZone]) -> Iterator[str]:
    ours, theirs = ({zone.id: zone for zone in table} for table in (one, other))
    for id in sorted(ours.keys() ^ theirs.keys()):
        yield zone_name(id)
    shared = [id for id in ours if id in theirs]
    for id in shared:
        for part in differing_fields(ours[id], theirs[id]):
            yield f"{zone_name(id)}.{part}"
    if shared != [id for id in theirs if id in ours]:
        yield "order-of-zones"


def zone_name(id: str) -> str:
    """The same name for ``hand-0`` and ``hand-1``, since a rule holds for every seat."""
    return "zone:" + re.sub(r"-\d+", "", id)


def announcement_differences(
    one: Iterable[Announcement], other: Iterable[Announcement]
) -> list[str]:
    ours, theirs = in_full(one), in_full(other)
    odd = [said for said in ours + theirs if ours.count(said) != theirs.count(said)]
    if not odd and ours != theirs:
        return ["order-of-announcements"]
    return [f"announcement:{code}" for code, *_ in odd]


def in_full(said: Iterable[Announcement]) -> list[tuple[Any, ...]]:
    """Announcements with their details, which ``==`` leaves out."""
    return [(each.code, each.seat, each.text, dict(each.details)) for each in said]


def refusal_in_full(error: IllegalMove | None) -> object:
    return error and (error.code, error.reason, str(error), error.details)
