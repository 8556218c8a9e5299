from collections import Counter
from itertools import product
from random import Random

import pytest
from attrs import evolve
from helpers import each_game, raises

from cardrules import Cards, InvalidSetup, casino
from cardrules.core.deck import DECK_52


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
        ({"hand_sizes": (3, 4)}, "The hand has more cards than the size given for it."),
        ({"seat": None}, "The hand has more cards than the size given for it."),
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


def onlooker(*sizes):
    return evolve(casino.view(casino.new_game(len(sizes), seed=0), None), hand_sizes=sizes)


def deals_that_fit(cards, sizes, lacks):
    """By trying each card in each hand, and in none."""
    for holders in product(range(len(sizes) + 1), repeat=len(cards)):
        if all(holders.count(seat) == size for seat, size in enumerate(sizes)):
            pairs = list(zip(cards, holders, strict=True))
            hands = tuple(Cards(c for c, h in pairs if h == seat) for seat in range(len(sizes)))
            if all(hand.isdisjoint(lacks[seat]) for seat, hand in enumerate(hands)):
                yield hands


@pytest.mark.parametrize("seed", range(30))
def test_a_deal_is_found_just_when_one_fits(seed):
    rng, cards = Random(seed), Cards("AC 2C 3C AD 2D AH")
    sizes = [rng.randint(1, 2) for _ in range(3)]
    lacks = {seat: Cards(rng.sample(list(cards), rng.randint(2, 4))) for seat in range(3)}
    guess = onlooker(*sizes).guess_hands
    if fitting := set(deals_that_fit(cards, sizes, lacks)):
        assert {guess(cards, n, lacks=lacks) for n in range(12 * len(fitting))} == fitting
    else:
        raises(InvalidSetup, "bad-position", "No deal", guess, cards, 0, lacks=lacks)


def test_the_deals_that_fit_are_about_equally_likely():
    cards, lacks = Cards("AC 2C AD 2D AH 2H"), ["AC 2C", "AD 2D", "AH 2H"]
    view, fitting = onlooker(2, 2, 2), set(deals_that_fit(cards, (2, 2, 2), lacks))
    counts = Counter(view.guess_hands(cards, seed, lacks=lacks) for seed in range(2000))
    assert set(counts) == fitting
    assert all(0.7 < count * len(fitting) / 2000 < 1.3 for count in counts.values())


def test_the_one_deal_of_a_whole_pack_that_fits():
    suits = [DECK_52.of_suit(suit) for suit in "CDHS"]
    lacks = [Cards().union(*suits[seat + 1 :]) for seat in range(4)][::-1]
    assert onlooker(13, 13, 13, 13).guess_hands(DECK_52, 1, lacks=lacks) == tuple(suits[::-1])


def test_known_cards_clues_and_voids_hold_together():
    view, cards = onlooker(2, 2), Cards("AC 2C AD 2D")
    for known in ({0: "AC"}, [Cards("AC"), None], ("AC", "")):
        guessed = {
            view.guess_hands(cards, n, known=known, clues=[[], [Cards("2C 2D")]], lacks={1: "2D"})
            for n in range(9)
        }
        assert guessed == {(Cards("AC 2D"), Cards("2C AD"))}
    message = "No zone shows who holds AC, so give known by seat."
    raises(InvalidSetup, "bad-game", message, view.guess_hands, cards, 0, known="AC")
