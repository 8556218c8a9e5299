"""Input that people really pass, and tables that are really crowded."""

import pickle
import tracemalloc
from pathlib import Path
from typing import Literal

import numpy as np
import pytest
from attrs import frozen
from helpers import each_game, raises

from cardrules import InvalidSetup, ParseError, Rank, Suit, casino, frontend, ruder7, rummy
from cardrules.core.deck import DECK_52
from cardrules.core.moves import BaseMove, Notation
from cardrules.core.values import CardValues


@each_game
def test_numpy_integers_are_kept_as_plain_ones(game):
    def start(number):
        rules = game.Rules(target=number(9))
        state = game.new_game(number(3), seed=number(1), dealer=number(0), rules=rules)
        return state, game.view(state, number(1))

    assert repr(start(np.int64)) == repr(start(int))


def test_numpy_integers_in_positions_and_moves():
    def made(n):
        build, meld = casino.Build(n(9), "4C 5C", n(0)), rummy.Meld("7C 7D 7H", n(1))
        numbers = {"to_move": n(1), "scores": [n(3), n(4)], "seed": n(1)}
        return [
            casino.position(["9H", "KH"], builds=[build], last_taker=n(0), **numbers),
            rummy.position(["9H", n(2)], melds=[meld], stock=n(9), **numbers),
            ruder7.Bid(n(2)),
        ]

    assert repr(made(np.uint8)) == repr(made(int))


@each_game
def test_a_move_is_found_by_its_text(game):
    moves = game.legal_moves(game.new_game(seed=1))
    assert isinstance(moves, tuple)
    assert all(str(move).upper() in moves and str(move) in moves[:1000] for move in moves)
    assert not any(text in moves for text in ("deal", "nonsense", ""))


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        (casino, "take 4c+6h with tc", "take 4C 6H with TC"),
        (casino, "trail 5H.", "trail 5H"),
        (casino, "trail ten of hearts", "trail TH"),
        (rummy, "lay off 7S on 0", "layoff 7S on 0"),
        (rummy, "Lay-off 7s on 0.", "layoff 7S on 0"),
        (rummy, "RUMMY on 1!", "rummy on 1"),
    ],
)
def test_a_move_as_people_type_it(game, typed, meant):
    assert str(game.parse_move(typed)) == meant


@frozen
class Bid(BaseMove):
    form = "bid {tricks} {trumps} [from {low}]"
    tricks: int
    trumps: Suit | Literal["nolo"] | None = None
    low: Rank | None = None


def test_a_field_may_be_left_out_or_be_a_word():
    bids = [
        Bid(3),
        Bid(3, Suit("H")),
        Bid(3, "nolo"),
        Bid(3, low=Rank("2")),
        Bid(3, "nolo", Rank("A")),
    ]
    written = ["bid 3", "bid 3 H", "bid 3 nolo", "bid 3 from 2", "bid 3 nolo from A"]
    assert list(map(str, bids)) == written
    assert [Notation(Bid).parse(text.upper()) for text in written] == bids
    message = "doesn't fit in 'bid NUMBER [SUIT|nolo] [from RANK]'."
    raises(ParseError, "bad-move", message, Notation(Bid).parse, "bid 3 cups")


def test_a_group_of_options_may_be_a_dict():
    assert casino.Rules(scoring={"sweep": 2}).scoring == casino.Scoring(sweep=2)
    raises(
        InvalidSetup,
        "bad-rules",
        "scoring has no option 'swep'.",
        casino.Rules,
        scoring={"swep": 2},
    )


@each_game
def test_a_view_is_not_taken_for_a_state(game):
    state = game.new_game(seed=1)
    view, move = game.view(state, 0), game.legal_moves(state)[0]
    raises(InvalidSetup, "wrong-game", "Expected a", game.announcements, view, move, state)
    raises(InvalidSetup, "wrong-game", "Expected a", game.score, view)


@pytest.mark.parametrize("name", ["save.json", Path("save.json"), "C:\\Games\\my save.json"])
def test_a_files_name_is_not_taken_for_a_save(name):
    raises(InvalidSetup, "bad-data", "looks like a file's name.", frontend.loads, name)


@pytest.mark.parametrize(("game", "others"), [(casino, {}), (rummy, {"stock": "2C"}), (ruder7, {})])
@pytest.mark.parametrize("card", ["JK1", "AC2"])
def test_the_games_of_one_pack_refuse_other_cards(game, others, card):
    hands = [f"KC QC {card}", "6H 7H 8H"]
    raises(InvalidSetup, "bad-position", f"has no {card}.", game.position, hands, **others)


def test_lazy_moves_become_data_and_pickle():
    low = [card for card in DECK_52 if card.rank.number <= 6]
    few, many = (
        casino.legal_moves(casino.position(["TC", "KH"], table=t)) for t in (low[:12], low)
    )
    assert frontend.to_data(few) == [str(move) for move in few]
    assert pickle.loads(pickle.dumps(few)) == few
    assert pickle.loads(pickle.dumps(many))[:50] == many[:50]


def test_many_cards_of_one_value_need_little_memory():
    rules = casino.Rules(table_values=CardValues(dict.fromkeys(Rank, 1)))
    state = casino.position(["TS JS QS KS", ""], table=list(DECK_52)[:40], rules=rules)
    tracemalloc.start()
    moves = casino.legal_moves(state)[:1000]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(moves), peak < 5_000_000) == (1000, True)


def test_a_sample_remembers_that_a_shuffled_stock_is_the_old_discards():
    rules, old = rummy.Rules(empty_stock="shuffle"), "2H 5H 8H JH"
    state = rummy.position(["AC 4C 7C", "KS 9S 6S"], discards=old, rules=rules)
    for move in ("draw stock", "discard AC"):
        state = rummy.apply(state, move)
    for seed in range(50):
        guess = rummy.sample(rummy.view(state, 1), seed)
        assert (len(guess.hands[0] & old), guess.hands[0] & old | guess.stock) == (1, DECK_52 & old)
