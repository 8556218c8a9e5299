"""Bots where the others' choices are sealed, or a seat's own cards are hidden from it."""

from collections import Counter
from random import Random

import pytest
from attrs import evolve, frozen
from cookbook.forehead import forehead
from cookbook.sealed_bids import sealed_bids
from golf import game as golf
from hearts import game as hearts

from cardrules import (
    BaseMove,
    BySeat,
    Cards,
    GameState,
    Item,
    MatchRules,
    MatchView,
    Record,
    hand_zones,
    make_game,
    presets,
    rummy500,
    sim,
    with_seat,
)

each_level = pytest.mark.parametrize("level", ["easy", "hard"])


def choices(level, game, state, seeds=5, seat=None, **keywords):
    view = game.view(state, state.to_move if seat is None else seat)
    player, moves = sim.bot(level, iterations=300, **keywords), game.legal_moves(state)
    return Counter(str(player(game, view, moves, Random(seed))) for seed in range(seeds))


@each_level
def test_a_sealed_bid_goes_by_the_cards_whoever_has_chosen(level):
    first = sealed_bids.position(["AH AS 7D", "6C 7C 8C"])
    last = sealed_bids.apply(sealed_bids.position(["6C 7C 8C", "AH AS 7D"]), "bid 0")
    assert set(choices(level, sealed_bids, first) + choices(level, sealed_bids, last)) == {"bid 3"}
    assert "bid 3" not in choices(
        level, sealed_bids, sealed_bids.position(["6C 7C 8H", "AH AS 7D"])
    )


def test_a_seat_gets_a_hint_for_its_sealed_choice_out_of_turn():
    state = sealed_bids.position(["6C 7C 8C", "AH AS 7D"])
    hints = sim.hint(sealed_bids, sealed_bids.view(state, 1), seed=1, iterations=300)
    assert str(hints[0].move) == "bid 3"


def test_easy_passes_high_cards_in_hearts():
    hand = Cards("2C 3C 4C 5C 2D 3D 4D 2H 3H 4H QS KS AS")
    state = hearts.new_game(deck=[*hand, *(hearts.State.deck - hand)])
    for move in choices("easy", hearts, state, seeds=2):
        assert hearts.parse_move(move).cards & "QS KS AS"


@frozen
class Stay(BaseMove):
    form, phase = "stay", "choose"


@frozen
class Dare(BaseMove):
    form, phase = "dare", "choose"


@frozen
class Call(BaseMove):
    form, phase = "call {side}", "call"
    side: int


@frozen
class Pennies(GameState):
    """Seat 0 may pay 1, or dare. Then it wins 9 if two sealed calls differ, and else pays 2."""

    phases, sealed_phases = ("choose", "call"), ("call",)
    deck = Cards("AC AD")
    calls: BySeat[int | None] = (None, None)

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "choose", 0, match.deal(cards, 1)[0])

    def moves(self):
        return [Stay(), Dare()] if self.phase == "choose" else [Call(0), Call(1)]

    def play(self, move):
        if self.phase == "choose":
            is_over = move == Stay()
            return self.end_round([Item("stay", 0, -1)]) if is_over else evolve(self, phase="call")
        state = evolve(self, calls=with_seat(self.calls, self.to_move, move.side), to_move=1)
        if None in state.calls:
            return state
        return state.end_round([Item("dare", 0, -2 if len(set(state.calls)) == 1 else 9)])

    def zones(self):
        return hand_zones(self)


@frozen
class PenniesView(MatchView):
    calls: BySeat[int | None]


@frozen(kw_only=True)
class ForTwo(MatchRules):
    player_counts = range(2, 3)


PENNIES = make_game("pennies", Pennies, PenniesView, Stay | Dare | Call, presets(ForTwo()))


def test_hard_does_not_let_a_later_seat_see_a_sealed_choice():
    """Solved in turn, seat 1 would always match the call, and daring would lose."""
    state = PENNIES.new_game(seed=1)
    assert set(choices("hard", PENNIES, state)) == {"dare"}
    for moves in (["dare"], ["dare", "call 0"]):
        state = PENNIES.apply(state, moves[-1])
        hints = sim.hint(PENNIES, PENNIES.view(state, state.to_move), seed=1, iterations=2000)
        assert all(abs(hint.worth) < 0.4 for hint in hints)


@each_level
def test_evaluate_gets_many_guesses_at_a_hand_that_the_seat_cannot_see(level):
    hands = set()

    def noting(state, seat):
        hands.add(state.hands[0])
        return 0

    state = forehead.position(["AH AS 7D", "6C 7C 8C"])
    choices(level, forehead, state, seeds=1, evaluate=noting)
    assert len(hands) > 10
    assert all(len(hand) == 3 and not hand & "6C 7C 8C" for hand in hands if len(hand) > 2)


def test_one_lucky_guess_at_its_own_hand_does_not_sway_a_bot():
    def three_with_an_ace(state, seat):
        return 0 if state.bids[0] != 3 else 1 if state.hands[0] & "AH AS" else -1

    state = forehead.position(["AH AS 7D", "6C 7C 8C"])
    assert choices("easy", forehead, state, seeds=40, evaluate=three_with_an_ace)["bid 3"] <= 1


@pytest.mark.slow
def test_easy_beats_random_at_golf():
    report = sim.simulate(golf, ["easy", "random"], matches=20, seed=1, options={"rounds": 1})
    assert report.scores_by_bot[0].mean < report.scores_by_bot[1].mean - 3


def holding_a_known_joker():
    state = rummy500.position(["JK1 3C", "KH QC"], stock="9C 2D", discards="JK2")
    return rummy500.apply(state, "draw discard")


@pytest.mark.parametrize("level", sim.LEVELS)
def test_of_two_like_cards_the_known_one_leaves(level):
    def likes_clubs(state, seat):
        return float("3C" in state.hands[0])

    made = choices(level, rummy500, holding_a_known_joker(), seeds=12, evaluate=likes_clubs)
    assert made["discard JK2"] > 0 == made["discard JK1"]


def test_a_hint_offers_only_the_known_like_card():
    record = Record(rummy500, holding_a_known_joker())
    hints = sim.hint(rummy500, record.view(0), iterations=20)
    assert {str(hint.move) for hint in hints} == {"discard JK2", "discard 3C"}
