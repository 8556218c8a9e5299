import pytest

from cardrules import Cards, Suit, casino
from cardrules.core.cards import pile
from cardrules.core.deck import DECK_52
from cardrules.core.zones import face_down, hand_zones, trick_zones, trumps_zone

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


@pytest.mark.parametrize("form", [list, tuple, lambda cards: dict(enumerate(cards))])
def test_known_cards_may_be_given_by_seat(form):
    card, other = min(STATE.hands[1]), min(STATE.hands[2])
    for known in (Cards(card), str(card), card, [card]):
        zones = hand_zones(STATE, known=form([Cards(other), known, None]))
        assert [zone.shown for zone in zones] == [(), (card,), ()]


def test_known_cards_need_no_seat():
    cards = [min(hand) for hand in STATE.hands]
    for known in (cards[::-1], Cards(cards), [*map(str, cards)][::-1], str(Cards(cards))):
        assert [zone.shown for zone in hand_zones(STATE, known=known)] == [(c,) for c in cards]
    assert not any(zone.shown for zone in hand_zones(STATE, known=None))
    assert face_down("stock", "AC", "Stock", known=None).shown == ()


def test_the_order_of_a_set_does_not_tell_the_packs_apart():
    zone = face_down("stock", Cards("KS 5H2"), "Stock", known=Cards("KS 5H2"))
    assert zone.cards == zone.shown == pile("5H2 KS")
    assert face_down("stock", "KS 5H2", "Stock").cards == pile("KS 5H2")


def test_a_turned_card_may_wait_for_trumps_to_be_made():
    assert trumps_zone(STATE, None, "9H").label == "Turned up"


def test_a_known_card_is_shown_only_while_it_is_in_the_stock():
    assert face_down("stock", "AC 2C", "Stock", known="2C 3C").shown == tuple(Cards("2C"))
