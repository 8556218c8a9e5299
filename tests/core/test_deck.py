from enum import Enum
from hashlib import shake_256

import numpy as np
import pytest
from helpers import raises

from cardrules import Cards, InvalidSetup, ParseError, casino, frontend
from cardrules.core.cards import pile
from cardrules.core.deck import DECK_36, DECK_40, DECK_52, deal, packs, shuffled


def test_the_decks():
    assert (len(DECK_52), len(DECK_40), len(DECK_36)) == (52, 40, 36)
    assert str(DECK_40.of_suit("C")) == "AC 2C 3C 4C 5C 6C 7C JC QC KC"
    assert str(DECK_36.of_suit("C")) == "AC 6C 7C 8C 9C TC JC QC KC"


@pytest.mark.parametrize(
    "deck", [DECK_52, DECK_36, packs(2, jokers=6), Cards("AS KC"), Cards("AS"), Cards()], ids=len
)
@pytest.mark.parametrize(("seed", "label"), [(0, 0), (-5, 3), ("æøå", "1.20")])
def test_the_shuffle_is_the_documented_one(deck, seed, label):
    digest = shake_256(f"cardrules:{seed}:{label}".encode()).digest(8 * len(deck))
    keys = {card: digest[8 * i : 8 * i + 8] for i, card in enumerate(deck)}
    assert shuffled(deck, seed, label) == tuple(sorted(deck, key=keys.get))


def test_seeds():
    assert shuffled(DECK_52, 5) == shuffled(DECK_52, "5", 0) != shuffled(DECK_52, -5)
    assert len(shuffled(DECK_52, "x" * 1000)) == 52


def test_a_numpy_integer_is_a_seed():
    assert shuffled(DECK_52, np.int64(5), np.uint8(2)) == shuffled(DECK_52, 5, 2)


def test_a_member_of_an_enum_is_kept_as_the_text_that_is_shuffled():
    seed = Enum("Seeds", {"FIRST": "one"}, type=str).FIRST
    record = frontend.Record(casino, casino.new_game(seed=seed))
    assert type(record.state.seed) is str
    assert record.state == casino.new_game(seed=f"{seed}")
    assert frontend.loads(frontend.dumps(record)).state == record.state


@pytest.mark.parametrize(
    "seed", [1.5, np.bool_(True), True, b"1", "x" * 1001, 2**3000, "\ud800"], ids=type
)
def test_bad_seeds(seed):
    message = "The seed must be a whole number or a text of at most 1000 characters, not "
    raises(InvalidSetup, "bad-seed", message, shuffled, DECK_52, seed)


def test_dealing_goes_a_hand_at_a_time():
    hands, rest = deal("AC 2C 3C 4C 5C 6C 7C", players=3, size=2, first=1)
    assert (hands, rest) == ((Cards("5C 6C"), Cards("AC 2C"), Cards("3C 4C")), pile("7C"))
    assert deal("AC 2C 3C", 3, 2) == ((Cards("AC 2C"), Cards("3C"), Cards()), ())


def test_a_tuple_is_read_like_any_other_stock():
    assert deal(("AC", "2C", "3C"), np.int64(2), 1) == deal("AC 2C 3C", 2, 1)
    raises(ParseError, "card-twice", "AC is named twice.", deal, pile("AC 2C") * 2, 2, 1)
    raises(ParseError, "bad-card", "[] is not a card.", deal, ([],), 1, 1)
    raises(InvalidSetup, "bad-deck", "The size of a hand must be", deal, "AC 2C", 2, -1)


def test_packs_and_jokers():
    assert packs() == DECK_52
    assert packs(np.int64(1), jokers=2) == DECK_52 | "JK1 JK2"
    assert len(packs(2, jokers=6)) == 110
    raises(InvalidSetup, "bad-deck", "packs must be a whole number from 1 to 2", packs, 3)
    raises(InvalidSetup, "bad-deck", "jokers must be a whole number from 0 to 6", packs, jokers=7)
