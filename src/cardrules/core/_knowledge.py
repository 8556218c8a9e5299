"""What is known of the hidden hands, and dealing the unseen cards so that they fit it."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from cardrules.core._cards.matching import one_from_each, stirred
from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, gather
from cardrules.core.deck import random_keys, shuffled
from cardrules.core.errors import InvalidSetup

Known: TypeAlias = CardsLike | Mapping[int, CardsLike | None] | Sequence[CardsLike | None] | None
"""Cards by seat, in a mapping or in a sequence. Or just cards, whoever holds them."""


def by_seat(known: Any, holders: Sequence[Cards]) -> tuple[list[Cards], Cards]:
    """The cards of each seat, and those of no seat. Cards without one go to their `holders`."""
    players = len(holders)
    is_listed = isinstance(known, list | tuple) and len(known) == players
    if is_listed and not all(map(_is_one_card, known)):
        known = dict(enumerate(known))
    if isinstance(known, Mapping):
        return [Cards(known.get(seat) or NO_CARDS) for seat in range(players)], NO_CARDS
    cards = Cards(known or NO_CARDS)
    return [held & cards for held in holders], cards - gather(holders)


def _is_one_card(entry: object) -> bool:
    return isinstance(entry, Card | str) and len(Cards(entry)) == 1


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
            raise _no_deal_fits()
        if is_restricted:
            spare = unseen - gather(cards)
            cards = stirred([*cards, *spare], sets + [unseen] * len(spare), seed)[: len(sets)]
        for (seat, _), card in zip(places, cards, strict=True):
            hands[seat] |= card
        unseen -= gather(cards)
    missing = [size - len(hand) for size, hand in zip(sizes, hands, strict=True)]
    if min(missing) < 0 or sum(missing) > len(unseen):
        raise _no_deal_fits()
    rest = shuffled(unseen, seed, "hands") if any(missing) else ()
    for seat, count in enumerate(missing):
        hands[seat], rest = hands[seat] | gather(rest[:count]), rest[count:]
    return tuple(hands)


def _no_deal_fits() -> InvalidSetup:
    return InvalidSetup("bad-position", "No deal of the unseen cards fits this view.")
