import pickle

import numpy as np
import pytest
from helpers import raises

from cardrules import Card, Cards, InvalidSetup, Rank
from cardrules.core.values import FACE_VALUES, CardValues


def test_a_card_goes_before_its_rank_in_any_order():
    values = CardValues({"10♦": (16, 10, 10), "10": 10, Rank.ACE: [14, 1], Card("2S"): 2})
    assert [values[card] for card in ("TD", "TC", "AS", "2S", "2C")] == [
        (10, 16),
        (10,),
        (1, 14),
        (2,),
        (),
    ]
    assert (values.worth(16), values.worth(3)) == (Cards("TD"), Cards())
    assert values.total("TD AS 2C") == 11


def test_values_are_values():
    values = FACE_VALUES.replace({"2S": (2, 15), "K": ()})
    same = [
        CardValues(values),
        CardValues(values.to_dict()),
        pickle.loads(pickle.dumps(values)),
        eval(repr(values)),
    ]
    assert all(other == values and hash(other) == hash(values) for other in same)
    assert values != FACE_VALUES != {}
    assert repr(values).endswith("'Q': 12, 'K': (), '2S': (2, 15)})")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (5, "Card values are written like {'A': (1, 14)}, not 5."),
        ({"X": 1}, "'X' is not a rank"),
        ({"XY": 1}, "'XY' is not a card"),
        ({"A": "1"}, "The value of A must be a whole number from -1000000 to 1000000, not '1'."),
        ({"AS": [1.0]}, "The value of AS must be a whole number"),
        ({"A": True}, "not True"),
        ({"JK1": 25}, 'Card values can\'t name JK1. Write "joker".'),
        ({"7H2": 1}, "Card values can't name 7H2. It is worth the same as 7H."),
    ],
)
def test_bad_values(table, message):
    raises(InvalidSetup, "bad-rules", message, CardValues, table)


def test_cards_are_worth_what_their_faces_are():
    values = FACE_VALUES.replace({"TD": (10, 16)})
    assert (values["TD2"], values["JK1"], values.total("TD TD2 JK1")) == ((10, 16), (), 20)
    assert values.worth(16) == Cards("TD")
    assert values.worth(16, among="TD2 TC2 JK1") == Cards("TD2")


def test_numpy_integers_are_kept_as_plain_ones():
    values = CardValues({"A": np.array([1, 14]), "2": np.int8(2)})
    assert [type(value) for value in values["AS"] + values["2S"]] == [int, int, int]


def test_the_jokers_share_one_value_if_they_are_given_any():
    values = FACE_VALUES.replace({"Joker": 13}).replace({"A": 11})
    assert (values["JK4"], FACE_VALUES["JK4"], values.total("JK1 JK2 AC")) == ((13,), (), 37)
    assert values.worth(13) == Cards("KC KD KH KS")
    assert values.worth(13, among="KH2 JK3 2C") == Cards("KH2 JK3")
    assert CardValues(values.to_dict()) == values != values.replace({"joker": ()})
    assert "joker" not in FACE_VALUES.to_dict()
