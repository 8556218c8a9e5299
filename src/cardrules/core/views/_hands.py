"""What is known of the hidden hands, and dealing the unseen cards so that they fit it."""

from collections.abc import Sequence

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.cards._matching import one_from_each
from cardrules.core.deck import random_keys, shuffled
from cardrules.core.errors import InvalidSetup

_STIRS = 10
"""How many exchanges are tried for each card."""


def filled(
    hands: list[Cards],
    sizes: Sequence[int],
    unseen: Cards,
    seed: int | str,
    clues: Sequence[Sequence[Cards]],
    lacks: Sequence[Cards],
) -> tuple[Cards, ...]:
    """The hands filled up at random, with a card for each clue and none that a seat lacks."""
    places = []  # Each is a seat, and the cards that it may get there.
    is_restricted = any(unseen & cards for cards in lacks)
    for seat, size in enumerate(sizes):
        room = size - len(hands[seat])
        wanted = [*clues[seat]] if room > 0 and seat < len(clues) else []
        if is_restricted:
            wanted += [unseen] * (room - len(wanted))
        places += [(seat, (unseen & among) - lacks[seat]) for among in wanted]
    if places:
        sets = [among for _, among in places]
        if (cards := one_from_each(sets, random_keys(len(sets), seed, "clues"))) is None:
            raise no_deal_fits()
        if is_restricted:
            spare = unseen - gather(cards)
            cards = _stirred([*cards, *spare], sets + [unseen] * len(spare), seed)[: len(sets)]
        for (seat, _), card in zip(places, cards, strict=True):
            hands[seat] |= card
        unseen -= gather(cards)
    missing = [size - len(hand) for size, hand in zip(sizes, hands, strict=True)]
    if min(missing) < 0 or sum(missing) > len(unseen):
        raise no_deal_fits()
    rest = shuffled(unseen, seed, "hands") if any(missing) else ()
    for seat, count in enumerate(missing):
        hands[seat], rest = hands[seat] | gather(rest[:count]), rest[count:]
    return tuple(hands)


def unmet(clues: Sequence[Cards], held: Cards) -> list[Cards]:
    """The clues that are left when each of some cards has met the narrowest one that it fits."""
    left = [*clues]
    for card in held if clues else ():
        if fitting := [among for among in left if card in among]:
            left.remove(min(fitting, key=len))
    return left


def no_deal_fits() -> InvalidSetup:
    return InvalidSetup("bad-position", "No deal of the unseen cards fits this view.")


def _stirred(cards: list[Card], sets: list[Cards], seed: int | str) -> list[Card]:
    """Pass cards round between places where they fit, as the first choice found favours some.

    Three places take part, since each of three seats may lack what one of the others could give.
    """
    count, fits = len(cards), [frozenset(among) for among in sets]
    for key in random_keys(_STIRS * count, seed, "stir"):
        a, b, c = key % count, (key >> 20) % count, (key >> 40) % count
        if a == b:
            continue
        if key >> 63 or c in (a, b):
            if cards[b] in fits[a] and cards[a] in fits[b]:
                cards[a], cards[b] = cards[b], cards[a]
        elif cards[b] in fits[a] and cards[c] in fits[b] and cards[a] in fits[c]:
            cards[a], cards[b], cards[c] = cards[b], cards[c], cards[a]
    return cards
