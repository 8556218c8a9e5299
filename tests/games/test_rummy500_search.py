"""The moves of 500 in large hands, and the judgement that bots go by."""

import pickle
from itertools import combinations
from random import Random

import pytest
from helpers import after, raises, random_play

from cardrules import Cards, IllegalMove, Rank, TooManyMoves, sim
from cardrules import rummy500 as game
from cardrules.core.deck import DECK_52, packs, shuffled
from cardrules.core.move_lists import LazyMoves
from cardrules.rummy500 import Meld, Rules, legal

JOKERS = packs(jokers=6) - DECK_52
TWO_PACKS = Rules(packs=2)


def is_accepted(state, move):
    try:
        game.apply(state, move)
    except IllegalMove:
        return False
    return True


def every_play(state):
    hand, ranks = state.hands[state.to_move], [None, *Rank]
    yield from map(game.Discard, hand)
    for card in hand:
        for number in range(len(state.melds)):
            yield game.Swap(card, number)
            yield from [game.LayOff(card, number, rank) for rank in ranks]
    for size in range(3, len(hand) + 1):
        yield from [game.MakeMeld(c, rank) for c in combinations(hand, size) for rank in ranks]


@pytest.mark.parametrize("preset", game.PRESETS)
def test_just_the_listed_plays_are_accepted(preset, monkeypatch):
    steps = random_play(game, game.new_game(5, seed=1, rules=preset), most=600)
    states = [s for s, move, _ in steps if isinstance(move, game.MakeMeld | game.Swap)]
    states = [state for state in states if len(state.hands[state.to_move]) <= 8][:9]
    assert len(states) == 9
    for state in states:
        listed = game.legal_moves(state)
        accepted = [move for move in every_play(state) if is_accepted(state, move)]
        assert sorted(map(str, listed)) == sorted(map(str, accepted))
        with monkeypatch.context() as patch:
            patch.setattr(legal, "MANY_MELDS", 0)
            lazy = game.legal_moves(state)
        assert sorted(map(str, lazy)) == sorted(map(str, listed))
        assert all(move in lazy.naming(move.cards) for move in listed)


@pytest.fixture(scope="module")
def forty_cards():
    pile = [*shuffled(packs(2) - "KS 3S", seed=1)[:33], *JOKERS]
    return after(game, game.position(["KS", "3S"], discards=pile, rules=TWO_PACKS), "draw pile")


def test_forty_cards_with_six_jokers_have_lazy_moves(forty_cards):
    moves = game.legal_moves(forty_cards)
    assert isinstance(moves, LazyMoves)
    first = moves[:1000]
    assert [len(move.cards) for move in first] == [1] * 40 + [3] * 960
    assert all(is_accepted(forty_cards, move) for move in first)
    assert ("meld KS JK1 JK2 JK3 JK4 JK5 JK6 from 8" in moves, "draw stock" in moves) == (
        True,
        False,
    )
    assert [move.start for move in moves.naming(Cards("KS JK1 JK6"))] == [
        None,
        Rank("J"),
        Rank("Q"),
    ]


def test_the_moves_of_forty_cards_are_too_many_to_count_but_pickle(forty_cards):
    moves = game.legal_moves(forty_cards)
    raises(TooManyMoves, "too-many-moves", "more than 100,000", len, moves)
    assert pickle.loads(pickle.dumps(moves))[:50] == moves[:50]


def test_easy_melds_forty_cards_and_so_avoids_the_penalty(forty_cards):
    state, easy = forty_cards, sim.bot("easy")
    while state.phase == "play":
        move = easy(game, game.view(state, 0), game.legal_moves(state), Random(0))
        state = game.apply(state, move)
    assert (state.pile_penalties[0], len(state.laid[0]) > 20) == (0, True)


def test_a_card_that_must_be_used_narrows_a_large_search():
    pile = ["2C", *packs(2).of_suit("H"), *packs(2).of_suit("D"), "JK1"]
    start = game.position(["KS", "3S"], discards=pile, rules=Rules(packs=2, pile="deep"))
    moves = game.legal_moves(game.apply(start, "draw down to 2C"))
    assert len(moves) == 4 + 2 + 2 + 4
    assert all("2C" in move.cards for move in moves)


def test_the_judgement_prefers_laid_cards_to_ready_ones_to_near_ones():
    hands = ["9C 7D 5H KS", "9C 9D 5H KS", "9C 9D 9H KS"]
    states = [game.position([hand, "2C 4D"], stock="AC") for hand in hands]
    states.append(game.position(["KS", "2C 4D"], stock="AC", melds=[Meld("9C 9D 9H", 0)]))
    worths = [game.evaluate(state, 0) for state in states]
    assert worths == sorted(set(worths))


@pytest.mark.parametrize("preset", game.PRESETS)
def test_easy_finishes_a_match_and_beats_random(preset):
    assert max(sim.play(game, ["easy", "easy"], seed=1, rules=preset).state.scores) >= 500
    assert sim.play(game, ["easy", "random"], seed=1, rules=preset).state.winners == (0,)
