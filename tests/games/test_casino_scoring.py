import pytest
from attrs import evolve
from helpers import after

from cardrules import Cards, casino
from cardrules.casino import Rules, Scoring
from cardrules.core.scoring import Item


def test_a_round_is_itemised():
    captured = ["TD AC AD 3S 4S", "2S AH 6C 7C 8C 9C TC"]
    state = casino.position(["3C", "9H"], table="3D", captured=captured)
    state = after(casino, state, "take 3D with 3C", "trail 9H")
    assert state.results[0].items == (
        Item("most_spades", 0, 2, "3S 4S"),
        Item("most_cards", 0, 1, "TD AC AD 3S 4S 3C 3D 9H"),
        Item("big_casino", 0, 2, "TD"),
        Item("little_casino", 1, 1, "2S"),
        Item("ace", 0, 2, "AC AD"),
        Item("ace", 1, 1, "AH"),
        Item("last_take", 0, 1),
        Item("sweep", 0, 1, "3C"),
    )
    assert (state.table, state.scores) == (Cards(), (9, 2))


def test_sweeps_cancel():
    rules = Rules(sweeps_cancel=True, scoring=Scoring(sweep=5, most_cards=0))
    state = casino.position(["3C", ""], sweeps=["4C 5C 6C", "7C"], rules=rules)
    assert casino.apply(state, "trail 3C").scores == (10, 0)


def test_ties_carry_for_as_many_rounds_as_they_last():
    state = casino.position(["3C", ""], rules=Rules(ties_carry=True))
    for _ in range(2):
        state = casino.apply(state, "trail 3C")
        state = evolve(casino.position(["3C", ""]), match=state.match.next_round())
    state = casino.apply(evolve(state, captured=(Cards("4S"), Cards())), "trail 3C")
    assert state.scores == (3 * 2 + 3 * 1, 0)


@pytest.mark.parametrize(
    ("rules", "stock", "sweeps"),
    [
        (Rules(), "", "3C"),
        (Rules(sweeps_in_last_deal=False), "", ""),
        (Rules(sweeps_in_last_deal=False), "8S 9S", "3C"),
        (Rules(sweeps_until=10), "8S 9S", ""),
        (Rules(sweeps_until=11), "8S 9S", "3C"),
    ],
)
def test_when_clearing_the_table_is_a_sweep(rules, stock, sweeps):
    state = casino.position(["3C", "9H"], table="3D", stock=stock, scores=[0, 10], rules=rules)
    assert casino.apply(state, "take 3D with 3C").sweeps[0] == Cards(sweeps)


def test_a_card_that_swept_counts_as_captured():
    state = casino.position(["3C", ""], captured=["4C", ""], sweeps=["5C", ""])
    assert state.captured[0] == Cards("4C 5C")


def test_a_majority_that_was_won_carries_nothing():
    state = casino.position(["3C", ""], captured=["4S", ""], rules=Rules(ties_carry=True))
    ended = casino.apply(state, "trail 3C")
    again = casino.apply(evolve(state, match=ended.match.next_round()), "trail 3C")
    assert [result.points for result in again.results] == [(3, 0), (3, 0)]
