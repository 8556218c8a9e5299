from typing import Literal

from attrs import frozen
from helpers import raises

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
    assert raises(InvalidSetup, "bad-rules", "from 1 to", Pot, 0).details == {"option": "ante"}


def test_an_unknown_preset_is_named():
    raises(InvalidSetup, "bad-rules", "not 'royal'.", ruder7.new_game, rules="royal")


def test_a_repr_leaves_out_defaults_unless_the_class_has_its_own():
    @frozen
    class Own(Pot):
        def __repr__(self):
            return "mine"

    assert (repr(Stakes(limit="none")), repr(Own())) == ("Stakes(limit='none')", "mine")
