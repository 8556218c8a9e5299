from random import Random

import pytest
from helpers import need, wrapped

from cardrules import casino, sim, variant
from cardrules.sim.bots.evaluation import worth_function
from cardrules.sim.studies.seating import seatings

PARTNERS = variant(casino, "partners", rules=casino.Rules(partners=True))
ONE_ROUND = {"seed": 1, "options": {"rounds": 1}}
ALONE = ((0,), (1,), (2,), (3,))
ACROSS = ((0, 2), (1, 3))


@pytest.mark.parametrize(
    ("bots", "sides", "expected"),
    [
        ("aaaa", [ACROSS], ["0123"]),
        ("abab", [ACROSS], ["0123", "1230"]),
        ("abaa", [ACROSS], ["0123", "1230", "2301", "3012"]),
        ("aabb", [((0, 1), (2, 3))], ["0123", "2310"]),
        ("abb", [((0,), (1, 2))], ["012", "120", "201"]),
        ("abab", [ALONE, ACROSS], ["0123", "1230", "2301", "3012"]),
    ],
)
def test_bots_go_round_the_table_with_their_partners(bots, sides, expected):
    assert ["".join(map(str, seating)) for seating in seatings(list(bots), *sides)] == expected


def test_a_sides_win_is_whole_and_no_tie():
    report = sim.simulate(PARTNERS, ["easy", "random"] * 2, matches=20, **ONE_ROUND)
    assert report.sides == ACROSS
    assert report.ties.mean < 0.2
    assert sum(wins.mean for wins in report.wins_by_side) == pytest.approx(1)
    assert report.wins_by_seat[2:] == report.wins_by_side
    assert report.scores_by_seat[2:] == report.scores_by_side
    assert report.wins_by_bot[0] == report.wins_by_bot[2]
    assert report.wins_by_bot[0].low > 0.5
    assert "wins, seats 1 and 3 " in str(report)
    assert "wins, bots 0 and 2 (easy, easy) " in str(report)


def test_games_with_different_sides_are_compared_by_seat():
    found = sim.compare(casino, PARTNERS, ["random"] * 4, matches=2, **ONE_ROUND)
    assert (found.a.sides, found.b.sides, found.difference.sides) == (ALONE, ACROSS, ALONE)
    assert "wins, seat 3 " in str(found)


def test_the_plot_goes_by_side_and_tells_namesakes_apart(tmp_path):
    plots = need("matplotlib") and need("cardrules.cli.plots")
    bots = [lambda game, view, moves, rng: moves[0], lambda game, view, moves, rng: moves[-1]] * 2
    plots.draw(sim.simulate(PARTNERS, bots, matches=2, **ONE_ROUND), str(tmp_path / "plot.svg"))
    drawn = (tmp_path / "plot.svg").read_text(encoding="utf-8")
    assert "seats 1 and 3 (first dealer)" in drawn
    assert "bots 1 and 3 (&lt;lambda&gt; #2, &lt;lambda&gt; #2)" in drawn


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_bot_leaves_its_partners_build_and_takes_an_opponents(level):
    builds = [
        {"value": 9, "cards": "4C 5C", "owner": 2},
        {"value": 8, "cards": "3H 5H", "owner": 1},
    ]
    hands = ["9H 8H", "8C KC", "9D KD", "QH QD"]
    state = PARTNERS.position(hands, builds=builds, table="JC", stock="2C 2D 2H 3C")
    view, moves = PARTNERS.view(state, 0), PARTNERS.legal_moves(state)
    chosen = sim.bot(level, iterations=2000)(PARTNERS, view, moves, Random(0))
    assert str(chosen) == "take 3H 5H with 8H"


def test_without_evaluate_a_partners_cards_count_as_ones_own():
    state = PARTNERS.position(["9H", "9D", "9C", "9S"], captured=["", "2C", "3C 4C 5C", "2D"])
    worth = worth_function(wrapped(casino, evaluate=None), state)
    assert worth(state, 0) == worth(state, 2) == -worth(state, 1) > 0
