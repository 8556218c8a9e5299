"""The house rules of the cookbook that are options of 500, each on its example."""

from cookbook.rummy500_rules import costly_pile, two_packs, wild_jokers
from helpers import after, refusal

from cardrules import Cards


def test_jokers_are_wild():
    start = wild_jokers.position(["7H 8H 9H JK1 KS", "3S"], phase="play")
    state = wild_jokers.apply(start, "meld 7H 9H JK1 from 7")
    assert state.laid[0] == Cards("7H 9H JK1")
    assert refusal(wild_jokers, state, "swap 8H on 0").code == "wrong-phase"


def test_two_packs_are_enough_for_eight():
    assert [len(two_packs.new_game(players).stock) for players in (2, 8)] == [89, 47]


def test_the_pile_can_be_taken_and_melds_count_plus():
    start = costly_pile.position(["7C 7D", "3S"], stock="2D", discards="7H KC")
    assert after(costly_pile, start, "draw pile", "meld 7C 7D 7H", "discard KC").scores == (15, -5)
    assert after(costly_pile, start, "draw pile", "discard KC").pile_penalties == (100, 0)
