import pytest

from cardrules import Cards, Suit, casino
from cardrules.core.cards import pile
from cardrules.core.deck import DECK_52
from cardrules.core.zones import trick_zones, trumps_zone

STATE = casino.new_game(3, seed=1)


def test_the_zones_of_a_trick_say_who_played_each_card():
    zones = trick_zones(STATE, pile("KH 2H"), (), seats=(2, 0))[:2]
    assert [(z.id, z.owner, z.cards, z.label) for z in zones] == [
        ("played-2", 2, pile("KH"), "Led"),
        ("played-0", 0, pile("2H"), "Played"),
    ]
    assert trick_zones(STATE, pile("KH 2H"), ())[0].id == "trick"


@pytest.mark.parametrize(
    ("trumps", "label", "suit"),
    [
        (Suit.HEARTS, "Trumps: ♥", "H"),
        (DECK_52.of_suit("S"), "Trumps: ♠", "S"),
        (Cards("7D JC"), "Trumps: JC 7D", None),
        (Cards(), "No trumps", None),
        (None, "No trumps", None),
    ],
)
def test_the_place_for_trumps(trumps, label, suit):
    zone = trumps_zone(STATE, trumps)
    assert (zone.id, zone.owner, zone.label, zone.facts["suit"]) == ("trumps", None, label, suit)
