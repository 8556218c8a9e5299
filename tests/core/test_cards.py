import copy
import operator
import pickle

import pytest
from helpers import raises
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Card, Cards, ParseError, Rank, Suit
from cardrules.core.cards import pile
from cardrules.core.deck import DECK_52, packs

EVERY_CARD = packs(2, jokers=6)
sets_of_cards = st.frozensets(st.sampled_from(list(EVERY_CARD)))


@pytest.mark.parametrize(
    "text", ["TD", "td", "10d", "10♦", "♦10", "D10", " tD\n", "10♢", "10♦\ufe0f", "10♦\ufe0e"]
)
def test_a_card_is_read_as_people_type_it(text):
    assert Card(text) is Card("TD")


def test_a_card_knows_its_parts():
    card = Card("QH")
    assert (card.rank, card.suit, card.name) == (Rank.QUEEN, Suit.HEARTS, "queen of hearts")
    assert (str(card), repr(card), Card(card)) == ("QH", "Card('QH')", card)
    assert [rank.number for rank in Rank] == list(range(1, 14))
    assert [(str(s), s.symbol, s.is_red) for s in Suit] == [
        ("C", "♣", False),
        ("D", "♦", True),
        ("H", "♥", True),
        ("S", "♠", False),
    ]


@pytest.mark.parametrize(
    "text",
    ["", "1H", "11H", "QX", "Q", "QHH", "Q H", "QH1", "QH3", "JK7", "ten of", 7, None, b"QH"],
)
def test_what_is_no_card_is_refused(text):
    error = raises(ParseError, "bad-card", "", Card, text)
    assert str(error) == (
        f"{text!r} is not a card. Expected a rank (A, 2 to 10, J, Q, K) "
        "and a suit (C, D, H, S), such as QH."
    )


def test_absurd_text_is_refused_with_a_short_message():
    assert len(str(raises(ParseError, "bad-card", "", Card, "QH" + " " * 10**6))) < 200
    raises(ParseError, "too-long", "at most 1000 characters", Cards, " " * 1001)
    assert Cards(" " * 1000) == Cards()
    raises(ParseError, "bad-card", "a huge number", Card, 10**5000)


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError, match=r"^A card can't be changed\.$"):
        Card("AS").rank = Rank.TWO
    with pytest.raises(AttributeError, match=r"^A card can't be changed\.$"):
        del Card("AS").rank


def test_cards_sort_in_deck_order():
    assert sorted(pile("AS KC AC 2D")) == list(pile("AC KC 2D AS"))
    assert not Card("AC") < Card("AC")
    with pytest.raises(TypeError):
        sorted([Card("AC"), 1])


def test_cards_are_read_from_text_or_collections():
    assert Cards("6H, 4c") == Cards(["4C", Card("6H")]) == Cards(iter(pile("6H 4C")))
    assert (str(Cards("6H,4c")), repr(Cards(Card("4C")))) == ("4C 6H", "Cards('4C')")
    raises(ParseError, "bad-card", "Expected cards, such as '4C 6H', not 5.", Cards, 5)


@pytest.mark.parametrize("cards", ["4C 4♣", ["4C", "4c"], (Card("4C"), Card("4C"))])
def test_a_card_named_twice_is_an_error(cards):
    error = raises(ParseError, "card-twice", "4C is named twice.", Cards, cards)
    assert error.details == {"card": Card("4C")}


@given(sets_of_cards, sets_of_cards)
def test_cards_behave_as_sets(a, b):
    for other in (b, a, a | b):
        for op in (operator.or_, operator.and_, operator.sub, operator.xor):
            expected = Cards(op(a, other))
            assert op(Cards(a), Cards(other)) == op(Cards(a), list(other)) == expected
            assert op(list(a), Cards(other)) == expected
        for op in (operator.le, operator.lt, operator.ge, operator.gt, operator.eq):
            assert op(Cards(a), Cards(other)) == op(a, other)
        assert Cards(a).isdisjoint(other) == Cards(a).isdisjoint(Cards(other)) == (not a & other)
    assert Cards(a).union(b, "AS") == Cards(a | b | {Card("AS")})
    assert (list(Cards(a)), len(Cards(a)), bool(Cards(a))) == (sorted(a), len(a), bool(a))
    assert {card for card in EVERY_CARD if card in Cards(a)} == a
    assert hash(Cards(a)) == hash(Cards(sorted(a, reverse=True)))


def test_membership_takes_text():
    assert ("10d" in Cards("TD"), "9D" in Cards("TD"), 5 in Cards("TD")) == (True, False, False)
    assert Cards("TD") != "TD"


def test_cards_by_suit_and_rank():
    cards = Cards("TC TD 2D TH TS")
    assert cards.of_suit("d") == cards.of_suit(Suit.DIAMONDS) == Cards("2D TD")
    assert cards.of_rank("10") == cards.of_rank(Rank.TEN) == Cards("TC TD TH TS")
    message = "'X' is not a suit. Expected one of C, D, H, S."
    raises(ParseError, "bad-card", message, cards.of_suit, "X")


def test_cards_copy_pickle_and_hash():
    values = (Card("AS"), Card("JK2"), Cards("AS 2C AS2 JK6"))
    assert pickle.loads(pickle.dumps(values)) == copy.deepcopy(values) == values
    assert len({Cards("AS 2C"), Cards("2C AS"), Cards()}) == 2


def test_a_subset_of_cards_given_as_text():
    assert Cards("AC") <= "AC 2C"
    assert not Cards("AC 3C") <= "AC 2C"


def test_a_card_is_read_by_its_name():
    assert all(Card(card.name) is card.face for card in EVERY_CARD)
    assert Card(" 10  of Hearts") is Card("TH")
    assert pile("Ten of hearts, 4c two of spades+joker") == pile("TH 4C 2S JK1")
    assert Cards(" ".join(card.name for card in DECK_52)) == DECK_52
    raises(ParseError, "bad-card", "'ten of cups' is not a card", Cards, "4C ten of cups")


def test_plus_signs_part_cards():
    assert Cards("4c+6h") == Cards("4c + 6h") == Cards("4C 6H")


def test_deck_order_goes_on_with_a_second_pack_and_the_jokers():
    texts = [str(card) for card in EVERY_CARD]
    assert texts[52:] == [f"{card}2" for card in DECK_52] + [f"JK{n}" for n in range(1, 7)]
    assert [Card(text.lower()) for text in texts] == sorted(EVERY_CARD)
    assert Card("10♦2") is Card("TD2")


def test_a_card_of_the_second_pack_looks_like_its_face():
    card = Card("QH2")
    assert (card.face, card.face.face, card.is_joker) == (Card("QH"), Card("QH"), False)
    assert (card.rank, card.suit, card.name) == (Rank.QUEEN, Suit.HEARTS, "queen of hearts")
    assert EVERY_CARD.of_rank("Q").of_suit("H") == Cards("QH QH2")
    assert (len(EVERY_CARD.of_rank("A")), len(EVERY_CARD.of_suit("S"))) == (8, 26)


@pytest.mark.parametrize("part", ["rank", "suit"])
def test_a_joker_has_no_rank_or_suit(part):
    joker = Card("JK3")
    assert (joker.is_joker, joker.face, joker.name) == (True, Card("JK1"), "joker")
    with pytest.raises(AttributeError, match=f"^JK3 is a joker, which has no {part}"):
        getattr(joker, part)


def test_a_label_is_the_face_as_people_write_it():
    assert [card.label for card in pile("TH AS2 7C JK4")] == ["10♥", "A♠", "7♣", "joker"]
    assert all(Card(card.label) is card.face for card in EVERY_CARD)


def test_cards_take_a_format_as_their_text_does():
    assert f"{Card('TH'):>4}|{Card('JK2')}|{Cards('6H 4C'):.<7}|" == "  TH|JK2|4C 6H..|"
