import pytest
from helpers import refusal

from cardrules import casino
from cardrules.casino import Build, Rules

CHEAP_FOUR = Rules().table_values.replace({"4D": 3})


@pytest.mark.parametrize(
    ("move", "build"),
    [
        ("build 8 on 4D with 5H", Build(8, "4D 5H", 0, fresh=True)),
        ("build 8 on 4D 5C trailing 2H", Build(8, "4D 5C", 0, fresh=True)),
        ("build 8 on 4D 5C AS 5S with 2H", Build(8, "4D 5C AS 5S 2H", 0, True, fresh=True)),
    ],
)
def test_builds_add_up_by_the_table_values(move, build):
    rules = Rules(table_values=CHEAP_FOUR, building="compound", table_builds=True)
    theirs = Build(6, "AS 5S", 1)
    state = casino.position(["5H 2H 8H", "6C"], table="4D 5C", builds=[theirs], rules=rules)
    state = casino.apply(state, move)
    state.check()
    assert state.builds[-1] == build


@pytest.mark.parametrize(
    ("rules", "fresh", "code"),
    [
        (Rules(owner_builds="any"), True, "must-take"),
        (Rules(owner_builds="any", owner_must="not_trail"), False, "may-not-trail"),
        (Rules(owner_builds="own"), False, "one-build"),
    ],
)
def test_a_build_beside_a_trailed_card_is_bound_by_the_owners_duties(rules, fresh, code):
    mine = Build(10, "4D 6D", 0, fresh=fresh)
    state = casino.position(["TC 2H 8H", "6C"], table="3C 5C", builds=[mine], rules=rules)
    assert refusal(casino, state, "build 8 on 3C 5C trailing 2H").code == code


def test_a_build_beside_a_trailed_card_cannot_use_a_build():
    state = casino.position(["2H 8H", "8C"], builds=[Build(8, "3C 5C", 1)])
    error = refusal(casino, state, "build 8 on 3C 5C trailing 2H")
    assert "exactly two loose cards" in str(error)
