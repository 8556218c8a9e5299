"""The same deals and random moves in our games and in OpenSpiel's: equal moves and scores."""

from random import Random

import euchre
import oh_hell
import pytest
from attrs import evolve
from hearts import game as hearts
from helpers import need

from cardrules import Card, Cards, Suit
from cardrules.core.deck import DECK_52
from cardrules.core.melds import Melding
from cardrules.core.values import FACE_VALUES

pytestmark = pytest.mark.slow

ROUNDS = 500


class Peer:
    """One of OpenSpiel's states, with cards in place of its numbers."""

    def __init__(self, name):
        self.state = need("pyspiel").load_game(name).new_initial_state()

    def options(self):
        return {self.state.action_to_string(a): a for a in self.state.legal_actions()}

    def cards(self):
        return {Card(text): action for text, action in self.options().items()}

    def choose(self, text):
        self.state.apply_action(self.options()[text])

    def play(self, card):
        self.state.apply_action(self.cards()[card])

    def deal(self, hands, first):
        """OpenSpiel deals one card at a time."""
        for cards in zip(*hands[first:], *hands[:first], strict=True):
            for card in cards:
                self.play(card)


def play_the_tricks(game, state, peer, rng):
    while state.in_round:
        moves = game.legal_moves(state)
        assert state.to_move == peer.state.current_player()
        assert {move.card for move in moves} == set(peer.cards())
        move = rng.choice(moves)
        peer.play(move.card)
        state = game.apply(state, move)
    assert peer.state.is_terminal()
    return state.results[-1]


def test_hearts():
    moons = 0
    for seed in range(ROUNDS):
        rng, peer, number = Random(seed), Peer("hearts"), seed % 4
        match = evolve(hearts.new_game(seed=seed).match, round=number)
        state = hearts.State.dealt(match, match.shuffle(hearts.State.deck))
        peer.choose(["Left", "Right", "Across", "No Pass"][number])
        peer.deal(state.hands, 0)
        while state.phase == "pass":
            assert state.to_move == peer.state.current_player()
            moves = hearts.legal_moves(state)
            assert Cards().union(*[move.cards for move in moves]) == Cards(peer.cards())
            move = rng.choice(moves)
            for card in move.cards:
                peer.play(card)
            state = hearts.apply(state, move)
        result = play_the_tricks(hearts, state, peer, rng)
        assert [26 - points for points in result.points] == peer.state.returns()
        moons += result.items[0].code == "moon"
    assert moons


def test_oh_hell():
    game = oh_hell.game
    for seed in range(ROUNDS):
        rng = Random(seed)
        players = rng.randint(3, 7)
        size, dealer = rng.randint(1, 51 // players), rng.randrange(players)
        state = game.new_game(players, seed=seed, dealer=dealer, rules=game.Rules(hand_size=size))
        peer = Peer(f"oh_hell(players={players})")
        peer.choose(str(size))
        peer.choose(str(dealer))
        peer.deal(state.hands, 0)
        peer.play(state.turned)
        while state.phase == "bid":
            assert state.to_move == peer.state.current_player()
            assert {str(move.tricks) for move in game.legal_moves(state)} == set(peer.options())
            move = rng.choice(game.legal_moves(state))
            peer.choose(str(move.tricks))
            state = game.apply(state, move)
        assert list(play_the_tricks(game, state, peer, rng).points) == peer.state.returns()


def test_euchre():
    """OpenSpiel asks about going alone after the discard, and gives the losers minus points."""
    game, codes = euchre.game, set()
    for seed in range(ROUNDS):
        rng, peer = Random(seed), Peer("euchre")
        state = game.new_game(seed=seed, dealer=seed % 4)
        peer.choose("NESW"[state.dealer])
        peer.deal(state.hands, state.dealer)
        peer.play(state.turned)
        while state.maker is None:
            assert state.to_move == peer.state.current_player()
            moves = game.legal_moves(state)
            assert {_said(move) for move in moves} == set(peer.options())
            move = moves[0] if rng.random() < 0.7 else rng.choice(moves)  # Mostly a pass.
            peer.choose(_said(move))
            state = game.apply(state, move)
        if state.phase == "discard":
            assert {move.card for move in game.legal_moves(state)} == set(peer.cards())
            discard = rng.choice(game.legal_moves(state))
            peer.play(discard.card)
            state = game.apply(state, discard)
        elif move.trumps == state.turned.suit:  # The dealer sits out, so any card will do.
            peer.play(min(peer.cards()))
        peer.choose("Alone" if move.alone else "Partner")
        result = play_the_tricks(game, state, peer, rng)
        ahead = [result.points[seat] - result.points[seat - 1] for seat in range(4)]
        assert ahead == peer.state.returns()
        codes.add((result.items[0].code, result.items[0].points))
    assert codes == {("euchre", 2), ("made", 1), ("march", 2), ("march", 4)}


def _said(move):
    return Suit(move.trumps).name.title() if isinstance(move, euchre.Make) else "Pass"


def test_arrange_leaves_the_least_deadwood():
    gin = need("pyspiel").gin_rummy.GinRummyUtils(13, 4, 10)
    values = FACE_VALUES.replace({"J": 10, "Q": 10, "K": 10})
    numbers, rng = {Card(gin.card_string(n)): n for n in range(52)}, Random(0)
    for _ in range(4 * ROUNDS):
        low = rng.randint(1, 10)  # Few ranks make melds that compete for cards.
        ranks = range(low, low + rng.choice([4, 6, 13]))
        hand = Cards(rng.sample([card for card in DECK_52 if card.rank.number in ranks], 10))
        deadwood = hand - Cards().union(*Melding().arrange(hand, values))
        assert values.total(deadwood) == gin.min_deadwood([numbers[card] for card in hand])
