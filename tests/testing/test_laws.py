from operator import attrgetter

import pytest
from attrs import evolve
from helpers import ROOT, each_game, python, raises, wrapped
from house_rules import stuck_ruder7
from testing.faults import FAULTS

from cardrules import InvalidSetup, casino, frontend, ruder7, testing, variant
from cardrules.core._option_info import by_path
from cardrules.core.values import CardValues
from cardrules.testing import LAWS, LawBroken, check_laws


def broken(game, **keywords):
    with pytest.raises(LawBroken) as caught:
        check_laws(game, **keywords)
    return caught.value


def check_that_it_reproduces(error, game):
    assert len(error.reproduction.splitlines()) < 30
    with pytest.raises(LawBroken) as again:
        exec(error.reproduction, {"game": game})
    assert again.value.law == error.law


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found_and_reproduced(name):
    game, law = FAULTS[name]
    error = broken(game)
    assert isinstance(error, AssertionError)
    assert str(error).startswith(f"{game.NAME} breaks the law {error.law}.")
    assert error.law == law or broken(game, laws=[law])
    assert str(error).endswith(error.reproduction)
    check_that_it_reproduces(error, game)


@pytest.mark.parametrize("law", LAWS)
def test_every_law_has_a_fault_that_it_finds_alone(law):
    game = next(game for game, broken_law in FAULTS.values() if broken_law == law)
    assert broken(game, laws=[law]).law == law


def test_only_the_laws_asked_for_are_checked():
    assert broken(stuck_ruder7).law == "never-stuck"
    check_laws(stuck_ruder7, laws="cards-are-conserved")


@each_game
def test_one_run_tries_every_preset_option_and_player_count(game):
    def new_game(*args, **keywords):
        started.append(game.new_game(*args, **keywords))
        return started[-1]

    started = []
    check_laws(wrapped(game, new_game=new_game), laws=["never-stuck"])
    assert {state.players for state in started} == set(game.PLAYERS)
    assert {state.rules for state in started} >= set(game.PRESETS.values())
    for path, option in by_path(frontend.options(game)).items():
        tried = {attrgetter(path)(state.rules) for state in started}
        assert tried >= set(option.choices)
        assert len(tried) > 1 + (option.type == "int") or path == "penalties"


def test_a_case_is_small_and_runs_by_itself():
    error = broken(stuck_ruder7)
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


def test_a_house_rule_that_crashes_is_reported_with_its_cause():
    error = broken(variant(casino, "crashing", forbid=lambda state, move: move.taken and None))
    assert isinstance(error.__cause__, AttributeError)
    assert "has no attribute 'taken'" in str(error)


@pytest.mark.parametrize(
    ("keywords", "code", "message"),
    [
        ({"laws": ["gravity"]}, "bad-option", "There is no law called 'gravity'. The laws are "),
        ({"laws": []}, "bad-option", "There is no law called"),
        ({"positions": 0}, "bad-option", "positions must be"),
        ({"players": 1}, "bad-players", "not 1."),
        ({"rules": "dutch"}, "bad-rules", "not 'dutch'."),
    ],
)
def test_a_check_that_could_test_nothing_is_refused(keywords, code, message):
    raises(InvalidSetup, code, message, testing.check_laws, casino, **keywords)
