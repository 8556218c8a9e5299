"""Picking a different card from each of several sets."""

from collections.abc import Sequence

from cardrules.core.cards import Card, Cards, from_bits, in_order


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
