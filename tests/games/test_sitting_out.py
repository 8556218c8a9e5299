"""Seats that leave a round or a match, in Casino and Ruder 7."""

from random import Random

import pytest
from attrs import evolve

from cardrules import Cards, InvalidSetup, casino, frontend, ruder7


def play(game, state, *moves):
    for move in moves:
        state = game.apply(state, move)
    return state


def points(state):
    return {(item.code, item.seat): item.points for item in state.results[-1].items}


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", [casino, ruder7])
def test_a_seat_can_leave_at_any_point(game, seed):
    random = Random(seed)
    preset = game.PRESETS[random.choice(list(game.PRESETS))]
    state = game.new_game(random.randint(3, 4), seed=seed, rules=evolve(preset, rounds=3))
    while not state.is_over:
        if random.random() < 0.06:
            state = state.sit_out(random.randrange(state.players), for_good=random.random() < 0.4)
        else:
            assert not state.in_round or not state.sits_out(state.to_move)
            before, state = state, game.apply(state, random.choice(game.legal_moves(state)[:50]))
            if before.in_round:
                out = before.match.seats_sitting_out
                assert [state.hands[seat] for seat in out] == [before.hands[seat] for seat in out]
        state.check()
        game.GAME_DESCRIPTION.check_bookkeeping(state)
        assert sorted(c for zone in game.zones(state) for c in zone.cards) == list(state.match.deck)
        view = game.view(state, 0)
        guess = game.sample(view, seed)
        guess.check()
        assert game.view(guess, 0) == view
        if not state.in_round:
            assert not {seat for _, seat in points(state)} & {*state.match.seats_out_of_round}
            assert frontend.loads(frontend.dumps(frontend.Record(game, state))).state == state


def test_a_leavers_build_falls_apart():
    state = casino.position(["TC 3H", "7D KH", "QS QD"], table="7C")
    state = play(casino, state, "build 10 on 7C with 3H").sit_out(0)
    assert (state.builds, state.table, state.to_move) == ((), Cards("7C 3H"), 1)
    state = play(casino, state, "take 7C with 7D", "trail QS", "trail KH", "trail QD")
    assert (state.in_round, state.hands[0]) == (False, Cards("TC"))


def test_a_leavers_pile_counts_for_nobody():
    piles = ["AS 2S TD", "4C", ""]
    state = casino.position(["KC", "QC", "JC"], captured=piles, last_taker=0).sit_out(0)
    state = play(casino, state, "trail QC", "trail JC")
    assert (points(state), state.table) == ({("most_cards", 1): 1}, Cards("JC QC"))


def test_the_last_side_in_casino_scores_what_it_has_taken():
    state = casino.position(["KC", "QC"], table="TD", captured=["AS", "AC"], last_taker=0)
    expected = {("most_cards", 0): 1, ("most_spades", 0): 2, ("ace", 0): 1, ("last_take", 0): 1}
    assert points(state.sit_out(1)) == expected
    assert points(casino.new_game(seed=1).sit_out(1)) == {}


def test_a_short_last_deal_is_shared_evenly():
    state = casino.position(["KC", "QC", "JC"], stock="2C 3C 4C 5C 6C").sit_out(0)
    state = play(casino, state, "trail QC", "trail JC")
    assert state.hands == (Cards("KC"), Cards("2C 3C 4C"), Cards("5C 6C"))


HANDS = ["AC KC 6H", "QC JC 7H", "TC 9C 8H"]


def test_a_bid_is_withdrawn_during_the_bidding():
    state = play(ruder7, ruder7.position(HANDS), "bid 3", "bid 1").sit_out(0)
    assert (state.bids, state.to_move) == ((None, 1, None), 2)
    state = play(ruder7, state, "bid 0")
    assert (state.phase, state.declarer, state.to_move) == ("play", 1, 1)


def test_the_bidding_ends_when_the_last_to_bid_leaves():
    state = play(ruder7, ruder7.position(HANDS), "bid 2", "bid 1").sit_out(2)
    assert (state.phase, state.to_move) == ("play", 0)


def test_a_declarer_who_leaves_takes_no_more_leads_and_misses():
    state = play(ruder7, ruder7.position(HANDS), "bid 3", "bid 0", "bid 0", "play AC").sit_out(0)
    state = play(ruder7, state, "play JC", "play 9C")
    assert (state.tricks[0].winner, state.to_move, state.trick) == (0, 1, ())
    state = play(ruder7, state, "play QC", "play TC", "play 7H", "play 8H")
    assert points(state) == {("bid_missed", 1): 2, ("bid_missed", 2): 2}


def test_a_round_that_is_left_before_all_have_bid_scores_nothing():
    state = play(ruder7, ruder7.position(HANDS[:2]), "bid 0").sit_out(1, for_good=True)
    assert (points(state), state.winners) == ({}, (0,))
    with pytest.raises(InvalidSetup, match="last one left"):
        state.sit_out(0, for_good=True)


def test_a_seat_that_is_out_for_good_is_dealt_nothing_and_never_deals():
    state = ruder7.new_game(3, seed=1, rules=ruder7.Rules(rounds=4)).sit_out(0, for_good=True)
    dealers = []
    while not state.is_over:
        if state.phase == "deal":
            state = ruder7.apply(state, "deal")
            dealers.append(state.dealer)
            assert list(map(len, state.hands)) == [0, 3, 3]
        state = ruder7.apply(state, ruder7.legal_moves(state)[0])
    assert dealers == [1, 2, 1]
