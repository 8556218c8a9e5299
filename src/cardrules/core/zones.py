"""What a game tells a front-end: where the cards lie, and what is said aloud."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from attrs import field, frozen

from cardrules.core.cards import (
    NO_CARDS,
    Card,
    Cards,
    CardsLike,
    Suit,
    by_face,
    gather,
    like_cards,
    pile,
)
from cardrules.core.deck import DECK_52
from cardrules.core.match import MatchState
from cardrules.core.positions import check_by_seat
from cardrules.core.tricks import Trick
from cardrules.core.words import counted_phrase, phrase

__all__ = [
    "Announcement",
    "Zone",
    "face_down",
    "face_up",
    "hand_zones",
    "seat_zones",
    "trick_zones",
    "trumps_zone",
]


Known: TypeAlias = CardsLike | Mapping[int, CardsLike | None] | Sequence[CardsLike | None] | None
"""Cards by seat, in a mapping or in a sequence. Or just cards, whoever holds them."""


class Facts(Mapping[str, Any]):
    """A mapping that can't be changed, and that pickles."""

    __slots__ = ("_facts",)

    def __init__(self, facts: Mapping[str, Any]) -> None:
        self._facts = dict(facts)

    def __getitem__(self, name: str) -> Any:
        return self._facts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._facts)

    def __len__(self) -> int:
        return len(self._facts)

    def __hash__(self) -> int:
        return hash(frozenset(self._facts))

    def __repr__(self) -> str:
        return repr(self._facts)


NO_FACTS = Facts({})


def as_facts(facts: Mapping[str, Any]) -> Mapping[str, Any]:
    return facts if type(facts) is Facts else Facts(facts)


def _as_they_lie(cards: CardsLike) -> tuple[Card, ...]:
    """A set lies in the order of its faces, since deck order would tell the packs apart."""
    return by_face(cards) if type(cards) is Cards and not cards <= DECK_52 else pile(cards)


@frozen
class Zone:
    """A place where cards lie."""

    id: str
    """Its name, which stays the same from move to move."""
    kind: str
    """``hand``, ``stock``, ``table``, ``build``, ``meld``, ``trick`` or ``pile``. A build is
    picked as one, and a pile has its top card last."""
    owner: int | None
    """The seat that it belongs to, if any."""
    cards: tuple[Card, ...] = field(converter=_as_they_lie)
    open_to: tuple[int, ...]
    """The seats that can see its cards. A spectator sees them if all seats do."""
    label: str
    """A caption that everybody may read."""
    facts: Mapping[str, Any] = field(default=NO_FACTS, converter=as_facts, kw_only=True, eq=False)
    """What the label says, and the like, as numbers and text that everybody may know."""
    shown: tuple[Card, ...] = field(default=(), converter=_as_they_lie, kw_only=True)
    """Those of its cards that everybody knows to be there, though the zone is hidden."""


@frozen
class Announcement:
    """Something that is said aloud, for everybody to hear."""

    code: str
    """A stable name, such as ``sweep``."""
    seat: int | None
    """Whom it is about, if anyone."""
    text: str
    details: Mapping[str, Any] = field(default=NO_FACTS, converter=as_facts, kw_only=True, eq=False)
    """What the text says, as data."""


def face_up(
    state: MatchState[Any],
    id: str,
    kind: str,
    cards: CardsLike,
    label: str,
    owner: int | None = None,
    *,
    facts: Mapping[str, Any] = NO_FACTS,
) -> Zone:
    """A zone that everybody sees.

    :param id: The zone's name, which stays the same from move to move.
    :param label: Its caption.
    :param kind: One of the kinds of :class:`Zone`.
    :param owner: The seat that it belongs to, if any.
    :param facts: What the label says, as data.
    """
    return Zone(id, kind, owner, cards, tuple(range(state.players)), label, facts=facts)


def face_down(id: str, cards: CardsLike, label: str, *, known: CardsLike | None = ()) -> Zone:
    """A stock that nobody sees. Everybody knows of the cards in `known`, while they are in it.

    :param id: The zone's name, which stays the same from move to move.
    :param label: Its caption.
    """
    cards = _as_they_lie(cards)
    shown = [card for card in _as_they_lie(known or ()) if card in cards]
    return Zone(id, "stock", None, cards, (), label, shown=shown)


def seat_zones(
    state: MatchState[Any],
    id: str,
    kind: str,
    cards: Sequence[CardsLike],
    label: str | Sequence[str],
    *,
    facts: Sequence[Mapping[str, Any]] = (),
) -> list[Zone]:
    """A face-up zone for each seat, with ids such as ``taken-0``.

    `cards` and `facts` go by seat, and so may `label`.

    :param id: What comes before the seat in each id.
    :param kind: One of the kinds of :class:`Zone`.
    """
    labels = [label] * state.players if isinstance(label, str) else label
    facts = facts or [NO_FACTS] * state.players
    return [
        face_up(state, f"{id}-{seat}", kind, cards[seat], labels[seat], seat, facts=facts[seat])
        for seat in range(state.players)
    ]


def by_seat(known: Any, holders: Sequence[Cards]) -> tuple[list[Cards], Cards]:
    """Sort known cards into those of each seat, and those that no seat is known to hold.

    They may be given by seat, as in ``{1: "AS"}`` or ``[None, "AS"]``. Otherwise they are just
    cards, and each goes to the seat that has it among the `holders`.
    """
    players = len(holders)
    if isinstance(known, list | tuple) and not all(map(_is_one_card, known)):
        check_by_seat(players, known=known)
        known = dict(enumerate(known))
    if isinstance(known, Mapping):
        return [Cards(known.get(seat) or NO_CARDS) for seat in range(players)], NO_CARDS
    cards = Cards(known or NO_CARDS)
    return [held & cards for held in holders], cards - gather(holders)


def _is_one_card(entry: object) -> bool:
    return isinstance(entry, Card | str) and len(Cards(entry)) == 1


def hand_zones(
    state: MatchState[Any],
    label: str | Sequence[str] = phrase("Hand"),
    *,
    shown: bool = False,
    known: Known = (),
    facts: Sequence[Mapping[str, Any]] = (),
    order: Callable[[Card], Any] | None = None,
) -> list[Zone]:
    """A zone for each hand, open to its owner, or to all if `shown`.

    :param label: The caption of every hand, or one for each seat.
    :param known: Cards of which everybody knows which hand holds them, while one does. They may
        also be given by seat, in a mapping or a sequence.
    :param facts: For each seat, what its label says, as data.
    :param order: The sort key by which a player holds cards, such as a ranking's ``sort_key``.
        By default, it is the state's ``hand_order``.
    """
    labels = [label] * state.players if isinstance(label, str) else label
    facts, everybody = facts or [NO_FACTS] * state.players, tuple(range(state.players))
    given, _ = by_seat(known, state.hands)
    order = order or state.hand_order
    return [
        Zone(
            f"hand-{seat}",
            "hand",
            seat,
            _held(hand, order),
            everybody if shown else (seat,),
            labels[seat],
            facts=facts[seat],
            shown=() if shown else _held(hand & given[seat], order),
        )
        for seat, hand in enumerate(state.hands)
    ]


def _held(cards: Cards, order: Callable[[Card], Any] | None) -> CardsLike:
    return cards if order is None or not cards else tuple(sorted(_as_they_lie(cards), key=order))


def trick_zones(
    state: MatchState[Any],
    trick: Sequence[Card],
    tricks: Sequence[Trick],
    *,
    seats: Sequence[int] | None = None,
) -> list[Zone]:
    """The open `trick` in the middle, and for each seat a pile of the `tricks` that it has won.

    A pile has the fact ``tricks``, which counts them.

    :param seats: Who played each card of the trick. Each card then lies in a zone of its own,
        such as ``played-2``, with the facts ``led`` and ``passed``.
    """
    if seats is None:
        zones = [face_up(state, "trick", "table", trick, phrase("Trick"))]
    else:
        zones = played_zones(state, trick, seats)
    for seat in range(state.players):
        won = [finished.cards for finished in tricks if finished.winner == seat]
        cards, facts = [card for cards in won for card in cards if card], {"tricks": len(won)}
        label = counted_phrase("{tricks} trick", "{tricks} tricks", **facts)
        zones.append(face_up(state, f"won-{seat}", "pile", cards, label, seat, facts=facts))
    return zones


def played_zones(
    state: MatchState[Any], trick: Sequence[Card | None], seats: Sequence[int]
) -> list[Zone]:
    """A zone for each play to the open trick, owned by the seat that made it."""
    zones: list[Zone] = []
    for seat, card in zip(seats, trick, strict=False):
        label = phrase("Passed") if card is None else phrase("Played") if zones else phrase("Led")
        facts = {"led": not zones, "passed": card is None}
        cards = card or ()
        zones.append(face_up(state, f"played-{seat}", "table", cards, label, seat, facts=facts))
    return zones


def trick_won(before: Sequence[Trick], after: Sequence[Trick]) -> tuple[Announcement, ...]:
    """The announcement ``trick-won``, if a move has added to the finished tricks."""
    if len(after) <= len(before):
        return ()
    details = {"number": len(after)}
    text = phrase("Trick {number} won.", **details)
    return (Announcement("trick-won", after[-1].winner, text, details=details),)


def trumps_zone(state: MatchState[Any], trumps: Suit | Cards | None, cards: CardsLike = ()) -> Zone:
    """The place ``trumps`` on the table, which says what they are.

    Its fact ``trumps`` is a text such as ``♥`` or ``7D``. If they are one whole suit, the fact
    ``suit`` has its letter.

    :param cards: Any that lie there, such as a turned card.
    """
    if isinstance(trumps, Cards):
        deck, named = state.match.deck, like_cards(trumps)
        trumps = next((suit for suit in Suit if deck.of_suit(suit) == deck & named), trumps)
    if isinstance(trumps, Suit):
        text, suit = trumps.symbol, str(trumps)
    else:
        text, suit = str(trumps or ""), None
    facts = {"trumps": text, "suit": suit}
    if text:
        label = phrase("Trumps: {trumps}", trumps=text)
    else:
        label = phrase("Turned up") if cards else phrase("No trumps")
    return face_up(state, "trumps", "table", cards, label, facts=facts)
