from itertools import combinations, product

import numpy as np
import pytest
from helpers import raises
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Cards, InvalidSetup
from cardrules.core.deck import DECK_52, packs
from cardrules.core.sums import _subset_sums as module
from cardrules.core.sums import adds_up, groups, splits, sums
from cardrules.core.sums._subset_sums import Sums
from cardrules.core.values import FACE_VALUES

VALUES = FACE_VALUES.replace({"A": (1, 14), "2S": (2, 15), "3H": (3, 6), "7": (), "6D": (-1, 0, 6)})
LOW = [card for card in packs(2, jokers=2) if card.is_joker or card.rank.number <= 8]
some_cards = st.sets(st.sampled_from(LOW), max_size=7).map(Cards)


def subsets(cards):
    return [Cards(c) for size in range(len(cards) + 1) for c in combinations(cards, size)]


def plainly_adds_up(cards, total):
    return total in map(sum, product(*[[v for v in VALUES[card] if v > 0] for card in cards]))


def plain_groups(cards, total, first):
    whole = [group for group in subsets(cards) if group and plainly_adds_up(group, total)]
    found = {s for s in subsets(cards) if any(plainly_adds_up(s, start) for start in first)}
    for group in whole:
        found |= {other | group for other in found if other.isdisjoint(group)}
    return found


def once_each(found):
    found = list(found)
    assert len(found) == len(set(found))
    return set(found)


@pytest.mark.parametrize("few", [-1, module.FEW], ids=["by tallies", "by subsets"])
@given(cards=some_cards, total=st.integers(1, 16), data=st.data())
def test_both_searches_equal_a_plain_one(few, cards, total, data):
    first = data.draw(st.lists(st.integers(0, total), min_size=1, max_size=2))
    single = {subset for subset in subsets(cards) if plainly_adds_up(subset, total)}
    grouped = plain_groups(cards, total, [total])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "FEW", few)
        assert once_each(sums(cards, total, VALUES)) == single
        assert once_each(groups(cards, total, VALUES)) == grouped
        ready = Sums(cards, VALUES, 16)
        assert once_each(ready.groups(total, first)) == plain_groups(cards, total, first)
        assert once_each(ready.pairs(total)) == {two for two in grouped if len(two) == 2}
        assert {s for s in subsets(cards) if adds_up(s, total, VALUES)} == single
        assert {s for s in subsets(cards) if splits(s, total, VALUES)} == grouped


def test_a_partition_that_greed_would_miss():
    assert splits("7C 6C 5C 4C 4D 2C 2D 2H", 16)
    assert splits("6C 5C 4C 3C 3D 3H", 12)
    assert not splits("6C 6D 6H 4C 4D 4H", 15)


def test_nothing_adds_up_to_less_than_nothing():
    assert (adds_up("", 0), adds_up("AC", -1), splits("", 5)) == (True, False, False)
    assert not splits("AC 2C 3C 4C 5C 6C 7C", 0)


def test_many_cards_are_searched_lazily():
    assert splits(next(groups(DECK_52, 13)), 13)
    assert splits(DECK_52, 13)


def test_pairs_of_ones_and_of_halves():
    for few in (-1, module.FEW):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(module, "FEW", few)
            ready = Sums(Cards("AC 4C 5C 5D 9C"), FACE_VALUES, 10)
            assert set(ready.pairs(10)) == {Cards("AC 9C"), Cards("5C 5D")}


def test_a_dead_end_that_is_reached_by_two_ways(monkeypatch):
    monkeypatch.setattr(module, "FEW", -1)
    assert not splits("9C 8C 8D 2S AS", 14)


def test_a_numpy_integer_is_a_total():
    total, hearts = np.int64(91), DECK_52.of_suit("H")
    assert adds_up(hearts, total) is splits(hearts, total) is True
    assert [*sums(hearts, total)] == [*groups(hearts, total)] == [hearts]


@pytest.mark.parametrize("search", [adds_up, splits, sums, groups])
def test_a_total_is_a_whole_number(search):
    message = "The total must be a whole number, not '10'."
    raises(InvalidSetup, "bad-option", message, search, "4C 6H", "10")
