import pickle
from itertools import combinations, product
from random import Random

import pytest
from helpers import raises
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Card, Cards, InvalidSetup, TooManyMoves
from cardrules.core.deck import DECK_52, packs
from cardrules.core.melds import (
    Melding,
    extensions,
    in_run_order,
    is_meld,
    is_run,
    is_set,
    laid_out,
    melds,
)
from cardrules.core.melds._wild_melds import may_hold_meld, run_starts, wild_melds
from cardrules.core.values import FACE_VALUES, CardValues

ROWS = {"low": "A23456789TJQK", "either": "A23456789TJQKA", "wrap": "A23456789TJQK" * 2}
NEAR_THE_ACE = [card for card in DECK_52 if card.rank.value in "JQKA234"]


def plainly_a_meld(cards, aces):
    ranks, row = sorted(card.rank.value for card in cards), ROWS[aces]
    in_a_row = any(sorted(row[n : n + len(ranks)]) == ranks for n in range(len(row)))
    one_suit = len({card.suit for card in cards}) == 1
    return len(ranks) >= 3 and (len(set(ranks)) == 1 or (one_suit and in_a_row))


@pytest.mark.parametrize("aces", ROWS)
@given(hand=st.sets(st.sampled_from(NEAR_THE_ACE), min_size=6, max_size=10))
def test_melds_equal_a_plain_search(aces, hand):
    every = [Cards(c) for size in range(3, 8) for c in combinations(hand, size)]
    expected = [cards for cards in every if plainly_a_meld(cards, aces)]
    assert sorted(map(str, melds(hand, aces=aces))) == sorted(map(str, expected))
    for meld in expected:
        fitting = Cards(card for card in DECK_52 - meld if plainly_a_meld(meld | card, aces))
        assert extensions(meld, aces=aces) == fitting


@pytest.mark.parametrize(("aces", "count"), [("low", 66), ("either", 76), ("wrap", 131)])
@pytest.mark.parametrize("suit", "CDHS")
def test_the_runs_in_a_whole_suit(aces, count, suit):
    assert len(melds(DECK_52.of_suit(suit), aces=aces)) == count


def test_sets_and_runs():
    assert (is_set("7C 7D 7H"), is_set("7C 7D"), is_set("5H 6H 7H")) == (True, False, False)
    assert (is_run("5H 6H 7H"), is_run("7C 7D 7H"), is_run("QC KC AD")) == (True, False, False)
    assert (is_run("QH KH AH"), is_run("QH KH AH", aces="either")) == (False, True)
    assert (is_meld("KH AH 2H"), is_meld("KH AH 2H", aces="wrap")) == (False, True)
    assert (extensions("JH QH KH"), melds("QH KH AH")) == (Cards("TH"), [])
    assert len(melds("7C 7D 7H 7S")) == 5


def test_a_wrong_word_for_aces():
    message = "aces must be 'low', 'either' or 'wrap', not 'high'."
    raises(InvalidSetup, "bad-rules", message, melds, "AC", aces="high")
    raises(InvalidSetup, "bad-rules", message, melds, "JK1", aces="high")
    raises(InvalidSetup, "bad-rules", message, is_meld, "AC", aces="high")


@pytest.mark.parametrize(
    "run", ["4C 5C 6C", "QC KC AC", "KC AC 2C", "3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"]
)
def test_a_run_is_laid_out_from_its_start(run):
    assert " ".join(map(str, in_run_order(Cards(run)))) == run


WILD = [card for card in packs(2, jokers=3) if card.is_joker or card.rank.value in "QKA23"]


def plain_readings(cards, aces):
    """``None`` if the cards are a set, and the lowest rank of each run that they are."""
    faces, row = [card.face for card in cards if not card.is_joker], ROWS[aces]
    ranks, suits = {face.rank.value for face in faces}, {face.suit for face in faces}
    if len(set(faces)) < len(faces):
        return []
    stretches = {row[n : n + len(cards)] for n in range(len(row) - len(cards) + 1)}
    starts = [run[0] for run in stretches if len(suits) == 1 and ranks <= set(run)]
    return starts + [None] * (len(ranks) == 1 and len(cards) <= 4)


@pytest.mark.parametrize("aces", ROWS)
@given(
    hand=st.sets(st.sampled_from(WILD), min_size=4, max_size=6),
    jokers=st.sampled_from(["", "JK1", "JK2 JK6"]),
)
def test_wild_melds_equal_a_plain_search(aces, hand, jokers):
    hand = Cards(hand) | jokers
    every = [Cards(c) for size in range(3, 9) for c in combinations(hand, size)]
    expected = {(cards, start) for cards in every for start in plain_readings(cards, aces)}
    assert all(may_hold_meld(cards) for cards, _ in expected)
    for card in [Cards(), min(hand), max(hand)]:
        readings = wild_melds(hand, ROWS[aces], including=card)
        found = [(cards, start and start.value) for cards, start in readings]
        assert set(found) == {(cards, start) for cards, start in expected if cards >= card}
        assert len(set(found)) == len(found)
        assert found == sorted(found, key=lambda meld: len(meld[0]))
    assert sorted(map(str, melds(hand, aces=aces))) == sorted({str(c) for c, _ in expected})
    assert {c for c in every if is_meld(c, aces=aces)} == {c for c, _ in expected}


def test_jokers_are_wild():
    assert (is_set("7H JK1 JK2"), is_run("7H JK1 JK2"), is_meld("JK1 JK2 JK3")) == (
        True,
        True,
        False,
    )
    assert not is_set("7C 7D 7H 7S JK1")
    assert extensions("7H JK1 9H") == Cards("6H 8H TH")
    assert extensions("7C 7D 7H", among="7H2 7S2 JK1") == Cards("7S2 JK1")


def test_a_run_has_at_most_thirteen_cards_and_then_starts_at_the_ace():
    hearts = DECK_52.of_suit("H")
    assert [str(start) for start in run_starts(hearts - "AH" | "JK1", ROWS["either"])] == ["A"]
    assert not is_run(hearts | "AH2", aces="either")
    assert not is_run(hearts | "JK1", aces="wrap")


def test_too_many_melds_to_list():
    raises(TooManyMoves, "too-many-moves", "more than 100,000 melds", melds, packs(2, jokers=6))


def is_plain_meld(cards, melding):
    """Try every choice of the wild cards that count as themselves."""
    fixed = [card for card in cards if not card.is_joker and card.face not in melding.wild]
    either = [card for card in cards if card.face in melding.wild]
    ranks, size = melding.ranks, len(cards)
    row = {"low": ranks, "either": ranks + ranks[:1], "wrap": ranks * 2}[melding.aces]
    runs = [set(row[n : n + size]) for n in range(len(row) - size + 1)]
    for count in range(len(either) + 1) if size >= 3 else ():
        for own in [[*fixed, *chosen] for chosen in combinations(either, count)]:
            held, differ = {c.rank.value for c in own}, len({c.face for c in own}) == len(own)
            if len(held) == 1 and (melding.like_cards or (differ and size <= 4)):
                return True
            one_suit = differ and len({card.suit for card in own}) == 1
            if one_suit and any(held <= run and len(run) == size for run in runs):
                return True
    return False


def random_cases(aces, like_cards, count, size):
    """Meldings, each with a hand of few ranks and suits, so that it has many melds."""
    rng = Random(f"{aces}{like_cards}")
    for _ in range(count):
        near = rng.sample("A23QK7", rng.randint(2, 5))
        ranks = rng.choice([ROWS["low"], "A234567JQK", "23456789TJQKA", "7KA2Q", "QKA", "K", ""])
        suits = rng.choice(["H", "CH", "CDHS"])
        faces = [rank + suit for rank in near for suit in suits]
        wild = rng.sample(faces, rng.choice([0, 1, 2, len(faces) // 2, len(faces)]))
        deck = [*faces, *[f"{face}2" for face in faces if rng.random() < 0.7]]
        deck += ["JK1", "JK3", "JK6"][: rng.randint(0, 3)]
        hand = Cards(rng.sample(deck, min(size, len(deck))))
        yield Melding(aces=aces, ranks=ranks, wild=wild, like_cards=like_cards), hand


def subsets(hand):
    return [Cards(c) for size in range(len(hand) + 1) for c in combinations(hand, size)]


@pytest.mark.parametrize(("aces", "like_cards"), [*product(ROWS, [False, True])])
@pytest.mark.parametrize("count", [25, pytest.param(600, marks=pytest.mark.deep)])
def test_a_melding_equals_a_plain_search(aces, like_cards, count):
    for melding, hand in random_cases(aces, like_cards, count, size=7):
        expected = {cards for cards in subsets(hand) if is_plain_meld(cards, melding)}
        assert {cards for cards in subsets(hand) if melding.is_meld(cards)} == expected
        assert sorted(map(str, melding.melds(hand))) == sorted(map(str, expected))
        for cards in subsets(hand):
            fitting = Cards(card for card in hand - cards if cards | card in expected)
            assert melding.extensions(cards, among=hand) == fitting
            assert Cards(laid_out(melding, cards)) == cards


def test_a_melding_is_a_value_however_it_is_written():
    melding = Melding(ranks="a, 7 10 j", wild="2H2 JK2")
    same = Melding(ranks=["A", 7, "T", "J"], wild=[Card("2H")])
    assert {melding, same, pickle.loads(pickle.dumps(melding))} == {melding}
    assert repr(same) == "Melding(aces='low', ranks='A7TJ', wild=Cards('2H'), like_cards=False)"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"aces": "high"}, "aces must be 'low', 'either' or 'wrap'"),
        ({"ranks": "A23A"}, "ranks must name each rank once"),
        ({"ranks": "A2X"}, "'X' is not a rank"),
        ({"ranks": None}, "ranks is written like"),
        ({"wild": "2"}, "'2' is not a card"),
    ],
)
def test_a_bad_melding(arguments, message):
    raises(InvalidSetup, "bad-rules", message, Melding, **arguments)


@pytest.mark.parametrize(
    "meld",
    ["7H JK1 9H", "7H 8H 2S", "2H 3H 4H", "3H 2H 5H", "2H 3H JK1", "2C QH KH", "7C2 7H 2C JK1"],
)
def test_wild_cards_are_laid_out_where_they_stand(meld):
    melding = Melding(wild=DECK_52.of_rank("2"))
    shown = " ".join(map(str, laid_out(melding, Cards(meld))))
    assert shown == meld


def test_a_deck_of_wild_cards_has_too_many_melds():
    melding = Melding(wild=DECK_52, like_cards=True)
    raises(TooManyMoves, "too-many-moves", "100,000", melding.melds, packs(2, jokers=6))


def least_left(hand, melding, values):
    """The value and the number of the cards left, by trying every meld in every order."""
    every = [cards for cards in subsets(hand) if is_plain_meld(cards, melding)]
    reached, new = set(), {hand}
    while new:
        reached |= new
        new = {left - meld for left in new for meld in every if meld <= left} - reached
    return min((values.total(left), len(left)) for left in reached)


@pytest.mark.parametrize(("aces", "like_cards"), [*product(ROWS, [False, True])])
@pytest.mark.parametrize("count", [12, pytest.param(300, marks=pytest.mark.deep)])
def test_arranging_equals_a_plain_search(aces, like_cards, count):
    rng = Random(1)
    for melding, hand in random_cases(aces, like_cards, count, size=9):
        names = [*ROWS["low"], "joker", "AH", "2H"]
        worths = rng.choice([[0, 1, 2], [1, 5, 10, (4, 20), ()], [-6, 1, 3]])
        values = CardValues({name: rng.choice(worths) for name in names})
        found = melding.arrange(hand, values)
        left = hand - Cards().union(*found)
        assert all(is_plain_meld(meld, melding) for meld in found)
        assert sum(map(len, found)) + len(left) == len(hand)
        assert (values.total(left), len(left)) == least_left(hand, melding, values)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("AC 5D KS", []),
        ("3H 4H 5H 6H 7H 8H", ["3H 4H 5H 6H 7H 8H"]),
        ("7C 7D 7H 7S 8H 9H", ["7C 7D 7S", "7H 8H 9H"]),
        ("KC KD 3H 4H JK1", ["KC KD JK1"]),
        ("KC 9D 2C 2D JK1 JK2", ["2C 9D JK1", "KC 2D JK2"]),
    ],
)
def test_arranging_a_hand(hand, expected):
    found = Melding(wild="2C 2D").arrange(hand, FACE_VALUES)
    assert sorted(map(len, found)) == sorted(len(Cards(meld)) for meld in expected)
    assert Cards().union(*found) == Cards().union(*expected)


def test_a_whole_pack_is_arranged():
    assert Cards().union(*Melding().arrange(DECK_52 - "5H", FACE_VALUES)) == DECK_52 - "5H"
