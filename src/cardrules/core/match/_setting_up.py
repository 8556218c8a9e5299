"""What every game's ``position`` does: read cards or counts, deal the unknown cards, and score."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Number
from typing import Any, TypeAlias, TypeVar

from attrs import evolve

from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, gather, like_cards, piles
from cardrules.core.cards._matching import one_from_each
from cardrules.core.deck import random_keys, shuffled
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import LARGEST, blaming_setup, check_list
from cardrules.core.match import Match, MatchState
from cardrules.core.match._match import MissingMemo, with_result
from cardrules.core.positions import check_number, require
from cardrules.core.scoring import Item

S = TypeVar("S", bound=MatchState[Any])

Place: TypeAlias = tuple[Card, ...] | int
"""What a position says of a hand or a pile: its cards in order, or only how many there are."""


def read_places(places: Mapping[str, Any]) -> list[Place]:
    """The cards or the count that was given for each place, under a name such as "the stock".

    They are read together, so that each plain ``joker`` is another card.
    """
    counts = {
        name: check_number(given, f"The count for {name}", 0, LARGEST)
        for name, given in places.items()
        if isinstance(given, Number)
    }
    with blaming_setup("bad-position"):
        cards = piles(() if name in counts else given for name, given in places.items())
    return [counts.get(name) or named for name, named in zip(places, cards, strict=True)]


def read_place(given: CardsLike | int, name: str) -> Place:
    return read_places({name: given})[0]


def by_hand(hands: Iterable[CardsLike | int]) -> dict[str, CardsLike | int]:
    """The hands as :func:`read_places` takes them."""
    return {f"seat {seat}'s hand": hand for seat, hand in enumerate(check_list(hands, "hands"))}


def read_hands(hands: Iterable[CardsLike | int]) -> tuple[Place, ...]:
    return tuple(read_places(by_hand(hands)))


def named_in(place: Place) -> tuple[Card, ...]:
    return () if isinstance(place, int) else place


def deal_unknown(
    match: Match[Any],
    hands: Sequence[Place],
    stocks: Sequence[Place] = (),
    *,
    elsewhere: Iterable[Iterable[Card]] = (),
    known: Sequence[Cards] = (),
    needs: Sequence[Mapping[str, Cards]] = (),
    lacks: Sequence[Cards] = (),
    deck: Cards | None = None,
) -> tuple[tuple[Cards, ...], list[tuple[Card, ...]]]:
    """The hands and the stocks, with cards that nobody has named in place of each count.

    :param match: Its seed chooses the cards.
    :param stocks: The other places that may be counted.
    :param elsewhere: The cards of each other place, such as the table.
    :param known: By seat, cards that it is known to hold. A count includes them.
    :param needs: By seat, sets of cards of which it must hold one each, under words for the
        error, as in ``{"a card worth 10 for its build": tens}``.
    :param lacks: By seat, the cards that play has shown it not to hold.
    :param deck: The cards of the round, if they aren't the match's.
    """
    nothing = [NO_CARDS] * len(hands)
    known, lacks = known or nothing, lacks or nothing
    held = [_named_or_known(seat, hand, known[seat]) for seat, hand in enumerate(hands)]
    named: list[Iterable[Card]] = [*held, *map(named_in, stocks), *elsewhere]
    unnamed = _rest_of(match.deck if deck is None else deck, named)
    missing = [
        hand - len(held[seat]) if isinstance(hand, int) else 0 for seat, hand in enumerate(hands)
    ]
    wanted = sum(missing) + sum(pile for pile in stocks if isinstance(pile, int))
    require(
        wanted <= len(unnamed),
        f"The counts ask for {_cards(wanted)}, but the deck has only {len(unnamed)} besides "
        "those that are named.",
    )

    seats, choices = [], []  # For each unknown card in a hand, who gets it and what it may be.
    for seat, count in enumerate(missing):
        if count:
            seats += [seat] * count
            choices += _choices(seat, count, unnamed - lacks[seat], needs[seat] if needs else {})
    picked = one_from_each(choices, random_keys(len(choices), match.seed, "position"))
    if picked is None:
        raise _no_deal_fits([s for s, c in zip(seats, choices, strict=True) if c != unnamed])
    for seat, card in zip(seats, picked, strict=True):
        held[seat] |= card

    rest, dealt = shuffled(unnamed - gather(picked), match.seed, "position piles"), []
    for pile in stocks:
        if isinstance(pile, int):
            dealt.append(rest[:pile])
            rest = rest[pile:]
        else:
            dealt.append(pile)
    return tuple(held), dealt


def _named_or_known(seat: int, hand: Place, known: Cards) -> Cards:
    if isinstance(hand, int):
        message = f"Seat {seat} is known to hold {known}, but its count is only {hand}."
        require(len(known) <= hand, message)
        return known
    absent = known - hand
    require(not absent, f"Seat {seat} is known to hold {absent}, which isn't in its hand.")
    return gather(hand)


def _rest_of(deck: Cards, places: Iterable[Iterable[Card]]) -> Cards:
    """The cards of the deck that are in none of the places. No card may be in two."""
    cards = [card for place in places for card in place]
    rest, seen = deck - gather(cards), set()
    for card in cards:
        if card in seen:
            twins = rest & like_cards(card)
            advice = f" If there are two alike, call the other one {min(twins)}." if twins else ""
            raise InvalidSetup("bad-position", f"{card} is in two places.{advice}", card=card)
        seen.add(card)
    return rest


def _choices(seat: int, count: int, possible: Cards, needs: Mapping[str, Cards]) -> list[Cards]:
    """What each of a seat's unknown cards may be."""
    require(
        len(needs) <= count,
        f"Seat {seat} must hold {' and '.join(needs)}, but it has only {_cards(count)}.",
    )
    for words, cards in needs.items():
        message = f"Seat {seat} must hold {words}, but every such card is named elsewhere."
        require(cards & possible, message)
    require(
        count <= len(possible),
        f"Seat {seat} holds {_cards(count)}, but its play so far rules out all but "
        f"{len(possible)} of those that aren't named.",
    )
    return [cards & possible for cards in needs.values()] + [possible] * (count - len(needs))


def _no_deal_fits(seats: list[int]) -> InvalidSetup:
    whom = " and ".join(f"seat {seat}" for seat in dict.fromkeys(seats))
    message = f"Play has shown which cards {whom} must hold, and too few of those are left unnamed."
    return InvalidSetup("bad-position", message)


def _cards(count: int) -> str:
    return "1 unknown card" if count == 1 else f"{count} unknown cards"


def require_named(hands: Sequence[Place], why: str = "The round is finished") -> None:
    """Refuse a count for a hand of a finished round, since guessed cards must not be scored."""
    for seat, hand in enumerate(hands):
        message = f"{why}, so name the cards of seat {seat}'s hand. A count can't be scored."
        require(not isinstance(hand, int), message)


def scored(state: S, items: Sequence[Item]) -> S:
    """The checked closing position of a round that is finished."""
    try:
        closing = state.end_round(items)
        closing.check()
    except MissingMemo:  # A variant adds its memos afterwards, and then decides the match.
        return evolve(state, match=with_result(state.match, items), phase="deal")
    return closing
