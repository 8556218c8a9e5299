from itertools import combinations

import pytest
from helpers import raises
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Cards, InvalidSetup
from cardrules.core.deck import DECK_52
from cardrules.core.melds import extensions, in_run_order, is_meld, is_run, is_set, melds

ROWS = {"low": "A23456789TJQK", "either": "A23456789TJQKA", "wrap": "A23456789TJQK" * 2}
NEAR_THE_ACE = [card for card in DECK_52 if card.rank.value in "JQKA234"]


def plainly_a_meld(cards, aces):
    ranks, row = sorted(card.rank.value for card in cards), ROWS[aces]
    in_a_row = any(sorted(row[n : n + len(ranks)]) == ranks for n in range(len(row)))
    one_suit = len({card.suit for card in cards}) == 1
    return len(ranks) >= 3 and (len(set(ranks)) == 1 or (one_suit and in_a_row))


@pytest.mark.parametrize("aces", ROWS)
@given(hand=st.sets(st.sampled_from(NEAR_THE_ACE), min_size=6, max_size=10))
def test_melds_equal_a_plain_search(aces, hand):
    every = [Cards(c) for size in range(3, 8) for c in combinations(hand, size)]
    expected = [cards for cards in every if plainly_a_meld(cards, aces)]
    assert sorted(map(str, melds(hand, aces=aces))) == sorted(map(str, expected))
    for meld in expected:
        fitting = Cards(card for card in DECK_52 - meld if plainly_a_meld(meld | card, aces))
        assert extensions(meld, aces=aces) == fitting


@pytest.mark.parametrize(("aces", "count"), [("low", 66), ("either", 76), ("wrap", 131)])
@pytest.mark.parametrize("suit", "CDHS")
def test_the_runs_in_a_whole_suit(aces, count, suit):
    assert len(melds(DECK_52.of_suit(suit), aces=aces)) == count


def test_sets_and_runs():
    assert (is_set("7C 7D 7H"), is_set("7C 7D"), is_set("5H 6H 7H")) == (True, False, False)
    assert (is_run("5H 6H 7H"), is_run("7C 7D 7H"), is_run("QC KC AD")) == (True, False, False)
    assert (is_run("QH KH AH"), is_run("QH KH AH", aces="either")) == (False, True)
    assert (is_meld("KH AH 2H"), is_meld("KH AH 2H", aces="wrap")) == (False, True)
    assert (extensions("JH QH KH"), melds("QH KH AH")) == (Cards("TH"), [])
    assert len(melds("7C 7D 7H 7S")) == 5


def test_a_wrong_word_for_aces():
    message = "aces must be 'low', 'either' or 'wrap', not 'high'."
    raises(InvalidSetup, "bad-rules", message, melds, "AC", aces="high")


@pytest.mark.parametrize(
    "run", ["4C 5C 6C", "QC KC AC", "KC AC 2C", "3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"]
)
def test_a_run_is_laid_out_from_its_start(run):
    assert " ".join(map(str, in_run_order(Cards(run)))) == run
