"""What a game tells a front-end: where the cards lie, and what is said aloud."""

from collections.abc import Sequence
from typing import Any

from attrs import field, frozen

from cardrules.core.cards import Card, CardsLike, pile
from cardrules.core.match import MatchState

__all__ = ["Announcement", "Zone", "face_down", "face_up", "hand_zones", "seat_zones"]


@frozen
class Zone:
    """A place where cards lie."""

    id: str
    """Its name, which stays the same from move to move."""
    kind: str
    """``hand``, ``stock``, ``table``, ``build``, ``meld``, ``trick`` or ``pile``."""
    owner: int | None
    """The seat that it belongs to, if any."""
    cards: tuple[Card, ...] = field(converter=pile)
    open_to: tuple[int, ...]
    """The seats that can see its cards. A spectator sees them if all seats do."""
    label: str
    """A caption that everybody may read."""


@frozen
class Announcement:
    """Something that is said aloud, for everybody to hear."""

    code: str
    """A stable name, such as ``sweep``."""
    seat: int | None
    """Whom it is about, if anyone."""
    text: str


def face_up(
    state: MatchState[Any],
    id: str,
    kind: str,
    cards: CardsLike,
    label: str,
    owner: int | None = None,
) -> Zone:
    """A zone that everybody sees."""
    return Zone(id, kind, owner, cards, tuple(range(state.players)), label)


def face_down(id: str, cards: CardsLike, label: str) -> Zone:
    """A stock that nobody sees."""
    return Zone(id, "stock", None, cards, (), label)


def seat_zones(
    state: MatchState[Any],
    id: str,
    kind: str,
    cards: Sequence[CardsLike],
    label: str | Sequence[str],
) -> list[Zone]:
    """A face-up zone for each seat, with ids such as ``taken-0``. `label` may go by seat too."""
    labels = [label] * state.players if isinstance(label, str) else label
    return [face_up(state, f"{id}-{n}", kind, cards[n], labels[n], n) for n in range(state.players)]


def hand_zones(
    state: MatchState[Any], label: str | Sequence[str] = "Hand", *, shown: bool = False
) -> list[Zone]:
    """A zone for each hand, open to its owner, or to all if `shown`."""
    return [
        zone if shown else Zone(zone.id, zone.kind, seat, zone.cards, (seat,), zone.label)
        for seat, zone in enumerate(seat_zones(state, "hand", "hand", state.hands, label))
    ]
