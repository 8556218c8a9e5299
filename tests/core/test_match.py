import pytest
from attrs import evolve, frozen
from helpers import after, raises, refusal

from cardrules import Card, Cards, Deal, InvalidSetup, casino, ruder7
from cardrules.core.match import Match, MatchRules
from cardrules.core.scoring import Item, Result

SEAT_0_SCORES_3 = ["bid 3", "bid 0", "play AC", "pass", "play KC", "pass", "play QC", "pass"]


def played(scores=(0, 0), **options):
    state = ruder7.position(["AC KC QC", "6H 7H 8H"], scores=scores, rules=ruder7.Rules(**options))
    return after(ruder7, state, *SEAT_0_SCORES_3)


@pytest.mark.parametrize(
    ("scores", "options", "winners"),
    [
        ((0, 0), {}, (0,)),
        ((0, 3), {}, (0, 1)),
        ((0, 0), {"rounds": 2}, ()),
        ((0, 0), {"target": 3}, (0,)),
        ((0, 0), {"target": 4}, ()),
        ((0, 3), {"target": 3}, ()),
        ((0, 3), {"target": 3, "rounds": 1}, (0, 1)),
        ((0, 0), {"target": 3, "rounds": 2}, (0,)),
        ((0, 0), {"target": 9, "rounds": 2}, ()),
        ((0, 9), {"target": 5}, (1,)),
    ],
)
def test_when_a_match_ends(scores, options, winners):
    state = played(scores, **options)
    state.check()
    assert (state.winners, state.phase) == (winners, "over" if winners else "deal")
    assert (state.is_over, state.in_round, state.to_move) == (bool(winners), False, 0)
    assert ruder7.legal_moves(state) == (() if winners else (Deal(),))


def test_the_deal_passes_to_the_left():
    state = ruder7.apply(played(rounds=2), "deal")
    assert (state.round, state.dealer, state.to_move, state.scores) == (1, 0, 1, (3, 0))
    assert state.results == (Result((Item("bid_made", 0, 3),), (3, 0)),)


def test_nothing_is_played_after_the_end():
    error = refusal(ruder7, played(), "deal")
    assert (error.code, str(error)) == ("game-over", "The match is over.")


def test_added_points_decide_the_match_anew():
    state = played(target=3).add_points([Item("bonus", 1, 3)])
    assert (state.phase, state.scores, state.results[0].points) == ("deal", (3, 3), (3, 3))
    assert state.add_points([Item("bonus", 1, 1)]).winners == (1,)
    message = "Points can be added only when a round has ended."
    raises(InvalidSetup, "bad-position", message, casino.new_game().add_points, [])


@pytest.mark.parametrize(
    ("of_match", "of_state", "code", "message"),
    [
        ({"players": 1}, {}, "bad-players", "The number of players must be a whole number from 2"),
        (
            {"scores": (1,)},
            {},
            "bad-position",
            "scores needs an entry for each of the 2 seats, but",
        ),
        ({"seed": 1.5}, {}, "bad-seed", "The seed must be"),
        ({"dealer": 2}, {}, "bad-seat", "The dealer must be a whole number from 0 to 1, not 2."),
        ({}, {"to_move": -1}, "bad-seat", "The seat to move must be"),
        ({}, {"hands": ()}, "bad-position", "hands needs an entry"),
        ({}, {"phase": "x"}, "bad-position", "The phase must be one of bid, play, deal, over."),
        ({"round": 1}, {}, "bad-position", "The results don't fit the round."),
        ({"round": -1, "results": ()}, {}, "bad-position", "The results don't fit the round."),
        ({"results": (Result((), (1, 0)),)}, {}, "bad-position", "A result doesn't add up."),
        (
            {"results": (Result((Item("x", 2, 1),), (0, 0)),)},
            {},
            "bad-seat",
            "The seat of a scored item must be",
        ),
        ({"winners": (1,)}, {}, "bad-position", "The phase and the winners don't fit the scores."),
        ({}, {"phase": "deal"}, "bad-position", "The phase and the winners don't fit the scores."),
        ({}, {"to_move": 1}, "bad-position", "The wrong seat is to deal."),
    ],
)
def test_a_state_checks_itself(of_match, of_state, code, message):
    state = played()
    state = evolve(state, match=evolve(state.match, **of_match), **of_state)
    raises(InvalidSetup, code, message, state.check)


@pytest.mark.parametrize("cards", [Card("7D"), Cards("7D"), "7D"])
def test_cards_join_and_leave_the_hand_of_the_seat_to_move(cards):
    state = ruder7.position(["AC KC QC", "6H 7H 8H"])
    more = state.hands_with(cards)
    assert more == (Cards("AC KC QC 7D"), state.hands[1])
    assert evolve(state, hands=more).hands_without(cards) == state.hands


def test_a_game_for_two_or_four_refuses_three():
    @frozen(kw_only=True)
    class Pairs(MatchRules):
        player_counts = range(2, 5, 2)

    message = "The number of players must be one of [2, 4]."
    raises(
        InvalidSetup,
        "bad-players",
        message,
        Match.start,
        {"default": Pairs()},
        3,
        seed=0,
        rules="default",
    )
