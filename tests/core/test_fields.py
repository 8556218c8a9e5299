"""Annotations are read alike however they are written, and may declare seats."""

import dataclasses
import sys
from collections import namedtuple
from typing import Annotated, Generic, Literal, NamedTuple, NewType, TypeVar

import pytest
from attrs import evolve, frozen
from helpers import raises
from typing_extensions import TypeAliasType

from cardrules import Card, Cards, InvalidSetup, Suit, casino, ruder7, rummy, rummy500
from cardrules.core.cards._nested import cards_in, renamed
from cardrules.core.fields import BySeat, Seat, check_annotations, check_seats, members_of, plain
from cardrules.core.moves import BaseMove, Notation

T = TypeVar("T")
Mode = TypeAliasType("Mode", Literal["high", "low"])
Pair = TypeAliasType("Pair", tuple[T, T], type_params=(T,))
Maybe = TypeAliasType("Maybe", "Card | None")
Chips = NewType("Chips", int)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (Mode, Literal["high", "low"]),
        (Literal[Mode, "off"], Literal["high", "low", "off"]),
        (Mode | Literal["off"], Literal["high", "low", "off"]),
        (Pair[Chips], tuple[int, int]),
        (Pair[Pair[Card]], tuple[tuple[Card, Card], tuple[Card, Card]]),
        (tuple[Maybe, ...], tuple[Card | None, ...]),
        (Annotated[Chips, {"unhashable": []}], int),
        (BySeat[Seat | None], tuple[int | None, ...]),
    ],
)
def test_a_hint_stands_for_its_plain_form(written, meant):
    assert plain(written) == meant


def test_a_union_of_aliases_is_flat():
    assert members_of(Maybe | Chips) == (Card, type(None), int)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="The type statement came with 3.12.")
def test_the_type_statement():
    names = {"Card": Card, "Literal": Literal}
    exec("type Mode = Literal['a']\ntype Two[T] = tuple[T, T]\ntype Tree = Two[Tree] | Card", names)
    assert plain(names["Two"][names["Mode"]]) == tuple[Literal["a"], Literal["a"]]
    assert members_of(names["Tree"])[1] is Card


def test_the_fields_of_a_move_may_be_aliases():
    @frozen
    class Bid(BaseMove):
        form = "bid {chips} {mode} on {suit} [with {card}]"
        chips: Chips
        mode: Mode
        suit: Annotated[Suit, "trumps"]
        card: Maybe = None

    parse = Notation(Bid).parse
    assert parse("bid 3 LOW on H") == Bid(3, "low", Suit.HEARTS)
    assert parse("bid 3 high on S with AS").cards == Cards("AS")


class Laid(NamedTuple):
    seat: Seat
    card: Card


@dataclasses.dataclass(frozen=True)
class Box(Generic[T]):
    held: T
    size: int = dataclasses.field(default=1, init=False)


@frozen
class Auction:
    bids: BySeat[Chips | None] = (None, 0)
    declarer: Seat | None = None
    laid: tuple[Laid, ...] = ()
    boxed: Box[Seat] = Box(0)
    called: BySeat[frozenset[Seat]] | tuple[()] = ()
    pair: tuple[int, Seat] = (9, 1)
    plain: tuple[int, ...] = (7, 8, 9)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"bids": (1,)}, "bids needs an entry for each of the 2 seats, but has 1."),
        ({"declarer": 2}, "declarer must be a seat from 0 to 1, not 2."),
        ({"declarer": True}, "declarer must be a seat"),
        ({"laid": (Laid(0, Card("AS")), Laid(-1, Card("2S")))}, "laid[1].seat must be a seat"),
        ({"boxed": Box(5)}, "boxed.held must be a seat"),
        ({"called": (frozenset(),)}, "called needs an entry"),
        ({"called": (frozenset(), frozenset([3]))}, "called[1][0] must be a seat"),
        ({"pair": (1, 9)}, "pair[1] must be a seat"),
    ],
)
def test_what_is_declared_about_seats_is_checked(change, message):
    check_seats(Auction(), 2)
    with pytest.raises(InvalidSetup) as caught:
        check_seats(evolve(Auction(), **change), 2)
    assert message in str(caught.value)


def test_cards_are_found_and_renamed_in_any_class_with_fields():
    ace, two = Card("AS"), Card("2S")
    value = (Laid(0, ace), Box({ace: [Cards("AS 3S")]}))
    assert cards_in(value) == Cards("AS 3S")
    swapped = renamed(value, {ace: two})
    assert swapped == (Laid(0, two), Box({two: [Cards("2S 3S")]}))
    assert type(swapped[0]) is Laid


@dataclasses.dataclass
class Loose:
    card: Card


class Opaque:
    pass


@dataclasses.dataclass(frozen=True)
class Mixed(Auction):
    pass


@pytest.mark.parametrize(
    ("hint", "message"),
    [
        (Loose | None, "Memo.kept holds a Loose, which can be changed."),
        (Box[Pair[Opaque]], "Memo.kept holds a Opaque, which can't be saved"),
        (BySeat[namedtuple("Bare", "card")], "holds a Bare, which has no types"),
        (Mixed, "Use @frozen in its place."),
    ],
)
def test_a_class_in_which_cards_could_hide_is_refused_by_name(hint, message):
    @frozen
    class Memo:
        kept: hint

    raises(InvalidSetup, "bad-game", message, check_annotations, Memo)


def test_other_classes_pass():
    @frozen
    class Memo:
        only_for_type_checkers: "Unknown"  # noqa: F821

    games = [casino, rummy, ruder7, rummy500]
    for cls in [Auction, Memo, *[game.State for game in games], *[game.View for game in games]]:
        assert check_annotations(cls) is None
        check_seats(Memo(1), 2)
