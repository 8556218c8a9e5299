"""What a view says, as named numbers. Seats are counted from the viewer's."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from math import inf
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from cardrules.core.cards import Card, Cards, Rank, Suit, gather
from cardrules.core.deck import packs
from cardrules.core.trick_games import TrickState
from cardrules.core.zones import Zone, face_down, trick_zones, trumps_zone
from cardrules.frontend import SeenZone

_CARD = r"(?:[2-9ATJQK][CDHS]2?|JK[1-6])"
_NUMBER_OR_CARD = re.compile(rf"\b{_CARD}\b|\d+")
_SOME_CARDS = re.compile(rf"{_CARD}(?: {_CARD})*")
_NAMES_OF_SUITS = (
    [str(suit) for suit in Suit],
    [suit.symbol for suit in Suit],
    [suit.name.lower() for suit in Suit],
)
_RANKS = {str(rank): rank.number for rank in Rank}
_CARDS = {str(card): card for card in packs(2)}

Bounds: TypeAlias = tuple[float, float]
FLAG, TALLY, _NUMBER, _RANK = (0, 1), (0, inf), (-inf, inf), (0, len(Rank))


class Feature(NamedTuple):
    name: str
    value: float = 1
    seat: int | None = None
    """Whom it is about, if the feature is there for each seat."""
    cards: Sequence[Card] | None = None
    """Which cards have the value, if the feature is there for each card."""
    bounds: Bounds = FLAG
    """The least and the most that it can be, counting the 0 of a feature that is absent."""


def match_features(view: Any) -> Iterator[Feature]:
    yield Feature(f"phase={view.phase}")
    yield Feature("round", view.round, bounds=TALLY)
    yield Feature("to_move", seat=view.to_move)
    yield Feature("dealer", seat=view.dealer)
    for seat, score in enumerate(view.scores):
        yield Feature("score", score, seat, bounds=_NUMBER)
    for side in view.rules.sides_of(view.players):
        if view.seat in side:
            yield from [Feature("own_side", seat=seat) for seat in side]
    for seat in view.seats_out_of_round:
        if view.hand_sizes[seat]:  # One who was dealt no cards is seen to be out by that.
            yield Feature("sits_out", seat=seat)


def zone_features(
    zones: Sequence[SeenZone], numbered: Container[str], deck: int
) -> Iterator[Feature]:
    """Where the cards lie. A seat may have several zones of a `numbered` family, such as melds.

    The facts of such a zone are given for each of its cards, which keeps the zones apart.
    `deck` is how many cards there are.
    """
    so_far: dict[tuple[str, int | None], int] = {}
    for zone in zones:
        family, owner, cards = family_of(zone.id), zone.owner, zone.cards or zone.shown
        yield Feature(family, 1, owner, cards)
        yield Feature(f"{family}:count", zone.count, owner, bounds=(0, deck))
        if zone.kind == "hand":
            yield Feature(f"{family}:shown", cards=zone.shown)
        if family in numbered:
            so_far[family, owner] = so_far.get((family, owner), 0) + 1
            yield Feature(f"{family}:which", so_far[family, owner], None, cards, (0, deck))
        for fact, value in zone.facts.items():
            if (named := _cards_named_by(value)) is not None:
                yield Feature(f"{family}.{fact}", 1, owner, tuple(named))
                continue
            for name, number, bounds in _as_numbers(f"{family}.{fact}", value):
                if family not in numbered:
                    yield Feature(name, number, owner, bounds=bounds)
                elif cards:
                    yield Feature(name, number, cards=cards, bounds=bounds)
                else:  # The facts of several zones add up.
                    yield Feature(name, number, owner, bounds=(bounds[0], inf))


def possible_zones(state: Any, zones_seen: Iterable[Zone]) -> list[Zone]:
    """Every form that the game's zones from the toolkit can take, however rare it is in play."""
    possible = []
    if isinstance(state, TrickState):
        possible += [face_down("aside", (), ""), *trick_zones(state, [Card("7D")], (), seats=[0])]
    if possible or any(zone.id == "trumps" and "trumps" in zone.facts for zone in zones_seen):
        sorts_of_trumps = (Suit.CLUBS, None, Cards("7D"), Cards("7D 7H"))
        possible += [trumps_zone(state, trumps) for trumps in sorts_of_trumps]
    return possible


def card_order(zones: Sequence[SeenZone]) -> list[tuple[Card, float]]:
    """1 for the last card of each zone but the hands, 1/2 for the one before it, and so on."""
    piles = [zone.cards or zone.shown for zone in zones if zone.kind != "hand"]
    return [(card, 1 / depth) for pile in piles for depth, card in enumerate(reversed(pile), 1)]


@lru_cache(maxsize=1024)
def family_of(zone_id: str) -> str:
    """A zone's id without the number or card that tells it from its like.

    >>> family_of("hand-1"), family_of("build-TD"), family_of("trump-card")
    ('hand', 'build', 'trump-card')
    """
    return _NUMBER_OR_CARD.sub("", zone_id).strip("-_ ")


def _cards_named_by(fact: object) -> Cards | None:
    """Those of a fact that is a set of cards, or a joker. One card is a rank and a suit instead."""
    if isinstance(fact, Cards):
        return fact
    if _SOME_CARDS.fullmatch(text := str(fact)) and text not in _CARDS:
        return gather(map(Card, text.split()))
    return None


def _as_numbers(name: str, fact: object) -> list[tuple[str, float, Bounds]]:
    if fact is None:
        return []
    if isinstance(fact, bool):
        return [(name, fact, FLAG)]
    if isinstance(fact, (int, Real)):  # A bid of 0 is not the same as no bid.
        return [(name, float(fact), _NUMBER), (f"{name}?", 1, FLAG)]
    if isinstance(fact, (tuple, list)):
        return [each for n, part in enumerate(fact) for each in _as_numbers(f"{name}[{n}]", part)]
    if (text := str(fact)) in _RANKS:
        return [(name, _RANKS[text], _RANK)]
    if card := _CARDS.get(text):
        return _as_numbers(name, card.rank) + _as_numbers(name, card.suit)
    return [(f"{name}={value}", value == text, FLAG) for value in _alternatives_to(fact)]


def _alternatives_to(fact: object) -> list[str]:
    """All that a fact like this one may be, as far as its value tells."""
    if isinstance(fact, Enum):
        return [str(member) for member in type(fact)]
    return next((names for names in _NAMES_OF_SUITS if str(fact) in names), [str(fact)])
