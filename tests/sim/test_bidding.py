"""How the trick toolkit's ``evaluate`` judges a bid."""

from collections import Counter
from random import Random

import pytest
from euchre import game as euchre
from oh_hell import game as oh_hell

from cardrules import Cards, sim

EASY = sim.bot("easy")


def choice(game, state, seed=0):
    return EASY(game, game.view(state, state.to_move), game.legal_moves(state), Random(seed))


def bid(hand, turned, passes):
    """What a seat says in Euchre, after so many passes."""
    rest, seat = [*(euchre.State.deck - hand - turned)], passes % 4
    deck = [*rest[: 5 * seat], *Cards(hand), *rest[5 * seat : 15], turned, *rest[15:]]
    state = euchre.new_game(deck=deck)
    for _ in range(passes):
        state = euchre.apply(state, "pass")
    return str(choice(euchre, state))


@pytest.mark.parametrize("passes", range(7))
@pytest.mark.parametrize("turned", ["9C", "AC", "KH", "TS"])
def test_a_poor_hand_passes(passes, turned):
    assert bid("KC 9D TD 9H QS", turned, passes) == "pass"


@pytest.mark.parametrize(
    ("hand", "turned", "passes", "expected"),
    [
        ("JH JD AH KH AS", "9H", 0, "make H alone"),
        ("JH AH 9H AC 9S", "TH", 0, "make H"),
        ("JH JD AH KH AS", "9C", 4, "make H alone"),
        ("JD AH KH AS 9C", "JH", 3, "make H alone"),
        ("KH QH AS 9C 9D", "JH", 0, "pass"),
        ("KH QH AS 9C 9D", "JH", 1, "make H"),
    ],
)
def test_a_bid_goes_by_the_hand_and_by_who_gets_the_turned_card(hand, turned, passes, expected):
    assert bid(hand, turned, passes) == expected


@pytest.mark.slow
def test_makers_seldom_lack_trumps_and_often_go_alone():
    found = Counter()
    for seed in range(100):
        state = euchre.new_game(seed=seed)
        while (after := euchre.apply(state, move := choice(euchre, state))).maker is None:
            state = after
        takes_it_up = state.phase == "order" and state.to_move == state.dealer
        trumps = len(state.hands[state.to_move] & after.ranking.trumps) + takes_it_up
        found.update(few=trumps < 2, alone=bool(move.alone))
    assert found["few"] <= 6
    assert 10 <= found["alone"] <= 26


@pytest.mark.parametrize("players", [3, 5, 7])
def test_a_usual_hand_bids_its_share_of_the_tricks(players):
    bids = [choice(oh_hell, oh_hell.new_game(players, seed=seed)).tricks for seed in range(30)]
    assert sum(bids) / 30 == pytest.approx(7 / players, abs=0.45)
