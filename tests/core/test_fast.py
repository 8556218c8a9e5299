import pickle

import attrs
import pytest
from attrs import field, frozen
from attrs.exceptions import FrozenInstanceError

from cardrules.core._fast import constructor, evolver, evolver_of


@frozen
class Point:
    x: int
    y: int | None = 7
    label: str = field(default="", kw_only=True)


make, evolve = constructor(Point), evolver(Point)


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (make(1), Point(1)),
        (make(1, 2, label="a"), Point(1, 2, label="a")),
        (evolve(Point(1, 2)), Point(1, 2)),
        (evolve(Point(1, 2), y=None, label="b"), Point(1, None, label="b")),
    ],
)
def test_what_is_made_is_an_ordinary_frozen_value(made, expected):
    assert (type(made), made, hash(made)) == (Point, expected, hash(expected))
    assert pickle.loads(pickle.dumps(made)) == expected
    with pytest.raises(FrozenInstanceError):
        made.x = 5


def test_a_wrong_keyword_is_refused():
    with pytest.raises(TypeError, match="'z'"):
        evolve(Point(1), z=1)


def test_any_other_class_is_evolved_the_usual_way():
    @frozen
    class Deeper(Point):
        z: int = 0

    assert evolver_of(Point(1)) is evolve
    assert evolver_of(Deeper(1)) is attrs.evolve


def test_a_subclass_keeps_its_class_and_its_fields():
    @frozen
    class Deeper(Point):
        z: int = 0

    assert evolve(Deeper(1, z=5), y=2) == Deeper(1, 2, z=5)
