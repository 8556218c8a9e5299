"""Picking a different card from each of several sets."""

from collections.abc import Sequence

from cardrules.core.cards import Card, Cards, from_bits, in_order
from cardrules.core.deck import random_keys

_STIRS = 10
"""How many exchanges are tried for each card."""


def one_from_each(sets: Sequence[Cards], luck: Sequence[int] = ()) -> list[Card] | None:
    """A card of its own for each set, or ``None`` if that can't be done.

    `luck` has a random number for each set, to choose among the cards that are free.

    >>> one_from_each([Cards("TC TD"), Cards("TC")])
    [Card('TD'), Card('TC')]
    """
    picks: dict[int, Card] = {}
    taken = 0

    def pick(place: int, asked: set[int]) -> bool:
        nonlocal taken
        if free := in_order(from_bits(sets[place]._bits & ~taken)):
            card = picks[place] = free[luck[place] % len(free) if luck else 0]
            taken |= card._bits
            return True
        # Every card is spoken for, so ask the holders in turn to make do with another.
        for holder, card in list(picks.items()):
            if card in sets[place] and holder not in asked:
                asked.add(holder)
                if pick(holder, asked):
                    picks[place] = card
                    return True
        return False

    if all(pick(place, {place}) for place in range(len(sets))):
        return [picks[place] for place in range(len(sets))]
    return None


def stirred(cards: list[Card], sets: list[Cards], seed: int | str) -> list[Card]:
    """Pass cards round between places where they fit, as the first choice found favours some.

    Three places take part, since each of three seats may lack what one of the others could give.
    """
    count, fits = len(cards), [among._bits for among in sets]
    for key in random_keys(_STIRS * count, seed, "stir"):
        a, b, c = key % count, (key >> 20) % count, (key >> 40) % count
        if a == b:
            continue
        if key >> 63 or c in (a, b):
            if fits[a] & cards[b]._bits and fits[b] & cards[a]._bits:
                cards[a], cards[b] = cards[b], cards[a]
        elif fits[a] & cards[b]._bits and fits[b] & cards[c]._bits and fits[c] & cards[a]._bits:
            cards[a], cards[b], cards[c] = cards[b], cards[c], cards[a]
    return cards
