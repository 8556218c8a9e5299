import statistics

import pytest
from helpers import after, each_game, random_play

from cardrules import casino, ruder7, rummy


def positions(game, players):
    """The states in which a round goes on, from a few random matches."""
    starts = [game.new_game(players, seed=seed) for seed in range(8)]
    steps = [step for start in starts for step in random_play(game, start, most=60)]
    return [state for state, _, _ in steps if state.in_round]


def worths(game, players):
    return [game.evaluate(s, seat) for s in positions(game, players) for seat in range(players)]


def is_rising(game, states, seat=0):
    found = [game.evaluate(state, seat) for state in states]
    return found == sorted(set(found))


@each_game
def test_a_judgement_is_from_minus_one_to_one(game):
    found = worths(game, 3)
    assert -1 <= min(found) < 0 < max(found) <= 1


@pytest.mark.parametrize("game", [casino, ruder7], ids=lambda game: game.NAME)
def test_it_sees_no_other_hand(game):
    for state in positions(game, 3):
        guess = game.sample(game.view(state, 1), seed=0)
        assert game.evaluate(guess, 1) == game.evaluate(state, 1)


def test_casino_prefers_prizes_to_spades_to_plain_cards():
    piles = ["", "4H", "4S", "AH", "TD"]
    assert is_rising(casino, [casino.position(["KH", "QH"], captured=[p, ""]) for p in piles])


def test_casino_prefers_its_own_build():
    builds = [{"value": 9, "cards": "4C 5C", "owner": owner} for owner in (1, 0)]
    assert is_rising(casino, [casino.position(["9H", "9D"], builds=[build]) for build in builds])


def test_casino_prefers_to_have_taken_last():
    states = [casino.position(["KH", "QH"], last_taker=seat) for seat in (1, None, 0)]
    assert is_rising(casino, states)


def test_rummy_prefers_melds_to_near_melds_to_low_cards_to_high_ones():
    hands = ["KC QD JH TS", "9C 7D 5H 3S", "9C 9D 5H 3S", "9C 9D 9H 3S"]
    states = [rummy.position([hand, "2C 4D 6H 8S"], stock="AC") for hand in hands]
    assert is_rising(rummy, states)
    assert is_rising(rummy, reversed(states), seat=1)


def test_ruder7_prefers_a_bid_that_fits_the_hand():
    def declared(hand, bid):
        return after(ruder7, ruder7.position([hand, "TC TH TS"]), f"bid {bid}", "bid 0")

    assert is_rising(ruder7, [declared("7D AH AS", bid) for bid in (1, 3)])
    assert is_rising(ruder7, [declared(hand, 3) for hand in ("6C 6H 6S", "JC JH JS", "AC AH AS")])
    assert ruder7.evaluate(ruder7.new_game(seed=0), 0) == 0


@pytest.mark.parametrize(
    ("game", "mean", "spread"),
    [
        (casino, -0.13139576, 0.3040274),
        (rummy, -0.069134181, 0.12968308),
        (ruder7, 0.1172111, 0.61934023),
    ],
    ids=["casino", "rummy", "ruder7"],
)
def test_the_judgement_is_the_one_that_was_benchmarked(game, mean, spread):
    """A snapshot. When it changes, so do the figures in the manual's page on bots."""
    found = worths(game, 3)
    assert (statistics.mean(found), statistics.stdev(found)) == pytest.approx((mean, spread))
