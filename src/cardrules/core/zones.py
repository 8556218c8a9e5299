"""What a game tells a front-end: where the cards lie, and what is said aloud."""

from collections.abc import Sequence
from typing import Any

from attrs import field, frozen

from cardrules.core.cards import Card, CardsLike, pile
from cardrules.core.match import MatchState

__all__ = ["Announcement", "Zone", "face_down", "face_up", "hand_zones"]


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


def hand_zones(
    state: MatchState[Any], *, shown: bool = False, labels: Sequence[str] = ()
) -> list[Zone]:
    """A zone for each hand, open to its owner, or to all if `shown`."""
    seats = tuple(range(state.players))
    return [
        Zone(
            f"hand-{seat}",
            "hand",
            seat,
            state.hands[seat],
            seats if shown else (seat,),
            labels[seat] if labels else "Hand",
        )
        for seat in seats
    ]
