from typing import Annotated, Literal, NewType

import pytest
from attrs import frozen
from helpers import raises
from typing_extensions import TypeAliasType

from cardrules import InvalidSetup, ruder7
from cardrules.core.errors._arguments import LARGEST
from cardrules.core.options import Options, option
from cardrules.core.options._info import Option, by_path, changed, describe_options


@frozen
class Pot(Options):
    ante: int = option(1, "What each player puts in.", least=1)
    bonus: int = 0


@frozen
class Side(Options):
    pot: Pot = Pot()


@frozen
class Stakes(Options):
    side: Side = Side()
    limit: Literal["pot", "none"] = option("pot", "The largest bet.")
    chips: tuple[int, ...] = (1, 5)


def test_options_describe_themselves_by_path():
    assert by_path(describe_options(Stakes())) == {
        "side.pot.ante": Option("ante", "int", 1, (), "What each player puts in.", False, 1, ()),
        "side.pot.bonus": Option("bonus", "int", 0, (), "", False, -LARGEST, ()),
        "limit": Option(
            "limit", "choice", "pot", ("pot", "none"), "The largest bet.", False, None, ()
        ),
        "chips": Option("chips", "other", (1, 5), (), "", False, None, ()),
    }


def test_options_change_by_path():
    changes = {"side.pot.ante": 2, "side.pot.bonus": 3, "limit": "none"}
    assert changed(Stakes(), changes) == Stakes(Side(Pot(2, 3)), "none")


def test_a_number_may_be_negative_unless_it_has_a_least():
    assert Pot(bonus=-5).bonus == -5
    raises(InvalidSetup, "bad-rules", f"bonus must be a whole number from -{LARGEST}", Pot, 1, 0.5)


def test_a_bad_option_is_named():
    error = raises(InvalidSetup, "bad-rules", "limit must be 'pot' or 'none'", Stakes, limit="x")
    assert error.details == {"option": "limit"}
    assert raises(InvalidSetup, "bad-rules", "from 1 to", Pot, 0).details["option"] == "ante"


def test_an_unknown_preset_is_named():
    raises(InvalidSetup, "bad-rules", "not 'royal'.", ruder7.new_game, rules="royal")


def test_a_repr_leaves_out_defaults_unless_the_class_has_its_own():
    @frozen
    class Own(Pot):
        def __repr__(self):
            return "mine"

    assert (repr(Stakes(limit="none")), repr(Own())) == ("Stakes(limit='none')", "mine")


Mode = TypeAliasType("Mode", Literal["high", "low"])


@frozen
class Table(Options):
    mode: Mode = "high"
    spare: Annotated[Mode | None, "a note"] = None
    chips: NewType("Chips", int) = option(1, "The ante.", least=1)
    rake: float = 0.5
    limit: int | Literal["pot"] = "pot"
    modes: tuple[Mode, ...] = ()
    blinds: tuple[int, int] = (1, 2)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("mode", "banana", "mode must be 'high' or 'low', not 'banana'."),
        ("spare", "banana", "'high' or 'low'"),
        ("chips", 0, "chips must be a whole number from 1 to 1000000, not 0."),
        ("rake", "1.5", "rake must be a number"),
        ("rake", True, "a number"),
        ("rake", float("nan"), "a number"),
        ("limit", "all", "to 1000000 or 'pot', not 'all'."),
        ("modes", "high", "modes must be a tuple"),
        ("modes", ["high", "banana"], "An entry of modes must be 'high' or 'low'"),
        ("blinds", (1,), "a tuple of 2"),
    ],
)
def test_an_option_is_checked_however_its_type_is_written(name, value, message):
    error = raises(InvalidSetup, "bad-rules", message, Table, **{name: value})
    assert error.details["option"] == name


def test_an_option_is_kept_in_its_own_type():
    table = Table(rake=2, modes=["low"], limit=5)
    assert repr(table) == "Table(rake=2.0, limit=5, modes=('low',))"
    assert describe_options(table)[0].choices == ("high", "low")
