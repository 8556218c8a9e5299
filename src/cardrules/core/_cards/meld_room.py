"""Which cards fit the melds on a table."""

from functools import reduce
from operator import or_
from typing import Protocol

from cardrules.core.cards import Card, Cards, from_bits
from cardrules.core.melds import Aces, extensions


class _Laid(Protocol):
    @property
    def cards(self) -> Cards: ...


class Room:
    """The cards that the melds on a table have room for."""

    __slots__ = ("_anywhere", "_by_meld", "aces", "laid")

    def __init__(self, laid: tuple[_Laid, ...], aces: Aces) -> None:
        self.laid, self.aces = laid, aces
        self._by_meld = [extensions(meld.cards, aces=aces)._bits for meld in laid]
        self._anywhere = reduce(or_, self._by_meld, 0)

    def fits(self, cards: Card | Cards) -> list[tuple[int, Cards]]:
        """The number of each meld that some of the cards fit, and those cards."""
        if not (bits := cards._bits & self._anywhere):
            return []
        return [(n, from_bits(bits & ends)) for n, ends in enumerate(self._by_meld) if bits & ends]


_last = Room((), "low")


def room_in(laid: tuple[_Laid, ...], aces: Aces) -> Room:
    """Melds seldom change, so the last answer is kept for the very same tuple of them."""
    global _last
    room = _last  # Read and replaced whole, so that threads can't mix two.
    if room.laid is not laid or room.aces != aces:
        room = _last = Room(laid, aces)
    return room
