"""What cards are worth."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, Rank, as_cards, gather
from cardrules.core.cards._card import EVERY_CARD, JOKER, PACK
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, blaming_setup, check_int

__all__ = ["FACE_VALUES", "CardValues"]

Worth: TypeAlias = int | Iterable[int]
ValueTable: TypeAlias = (
    Mapping[str, Worth]
    | Mapping[Rank, Worth]
    | Mapping[Card, Worth]
    | Mapping[str | Rank | Card, Worth]
)


_BY_RANK = {rank.value: tuple(DECK_52.of_rank(rank)) for rank in Rank}


class CardValues:
    """What each card is worth, which may be several values or none. It can't be changed.

    Write it by rank, with exceptions by card. A card that isn't named has no value.
    A card of the second pack is worth the same as its face. The jokers have a value only if
    one is given under ``"joker"``.

    >>> values = CardValues({"A": (1, 14), "2": 2, "2S": (2, 15)})
    >>> values["AH"], values["2C"], values["2S"], values["KD"]
    ((1, 14), (2,), (2, 15), ())
    """

    __slots__ = ("_hash", "_values", "_worth")

    def __init__(self, table: "ValueTable | CardValues") -> None:
        by_face = table._values if isinstance(table, CardValues) else _read(table)
        self._values: dict[Card, tuple[int, ...]] = {
            card: by_face.get(card.face, ()) for card in EVERY_CARD
        }
        self._hash = hash(tuple(self._values.values()))
        self._worth = {value: gather(cards) for value, cards in by_value(EVERY_CARD, self).items()}

    def __getitem__(self, card: Card | str) -> tuple[int, ...]:
        return self._values[card if type(card) is Card else Card(card)]

    __iter__ = None  # Otherwise Python would try to iterate by index.

    def worth(self, value: int, *, among: CardsLike | None = None) -> Cards:
        """The cards that can count as `value`: those of one pack, or those `among` some others."""
        return self._worth.get(value, NO_CARDS) & (DECK_52 if among is None else among)

    def total(self, cards: CardsLike) -> int:
        """What the cards add up to, each at its lowest value."""
        return sum([values[0] for card in as_cards(cards) if (values := self._values[card])])

    def replace(self, changes: ValueTable) -> "CardValues":
        """A table like this one, but for the ranks and cards named.

        >>> FACE_VALUES.replace({"J": 10, "Q": 10, "K": 10}).total("AC KH")
        11
        """
        by_face = {card: self._values[card] for card in (*PACK, JOKER)} | _read(changes)
        return CardValues({_key(face): worth for face, worth in by_face.items()})

    def to_dict(self) -> dict[str, tuple[int, ...]]:
        """The table by rank and then by exception, in a form that the constructor takes."""
        ranks: dict[str, tuple[int, ...]] = {}
        exceptions: dict[str, tuple[int, ...]] = {}
        for rank, cards in _BY_RANK.items():
            values = [self._values[card] for card in cards]
            ranks[rank] = usual = max(values, key=values.count)
            exceptions |= {str(card): self[card] for card in cards if self._values[card] != usual}
        if self._values[JOKER]:
            exceptions["joker"] = self._values[JOKER]
        return ranks | exceptions

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, CardValues) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        table = {name: v[0] if len(v) == 1 else v for name, v in self.to_dict().items()}
        return f"CardValues({table})"

    def __reduce__(self) -> tuple[object, ...]:
        return CardValues, (self.to_dict(),)


def values_by_card(values: CardValues) -> Mapping[Card, tuple[int, ...]]:
    """The table as a plain mapping, which is quicker to ask in a loop."""
    return values._values


def by_value(cards: Iterable[Card], values: CardValues) -> dict[int, list[Card]]:
    """Each value among the cards, and those that have it."""
    found: dict[int, list[Card]] = {}
    for card in cards:
        for value in values._values[card]:
            found[value] = found[value] + [card] if value in found else [card]
    return found


def as_values(table: ValueTable | CardValues) -> CardValues:
    """A converter for options. A plain table must name every rank, or it might mean a change."""
    if isinstance(table, CardValues):
        return table
    if unnamed := DECK_52 - gather(_read(table)):
        message = (
            f"The card values leave out {min(unnamed)}. Name every rank, with [] for no value, "
            "or start from other values by their replace()."
        )
        raise InvalidSetup("bad-rules", message, cards=unnamed)
    return CardValues(table)


def _read(table: ValueTable) -> dict[Card, tuple[int, ...]]:
    if not isinstance(table, Mapping):
        raise InvalidSetup(
            "bad-rules", f"Card values are written like {{'A': (1, 14)}}, not {quote(table)}."
        )
    by_rank: dict[Card, tuple[int, ...]] = {}
    by_card: dict[Card, tuple[int, ...]] = {}
    with blaming_setup("bad-rules"):
        for name, worth in table.items():
            if isinstance(name, Rank) or (
                isinstance(name, str) and (len(name) < 2 or name == "10")
            ):
                by_rank |= dict.fromkeys(DECK_52.of_rank(name), _numbers(name, worth))
            elif isinstance(name, str) and name.lower() == "joker":
                by_card[JOKER] = _numbers("a joker", worth)
            else:
                by_card[_face(Card(name))] = _numbers(name, worth)
    return by_rank | by_card


def _face(card: Card) -> Card:
    if card not in DECK_52:
        why = 'Write "joker"' if card.is_joker else f"It is worth the same as {card.face}"
        raise InvalidSetup("bad-rules", f"Card values can't name {card}. {why}.", card=card)
    return card


def _key(face: Card) -> str:
    return "joker" if face.is_joker else str(face)


def _numbers(name: object, worth: Worth) -> tuple[int, ...]:
    numbers = worth if isinstance(worth, Iterable) and not isinstance(worth, str) else [worth]
    checked = {
        check_int(n, f"The value of {name}", -LARGEST, LARGEST, "bad-rules") for n in numbers
    }
    return tuple(sorted(checked))


FACE_VALUES = CardValues({rank: rank.number for rank in Rank})
"""Each card counts its number, from 1 for the ace to 13 for the king."""
