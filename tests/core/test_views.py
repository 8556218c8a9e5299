import pytest
from attrs import evolve
from helpers import each_game, raises

from cardrules import Cards, InvalidSetup, casino


@each_game
def test_a_view_has_one_hand(game):
    state = game.new_game(3, seed=1)
    mine, nobodys = game.view(state, 1), game.view(state, None)
    assert (mine.seat, mine.hand, nobodys.seat, nobodys.hand) == (1, state.hands[1], None, Cards())
    assert mine.hand_sizes == tuple(map(len, state.hands))
    assert (mine.is_over, evolve(mine, phase="over").is_over) == (False, True)
    assert not {"hands", "stock", "seed", "match"} & set(dir(mine))
    mine.check()
    nobodys.check()


@each_game
@pytest.mark.parametrize("seat", [-1, 2, True, "0"])
def test_a_view_needs_a_seat_at_the_table(game, seat):
    message = f"The seat must be a whole number from 0 to 1, not {seat!r}."
    raises(InvalidSetup, "bad-seat", message, game.view, game.new_game(), seat)


@each_game
def test_samples_reach_every_unknown_card_and_have_their_own_seed(game):
    state = game.new_game(seed=1)
    view = game.view(state, 0)
    samples = [game.sample(view, seed) for seed in range(300)]
    hidden = [card for zone in game.zones(state) if 0 not in zone.open_to for card in zone.cards]
    assert Cards().union(*[sample.hands[1] for sample in samples]) == Cards(hidden)
    assert samples[7].seed == "7"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"scores": ()}, "scores needs an entry"),
        ({"hand_sizes": (4,)}, "hand_sizes needs an entry"),
        (
            {"hand_sizes": (4, 111)},
            "The size of a hand must be a whole number from 0 to 110, not 111.",
        ),
        ({"hand_sizes": (3, 4)}, "The hand doesn't have the size given for it."),
        ({"seat": None}, "The hand doesn't have the size given for it."),
        ({"seat": 2}, "The seat must be"),
        ({"winners": (2,)}, "The seat must be"),
    ],
)
def test_a_view_checks_itself(changes, message):
    view = evolve(casino.view(casino.new_game(seed=0), 0), **changes)
    with pytest.raises(InvalidSetup) as caught:
        view.check()
    assert message in str(caught.value)


def test_a_view_that_no_deal_fits():
    view = evolve(casino.view(casino.new_game(seed=0), 0), hand_sizes=(4, 50))
    message = "No deal of the unseen cards fits this view."
    raises(InvalidSetup, "bad-position", message, casino.sample, view, 0)


@each_game
def test_a_seed_repeats_a_sample_and_another_changes_it(game):
    view = game.view(game.new_game(seed=1), 0)
    assert game.sample(view, 5) == game.sample(view, 5) != game.sample(view, 6)
