import random
import re
import runpy
import warnings
from types import SimpleNamespace

import pytest
from attrs import evolve
from helpers import ROOT, need, python, raises
from house_rules import stuck_ruder7
from testing.faults import ALSO_FROM_A_VIEW, DOUBTS, ENDING, FAULTS
from testing.own_games import golf, goofspiel, sealed_bids

from cardrules import InvalidSetup, casino, frontend, ruder7, testing, variant
from cardrules.core.values import CardValues
from cardrules.testing import LAWS, LawBroken, check_laws
from cardrules.testing.laws import values
from cardrules.testing.laws.twins import twin
from cardrules.testing.search.position import Position

MORE_SEEDS = [pytest.param(seed, marks=pytest.mark.deep) for seed in range(1, 8)]


def broken(game, **keywords):
    with pytest.raises(LawBroken) as caught:
        check_laws(game, **keywords)
    return caught.value


def check_that_it_reproduces(error, game):
    assert len(error.reproduction.splitlines()) < 30
    with pytest.raises(LawBroken) as again:
        exec(error.reproduction, {"game": game})
    assert again.value.law == error.law


@pytest.mark.deep
@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found_and_reproduced(name):
    game, law = FAULTS[name]
    error = broken(game)
    assert isinstance(error, AssertionError)
    assert str(error).startswith(f"{game.NAME} breaks the law {error.law}.")
    assert error.law == law or broken(game, laws=[law])
    assert str(error).endswith(error.reproduction)
    check_that_it_reproduces(error, game)


@pytest.mark.parametrize("law", sorted(set(LAWS) - {"turns-hide-secrets", "saves-come-back"}))
def test_every_law_has_a_fault_that_it_finds_alone(law):
    game = next(game for game, broken_law in FAULTS.values() if broken_law == law)
    error = broken(game, laws=[law])
    assert error.law == law
    check_that_it_reproduces(error, game)


@pytest.mark.slow
@pytest.mark.parametrize("name", DOUBTS)
def test_what_may_be_meant_is_warned_of_once(name):
    game, law, message = DOUBTS[name]
    with pytest.warns(testing.CoverageWarning) as caught:
        check_laws(game, laws=law, positions=50)
    [warning] = [str(each.message) for each in caught if f"the law {law}" in str(each.message)]
    assert message in warning
    with pytest.warns(testing.CoverageWarning, match=message):
        exec(warning.partition("To reproduce it:")[2], {"game": game})


@pytest.mark.parametrize(
    "game", [golf(str), goofspiel, sealed_bids(secret=True)], ids=lambda game: game.NAME
)
@pytest.mark.filterwarnings("error")
def test_a_sound_game_with_unusual_secrets_passes(game):
    assert check_laws(game, positions=10).positions == 10


@pytest.mark.parametrize("name", ["five_must_clear", "stealing_bundles"])
@pytest.mark.parametrize("seed", [0, *MORE_SEEDS])
def test_the_dead_ends_in_the_cookbook_of_0_2_are_found_by_a_short_run(name, seed):
    path = ROOT / "tests" / "promises" / "examples_0_2" / "cookbook" / f"{name}.py"
    game = runpy.run_path(str(path))[name]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", testing.CoverageWarning)
        assert broken(game, positions=100, seed=seed, laws="never-stuck").law == "never-stuck"


def test_a_save_must_come_back_unless_it_is_refused(monkeypatch):
    record = frontend.Record(ruder7, ruder7.new_game(seed=0)).play("bid 2")
    monkeypatch.setattr(values, "dumps", lambda _: frontend.dumps(record.undo().play("bid 1")))
    with pytest.raises(LawBroken, match="A saved match comes back changed"):
        testing.check_position(record, laws="saves-come-back")
    monkeypatch.setattr(values, "dumps", lambda _: frontend.dumps("no record"))
    testing.check_position(record, laws="saves-come-back")


def test_a_card_that_a_sample_loses_is_named():
    game, law = FAULTS["a_sample_loses_a_card"]
    assert re.search(r"sample loses [2-9TJQKA][CDHS]\.", str(broken(game, laws=law)))


def test_a_deal_that_seldom_crashes_is_reported_with_its_cards():
    def deal(state):
        assert not any(len(hand.of_rank(min(hand).rank)) == 4 for hand in state.hands if hand)
        return state

    game = variant(casino, "fours", deal=deal)
    error = broken(game)
    assert isinstance(error.__cause__, AssertionError)
    with pytest.raises(AssertionError):
        exec(error.reproduction, {"game": game})


def test_a_hook_that_shuffles_by_the_global_generator_is_reported():
    def stir(before, move, state):
        return evolve(state, stock=tuple(random.sample(state.stock, len(state.stock))))

    assert broken(variant(casino, "stirred", after=stir)).law == "functions-are-pure"


@pytest.mark.filterwarnings("error")
def test_a_wrapper_round_a_variant_is_checked_as_the_variant_is():
    game = runpy.run_path(str(ROOT / "examples" / "cookbook" / "knocking.py"))["knocking"]
    game = variant(game, "counted", bonus=lambda state: {0: 1})
    wrapper = SimpleNamespace(**{n: getattr(game, n) for n in dir(game) if not n.startswith("_")})
    assert check_laws(wrapper, positions=5) == check_laws(game, positions=5)


def test_only_the_laws_asked_for_are_checked():
    assert broken(stuck_ruder7).law == "never-stuck"
    check_laws(stuck_ruder7, laws="cards-are-conserved", positions=10)


def test_a_case_is_small_and_runs_by_itself():
    error = broken(stuck_ruder7)
    assert f"bid 3: {error.record.state.hands[0]}" in str(error)
    assert (error.record.state.players, error.record.state.rules) == (2, ruder7.Rules())
    assert len(error.record.moves) <= 6
    assert "from house_rules import stuck_ruder7 as game" in error.reproduction
    assert (
        "breaks the law never-stuck"
        in python("-c", error.reproduction, cwd=ROOT / "examples").stderr
    )


def test_a_case_keeps_the_players_and_rules_that_were_asked_for():
    scoring, values = casino.Scoring(ace=3), CardValues({"A": 1})
    rules = evolve(casino.PRESETS["royal"], scoring=scoring, clearing_card="KH", hand_values=values)
    game = variant(casino, "nothing", forbid=lambda state, move: "No.")
    error = broken(game, players=3, rules=rules)
    assert (error.record.state.players, error.record.state.rules) == (3, rules)
    check_that_it_reproduces(error, game)


def test_a_dead_end_shows_the_forbidden_moves_with_their_reasons():
    game = variant(ruder7, "high", forbid=lambda state, move: move.tricks < 2 and "Too low.")
    game = variant(game, "low", forbid=lambda state, move: move.tricks > 1 and "Too high.")
    lines = str(broken(game)).splitlines()
    assert lines[1] == "  high forbids 'bid 0', 'bid 1': Too low."
    assert lines[2] == "  low forbids 'bid 2', 'bid 3': Too high."


def test_a_long_case_shows_its_last_moves():
    game = variant(casino, "late", forbid=lambda state, move: state.round == 2 and "No.")
    error = broken(game, laws="never-stuck", players=2, rules="swedish")
    assert len(error.record.moves) > 90
    assert f"{error.record.moves[-2]}" in error.reproduction
    check_that_it_reproduces(error, game)


@pytest.mark.slow
def test_a_case_in_which_a_seat_leaves_is_one_record():
    game, law = FAULTS["a_round_without_a_seat_cannot_be_scored"]
    error = broken(game, laws=law)
    assert frontend.SitOut in map(type, error.record.moves)
    assert "record = record.sit_out(" in error.reproduction


def test_a_house_rule_that_crashes_is_reported_with_its_cause():
    error = broken(variant(casino, "crashing", forbid=lambda state, move: move.taken and None))
    assert isinstance(error.__cause__, AttributeError)
    assert "has no attribute 'taken'" in str(error)


@pytest.mark.parametrize(
    ("keywords", "code", "message"),
    [
        ({"laws": ["gravity"]}, "bad-option", "There is no law called 'gravity'. The laws are "),
        ({"laws": []}, "bad-option", "There is no law called"),
        ({"laws": 5}, "bad-option", "There is no law called 5."),
        ({"seed": "x"}, "bad-seed", "The seed must be"),
        ({"players": 3, "rules": casino.Rules(partners=True)}, "bad-players", "3"),
        ({"positions": 0}, "bad-option", "positions must be"),
        ({"players": 1}, "bad-players", "not 1."),
        ({"rules": "dutch"}, "bad-rules", "not 'dutch'."),
    ],
)
def test_a_check_that_could_test_nothing_is_refused(keywords, code, message):
    raises(InvalidSetup, code, message, testing.check_laws, casino, **keywords)


def test_check_position_says_that_it_takes_a_record():
    state = casino.new_game(seed=0)
    advice = "takes a Record, not a state. Pass Record(game, state)."
    raises(InvalidSetup, "wrong-game", advice, testing.check_position, state)
    raises(InvalidSetup, "wrong-game", "not 'casino'", testing.check_position, "casino")
    record = frontend.Record(casino, state)
    raises(InvalidSetup, "bad-option", "list of moves", testing.check_position, record, probes=5)


def test_one_probe_needs_no_list():
    game, law = FAULTS["a_bid_of_four_is_accepted"]
    record = frontend.Record(game, game.new_game(seed=0))
    with pytest.raises(LawBroken, match="'bid 4' is not listed"):
        testing.check_position(record, laws=law, probes="bid 4")


def test_numpy_integers_are_whole_numbers():
    n = need("numpy").int64
    plain = check_laws(ruder7, players=3, positions=5, seed=2)
    assert check_laws(ruder7, players=n(3), positions=n(5), seed=n(2)) == plain
    assert len(testing.random_record(ruder7, ruder7.new_game(), n(3)).moves) == 3
    assert testing.find_difference(ruder7, ruder7, matches=n(2), seed=n(1)) is None


@pytest.mark.slow
def test_a_lazy_search_that_drops_a_kind_is_found(monkeypatch):
    search = casino.legal._smallest_first
    monkeypatch.setattr(
        casino.legal,
        "_smallest_first",
        lambda state: (move for move in search(state) if type(move) is not casino.MakeBuild),
    )
    error = broken(casino, laws="other-moves-are-refused")
    assert re.search(r"'build .* with ..' is not listed, but apply accepts it", str(error))


@pytest.mark.parametrize("game", ENDING, ids=lambda game: game.NAME)
def test_a_match_that_is_slow_to_end_keeps_the_law(game):
    for seed in range(3):
        record = frontend.Record(game, game.new_game(2 + seed, seed=seed))
        testing.check_position(record, laws="matches-end")


def test_a_twin_has_other_hands_whenever_it_can():
    """A build binds its owner to hold a value, so most shuffles of the unseen cards are invalid."""
    state = casino.position(["3H TC 2D", "KH 9S"], table="7C", stock="4D 5D 6D 8D JD QD KD AD")
    for seed in range(10):
        start = evolve(state, match=evolve(state.match, seed=str(seed)))
        at = Position(casino, start).play(casino.MakeBuild("3H", "7C", 10))
        other = twin(at, 1)
        other.state.check()
        assert (other.outcome, other.state.hands[1]) == ("swapped", at.state.hands[1])
        assert other.state.hands[0] != at.state.hands[0]


@pytest.mark.parametrize(("name", "message"), ALSO_FROM_A_VIEW)
def test_a_leak_shows_in_what_a_view_gives_a_front_end(name, message):
    assert message in str(broken(FAULTS[name][0], laws="front-ends-hide-secrets"))
