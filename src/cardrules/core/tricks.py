"""Tricks, and which card takes one."""

from collections.abc import Sequence

from attrs import frozen

from cardrules.core._cards.card import JOKER
from cardrules.core._fast import constructor
from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, as_cards, like_cards, pile
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup, quote

__all__ = ["Ranking", "Trick"]

_USUAL = "23456789TJQKA"


@frozen
class Trick:
    """A finished trick."""

    leader: int
    cards: tuple[Card | None, ...]
    """In the order played, from the leader. ``None`` stands for a pass."""
    winner: int


_new_trick = constructor(Trick)


class Ranking:
    """Which card beats which: a trump beats any other card, or else a higher one of its suit.

    `ranks` goes from low to high, and any left out are lowest. `trumps` may be a suit's
    cards, or any others; of two trumps of one rank, the first played wins.

    Cards count by their faces, so of two like cards the first played wins too. If `trumps`
    has a joker, jokers are the highest trumps. Otherwise any other card beats a joker.

    >>> ranking = Ranking(trumps="7D")
    >>> ranking.best("TC AH QC"), ranking.best("TC 7D AC")
    (Card('QC'), Card('7D'))
    >>> ranking.beating("QC")
    Cards('AC KC 7D')
    """

    __slots__ = ("_beating",)

    def __init__(self, *, trumps: CardsLike = (), ranks: str = _USUAL) -> None:
        trumps = like_cards(as_cards(trumps)) & (DECK_52 | JOKER)
        if len(set(ranks) & set(_USUAL)) != len(ranks):
            message = f"ranks may have each of {_USUAL} once, not {quote(ranks)}."
            raise InvalidSetup("bad-rules", message)
        self._beating = {JOKER: NO_CARDS if JOKER in trumps else DECK_52}  # All are faces.
        higher = trumps & JOKER
        for rank in sorted(_USUAL, key=ranks.find)[::-1]:
            for card in DECK_52.of_rank(rank):
                plain = higher.of_suit(card.suit) | trumps
                self._beating[card] = higher & trumps if card in trumps else plain
            higher |= DECK_52.of_rank(rank)

    def beating(self, card: Card | str, *, among: CardsLike | None = None) -> Cards:
        """The cards that take a trick in which `card` is the best so far.

        Only their faces are given, unless you ask for those `among` some cards, such as a hand.
        """
        faces = self._beating[(card if type(card) is Card else Card(card)).face]
        return faces if among is None else like_cards(faces) & among

    def best(self, trick: Sequence[Card | str | None] | str) -> Card:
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

    def finish(self, trick: Sequence[Card | str | None] | str, leader: int) -> Trick:
        """The trick that these cards make, one from each seat.

        :param trick: The cards in the order played. ``None`` is a pass.
        :param leader: The seat that played the first.
        """
        cards = _read(trick)
        return _new_trick(leader, cards, (leader + cards.index(self.best(cards))) % len(cards))


def _read(trick: Sequence[Card | str | None] | str) -> tuple[Card | None, ...]:
    if isinstance(trick, str):
        return pile(trick)
    return tuple([card if card is None or type(card) is Card else Card(card) for card in trick])
