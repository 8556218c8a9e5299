"""The loop, voids and evaluation that trick games share."""

import json
from random import Random

import euchre
import oh_hell
import pytest
from attrs import evolve
from hearts import game as hearts
from helpers import DATA, after, each_size_of_run, raises, random_play, refusal
from other_trick_games import klaverjas, pitch, schnapsen, spades
from whist import game as whist

from cardrules import Card, Cards, InvalidSetup, frontend, sim, testing, variant
from cardrules.core.cards import pile
from cardrules.core.deck import DECK_52
from cardrules.core.description import describe
from cardrules.core.tricks import Trick

EXAMPLES = [whist, hearts, oh_hell.game, euchre.game]
OTHERS = [klaverjas, spades, schnapsen, pitch]


def each(games):
    return pytest.mark.parametrize("game", games, ids=lambda game: game.NAME)


def one_round(game, seed):
    for state, _, _ in random_play(game, game.new_game(seed=seed), seed):
        if not state.in_round:
            return
        yield state


@each_size_of_run
@each(OTHERS)
def test_it_keeps_the_laws(game, positions):
    testing.check_laws(game, positions=positions)


def test_samples_keep_a_turned_card_at_the_bottom_of_the_stock():
    state = schnapsen.new_game(seed=1)
    view = schnapsen.view(state, 0)
    assert {schnapsen.sample(view, seed).stock[-1] for seed in range(10)} == {state.turned}


def test_the_tricks_of_a_seat_that_is_not_there():
    raises(InvalidSetup, "bad-seat", "5", whist.new_game().tricks_of, 5)


def test_samples_respect_a_void():
    state = after(whist, whist.new_game(deck=DECK_52), "play AC", "play AD", "play AH", "play AS")
    for seed in range(20):
        hands = whist.sample(whist.view(state, None), seed).hands
        assert hands[0] == DECK_52.of_suit("C") - "AC"


@each(EXAMPLES + OTHERS)
def test_no_seat_is_thought_to_lack_a_card_that_it_holds(game):
    found = 0
    for seed in range(4):
        for state in one_round(game, seed):
            voids = state._voids(Cards())
            assert all(map(Cards.isdisjoint, voids, state.hands))
            found += any(voids)
        guess = game.sample(game.view(state, None), seed)
        assert all(map(Cards.isdisjoint, voids, guess.hands))
    assert found


def test_voids_follow_the_games_own_rule():
    hands = (Cards("AH 7D"), Cards("AC 8D"), Cards("7C 9D"), Cards("TD JD"))
    state = evolve(klaverjas.new_game(), hands=hands)
    voids = after(klaverjas, state, "play AH", "play AC", "play 7C")._voids(Cards())
    assert voids[2] == state.deck.of_suit("H") - "AH" | "9C JC"  # It didn't trump higher.


def test_a_sample_ignores_voids_that_a_house_rule_has_made_false():
    state = after(whist, whist.new_game(deck=DECK_52), "play AC", "play AD", "play AH", "play AS")
    swapped = evolve(state, hands=(state.hands[1], state.hands[0], *state.hands[2:]))
    whist.sample(whist.view(swapped, 0), 0).check()


def test_the_zones_say_who_played_what():
    state = after(whist, whist.new_game(deck=DECK_52).sit_out(1), "play AC", "play AH")
    played = [(z.owner, z.cards) for z in whist.zones(state) if z.id.startswith("played")]
    assert played == [(0, pile("AC")), (2, pile("AH"))]
    events = frontend.events(whist, state, "play AS", None, staged=True)
    assert [getattr(event, "target", None) for event in events] == [
        "played-3",
        *["won-3"] * 3,
        None,
    ]
    assert (events[-1].code, events[-1].seat) == ("trick-won", 3)


def test_a_seat_that_leaves_in_a_trick_is_passed_over():
    state = after(whist, whist.new_game(deck=DECK_52), "play AC", "play AD", "play AH").sit_out(3)
    assert state.tricks[0].cards == (*pile("AC AD AH"), None)
    assert state.to_move == 0
    state = after(whist, state, "play 2C").sit_out(0)
    assert after(whist, state, "play 2D", "play 2H").to_move == 1  # The winner has left.


@pytest.mark.slow
@each(EXAMPLES + [klaverjas])
@pytest.mark.parametrize("for_good", [False, True])
def test_a_seat_can_leave_at_any_point(game, for_good):
    assert describe(game).honours_sit_out
    rng = Random(for_good)
    for state in [*one_round(game, 0)][:9] * 2:
        start = state.sit_out(
            seat := rng.choice([state.to_move, state.dealer, 0]), for_good=for_good
        )
        start.check()
        for before, _, state in random_play(game, start, rng.random(), most=70):
            state.check()
            if before.round == start.round and before.in_round:
                assert before.to_move != seat
                assert state.hands[seat] == start.hands[seat]
        assert state.results


def test_the_refusal_names_the_duty():
    state = evolve(whist.new_game(), hands=tuple(map(Cards, ["AC 2D", "2C 3D", "4C 5C", "6C 7C"])))
    error = refusal(whist, whist.apply(state, "play AC"), "play 3D")
    assert (error.code, str(error)) == ("must-follow", "You must follow suit if you can.")
    assert refusal(whist, whist.apply(state, "play AC"), "play 4C").code == "not-in-hand"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"trick": (None,)}, "must start with a card"),
        ({"tricks": (Trick(0, pile("2C"), 0),)}, "each seat"),
        ({"hands": (Cards(),) * 4}, "The mover has no cards."),
    ],
)
def test_a_state_is_checked(changes, message):
    raises(InvalidSetup, "bad-position", message, evolve(whist.new_game(), **changes).check)


def test_whist_opens_the_save_of_0_2():
    text = (DATA / "0.2.0" / "saves" / "whist.default.json").read_text()
    expected = json.loads((DATA / "0.2.0" / "last-states.json").read_text())["whist.default"]
    reached = frontend.to_data(frontend.loads(text, whist).state)
    assert {key: reached[key] for key in expected} == expected


def test_a_variant_may_give_whist_another_deck():
    class Short(whist.Rules):
        def deck_of(self, players):
            return DECK_52 - DECK_52.of_rank("2")

    game = variant(whist, "short", rules=Short(rounds=1))
    assert len(sim.play(game, ["easy", "random"] * 2, seed=1).state.tricks) == 12


def choice(game, state):
    view = game.view(state, state.to_move)
    return str(sim.bot("easy")(game, view, game.legal_moves(state), Random(0)))


def test_easy_does_not_trump_its_partners_winner():
    state = after(whist, whist.new_game(seed=190), "play 3C", "play AC", "play 7C")
    assert Card(choice(whist, state).split()[1]).suit != state.trumps


def test_easy_gives_away_the_queen_of_spades():
    state = hearts.new_game(deck=DECK_52)
    state = after(hearts, state, "pass 3C 4C 5C", "pass 2D 3D 4D", "pass 2H 3H 4H", "pass 2S 3S 4S")
    state = after(hearts, state, "play 2C", "play 3C", "play 2D", "play 5S")
    assert choice(hearts, after(hearts, state, "play 4C", "play 3D")) == "play QS"


@pytest.mark.parametrize(("hand", "bid"), [("AS KS QS", "bid 3"), ("2C 2D 3H", "bid 0")])
def test_easy_bids_by_its_cards(hand, bid):
    rest = DECK_52 - hand - "2S"
    deck = [*Cards(hand), *[*rest][:6], "2S", *[*rest][6:]]
    state = oh_hell.game.new_game(3, deck=deck, rules=oh_hell.Rules(hand_size=3))
    assert choice(oh_hell.game, state) == bid


def test_evaluate_looks_at_no_hidden_card():
    for state in one_round(whist, 1):
        guess = whist.sample(whist.view(state, 0), 0)
        assert -1 < whist.evaluate(state, 0) == whist.evaluate(guess, 0) < 1
