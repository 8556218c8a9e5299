"""How the kit tries the options that a variant adds."""

import warnings
from itertools import combinations
from typing import Literal

import pytest
from attrs import frozen
from helpers import wrapped

from cardrules import InvalidSetup, casino, ruder7, testing, variant
from cardrules.core.options import option
from cardrules.testing import CoverageWarning, LawBroken, check_laws
from cardrules.testing.search.options import changes
from cardrules.testing.search.setups import Setup

SWITCHES = ["one", "two", "three"]


@frozen(kw_only=True)
class Club(casino.Rules):
    one: bool = option(False, "The first house rule.")
    two: bool = option(False, "The second.")
    three: bool = option(False, "The third.")


def crashing(when, hook="after"):
    def crash(state, *others):
        assert not when(state.rules)
        return others[-1] if others else state

    return variant(casino, "club", rules=Club(), **{hook: crash})


def switched_on(rules):
    return [name for name in SWITCHES if getattr(rules, name)]


@pytest.mark.parametrize("on", [["one"], ["one", "three"], SWITCHES], ids="+".join)
def test_a_crash_under_exactly_some_switches_is_found_by_the_shortest_run(on):
    with pytest.raises(LawBroken) as caught:
        check_laws(crashing(lambda rules: switched_on(rules) == on), positions=1, players=2)
    assert caught.value.record.state.rules == Club(**dict.fromkeys(on, True))


@pytest.mark.parametrize("hook", ["deal", "zones"])
def test_a_crash_in_any_hook_is_reported_with_just_the_options_that_it_needs(hook):
    game = crashing(lambda rules: rules.two and rules.building == "none", hook)
    with pytest.raises(LawBroken) as caught:
        check_laws(game, positions=1, laws=["never-stuck", "cards-are-conserved"])
    assert "evolve(game.PRESETS['default'], building='none', two=True)" in str(caught.value)


@pytest.mark.slow
def test_each_switch_meets_each_other_and_each_value_of_the_base_game():
    game, started = variant(casino, "club", rules=Club()), set()

    def legal_moves(state):
        started.add(state.rules)
        return game.legal_moves(state)

    names = {name: getattr(game, name) for name in dir(game) if not name.startswith("_")}
    coverage = check_laws(wrapped(casino, **names | {"legal_moves": legal_moves}), positions=1)
    mixes = [switched_on(rules) for rules in started]
    assert all(list(on) in mixes for n in (1, 2, 3) for on in combinations(SWITCHES, n))
    allowed = [c for c in changes(casino) if Setup(4, "default", (c,)).suits(casino)]
    assert len(allowed) > 30
    for change in allowed:
        met = {name for rules in filter(change.is_in_force, started) for name in switched_on(rules)}
        assert met == set(SWITCHES), change
    assert set(coverage.options["one"]) == {False, True}
    assert f"True={coverage.options['one'][True]}" in str(coverage)


def test_switches_are_stacked_and_each_hook_is_counted():
    game = variant(ruder7, "gift", switch="The dealer gets a point.", bonus=lambda s: {s.dealer: 1})
    game = variant(game, "fine", switch="Seat 0 pays a point.", bonus=lambda s: {0: -1})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        coverage = check_laws(game, positions=5, laws="never-stuck")
        assert all(coverage.hooks[f"{name}.bonus"] for name in ("gift", "fine"))
        coverage = check_laws(game, positions=5, laws="never-stuck", rules=game.Rules(gift=True))
    assert (list(coverage.hooks), list(coverage.options["fine"])) == (["gift.bonus"], [False])


@frozen(kw_only=True)
class Moods(ruder7.Rules):
    mood: Literal["calm", "wild", "mad"] = option("calm", "How it is played.")
    motto: str = option("", "What is said.")

    def __attrs_post_init__(self):
        super().__attrs_post_init__()
        if self.mood == "mad":
            raise InvalidSetup("bad-rules", "Not in this club.")


def test_a_value_that_was_never_played_is_warned_of():
    game = variant(ruder7, "moods", rules=Moods())
    with pytest.warns(CoverageWarning) as caught:
        coverage = check_laws(game, positions=1, laws="never-stuck")
    never_mad, one_motto = [str(warning.message) for warning in caught]
    assert never_mad.startswith("No match was played with mood=mad")
    assert "accept=['unplayed:motto']" in one_motto
    assert set(coverage.options["mood"]) == {"calm", "wild"}


def test_a_difference_that_needs_a_switch_is_found_from_either_side():
    game = variant(ruder7, "gift", switch="The dealer gets a point.", bonus=lambda s: {s.dealer: 1})
    assert testing.find_difference(ruder7, game, players=2).b.state.rules.gift
    assert testing.find_difference(game, ruder7, players=2).a.state.rules.gift
