import statistics

import pytest
from attrs import frozen
from helpers import after, each_game, need, raises, random_play

from cardrules import InvalidSetup, casino, ruder7, rummy, rummy500, variant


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


def test_500_fears_loose_cards_when_another_hand_is_nearly_empty():
    def cost_of_a_king(other):
        light, heavy = (rummy500.position([hand, other], stock="9C") for hand in ("3H", "KH"))
        return rummy500.evaluate(light, 0) - rummy500.evaluate(heavy, 0)

    assert cost_of_a_king("2C") > 2 * cost_of_a_king("2C 5D 8H JS 4S") > 0


def test_500_takes_a_discard_only_if_it_can_be_laid_down():
    def gain_over_the_stock(hand):
        taken = rummy500.position([hand, "2C 5D 8H"], stock="3S 4H", discards="KD")
        drawn = rummy500.position([hand, "2C 5D 8H"], stock="KD 4H", discards="3S")
        taken, drawn = rummy500.apply(taken, "draw discard"), rummy500.apply(drawn, "draw stock")
        return rummy500.evaluate(taken, 0) - rummy500.evaluate(drawn, 0)

    assert gain_over_the_stock("KH 6C 9S") < 0
    assert gain_over_the_stock("KH KS 9S") == gain_over_the_stock("KH JK1 9S") == 0


def test_ruder7_prefers_a_bid_that_fits_the_hand():
    def declared(hand, bid):
        return after(ruder7, ruder7.position([hand, "TC TH TS"]), f"bid {bid}", "bid 0")

    assert is_rising(ruder7, [declared("7D AH AS", bid) for bid in (1, 3)])
    assert is_rising(ruder7, [declared(hand, 3) for hand in ("6C 6H 6S", "JC JH JS", "AC AH AS")])
    assert ruder7.evaluate(ruder7.new_game(seed=0), 0) == 0


@each_game
def test_it_takes_a_state_and_one_of_its_seats(game):
    state = positions(game, 2)[3]
    assert game.evaluate(state, need("numpy").int64(1)) == game.evaluate(state, 1)
    raises(InvalidSetup, "wrong-game", "View", game.evaluate, game.view(state, 0), 0)
    for seat in (-1, 2, None, True):
        raises(InvalidSetup, "bad-seat", "from 0 to 1", game.evaluate, state, seat)


def in_partnerships(game):
    @frozen(kw_only=True)
    class Partners(game.Rules):
        def sides_of(self, players):
            return (0, 2), (1, 3)

    return variant(game, "partners", rules=Partners())


def test_casino_counts_a_partners_cards_and_builds():
    def position(**fields):
        return casino.position(
            ["9H", "9D", "9C", "9S"], rules=casino.Rules(partners=True), **fields
        )

    piles = [["", "TD", "", ""], ["", "", "", ""], ["", "", "TD", ""]]
    assert is_rising(casino, [position(captured=captured) for captured in piles])
    builds = [{"value": 9, "cards": "4C 5C", "owner": owner} for owner in (1, 2)]
    assert is_rising(casino, [position(builds=[build]) for build in builds])


def test_rummy_wishes_a_partner_a_light_hand():
    game = in_partnerships(rummy)
    hands = [["2C 4D 6H", "2D 4H 6S", hand, "2H 4S 6C"] for hand in ("KC QD JH", "AC 3D 5H")]
    assert is_rising(game, [game.position(each, stock="9C") for each in hands])


def test_ruder7_wishes_a_partner_to_make_the_bid():
    game = in_partnerships(ruder7)
    state = after(game, game.new_game(4, seed=1), "bid 0", "bid 0", "bid 3", "bid 0")
    assert game.evaluate(state, 0) < -0.7
    assert game.evaluate(state, 1) > 0.7


@pytest.mark.parametrize(
    ("game", "mean", "spread"),
    [
        (casino, -0.13139576, 0.3040274),
        (rummy, -0.070082339, 0.13189533),
        (ruder7, 0.13790969, 0.61741678),
    ],
    ids=["casino", "rummy", "ruder7"],
)
def test_the_judgement_is_the_one_that_was_benchmarked(game, mean, spread):
    """A snapshot. When it changes, so do the figures in the manual's page on bots."""
    found = worths(game, 3)
    assert (statistics.mean(found), statistics.stdev(found)) == pytest.approx((mean, spread))
