"""What ``position`` does in both games: it lays out the cards, and scores a finished round."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Number
from typing import Any

from attrs import evolve, frozen

from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, gather, like_cards
from cardrules.core.cards import piles as read_piles
from cardrules.core.cards._card import JOKER
from cardrules.core.errors import ParseError, quote
from cardrules.core.errors._arguments import check_list
from cardrules.core.match import Match, with_seat
from cardrules.core.match._setting_up import (
    Place,
    by_hand,
    deal_unknown,
    named_in,
    read_places,
    require_named,
    scored,
)
from cardrules.core.positions import check_by_seat, check_seat, read_objects, read_pile, require
from cardrules.core.scoring import Item
from cardrules.rummy_family import piles
from cardrules.rummy_family.state import BaseMeld, S

_CLOSING_PHASES = ("deal", "over")


@frozen
class Given:
    """What a position says of the cards. Hands and the stock may be only counts."""

    hands: tuple[Place, ...]
    stock: Place
    discards: tuple[Card, ...]
    melds: tuple[Any, ...]
    known: tuple[Cards, ...]
    """By seat, the cards that everybody knows it to hold."""

    def card_picked_up(self, card: Card | str | None, seat: int) -> Card | None:
        """Read a card that a seat has just taken. A plain ``joker`` is one that it holds."""
        if card is None:
            return None
        cards = _read_among(card, self.known[seat] | named_in(self.hands[seat]))
        require(len(cards) == 1, f"Expected one card, not {quote(card)}.")
        return cards[0]

    def holding(self, seat: int, cards: Card | Cards) -> "Given":
        """The same, where a seat is known to hold some more cards."""
        return evolve(self, known=with_seat(self.known, seat, self.known[seat] | cards))

    def after_taking(self, card: Card | None, seat: int) -> "Given":
        """The same, where a seat holds the card that it has just taken, unless it is melded."""
        if card is None or card in piles.melded_cards(self.melds):
            return self
        return self.holding(seat, card)

    def dealt(self, match: Match[Any]) -> dict[str, Any]:
        """The fields of a state that hold its cards, with unknown cards dealt for each count."""
        face_up = [self.discards, *[meld.cards for meld in self.melds]]
        hands, [stock] = deal_unknown(
            match, self.hands, [self.stock], elsewhere=face_up, known=self.known
        )
        return {"hands": hands, "stock": stock, "discards": self.discards, "melds": self.melds}

    def shown(self, taken: Card | None, stock_is_known: bool) -> Cards:
        """The state's field ``shown``."""
        shown = gather(self.known) | (taken or ())
        if stock_is_known:
            require(not isinstance(self.stock, int), "A known stock must be named, not counted.")
            shown |= named_in(self.stock)
        return shown


def read_cards(
    hands: Iterable[CardsLike | int],
    stock: CardsLike | int,
    discards: CardsLike,
    melds: Iterable[BaseMeld | Mapping[str, object]],
    known: Mapping[int, CardsLike] | Iterable[CardsLike] | None,
    meld_class: type[BaseMeld],
) -> Given:
    """Read the arguments of ``position`` together, so that each plain ``joker`` is another card."""
    held, melds = by_hand(hands), check_list(melds, "melds")
    seen = _by_seat({} if known is None else known, len(held))
    in_melds = {f"meld {number}": _cards_of(meld) for number, meld in enumerate(melds)}
    in_counts = {
        f"what is known of {name}": cards if isinstance(hand, Number) else ()
        for (name, hand), cards in zip(held.items(), seen, strict=True)
    }
    places = in_melds | held | in_counts | {"the stock": stock, "the discards": discards}
    read = dict(zip(places, read_places(places), strict=True))
    for name in (*in_melds, *in_counts, "the discards"):
        require(not isinstance(read[name], int), f"Name the cards of {name}. A count won't do.")

    with_cards = [
        {**meld, "cards": read[name]} if isinstance(meld, Mapping) and "cards" in meld else meld
        for meld, name in zip(melds, in_melds, strict=True)
    ]
    known_cards = [
        named_in(read[beside]) or _read_among(cards, gather(named_in(read[hand])))
        for cards, hand, beside in zip(seen, held, in_counts, strict=True)
    ]
    return Given(
        hands=tuple(read[name] for name in held),
        stock=read["the stock"],
        discards=named_in(read["the discards"]),
        melds=read_objects(with_cards, meld_class, "melds"),
        known=tuple(map(gather, known_cards)),
    )


def _by_seat(
    known: Mapping[int, CardsLike] | Iterable[CardsLike], players: int
) -> Sequence[CardsLike]:
    if isinstance(known, Mapping):
        given = {check_seat(seat, players, "A seat in known"): known[seat] for seat in known}
        return [given.get(seat, ()) for seat in range(players)]
    listed = check_list(known, "known")
    check_by_seat(players, known=listed)
    return listed


def _cards_of(meld: object) -> object:
    return meld.get("cards", ()) if isinstance(meld, Mapping) else getattr(meld, "cards", ())


def _read_among(given: CardsLike, cards: Cards) -> tuple[Card, ...]:
    """Read cards that are named elsewhere too. A plain ``joker`` is one of `cards` if it can be."""
    with suppress(ParseError):
        return read_piles([like_cards(JOKER) - cards, given])[1]
    return read_pile(given)


def phase_to_start_in(phase: str) -> str:
    """A closing position is first laid out as if the next player were to draw."""
    return "draw" if phase in _CLOSING_PHASES else phase


def checked_or_scored(
    state: S, phase: str, given: Given, score: Callable[[S], Sequence[Item]]
) -> S:
    """The state if play can go on from it, or the closing position if its round is finished."""
    *others, last = state.phases
    wrong_phase = f"The phase must be {', '.join(others)} or {last}, not {quote(phase)}."
    require(state.in_round, wrong_phase)
    if piles.has_gone_out(state):
        require(state.hands.count(NO_CARDS) == 1, "Only one seat can go out, and have no cards.")
        require_named(given.hands, "A hand is empty and the round is finished")
        return scored(state, score(state))
    has_begun = state.stock or state.discards or state.melds  # Or else the stock was forgotten.
    if state.phase == "draw" and piles.is_blocked(state) and has_begun:
        cause = "The turn limit is reached" if state.stock else "There is no stock"
        require_named(given.hands, f"{cause} and the round is blocked")
        return scored(state, score(state))
    require(phase not in _CLOSING_PHASES, f"{wrong_phase} Nobody has gone out.")
    state.check()
    return state
