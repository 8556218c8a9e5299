from cardrules import Cards
from cardrules.core.scoring import Item, Result, lead, leaders, majority, most


def test_a_result_adds_up_its_items():
    items = [Item("ace", 1, 2, "AC AS"), Item("sweep", 1, 1), Item("bonus", 2, -1)]
    assert Result.of(iter(items), 3) == Result(tuple(items), (0, 3, -1))


def test_leaders_and_majorities():
    assert (leaders([3, 7, 7]), leaders([3, 7, 7], low_wins=True)) == ((1, 2), (0,))
    assert (majority([3, 7, 7]), majority([8, 7, 7])) == (None, 0)
    assert most("most", 2, [Cards("2C 3C"), Cards("4C")]) == [Item("most", 0, 2, "2C 3C")]
    assert most("most", 2, [Cards("2C"), Cards("4C")]) == []


def test_a_lead_is_over_the_best_of_the_others():
    assert [lead([3, 7, 5], seat) for seat in range(3)] == [-4, 2, -2]
    assert [lead([3, 7, 5], seat, low_wins=True) for seat in range(3)] == [2, -4, -2]
    assert lead([4], 0) == 4
