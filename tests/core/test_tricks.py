import pytest
from helpers import raises

from cardrules import Card, Cards, InvalidSetup, Suit
from cardrules.core.cards import pile
from cardrules.core.deck import DECK_36, DECK_52, packs
from cardrules.core.tricks import Ranking, Trick


def test_the_highest_of_the_led_suit_wins_without_trumps():
    assert Ranking().best("TC AH QC 2C") == Card("QC")
    assert Ranking().beating(Card("KC")) == Cards("AC")


def test_a_suit_of_trumps_and_another_order():
    ranking = Ranking(trumps=DECK_52.of_suit("S"), ranks="2456789TJQK3A")
    assert ranking.best("KC 3C") == Card("3C")
    assert ranking.best("AC 2S 4S AH") == Card("4S")
    assert ranking.beating("3S") == Cards("AS")


def test_a_finished_trick():
    cards = (Card("TC"), None, Card("AC"))
    assert Ranking().finish(cards, leader=2) == Trick(2, cards, winner=1)
    assert Ranking().finish(["TC", None, "AC"], 2) == Trick(2, cards, winner=1)
    assert Ranking(ranks="789JQKTA").finish("KH TH 6H", 0).winner == 1


def test_bad_input():
    message = "ranks may have each of 23456789TJQKA once, not 'AKA'."
    raises(InvalidSetup, "bad-rules", message, Ranking, ranks="AKA")
    message = "No card has been played to the trick."
    raises(InvalidSetup, "bad-position", message, Ranking().best, [None])


def test_of_two_like_cards_the_first_wins():
    ranking = Ranking(trumps="7D")
    assert (ranking.best("KC2 AC2 AC"), ranking.best("AC 7D2 7D")) == (Card("AC2"), Card("7D2"))
    assert ranking.beating("KC2") == Cards("AC 7D")
    assert ranking.beating("KC", among="QC AC2 KC2 7D2 JK1") == Cards("AC2 7D2")


def test_jokers_are_the_highest_trumps_or_beat_nothing():
    assert Ranking(trumps="AS JK2").best("KC AS JK3 JK1") == Card("JK3")
    assert Ranking(trumps="JK1").beating("AC", among="JK4 AS") == Cards("JK4")
    assert (Ranking().best("2C JK1"), Ranking().best("JK1 JK2 2C AH")) == (Card("2C"), Card("2C"))


def test_trumps_may_be_a_suit_or_none():
    for trumps in (Suit.SPADES, "S", "spades", list(DECK_52.of_suit("S"))):
        assert Ranking(trumps=trumps).trumps == DECK_52.of_suit("S")
        assert Ranking(trumps=trumps).best("AC 2S") == Card("2S")
    assert Ranking(trumps=None).best("AC 2S") == Card("AC")


def test_trumps_in_an_order_are_a_suit_of_their_own():
    euchre = Ranking(trump_order="JH JD AH KH QH TH 9H")
    assert (euchre.best("AH JD KH"), euchre.best("JD JH")) == (Card("JD"), Card("JH"))
    assert euchre.best("JD AD") == euchre.best("AD JD2").face == Card("JD")
    assert euchre.beating("TD") == Cards("QD KD AD") | euchre.trumps
    assert euchre.following("JD 9D AS", "AD") == Cards("9D")
    assert euchre.following("JD AS", "AD") == Cards("JD AS")
    assert euchre.following("9D 9H2 AS", [Card("JD"), None]) == Cards("9H2")
    message = "Give a Ranking either trumps or trump_order, not both."
    raises(InvalidSetup, "bad-rules", message, Ranking, trumps=Suit.HEARTS, trump_order="JH")


def test_following():
    hand = Cards("7D 8D 2C JK1")
    assert Ranking().following(hand, ()) == Ranking().following(hand, "AS") == hand
    assert Ranking(trumps="7D").following(hand, "KD AC") == Cards("7D 8D")
    assert Ranking().following(hand, "JK2") == hand
    assert Ranking().following(hand, "JK2 AC") == Cards("2C")
    assert Ranking(trump_order="JK1 2C").following(hand, "JK2") == Cards("2C JK1")


@pytest.mark.parametrize("order", ["JK1 JK2 AS", "joker AS JK3", "AS KS AS2", ["TH2", "TH"]])
def test_like_cards_cannot_have_different_places(order):
    raises(InvalidSetup, "bad-rules", "can't tell the two apart", Ranking, trump_order=order)


@pytest.mark.parametrize("deck", [DECK_52, DECK_36], ids=len)
def test_a_joker_among_a_suit_of_trumps_is_of_that_suit(deck):
    ranking = Ranking(trumps=deck.of_suit("S") | "JK1")
    assert ranking.following("JK2 7S 7H", "KS") == Cards("JK2 7S")
    assert ranking.following("JK2 7H", "KS") == Cards("JK2")
    assert ranking.following("JK2 7S 7H", "JK1") == Cards("JK2 7S")
    assert ranking.following("JK2 7S 7H", "KH") == Cards("7H")


@pytest.mark.parametrize(
    "ranking",
    [
        Ranking(),
        Ranking(trumps="7D JK1"),
        Ranking(trumps=DECK_52.of_suit("S") | "JK1 JC"),
        Ranking(trump_order="AS JK1 JC"),
    ],
)
def test_a_card_follows_another_only_if_that_one_follows_it(ranking):
    deck = packs(2, jokers=2)
    answers = {led: ranking.following(deck, [led]) for led in deck}
    calls_for = {led: Cards() if cards == deck else cards for led, cards in answers.items()}
    assert all(led in calls_for[card] for led in deck for card in calls_for[led])


@pytest.mark.parametrize(
    ("ranking", "held"),
    [
        (Ranking(), "2C AC 6D KD AS JK1"),
        (Ranking(trumps="D"), "2C AC AS JK1 6D KD"),
        (Ranking(trumps="7D"), "6D 8D AD 6S 7D"),
        (Ranking(trumps=DECK_52.of_suit("C") | "JK1"), "KH AS 2C AC JK3"),
        (Ranking(trump_order="JH JD AH KH QH TH 9H"), "AD 9S 9H AH JD JH"),
        (Ranking(trump_order="AS JK1 KS"), "2S KS JK2 AS"),
        (Ranking(ranks="789JQKTA"), "9C2 KC TC AC 7H"),
    ],
)
def test_a_hand_is_held_suit_by_suit_with_the_trumps_last(ranking, held):
    assert tuple(sorted(Cards(held), key=ranking.sort_key)) == pile(held)


def test_the_order_of_a_hand_does_not_tell_the_packs_apart():
    key = Ranking(trumps="H").sort_key
    assert all(key(card) == key(str(card.face)) for card in packs(2, jokers=6))


def test_ranks_may_be_written_with_spaces():
    assert Ranking(ranks="j, q, k, 10, a").best("KH TH QH") == Card("TH")
