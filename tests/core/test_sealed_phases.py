"""Phases in which all seats choose at once."""

import pickle
from itertools import permutations
from types import SimpleNamespace

import pytest
from attrs import evolve, frozen
from cookbook.resigning import Resign
from cookbook.sealed_bids import sealed_bids
from hearts import game as hearts
from helpers import after, raises, refusal

from cardrules import DECK_52, Announcement, InvalidSetup, describe, frontend, ruder7, variant
from cardrules.core.description._sealing import check_state, seats_to_choose, with_turn

PASSES = ["pass AC 2C 3C", "pass AD 2D 3D", "pass AH 2H 3H", "pass AS 2S 3S"]


@frozen
class Log:
    moves: tuple[str, ...] = ()


def note(before, move, state):
    return state.remember(Log((*state.recall(Log).moves, str(move))))


def repeat(before, move, after):
    return [Announcement("said", before.to_move, str(move))]


def logged(game):
    return variant(game, "logged", memo=Log(), after=note, announce=repeat)


def wrapper(game):
    return SimpleNamespace(**{name: getattr(game, name) for name in dir(game) if name[0] != "_"})


@pytest.mark.parametrize(
    ("game", "choices"),
    [
        (logged(sealed_bids), ["bid 1", "bid 3", "bid 0", "bid 2"]),
        (variant(logged(ruder7), "x", sealed_phases=["bid"]), ["bid 1", "bid 3", "bid 0", "bid 2"]),
        (logged(hearts), PASSES),
        (logged(wrapper(hearts)), PASSES),
    ],
)
def test_no_hook_sees_a_choice_until_the_last_is_in_whatever_their_order(game, choices):
    start = game.new_game(4, seed=1, deck=DECK_52 if choices is PASSES else None)
    ends = set()
    for order in permutations(range(4)):
        state = start
        for seat in order:
            assert (state.recall(Log), state.hands) == (Log(), start.hands)
            assert state.to_move == seats_to_choose(game, state)[0]
            check_state(game, state)
            before = with_turn(game, state, seat)
            state = game.apply(before, choices[seat])
            aloud = game.announcements(before, choices[seat], state)
            said = [a.text for a in aloud if a.code == "said"]
            assert describe(game).is_secret(before, choices[seat]) == (seat != order[-1])
            assert said == (choices if seat == order[-1] else [])
        ends.add(state)
    [end] = ends
    assert (end.phase, end.recall(Log).moves) == ("play", tuple(choices))


def test_a_view_has_its_own_choice_and_who_has_chosen():
    state = after(sealed_bids, sealed_bids.new_game(3, seed=1, dealer=0), "bid 3", "bid 1")
    view = sealed_bids.view(state, 2)
    seen = [(choice.seat, choice.is_made, choice.move) for choice in view.sealed_choices]
    assert seen == [(1, True, None), (2, True, "bid 1"), (0, False, None)]
    assert frontend.from_data(frontend.to_data(view), ruder7.View, game=sealed_bids) == view
    guesses = [sealed_bids.sample(view, seed) for seed in range(30)]
    assert all(sealed_bids.view(guess, 2) == view for guess in guesses)
    bids = {sealed_bids.apply(guess, "bid 0").bids for guess in guesses}
    assert bids == {(0, bid, 1) for bid in range(4)}


def test_an_illegal_choice_is_refused_at_once():
    assert refusal(sealed_bids, sealed_bids.new_game(), "bid 4").code == "bad-bid"
    assert refusal(sealed_bids, sealed_bids.new_game(), "pass").code == "wrong-phase"
    assert refusal(hearts, hearts.new_game(deck=DECK_52), PASSES[1]).code == "not-allowed"


@pytest.mark.parametrize("leaver", range(4))
def test_when_a_seat_leaves_all_choose_again(leaver):
    state = after(sealed_bids, sealed_bids.new_game(4, seed=1), "bid 3", "bid 3", "bid 3")
    state = describe(sealed_bids).sit_out(state, leaver, False)
    assert seats_to_choose(sealed_bids, state) == tuple(s for s in range(4) if s != leaver)
    bids = after(sealed_bids, state, "bid 1", "bid 1", "bid 1").bids
    assert bids == tuple(None if seat == leaver else 1 for seat in range(4))


def test_a_choice_may_be_to_leave():
    game = variant(sealed_bids, "x", moves=[Resign])
    assert after(game, game.new_game(3), "bid 1", "resign", "bid 2").bids == (1, None, 2)
    assert after(game, game.new_game(2), "resign", "bid 2").winners == (1,)


def test_a_choice_that_depends_on_the_others_is_the_games_fault():
    def no_repeat(state, move):
        return "That is taken." if state.phase == "bid" and move.tricks in state.bids else None

    game = variant(sealed_bids, "x", forbid=no_repeat)
    state = game.apply(game.new_game(), "bid 1")
    error = raises(InvalidSetup, "bad-game", "the choice of seat 1", game.apply, state, "bid 1")
    assert "bid 1" not in str(error)


def test_a_turn_that_goes_astray_is_the_games_fault():
    game = variant(sealed_bids, "x", after=lambda before, move, state: evolve(state, to_move=2))
    state = after(game, game.new_game(3), "bid 1", "bid 1")
    raises(InvalidSetup, "bad-game", "but seat 2 is to move", game.apply, state, "bid 1")


def test_all_choose_again_while_the_phase_goes_on():
    def until_someone_bids(before, move, state):
        if before.phase == "bid" and state.bids == (0, 0):
            return evolve(state, phase="bid", bids=(None, None), to_move=0)
        return state

    game = variant(sealed_bids, "x", after=until_someone_bids)
    state = after(game, game.new_game(), "bid 0", "bid 0", "bid 2")
    assert (state.bids, seats_to_choose(game, state)) == ((None, None), (1,))


def test_a_switch_seals_only_while_it_is_on():
    game = pickle.loads(pickle.dumps(variant(ruder7, "blind", sealed_phases=["bid"], switch="?")))
    states = [game.new_game(rules=game.Rules(blind=is_on)) for is_on in (False, True)]
    assert [game.apply(state, "bid 2").bids[0] for state in states] == [2, None]


@pytest.mark.parametrize("phases", ["bid", ["bidding"], ["deal"]])
def test_only_phases_of_the_round_can_be_sealed(phases):
    raises(InvalidSetup, "bad-game", "('bid', 'play')", variant, ruder7, "x", sealed_phases=phases)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda choices: choices[0].update(move="bid 9"), "isn't legal"),
        (lambda choices: choices[0].update(move=None), "Only a choice made has a move"),
        (lambda choices: choices.pop(), "Each seat needs a choice"),
        (lambda choices: choices[1].update(is_made=True, move="bid 1"), "has chosen already"),
    ],
)
def test_held_choices_are_saved_and_checked(edit, message):
    state = sealed_bids.apply(sealed_bids.new_game(3), "bid 2")
    data = frontend.to_data(frontend.Record(sealed_bids, state))
    assert (data["format"], frontend.from_data(data, frontend.Record, game=sealed_bids).state) == (
        4,
        state,
    )
    edit(data["start"]["sealed_choices"])
    load = frontend.from_data
    raises(InvalidSetup, "bad-data", message, load, data, frontend.Record, game=sealed_bids)


def test_a_position_cannot_start_in_the_middle_of_a_sealed_phase():
    raises(InvalidSetup, "bad-position", "no choice made", sealed_bids.position, [3] * 3, bids=[1])
    assert sealed_bids.position([3] * 3, bids=[1, 0, 0]).phase == "play"
