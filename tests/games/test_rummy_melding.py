"""Rummy under rules that say what makes a meld."""

import pickle
from itertools import combinations
from random import Random

import pytest
from attrs import evolve, field, frozen
from helpers import after, raises, random_play, refusal, texts

from cardrules import Card, Cards, InvalidSetup, TooManyMoves, rummy, sim, variant
from cardrules.core.deck import DECK_40, DECK_52, packs, shuffled
from cardrules.core.melds import Melding
from cardrules.core.move_lists import LazyMoves
from cardrules.rummy import Meld

DEUCES = Melding(wild=DECK_52.of_rank("2"))
CONQUIAN = Melding(ranks="A234567JQK")
LIKE = Melding(like_cards=True)
PENALTIES = rummy.Rules().penalties.replace({"joker": 25})


@frozen(kw_only=True)
class Chosen(rummy.Rules):
    melding: object = field(default=DEUCES)
    deck: Cards = field(default=packs(2, jokers=6))

    def deck_of(self, players):
        return self.deck

    def melding_of(self, state):
        return self.melding


def playing(hand, melding=DEUCES, melds=()):
    rules = Chosen(melding=melding, penalties=PENALTIES)
    return rummy.position([hand, "3S2 8S2"], phase="play", stock="9D2", melds=melds, rules=rules)


def test_a_meld_with_a_wild_card_is_laid_off_on_and_called_on():
    state = after(rummy, playing("7H 9H JK1 8H 2C 6H2 KS"), "meld 7H 9H JK1")
    fitting = {text.split()[1] for text in texts(rummy, state) if text.startswith("layoff")}
    assert fitting == {"8H", "2C", "6H2"}
    state = after(rummy, state, "layoff 2C on 0", "discard 6H2", "rummy on 0")
    assert " ".join(map(str, rummy.zones(state)[-1].cards)) == "6H2 7H 2C 9H JK1"


def test_other_ranks_and_like_cards():
    state = after(rummy, playing("5C 6C 7C 8C JC QC", CONQUIAN), "meld 6C 7C JC")
    assert {t for t in texts(rummy, state) if "on" in t} == {"layoff 5C on 0", "layoff QC on 0"}
    state = playing("7C2 7H2 KS", LIKE, [Meld("7C 7D 7H 7S", 0)])
    assert len(after(rummy, state, "layoff 7C2 on 0", "layoff 7H2 on 0").melds[0].cards) == 6


@pytest.mark.parametrize(
    ("melding", "cards", "words"),
    [
        (DEUCES, "7C 9D 2S", "7C 9D 2S is no set and no run, even with 2C 2D 2H 2S wild."),
        (DEUCES, "7C 7D 7H 7S 2S", "A meld is three or four cards"),
        (DEUCES, "JK1 JK2 JK3", "A meld needs a card that is no joker."),
        (DEUCES, "7C 7C2 2S", "A meld can't have two cards that are alike."),
        (DEUCES, "KH AH 2S", "because the ace is low"),
        (CONQUIAN, "6C 7C QC", "the ranks go A 2 3 4 5 6 7 J Q K."),
        (CONQUIAN, "QC KC AC", "because the ace is low"),
        (Melding(ranks="23456789TJQKA"), "AC 2C 3C", "the ranks go 2 3 4 5 6 7 8 9 10 J Q K A."),
        (LIKE, "7C 7C2 8C", "A meld is three or more cards of one rank"),
    ],
)
def test_a_refusal_is_in_the_words_of_the_melding(melding, cards, words):
    assert words in str(refusal(rummy, playing(f"{cards} 4D", melding), f"meld {cards}"))


def test_a_position_is_checked_by_the_melding():
    message = "'6C 7C 8C' is not a meld."
    raises(InvalidSetup, "bad-position", message, playing, "KS", CONQUIAN, [Meld("6C 7C 8C", 0)])


def test_a_wrong_answer_names_the_method():
    message = "Chosen.melding_of must give a Melding, not 'wild'."
    raises(InvalidSetup, "bad-game", message, rummy.legal_moves, playing("KS", "wild"))


@frozen
class Turned:
    rank: str = "K"


class ByMemoAndScore(rummy.Rules):
    def melding_of(self, state):
        wild = DECK_52.of_rank(state.recall(Turned).rank)
        return Melding(wild=() if any(state.scores) else wild)


turned = variant(
    rummy, "turned", rules=ByMemoAndScore(), memo=Turned(), deal=lambda s: s.remember(Turned("5"))
)


def test_the_answer_may_come_from_a_memo_and_holds_for_the_closing_position():
    assert turned.new_game(seed=1).recall(Turned).rank == "5"
    state = turned.position(["3D", "9S"], phase="play", stock="2D", melds=[Meld("7H KC 9H", 0)])
    closed = turned.apply(state, "discard 3D")
    assert closed.scores == (0, 9)
    assert turned.zones(closed)[-1].cards == (Card("7H"), Card("KC"), Card("9H"))


def test_fifteen_cards_with_six_wild_have_lazy_moves_that_are_just_the_legal_ones():
    hand = Cards("3H 4H 5H 6H 7H 8H 9H TH JH 2C 2D 2H 2S JK1 JK2")
    moves = rummy.legal_moves(playing(hand))
    assert isinstance(moves, LazyMoves)
    assert [len(move.cards) for move in moves[:20]] == [1] * 15 + [3] * 5
    assert len(moves) == len(set(moves)) > 20_000
    for cards in map(Cards, combinations(hand, 4)):
        assert (rummy.MakeMeld(cards) in moves) == DEUCES.is_meld(cards)
        assert len(moves.naming(cards)) == DEUCES.is_meld(cards)
    assert ("draw stock" in moves, "discard 3H" in moves, 5 in moves) == (False, True, False)


def test_an_enormous_hand_can_be_played_but_not_counted():
    state = playing(shuffled(packs(2, jokers=6) - "3S2 8S2 9D2", seed=1)[:60])
    moves = rummy.legal_moves(state)
    raises(TooManyMoves, "too-many-moves", "more than 100,000", len, moves)
    assert pickle.loads(pickle.dumps(moves))[:70] == moves[:70]
    assert -1 <= rummy.evaluate(rummy.apply(state, moves[2000]), 0) <= 1


@pytest.mark.parametrize(
    ("melding", "deck"),
    [(DEUCES, packs(jokers=2)), (CONQUIAN, DECK_40), (evolve(DEUCES, like_cards=True), packs(2))],
)
def test_random_play_stays_sound_and_easy_goes_out(melding, deck):
    rules = Chosen(melding=melding, deck=deck, penalties=PENALTIES, turn_limit=60)
    for _, _, state in random_play(rummy, rummy.new_game(3, seed=1, rules=rules)):
        state.check()
        assert rummy.view(rummy.sample(rummy.view(state, 1), 1), 1) == rummy.view(state, 1)
    ends = [sim.play(rummy, ["easy", "random"], seed=seed, rules=rules).state for seed in range(5)]
    assert sum(not state.hands[0] for state in ends) >= 4


def test_easy_keeps_a_joker_though_it_is_the_dearest_card():
    state = playing("JK1 4C 9D KS")
    move = sim.bot("easy")(rummy, rummy.view(state, 0), rummy.legal_moves(state), Random(0))
    assert str(move) == "discard KS"
