from collections import Counter
from itertools import permutations
from random import Random

import pytest
from helpers import need, wrapped

from cardrules import casino, ruder7, sim, variant
from cardrules.sim.bots.evaluation import worth_function
from cardrules.sim.studies.seating import are_alike, matches_on_a_deal, seatings

PARTNERS = variant(casino, "partners", rules=casino.Rules(partners=True))
ONE_ROUND = {"seed": 1, "options": {"rounds": 1}}
ALONE = ((0,), (1,), (2,), (3,))
ACROSS = ((0, 2), (1, 3))


@pytest.mark.parametrize(
    ("bots", "sides", "expected"),
    [
        ("aaaa", ACROSS, ["0123"]),
        ("abab", ACROSS, ["0123", "1230"]),
        ("abaa", ACROSS, ["0123", "1230", "2301", "3012"]),
        ("aabb", ((0, 1), (2, 3)), ["0123", "2310"]),
        ("abb", ((0,), (1, 2)), ["012", "120", "201"]),
        ("abab", ALONE, ["0123", "1230", "2301", "3012"]),
    ],
)
def test_bots_go_round_the_table_with_their_partners(bots, sides, expected):
    first_deal = seatings(bots, sides, 0, matches_on_a_deal(bots, sides))
    assert ["".join(map(str, seating)) for seating in first_deal] == expected


def pairs(players, sides, deals, distance=1):
    """How often each bot sits so many places before each other one. Each has had every seat."""
    found = Counter()
    for deal in range(deals):
        played = seatings(range(players), sides, deal, players)
        assert all(len(set(in_one_seat)) == players for in_one_seat in zip(*played, strict=True))
        for seating in played:
            assert are_alike([[seating[seat] for seat in side] for side in sides], sides)
            found.update((seating[seat - distance], seating[seat]) for seat in range(players))
    return found


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("times", [2, 6])
def test_each_bot_follows_each_other_equally_often(players, times):
    found = pairs(players, tuple((seat,) for seat in range(players)), times * (players - 1))
    assert found == dict.fromkeys(permutations(range(players), 2), times * players)


@pytest.mark.parametrize(
    "sides",
    [
        ACROSS,
        ((0, 1), (2, 3)),
        ((0, 2, 4), (1, 3, 5)),
        ((0, 3), (1, 4), (2, 5)),
        ((0, 4), (1, 5), (2, 6), (3, 7)),
    ],
)
def test_each_bot_follows_each_opponent_equally_often(sides):
    players = sum(map(len, sides))
    found = pairs(players, sides, 96)
    opponents = [(a, b) for one, other in permutations(sides, 2) for a in one for b in other]
    assert len({found[pair] for pair in opponents}) == 1
    assert found[opponents[0]] > 0


def test_in_the_long_run_it_is_even_who_sits_two_places_on():
    found = pairs(7, tuple((seat,) for seat in range(7)), 1800, distance=2)
    assert len(found) == 42
    assert max(found.values()) < 1.4 * min(found.values())


def test_a_study_seats_three_bots_in_every_order():
    bidders = []

    def named(name):
        def bot(game, view, moves, rng):
            bidders.extend(name * (view.phase == "bid"))
            return moves[0]

        return bot

    sim.simulate(ruder7, list(map(named, "abc")), matches=12, seed=1)
    orders = Counter(tuple(bidders[n : n + 3]) for n in range(0, 36, 3))
    assert orders == dict.fromkeys(permutations("abc"), 2)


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
