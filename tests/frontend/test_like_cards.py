"""Of two like cards in a hand, the one that the others know is the one that leaves."""

import json

import pytest

from cardrules import Card, Record, frontend, rummy500, sim
from cardrules.rummy500 import Discard, MakeMeld


def holding(hidden, known, **rules):
    rules = rummy500.Rules(packs=2, first_turn_melds=True, **rules)
    state = rummy500.position([f"{hidden} 7C 7D 2S", "KH"], stock="9C", discards=known, rules=rules)
    return Record(rummy500, state).play("draw discard")


each_pair = pytest.mark.parametrize(
    ("hidden", "known"), [("JK2", "JK1"), ("JK1", "JK2"), ("7H2", "7H"), ("7H", "7H2")]
)


@each_pair
def test_a_host_plays_the_known_card(hidden, known):
    record = holding(hidden, known)
    for played in [
        record.play_as(0, Discard(hidden)),
        record.claim(0, f"discard {hidden}"),
        sim.play_bots(record, {0: lambda *_: Discard(hidden)}),
    ]:
        assert played.moves[-1] == Discard(known)
        assert f'"{hidden}"' not in json.dumps(frontend.to_data(played.replay(1, staged=True)))
    assert record.play_as(0, MakeMeld(f"7C 7D {hidden}")).moves[-1] == MakeMeld(f"7C 7D {known}")
    assert record.play(Discard(hidden)).moves[-1] == Discard(hidden)


@each_pair
def test_a_front_end_offers_the_known_card(hidden, known):
    record, face = holding(hidden, known), "joker" if "JK" in known else "7H"
    moves, table = record.legal_moves(), frontend.table(rummy500, record.view(0))
    for text in (face, hidden, known):
        assert record.read_move(0, f"discard {text}") == Discard(known)
    for picked in (face, hidden, Card(hidden), Card(known)):
        assert frontend.choices(moves, picked, table=table).moves == (Discard(known),)
    assert frontend.choices(moves, face).moves == (Discard(known),)
    assert {Discard(hidden), Discard(known)} & {*frontend.distinct(moves)} == {Discard(known)}


@each_pair
def test_the_hidden_card_leaves_if_the_known_one_may_not(hidden, known):
    record = holding(hidden, known, may_return_discard=False)
    assert record.play_as(0, Discard(hidden)).moves[-1] == Discard(hidden)


def test_like_cards_in_a_pile_stay_apart():
    rules = rummy500.Rules(packs=2, pile="deep", first_turn_melds=True)
    state = rummy500.position(["7C 7D 2S", "KH"], stock="9C", discards="7H 7H2 9S", rules=rules)
    record, deep = Record(rummy500, state), rummy500.DrawDownTo("7H")
    assert frontend.choices(record.legal_moves(), "7H").moves == (deep,)
    assert record.play_as(0, deep).moves == (deep,)
