from helpers import raises

from cardrules import Card, Cards, InvalidSetup
from cardrules.core.deck import DECK_52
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
