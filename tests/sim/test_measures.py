"""How close the matches were, what the bots chose, users' own measures, and the notes."""

import json
import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from attrs import frozen
from helpers import declarer_won, first_bid, need, raises

from cardrules import CardRulesError, InvalidSetup, casino, frontend, ruder7, rummy500, sim, variant
from cardrules.core.moves import BaseMove
from cardrules.core.scoring import Item

RANDOM = ["random", "random"]
ONE_ROUND = {"seed": 1, "options": {"rounds": 1}}


@frozen(kw_only=True)
class LowWins(ruder7.Rules):
    low_wins = True


@frozen(kw_only=True)
class Partners(rummy500.Rules):
    def sides_of(self, players):
        return ((0, 2), (1, 3))


@frozen(kw_only=True)
class SuddenDeath(ruder7.Rules):
    def winners_of(self, state):
        return winners if len(winners := super().winners_of(state)) == 1 else ()


@frozen
class Fold(BaseMove):
    form = "fold"

    @classmethod
    def offered(cls, state):
        return [cls()] if state.phase == "bid" else []

    def play(self, state):
        return state.end_round([])


FOLDING = variant(ruder7, "folding", moves=[Fold])


def scripted(rounds, rules=ruder7.Rules, **hooks):
    """The report on a match whose rounds give these points, whatever is played."""

    def score(state):
        return [Item("set", seat, points) for seat, points in enumerate(rounds[state.round])]

    game = variant(ruder7, "scripted", rules=rules(rounds=len(rounds)), score=score, **hooks)
    return sim.simulate(game, ["random"] * len(rounds[0]), matches=1, seed=1)


def closeness(report):
    return report.margin.mean, report.lead_changes.mean, report.comebacks.mean


@pytest.mark.parametrize(
    ("rounds", "expected"),
    [
        ([(3, 0), (1, 0)], (4, 0, 0)),
        ([(0, 0), (0, 2)], (2, 0, 0)),
        ([(2, 0), (0, 2), (1, 0)], (1, 0, 0)),
        ([(2, 0), (0, 2), (0, 1)], (1, 1, 1)),
        ([(2, 0), (0, 3), (5, 0)], (4, 2, 1)),
        ([(2, 0), (0, 2)], (0, 0, 1)),
        ([(5, 5, 0), (0, 1, 9)], (3, 0, 1)),
    ],
)
def test_margin_lead_changes_and_comebacks(rounds, expected):
    assert closeness(scripted(rounds)) == expected
    assert closeness(scripted([[-n for n in points] for points in rounds], LowWins)) == expected


def test_a_seat_that_has_left_neither_leads_nor_sets_the_margin():
    def leaves(before, move, state):
        return state if state.in_round else state.sit_out(0, for_good=True)

    report = scripted([(9, 3, 1), (0, 1, 1)], after=leaves)
    assert closeness(report) == (2, 0, 0)
    assert [wins.mean for wins in report.wins_by_seat] == [0, 1, 0]


def test_choices_equal_those_counted_from_the_records():
    made, offered = Counter(), Counter()
    for deal in range(3):
        record = sim.play(casino, RANDOM, seed=f"1/{deal}", options={"rounds": 2})
        for number, move in enumerate(record.moves):
            kinds = {type(legal).__name__ for legal in casino.legal_moves(record.state_at(number))}
            if len(kinds) > 1:
                offered.update(kinds)
                made[type(move).__name__] += 1
    report = sim.simulate(casino, RANDOM, matches=3, seed=1, options={"rounds": 2})
    assert {"Take", "Trail"} <= offered.keys()
    assert {kind: e.mean for kind, e in report.choices} == {
        k: made[k] / offered[k] for k in offered
    }


def folds(game, view, moves, rng):
    return moves[-1]


def plays_on(game, view, moves, rng):
    return moves[0]


@pytest.mark.parametrize(("bot", "word"), [(folds, "always"), (plays_on, "never"), ("random", "")])
def test_a_new_move_that_is_no_choice_gets_a_note(bot, word):
    found = sim.compare(ruder7, FOLDING, [bot] * 2, matches=20, seed=1)
    assert [f"the bots {word} chose Fold" in note for note in found.b.notes] == [True] * bool(word)
    assert "Fold" not in dict(found.difference.choices)
    assert f"chosen, Fold - {dict(found.b.choices)['Fold'].mean:.1%} -" in " ".join(
        str(found).split()
    )


MEASURES = {"first bid": first_bid, "declarer won": declarer_won}


def test_measures_are_means_and_the_same_on_any_executor():
    def study(**keywords):
        bots = ["easy", sim.bot("easy", mistakes=0.3)]
        swedish = variant(ruder7, "swedish", rules="swedish")
        return sim.compare(
            ruder7, swedish, bots, matches=41, measures=MEASURES, **ONE_ROUND, **keywords
        )

    found = study()
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert study(executor=threads) == study(executor=pool) == found
    a, b, change = (dict(report.measures) for report in (found.a, found.b, found.difference))
    assert list(a) == list(MEASURES)
    for name in MEASURES:
        assert change[name].mean == pytest.approx(b[name].mean - a[name].mean)
    assert (
        frontend.from_data(json.loads(json.dumps(frontend.to_data(found))), sim.Comparison) == found
    )


def test_a_measure_keeps_its_scale_and_a_share_its_bounds():
    measures = {
        "bid": first_bid,
        "yes": lambda record: True,
        "tiny": lambda r: first_bid(r) / 1e150,
    }
    found = dict(sim.simulate(ruder7, RANDOM, matches=50, seed=1, measures=measures).measures)
    bids = [first_bid(sim.play(ruder7, RANDOM, seed=f"1/{deal}")) for deal in range(50)]
    assert found["bid"].mean == pytest.approx(sum(bids) / 50)
    assert min(bids) < found["bid"].low < found["bid"].high < max(bids)
    assert 0.9 < found["yes"].low < found["yes"].high == 1


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        (lambda record: None, "'x' must give a finite number, not None."),
        (lambda record: "3", "not '3'."),
        (lambda record: math.nan, "not nan."),
        (lambda record: record.scores, "'x' raised AttributeError"),
    ],
)
def test_a_faulty_measure_is_named(measure, message):
    keywords = {"matches": 1, "seed": 1, "measures": {"x": measure}}
    raises(CardRulesError, "match-failed", message, sim.simulate, ruder7, RANDOM, **keywords)


@pytest.mark.parametrize("measures", [[len], {"x": 1}, {1: len}, len])
def test_measures_must_be_functions_by_name(measures):
    keywords = {"matches": 1, "seed": 1, "measures": measures}
    raises(
        InvalidSetup, "bad-option", "names to functions", sim.simulate, ruder7, RANDOM, **keywords
    )


def test_the_rounds_are_exact_only_where_the_options_fix_them():
    assert sim.simulate(rummy500, ["easy"] * 2, matches=2, **ONE_ROUND).rounds == sim.Estimate(
        1, 1, 1
    )
    rounds = sim.simulate(
        variant(ruder7, "on", rules=SuddenDeath()), RANDOM, matches=2, **ONE_ROUND
    ).rounds
    assert rounds.mean == 1 < rounds.high


def test_where_the_sides_differ_nothing_that_follows_is_starred():
    partners = variant(rummy500, "partners", rules=Partners())
    found = sim.compare(rummy500, partners, ["easy"] * 4, matches=12, **ONE_ROUND)
    by_side = [
        row for row in str(found).splitlines() if row.startswith(("wins", "score", "margin"))
    ]
    assert len(by_side) == 9
    assert all(row.endswith("  -") for row in by_side)
    assert "Note: The two games have different sides" in str(found)


def test_the_table_leaves_out_what_cannot_have_happened():
    assert "comebacks" not in str(scripted([(1, 0)]))
    assert "comebacks" in str(scripted([(1, 0), (1, 0)]))
    assert "blocked" not in str(scripted([(1, 0)]))


BONUS = variant(ruder7, "kind", bonus=lambda state: {0: 1})


@pytest.mark.parametrize(
    ("game", "level", "note"),
    [
        (BONUS, "easy", "kind changes the score. The bot easy"),
        (variant(ruder7, "low", rules=LowWins()), "easy", "low changes who wins."),
        (FOLDING, "easy", "folding has new moves."),
        (
            variant(ruder7, "late", after=lambda *states: states[-1]),
            "easy",
            "late has an after hook",
        ),
        (BONUS, "random", None),
        (variant(BONUS, "judged", evaluate=ruder7.evaluate), "easy", None),
        (ruder7, "easy", None),
    ],
)
def test_a_report_says_what_the_bots_are_blind_to_even_through_a_wrapper(game, level, note):
    wrapper = SimpleNamespace(**{name: getattr(game, name) for name in dir(game) if name[0] != "_"})
    report = sim.simulate(game, [level, "random"], matches=2, **ONE_ROUND)
    assert f"Note: {note}" in str(report) if note else report.notes == ()
    assert sim.simulate(wrapper, [level, "random"], matches=2, **ONE_ROUND) == report


def test_the_notes_leave_out_the_rules_that_are_switched_off():
    kind = variant(ruder7, "kind", after_round=lambda state: state, switch="Help.")
    judged = variant(kind, "judged", evaluate=ruder7.evaluate, switch="Help.")
    lobby = variant(judged, "folding", moves=[Fold], switch="Help.")

    def notes(*on):
        options = dict.fromkeys(on, True)
        report = sim.simulate(lobby, ["easy"] * 2, matches=2, seed=1, options=options)
        return " ".join(report.notes)

    assert notes() == notes("kind", "judged") == ""
    assert "changes the score" in notes("kind")
    assert "has new moves" in notes("folding")
    assert "changes the score" not in notes("folding")


def test_a_comparison_has_the_notes_of_both_games():
    found = sim.compare(FOLDING, BONUS, ["easy"] * 2, matches=1, seed=1)
    assert found.difference.notes == found.b.notes + found.a.notes


def test_no_control_character_reaches_a_table_or_a_plot(tmp_path):
    def bot(game, view, moves, rng):
        return moves[0]

    bot.__name__ = name = "a\x1b[2J\n\x00$^$"
    game = variant(ruder7, name, bonus=lambda state: [Item(name, 0, 1)])
    found = sim.compare(ruder7, game, [bot, "easy"], matches=2, seed=1, measures={name: first_bid})
    assert all(line.isprintable() and line[0] != "?" for line in str(found).split("\n"))
    plots = need("matplotlib") and need("cardrules.cli.plots")
    plots.draw(found, str(tmp_path / "plot.svg"))
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")
    assert "measure, a?[2J??$^$" in (tmp_path / "plot.svg").read_text(encoding="utf-8")
