"""Whatever a field is declared to be comes back from JSON, and nothing is coerced."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from enum import Enum, IntEnum
from typing import Annotated, Generic, Literal, NamedTuple, NewType, TypeVar

import pytest
from attrs import frozen
from helpers import raises
from typing_extensions import TypeAliasType

from cardrules import Card, Cards, InvalidSetup, Rank, Suit, casino, frontend
from cardrules.frontend import from_data, to_data

T = TypeVar("T")
Mode = TypeAliasType("Mode", Literal["high", "low"])
Tree = TypeAliasType("Tree", "tuple[Tree, ...] | Card")
Chips = NewType("Chips", int)
ACE = Card("AS")


class Level(IntEnum):
    LOW = 1


class Call(Enum):
    ONE = 1
    PAIR = (1, 2)


class Laid(NamedTuple):
    seat: int
    card: "Card"
    mode: Mode = "high"


@dataclasses.dataclass(frozen=True)
class Box(Generic[T]):
    held: T
    _notes: "tuple[Laid, ...]" = dataclasses.field(default_factory=tuple)


@frozen
class Wide:
    x: int
    y: Annotated[Chips, {"unhashable": []}] = 0


@frozen
class Narrow:
    x: int


@pytest.mark.parametrize(
    ("value", "hint"),
    [
        (Laid(1, ACE, "low"), Laid),
        (Box(Cards("AS 2S"), (Laid(0, ACE),)), Box[Cards]),
        ((Narrow(1), Wide(1), Laid(0, ACE), None), tuple[Wide | Narrow | Laid | None, ...]),
        (("NT", Suit.HEARTS, 3), tuple[Suit | Literal["NT"] | int, ...]),
        ((2, 2.5), tuple[float | int, ...]),
        ((ACE, (ACE, ())), Tree),
        (Suit.SPADES, Literal[Suit.SPADES]),
        ((Level.LOW, Call.PAIR), tuple[Level, Call]),
        ({1: ACE}, dict[Chips, Card]),
        ({Call.ONE: {Suit.CLUBS: 1.5}}, Mapping[Call, dict[Suit, float]]),
        (frozenset([ACE]), frozenset[Card]),
        ((), tuple[()]),
    ],
)
def test_a_value_comes_back(value, hint):
    assert repr(from_data(json.loads(json.dumps(to_data(value))), hint)) == repr(value)


def test_what_has_a_default_may_be_left_out_and_a_whole_number_is_a_float():
    assert from_data({"held": {"seat": 0, "card": "AS"}}, Box[Laid]) == Box(Laid(0, ACE))
    assert repr(from_data(2, float)) == "2.0"


@pytest.mark.parametrize(
    ("data", "hint", "message"),
    [
        ("1.5", float, "Expected a number, not '1.5'."),
        (True, float, "Expected a number"),
        (float("nan"), float, "Expected a number"),
        (10**400, float, "Expected a number"),
        ("abc", frozenset[str], "Expected a list"),
        ("abc", set, "Expected a list"),
        (["a", "a"], set[str], "each entry once"),
        ("abc", list[str], "Expected a list"),
        ({"a": 1}, Sequence[str], "Expected a list"),
        ("ab", tuple[str, str], "Expected a list"),
        ("ab", tuple, "Expected a list"),
        ([1, 2, 3], tuple[int, int], "a list of 2"),
        ([1, "2"], tuple[int, int], "In [1]: Expected a whole number"),
        ([["a", 1]], dict[str, int], "Expected an object"),
        ({"a": "1"}, dict[str, int], "In ['a']: Expected a whole number"),
        ({"x": 1}, dict[int, int], "Expected a whole number, not 'x'"),
        ({"1": 1, "1.0": 2}, dict[int, int], "each key once"),
        (True, Level, "Expected 1, not True"),
        ("1", Level, "Expected 1, not '1'"),
        (True, Call, "Expected 1 or [1, 2]"),
        (7, Rank, "not 7"),
        ("banana", Mode, "Expected 'high' or 'low'"),
        ("3", Chips, "Expected a whole number"),
        (1.5, Mode | Card, "Expected 'high' or 'low' or a Card"),
        ([0, "AS"], Laid, "Expected an object"),
        ({"seat": 0}, Laid, "'card' is missing"),
        ({"held": 1, "_notes": [{"seat": "0", "card": "AS"}]}, Box[int], "In _notes[0].seat:"),
    ],
)
def test_nothing_is_coerced(data, hint, message):
    raises(InvalidSetup, "bad-data", message, from_data, data, hint)


def test_a_refused_answer_in_a_form_names_its_option_and_can_be_said_in_danish():
    error = raises(InvalidSetup, "bad-data", "target must", from_data, {"target": 0}, casino.Rules)
    assert error.details["option"] == "target"
    assert "skal være et helt tal fra 1 til" in frontend.say(error, language="da")
