"""Cards, sets of cards and piles of cards."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, islice
from operator import getitem
from typing import Any, TypeAlias, TypeGuard, TypeVar

from cardrules.core.cards._bits import FIRST_PACK, ONE_SUIT, in_every_suit, with_like_cards
from cardrules.core.cards._card import (
    BY_TEXT,
    EVERY_CARD,
    JOKERS,
    Card,
    Rank,
    Suit,
    as_card,
    named_card,
)
from cardrules.core.cards._reading import plain, read_cards
from cardrules.core.errors import ParseError, quote

__all__ = ["Card", "Cards", "CardsLike", "Rank", "Suit", "gather", "like_cards", "pile"]

T = TypeVar("T")

LONGEST_TEXT = 1000
"""Room for every card, or for the names of a whole pack."""

CardsLike: TypeAlias = Card | str | Iterable[Card | str]
"""Whatever names cards: one card, a text such as ``"4C, 10♦"``, or a collection."""

_SUIT_BITS = {suit: (ONE_SUIT | ONE_SUIT << 52) << 13 * row for row, suit in enumerate(Suit)}
_EVERY_CARD = frozenset(EVERY_CARD)
_new = object.__new__


class Cards:
    """An immutable set of cards, iterated in deck order.

    It has the operators of a set. The other side may also be one card, or text.

    >>> hand = Cards("6H, 4c 10♦")
    >>> hand
    Cards('4C TD 6H')
    >>> "TD" in hand, len(hand), hand - "4C" | "AS"
    (True, 3, Cards('TD 6H AS'))
    """

    # Bit n stands for the nth card in deck order. A Card has the same attribute, so the
    # operators take either without asking which, and read anything else as a fallback.
    __slots__ = ("_bits",)

    _bits: int

    def __new__(cls, cards: CardsLike = ()) -> "Cards":
        return as_cards(cards)

    def of_suit(self, suit: Suit | str) -> "Cards":
        """Those of the cards that have this suit, from either pack."""
        return from_bits(self._bits & _SUIT_BITS[Suit(suit)])

    def of_rank(self, rank: Rank | str) -> "Cards":
        """Those of the cards that have this rank, from either pack."""
        return from_bits(self._bits & in_every_suit(1 << Rank(rank).number - 1))

    def union(self, *others: CardsLike) -> "Cards":
        """These cards and all the others."""
        bits = self._bits
        for other in others:
            bits |= as_cards(other)._bits
        return from_bits(bits)

    def isdisjoint(self, other: CardsLike) -> bool:
        """Whether the two have no card in common."""
        return not self._bits & (other if isinstance(other, _HAS_BITS) else Cards(other))._bits

    def __or__(self, other: CardsLike) -> "Cards":
        cards = _new(Cards)
        cards._bits = self._bits | (other if isinstance(other, _HAS_BITS) else Cards(other))._bits
        return cards

    def __and__(self, other: CardsLike) -> "Cards":
        cards = _new(Cards)
        cards._bits = self._bits & (other if type(other) is Cards else Cards(other))._bits
        return cards

    def __sub__(self, other: CardsLike) -> "Cards":
        cards = _new(Cards)
        cards._bits = self._bits & ~(other if isinstance(other, _HAS_BITS) else Cards(other))._bits
        return cards

    def __xor__(self, other: CardsLike) -> "Cards":
        return from_bits(self._bits ^ as_cards(other)._bits)

    def __rsub__(self, other: CardsLike) -> "Cards":
        return as_cards(other) - self

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __le__(self, other: CardsLike) -> bool:
        return not self._bits & ~(other if type(other) is Cards else Cards(other))._bits

    def __ge__(self, other: CardsLike) -> bool:
        return as_cards(other) <= self

    def __lt__(self, other: CardsLike) -> bool:
        other = as_cards(other)
        return self <= other and self != other

    def __gt__(self, other: CardsLike) -> bool:
        return as_cards(other) < self

    def __eq__(self, other: object) -> bool:
        return self._bits == other._bits if type(other) is Cards else NotImplemented

    def __hash__(self) -> int:
        return self._bits

    def __contains__(self, card: object) -> bool:
        if type(card) is Card:
            return self._bits & card._bits != 0
        return isinstance(card, str) and Card(card) in self

    def __iter__(self) -> Iterator[Card]:
        return iter(in_order(self))

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return self._bits != 0

    def __str__(self) -> str:
        return " ".join([card._text for card in self])

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Cards({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Cards, (str(self),)


_HAS_BITS = (Cards, Card)


def pile(cards: CardsLike) -> tuple[Card, ...]:
    """Read cards whose order matters. As everywhere, a card named twice is an error.

    Each plain ``joker`` is the first joker that isn't otherwise named.

    >>> pile("KS 2c"), pile("joker JK1")
    ((Card('KS'), Card('2C')), (Card('JK2'), Card('JK1')))
    """
    if isinstance(cards, Cards):
        return in_order(cards)
    if type(cards) in (tuple, list) and _are_distinct_cards(cards):
        return tuple(cards)
    named = _named(cards)
    return named if _are_distinct_cards(named) else _each_once(_with_jokers(named, taken=named))


def piles(places: Iterable[CardsLike]) -> list[tuple[Card, ...]]:
    """Read the places of one table together, so that each plain ``joker`` is another card."""
    named = list(map(_named, places))
    taken, read = set(chain(*named)), []
    for cards in named:
        read.append(_each_once(_with_jokers(cards, taken)))
        taken.update(read[-1])
    return read


def _named(cards: CardsLike) -> tuple[Card | None, ...]:
    """The cards in the order given, with ``None`` for a joker that may be any."""
    if isinstance(cards, str):
        if len(cards) > LONGEST_TEXT:
            raise ParseError.because(
                "too-long/cards",
                "Expected at most {limit} characters of cards.",
                limit=LONGEST_TEXT,
            )
        in_notation = tuple(map(BY_TEXT.get, plain(cards).replace(",", " ").split()))
        return in_notation if all(in_notation) else tuple(map(BY_TEXT.get, read_cards(cards)))
    if isinstance(cards, Card):
        return (cards,)
    if not isinstance(cards, Iterable):
        raise ParseError.because(
            "bad-card/not-cards", "Expected cards, such as '4C 6H', not {text}.", text=quote(cards)
        )
    return tuple(map(named_card, islice(cards, len(EVERY_CARD) + 1)))  # More must repeat a card.


def _with_jokers(named: tuple[Card | None, ...], taken: Container[Card | None]) -> list[Card]:
    """The cards, with the first jokers that aren't `taken` in the open places."""
    spare = [joker for joker in JOKERS if joker not in taken]
    if named.count(None) > len(spare):
        raise ParseError.because(
            "card-twice/jokers", "There are only {limit} jokers.", limit=len(JOKERS)
        )
    return [card or spare.pop(0) for card in named]


def _each_once(cards: list[Card]) -> tuple[Card, ...]:
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise ParseError.because("card-twice", "{card} is named twice.", card=card)
    return tuple(cards)


def _are_distinct_cards(cards: Any) -> TypeGuard[tuple[Card, ...]]:
    try:
        return len(_EVERY_CARD.intersection(cards)) == len(cards)
    except TypeError:  # What can't be hashed is no card.
        return False


def as_cards(cards: CardsLike) -> Cards:
    """What ``Cards(...)`` does, as a function that attrs and mypy know as a converter."""
    if type(cards) is Cards:
        return cards
    return from_bits(cards._bits) if type(cards) is Card else gather(pile(cards))


def gather(cards: Iterable[Card | Cards]) -> Cards:
    """One set from cards and sets of cards, such as a state's ``hands``. It reads no text.

    >>> gather([Cards("4C 6H"), Card("TD")])
    Cards('4C TD 6H')
    """
    bits = 0
    for card in cards:
        bits |= card._bits
    gathered = _new(Cards)
    gathered._bits = bits
    return gathered


def from_bits(bits: int) -> Cards:
    cards = _new(Cards)
    cards._bits = bits
    return cards


def like_cards(cards: CardsLike) -> Cards:
    """Every card that has the same face as one of these, in either pack.

    >>> like_cards("QS")
    Cards('QS QS2')
    """
    return from_bits(with_like_cards(as_cards(cards)._bits))


def has_like_card(cards: Card | Cards, among: Cards) -> bool:
    """Whether another card `among` some has the face of one of these."""
    bits = cards._bits
    return bits | among._bits > FIRST_PACK and with_like_cards(bits) & among._bits & ~bits != 0


def by_face(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards in an order that doesn't tell which pack each is of."""
    return tuple(sorted(cards, key=lambda card: card.face._bits))


def per_card(make: Callable[[Card], T]) -> Callable[[Cards], tuple[T, ...]]:
    """A function from a set of cards to a shared object for each, such as the move that plays it.

    It looks up eight cards at a time, in tables that are small enough to stay in the CPU's cache.
    """
    tables = []
    for start in range(0, len(EVERY_CARD), 8):
        table: list[tuple[T, ...]] = [()]
        for made in map(make, EVERY_CARD[start : start + 8]):
            table += [(*earlier, made) for earlier in table]
        tables.append(table)
    t1, t2, t3, t4, t5, t6, t7 = tables[:7]

    def each(cards: Cards) -> tuple[T, ...]:
        if (bits := cards._bits) > FIRST_PACK:
            return sum(map(getitem, tables, bits.to_bytes(len(tables), "little")), ())
        b1, b2, b3, b4, b5, b6, b7 = bits.to_bytes(7, "little")
        return t1[b1] + t2[b2] + t3[b3] + t4[b4] + t5[b5] + t6[b6] + t7[b7]

    return each


in_order = per_card(as_card)
NO_CARDS = Cards()
