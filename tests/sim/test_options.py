import pytest
from attrs import frozen
from helpers import raises

from cardrules import InvalidSetup, casino, sim, variant

pytestmark = pytest.mark.filterwarnings("error")

PLAIN = variant(casino, "plain", rules=casino.Rules(clearing_card=None))
SMALL = {"bots": ["random", "random"], "matches": 2, "seed": 1}


def test_options_go_on_top_of_the_games_own_rules():
    options = {"rounds": 1, "scoring.sweep": 2}
    expected = casino.Rules(clearing_card=None, rounds=1, scoring=casino.Scoring(sweep=2))
    assert sim.play(PLAIN, ["random"] * 2, seed=1, options=options).state.rules == expected
    rules = sim.play(casino, ["random"] * 2, seed=1, rules="swedish", options=options).state.rules
    assert (rules.target, rules.rounds) == (16, 1)


def test_options_keep_the_difference_between_two_games():
    found = sim.compare(casino, PLAIN, ["easy"] * 2, matches=10, seed=1, options={"rounds": 1})
    assert found.a.rounds == found.b.rounds == sim.Estimate(1, 1, 1)
    assert dict(found.difference.points)["sweep"].mean < 0


@pytest.mark.parametrize("rules", [casino.Rules(rounds=1), "danish"])
def test_rules_that_wipe_out_a_difference_are_warned_of(rules):
    with pytest.warns(sim.OptionsLostWarning, match="about clearing_card. To") as caught:
        sim.compare(casino, PLAIN, rules=rules, **SMALL)
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(sim.OptionsLostWarning, match="about clearing_card. To"):
        sim.simulate(PLAIN, rules=rules, **SMALL)


def test_a_difference_is_lost_whichever_value_both_games_get():
    with pytest.warns(sim.OptionsLostWarning, match="clearing_card"):
        sim.compare(casino, PLAIN, rules="swedish", **SMALL)


@pytest.mark.parametrize(
    ("game", "keywords"),
    [
        (casino, {"rules": "swedish"}),
        (PLAIN, {"rules": "default"}),
        (PLAIN, {"rules": casino.Rules(clearing_card=None, rounds=1)}),
        (PLAIN, {"rules": "danish", "options": {"clearing_card": None}}),
    ],
)
def test_rules_that_lose_nothing_get_no_warning(game, keywords):
    assert sim.simulate(game, **keywords, **SMALL).matches == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"round": 1}, "Did you mean rounds?"),
        ({"scoring.swep": 1}, "Did you mean scoring.sweep?"),
        ({7: 1}, "casino has no option 7. It has "),
        ({"rounds": 0}, "rounds must be a whole number"),
        ("rounds=1", "options must be a dict"),
    ],
)
def test_bad_options(options, message):
    raises(InvalidSetup, "bad-rules", message, sim.simulate, casino, options=options, **SMALL)


def test_a_variant_with_its_own_class_of_rules_takes_its_bases_too():
    @frozen(kw_only=True)
    class Staked(casino.Rules):
        stake: int = 1

    game = variant(casino, "staked", rules=Staked(stake=5))
    keywords = {"rules": casino.Rules(rounds=1), "options": {"target": 9}}
    record = sim.play(game, ["random"] * 2, seed=1, **keywords)
    assert record.state.rules == Staked(stake=5, rounds=1, target=9)
