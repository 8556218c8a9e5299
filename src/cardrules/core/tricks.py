"""Tricks, and which card takes one."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

from attrs import frozen

from cardrules.core._fast import constructor
from cardrules.core.cards import (
    NO_CARDS,
    Card,
    Cards,
    CardsLike,
    Suit,
    as_cards,
    from_bits,
    like_cards,
    pile,
)
from cardrules.core.cards._card import JOKER, as_card
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup, ParseError, quote

__all__ = ["Ranking", "Trick"]

Played: TypeAlias = Sequence[Card | str | None] | str

_USUAL = "23456789TJQKA"


@frozen
class Trick:
    """A finished trick."""

    leader: int
    cards: tuple[Card | None, ...]
    """In the order played, from the leader. ``None`` is a pass, or a seat that sits out."""
    winner: int


_new_trick = constructor(Trick)


class Ranking:
    """Which card beats which: a trump beats any other card, or else a higher one of its suit.

    Cards count by their faces, so of two like cards the first played wins. A joker that is no
    trump is beaten by any other card. A ranking is cheap to make.

    >>> ranking = Ranking(trumps="7D")
    >>> ranking.best("TC AH QC"), ranking.best("TC 7D AC")
    (Card('QC'), Card('7D'))
    >>> ranking.beating("QC")
    Cards('AC KC 7D')

    :param trumps: A suit, ``None``, or any cards, which stay in their own suits. Of two trumps of
        one rank, the first played wins. If there is a joker among them, jokers are the highest,
        and follow suit whenever a trump is led.
    :param ranks: From low to high. Any left out are lowest.
    :param trump_order: In place of `trumps`, the trumps from the highest down. They form a suit of
        their own, as the bowers do in Euchre. Name each face once: ``JK1`` stands for all jokers.
    """

    __slots__ = ("_beating", "_following", "_place", "trumps")

    trumps: Cards
    """The faces that are trumps."""

    def __init__(
        self,
        *,
        trumps: Suit | CardsLike | None = (),
        ranks: str = _USUAL,
        trump_order: CardsLike = (),
    ) -> None:
        # The tables are cached, so what they are made from must be hashable.
        trumps, trump_order = trumps or "", trump_order or ""
        named = trumps if isinstance(trumps, (str, Suit)) else as_cards(trumps)
        listed = trump_order if isinstance(trump_order, str) else pile(trump_order)
        self.trumps, self._beating, self._following, self._place = _tables(named, listed, ranks)

    def following(self, hand: CardsLike, trick: Played) -> Cards:
        """The cards of the hand that follow suit, or all if none does or the trick is empty.

        >>> Ranking(trump_order="JH JD AH KH QH TH 9H").following("JD AD 9H", "KH")
        Cards('JD 9H')
        """
        hand = as_cards(hand)
        for card in pile(trick) if isinstance(trick, str) else trick:
            if card is not None and (suit := self._following[as_card(card).face]._bits):
                following = hand._bits & suit
                return from_bits(following) if following else hand
        return hand

    def beating(self, card: Card | str, *, among: CardsLike | None = None) -> Cards:
        """The cards that take a trick in which `card` is the best so far.

        Only their faces are given, unless you ask for those `among` some cards, such as a hand.
        """
        faces = self._beating[as_card(card).face]
        return faces if among is None else like_cards(faces) & among

    def best(self, trick: Played) -> Card:
        """The card that takes the trick as it stands. ``None`` is a pass."""
        best = None
        for card in pile(trick) if isinstance(trick, str) else trick:
            if card is not None:
                card = card if type(card) is Card else Card(card)
                if best is None or card.face._bits & self._beating[best.face]._bits:
                    best = card
        if best is None:
            raise InvalidSetup("bad-position", "No card has been played to the trick.")
        return best

    def finish(self, trick: Played, leader: int) -> Trick:
        """The trick that these cards make, one from each seat.

        :param trick: The cards in the order played. ``None`` is a pass.
        :param leader: The seat that played the first.
        """
        cards = _read(trick)
        return _new_trick(leader, cards, (leader + cards.index(self.best(cards))) % len(cards))

    def sort_key(self, card: Card | str) -> int:
        """A key for ``sorted`` that lays out a hand as a player holds it.

        That is suit by suit with the trumps last, each from low to high.

        >>> sorted(Cards("AC 6C 9H AS"), key=Ranking(trumps="H").sort_key)
        [Card('6C'), Card('AC'), Card('AS'), Card('9H')]
        """
        return self._place[as_card(card).face]


def _read(trick: Played) -> tuple[Card | None, ...]:
    if isinstance(trick, str):
        return pile(trick)
    return tuple([card if card is None or type(card) is Card else Card(card) for card in trick])


class _Tables(NamedTuple):
    """All that a ranking knows. Each table has an entry for each face."""

    trumps: Cards
    beating: dict[Card, Cards]
    """The faces that beat it."""
    following: dict[Card, Cards]
    """The cards that follow suit when it is led."""
    place: dict[Card, int]
    """Where a player holds it, counted from the left."""


@lru_cache(maxsize=256)
def _tables(named: Suit | str | Cards, listed: str | tuple[Card, ...], ranks: str) -> _Tables:
    if named and listed:
        raise InvalidSetup("bad-rules", "Give a Ranking either trumps or trump_order, not both.")
    order = _faces_in_order(pile(listed))
    trumps = Cards(order) or _faces(named)
    by_rank = [DECK_52.of_rank(rank) for rank in _ranks_rising(ranks)]

    beating = {JOKER: NO_CARDS if JOKER in trumps else DECK_52}
    higher = Cards(JOKER)
    for equals in reversed(by_rank):
        for card in equals:
            beating[card] = (
                higher & trumps if card in trumps else higher.of_suit(card.suit) | trumps
            )
        higher |= equals
    for place, card in enumerate(order):
        beating[card] = Cards(order[:place])

    held = [*chain(*zip(*by_rank, strict=True)), JOKER]  # Suit by suit, each from low to high.
    rising_trumps = order[::-1] or [card for card in held if card in trumps]
    held = [card for card in held if card not in trumps] + rising_trumps
    places = {card: place for place, card in enumerate(held)}
    return _Tables(trumps, beating, _following(trumps, own_suit=bool(order)), places)


def _following(trumps: Cards, *, own_suit: bool) -> dict[Card, Cards]:
    """A joker that is a trump and the other trumps follow each other, whatever their suits."""
    faces = {JOKER: trumps if JOKER in trumps else NO_CARDS}
    for card in DECK_52:
        suit = DECK_52.of_suit(card.suit)
        if card in trumps:
            faces[card] = trumps if own_suit else suit | (trumps & JOKER)
        else:
            faces[card] = suit - trumps if own_suit else suit
    return {led: like_cards(following) for led, following in faces.items()}


def _ranks_rising(text: str) -> list[str]:
    ranks = "".join(text.upper().replace(",", " ").replace("10", "T").split())
    if len(set(ranks) & set(_USUAL)) != len(ranks):
        message = f"ranks may have each of {_USUAL} once, not {quote(text)}."
        raise InvalidSetup("bad-rules", message)
    return sorted(_USUAL, key=ranks.find)


def _faces_in_order(trump_order: tuple[Card, ...]) -> list[Card]:
    named: dict[Card, Card] = {}
    for card in trump_order:
        if (first := named.setdefault(card.face, card)) is not card:
            raise InvalidSetup(
                "bad-rules",
                f"trump_order can't rank {first} above {card}, since players can't tell the two "
                f"apart. Name only {card.face}, which stands for both. The first played then wins.",
            )
    return list(named)


def _faces(trumps: Suit | str | Cards) -> Cards:
    with suppress(ParseError):
        return DECK_52.of_suit(Suit(trumps))
    return like_cards(Cards(str(trumps))) & (DECK_52 | JOKER)
