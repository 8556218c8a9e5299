"""Sets and runs, for games of the Rummy family.

Cards count by their faces. A joker is wild: it stands for any card that the meld lacks, and a
meld needs one card that is no joker. The functions know the usual melds, in which no face comes
twice. A :class:`Melding` knows others.
"""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import islice
from operator import or_
from typing import Literal, TypeAlias, final, get_args

from attrs import field, frozen

from cardrules.core.cards import Card, Cards, CardsLike, Rank, as_cards, by_face, from_bits, gather
from cardrules.core.cards._bits import (
    ALL_JOKERS,
    FIRST_PACK,
    ONE_SUIT,
    ROWS,
    in_every_suit,
    natural_faces,
    with_like_cards,
)
from cardrules.core.cards._card import EVERY_CARD
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup, TooManyMoves, quote
from cardrules.core.errors._arguments import blaming_setup
from cardrules.core.melds._arranging import Arranging, first_choice
from cardrules.core.melds._wild_melds import (
    ACE_LOW,
    Fillings,
    every_choice,
    leading_wilds,
    run_starts,
    runs_through,
    set_through,
    stretches,
    wild_melds,
)
from cardrules.core.sums._subset_sums import unique
from cardrules.core.values import CardValues, as_values

__all__ = [
    "Aces",
    "Melding",
    "extensions",
    "in_run_order",
    "is_meld",
    "is_run",
    "is_set",
    "melds",
]

Aces: TypeAlias = Literal["low", "either", "wrap"]
"""Where the ace goes in a run: below the two, also above the king, or between them."""

_TWO_SUITS = ONE_SUIT | ONE_SUIT << 13
_MOST_MELDS = 100_000


def _as_ranks(ranks: str | Iterable[Rank | str]) -> str:
    if not isinstance(ranks, Iterable):
        raise InvalidSetup("bad-rules", f"ranks is written like 'A234567JQK', not {quote(ranks)}.")
    return _read_ranks(ranks if isinstance(ranks, str) else " ".join(map(str, ranks)))


@lru_cache(maxsize=256)
def _read_ranks(text: str) -> str:
    with blaming_setup("bad-rules"):
        ranks = "".join([Rank(name).value for name in re.findall(r"10|[^\s,]", text)])
    if len(set(ranks)) < len(ranks):
        message = f"ranks must name each rank once, not {quote(text)}. For the corner, use aces."
        raise InvalidSetup("bad-rules", message)
    return ranks


def _as_faces(cards: CardsLike) -> Cards:
    if type(cards) is not Cards:
        with blaming_setup("bad-rules"):
            cards = Cards(cards)
    return from_bits(natural_faces(cards._bits))


@final
@frozen(kw_only=True, cache_hash=True)
class Melding:
    """What makes a meld. By default, it is what the functions of this module know.

    >>> deuces = Melding(wild=DECK_52.of_rank("2"))
    >>> deuces.is_meld("7C 7D 2S"), deuces.extensions("7H 2S 9H", among="6H 8H JH 2C")
    (True, Cards('2C 6H 8H'))
    >>> Melding(ranks="A234567JQK").melds("6C 7C JC KC")
    [Cards('6C 7C JC')]
    """

    aces: Aces = "low"
    """Whether the first of the `ranks` may also follow the last, as in :data:`Aces`."""
    ranks: str = field(default=ACE_LOW, converter=_as_ranks)
    """The order that runs follow. A rank that is left out can only be in a set."""
    wild: Cards = field(default=Cards(), converter=_as_faces)
    """The faces that stand for any card, as jokers do, or count as themselves. A meld needs one
    card that counts as itself."""
    like_cards: bool = False
    """Whether a set may have a face twice, and any size from three."""

    _row: str = field(init=False, eq=False, repr=False)
    _wild_bits: int = field(init=False, eq=False, repr=False)

    @_row.default
    def _ranks_in_a_row(self) -> str:
        if self.aces not in ("low", "either", "wrap"):
            message = f"aces must be 'low', 'either' or 'wrap', not {quote(self.aces)}."
            raise InvalidSetup("bad-rules", message)
        return self.ranks + {"low": "", "either": self.ranks[:1], "wrap": self.ranks}[self.aces]

    @_wild_bits.default
    def _every_wild_card(self) -> int:
        return with_like_cards(self.wild._bits) | ALL_JOKERS

    def is_meld(self, cards: CardsLike) -> bool:
        """Whether the cards are a set or a run."""
        cards, wild = as_cards(cards), self._wild_bits
        if not cards._bits & ~wild:
            wild -= sum(leading_wilds(cards._bits, self._row)[:1])  # One counts as itself.
        return bool(run_starts(cards, self._row, wild)) or _is_set(cards, wild, self.like_cards)

    def melds(self, cards: CardsLike) -> list[Cards]:
        """Every set and run that can be made from the cards.

        A large hand with several wild cards can make millions. More than 100,000 raise
        :class:`~cardrules.TooManyMoves`.
        """
        return _listed(each_meld(self, as_cards(cards)))

    def extensions(self, meld: CardsLike, *, among: CardsLike | None = None) -> Cards:
        """The cards that can each be added to a meld so that it is still one.

        They are those of one pack, or those `among` some cards, such as a hand. A wild card in
        the meld may come to stand for another card than before.
        """
        among = DECK_52 if among is None else as_cards(among)
        return from_bits(_extensions(self, as_cards(meld)._bits) & among._bits)

    def arrange(self, cards: CardsLike, values: CardValues) -> list[Cards]:
        """Melds with no card in common, which leave the least value outside them.

        What they leave is the deadwood of Gin Rummy. Among equals, they leave the fewest cards.
        Dozens of cards with many wild ones may raise :class:`~cardrules.TooManyMoves`.

        :param values: What a card costs if it is left, at its lowest value.

        >>> from cardrules.core.values import FACE_VALUES
        >>> Melding().arrange("7C 7D 7H 8H 9H KS", FACE_VALUES)
        [Cards('7H 8H 9H')]
        """
        cards, values = as_cards(cards), as_values(values)
        melds = _listed(each_meld(self, cards, first_choice))
        if not (wilds := cards._bits & self._wild_bits) and len(melds) < 2:
            return [meld for meld in melds if values.total(meld) >= 0]
        useful, weight = gather(melds) | from_bits(wilds), len(cards) + 1
        costs = {card._bits: weight * min(values[card], default=0) + 1 for card in useful}
        best = Arranging(melds, wilds, self._row, costs).best(useful._bits)
        return [from_bits(meld) for meld in best.melds]


USUAL = {aces: Melding(aces=aces) for aces in get_args(Aces)}


def _usual(aces: Aces) -> Melding:
    return USUAL.get(aces) or Melding(aces=aces)


def is_set(cards: CardsLike) -> bool:
    """Whether the cards are three or four of one rank, in different suits.

    >>> is_set("7C 7H2 JK1"), is_set("7C 7H 7H2")
    (True, False)
    """
    return _is_set(as_cards(cards), ALL_JOKERS, like_cards=False)


def is_run(cards: CardsLike, *, aces: Aces = "low") -> bool:
    """Whether the cards are from three to thirteen in a row, in one suit.

    >>> is_run("QH KH AH"), is_run("QH KH AH", aces="either"), is_run("7H JK1 9H")
    (False, True, True)
    """
    return bool(run_starts(as_cards(cards), _usual(aces)._row))


def is_meld(cards: CardsLike, *, aces: Aces = "low") -> bool:
    """Whether the cards are a set or a run.

    :param aces: Where an ace may go in a run, as in :data:`Aces`.
    """
    return _usual(aces).is_meld(cards)


def melds(cards: CardsLike, *, aces: Aces = "low") -> list[Cards]:
    """Every set and run that can be made from the cards, as :meth:`Melding.melds` gives them.

    :param aces: Where an ace may go in a run, as in :data:`Aces`.

    >>> melds("5H 6H 7H 7C 7S")
    [Cards('7C 7H 7S'), Cards('5H 6H 7H')]
    """
    return _usual(aces).melds(cards)


def extensions(meld: CardsLike, *, aces: Aces = "low", among: CardsLike | None = None) -> Cards:
    """The cards that can each be added to a meld, as :meth:`Melding.extensions` gives them.

    :param aces: Where an ace may go in a run, as in :data:`Aces`.

    >>> extensions("5H 6H 7H"), extensions("5H 6H 7H", among="4H2 9H JK1")
    (Cards('4H 8H'), Cards('4H2 JK1'))
    """
    return _usual(aces).extensions(meld, among=among)


def in_run_order(cards: Cards) -> tuple[Card, ...]:
    """A meld as it is laid out: a run through the ace starts after its gap."""
    return laid_out(USUAL["wrap"], cards)


def wild_among(melding: Melding, cards: Cards) -> Cards:
    return from_bits(cards._bits & melding._wild_bits)


@lru_cache(maxsize=256)
def laid_out(melding: Melding, cards: Cards) -> tuple[Card, ...]:
    """A run from its lowest rank up, with wild cards in its gaps. In a set, they come last."""
    wilds, row = by_face(wild_among(melding, cards)), melding._row
    naturals = by_face(cards - wilds)
    starts = run_starts(cards, row, melding._wild_bits)
    if not starts:
        return naturals + wilds
    own_suit = by_face(cards.of_suit(naturals[0].suit))
    by_rank = {card.rank.value: card for card in (*own_suit, *naturals)}
    runs = [row[row.index(start.value) :][: len(cards)] for start in starts]
    run = max(runs, key=lambda run: (sum(rank in by_rank for rank in run), run[0] in by_rank))
    in_place = [by_rank.get(rank) for rank in run]
    if sum(map(bool, in_place)) == 1 and _is_set(cards, melding._wild_bits, melding.like_cards):
        return naturals + wilds
    spare = (card for card in wilds if card not in in_place)
    return tuple([card or next(spare) for card in in_place])


def each_meld(melding: Melding, cards: Cards, fillings: Fillings = every_choice) -> Iterable[Cards]:
    """The melds among the cards: a list if there can't be many, or else the smallest first."""
    bits, row = cards._bits, melding._row
    if bits > FIRST_PACK or bits & melding.wild._bits:
        wild = melding._wild_bits
        readings = wild_melds(
            cards, row, wild=wild, like_cards=melding.like_cards, fillings=fillings
        )
        return unique(meld for meld, _ in readings)
    found = []
    # Lay hearts and spades over clubs and diamonds. A set has both of one pair, and one more.
    low, high = bits & _TWO_SUITS, bits >> 26
    both, either = low & high, low | high
    if both and (ranks_of_sets := both & either >> 13 | either & both >> 13):
        for club in from_bits(ranks_of_sets):
            same_rank = from_bits(bits & in_every_suit(club._bits))
            found.append(same_rank)
            if len(same_rank) == 4:
                found += [same_rank - card for card in same_rank]
    if row == ACE_LOW and not bits & bits >> 1 & bits >> 2:
        return found  # Most hands have no three cards in a row.
    for suit in ROWS:
        for run in _runs(bits >> suit & ONE_SUIT, row):
            found.append(from_bits(run << suit))
    return found


def _listed(melds: Iterable[Cards]) -> list[Cards]:
    if len(found := [*islice(melds, _MOST_MELDS + 1)]) > _MOST_MELDS:
        message = f"The cards make more than {_MOST_MELDS:,} melds."
        raise TooManyMoves("too-many-moves", message, limit=_MOST_MELDS)
    return found


def _is_set(cards: Cards, wild: int, like_cards: bool) -> bool:
    return bool(set_through(cards._bits & ~wild, len(cards), like_cards))


@lru_cache(maxsize=2048)
def _extensions(melding: Melding, meld: int) -> int:
    wild, size = melding._wild_bits, meld.bit_count() + 1
    if not (naturals := meld & ~wild):
        others = [card._bits for card in EVERY_CARD if not card._bits & meld]
        return sum([card for card in others if melding.is_meld(from_bits(meld | card))])
    in_set = set_through(naturals, size, melding.like_cards)
    in_runs = reduce(or_, [run for _, run in runs_through(naturals, size, melding._row)], 0)
    fitting = with_like_cards(in_runs | in_set) & ~with_like_cards(naturals)
    if melding.like_cards:
        fitting |= in_set
    return (fitting | wild) & ~meld if in_runs or in_set else 0


@lru_cache(maxsize=3 * 2**13)
def _runs(ranks: int, row: str) -> tuple[int, ...]:
    """The runs among the ranks of one suit, by their lowest rank and then by their length."""
    runs = [
        (start.number, size, run)
        for size in range(3, ranks.bit_count() + 1)
        for start, run in stretches(size, row)
        if not run & ~ranks
    ]
    return tuple([run for *_, run in sorted(runs)])
