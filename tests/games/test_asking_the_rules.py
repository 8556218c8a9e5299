"""Casino and Ruder 7 with another deck, other trumps and more tricks."""

from random import Random

import pytest
from attrs import evolve, frozen
from helpers import raises

from cardrules import (
    Card,
    Cards,
    IllegalMove,
    InvalidSetup,
    casino,
    frontend,
    ruder7,
    rummy,
    rummy500,
    sim,
    variant,
)
from cardrules.core.cards import pile
from cardrules.core.deck import DECK_36, DECK_40, DECK_52, packs
from cardrules.core.tricks import Trick


def with_deck(game, deck):
    @frozen(kw_only=True)
    class OtherDeck(game.Rules):
        def deck_of(self, players):
            return deck

    return variant(game, "other-deck", rules=OtherDeck())


def with_trumps(answer, **options):
    @frozen(kw_only=True)
    class OtherTrumps(ruder7.Rules):
        def trumps_of(self, state):
            return answer(state)

    return variant(ruder7, "other-trumps", rules=OtherTrumps(**options))


def texts(game, state):
    return [str(move) for move in game.legal_moves(state)]


def play(game, state, *moves):
    for move in moves:
        state = game.apply(state, move)
    return state


@pytest.mark.parametrize("deck", [packs(2), DECK_40, DECK_52 - "AC", packs(2) - DECK_52])
@pytest.mark.parametrize("base", [casino, ruder7])
def test_a_round_is_played_with_just_the_decks_cards(base, deck):
    game, random = with_deck(base, deck), Random(1)
    for players, preset in enumerate(game.PRESETS):
        state = game.new_game(2 + players % 3, seed=players, rules=preset)
        while state.in_round:
            guess = game.sample(game.view(state, 0), 1)
            for position in state, guess:
                position.check()
                assert Cards(c for zone in game.zones(position) for c in zone.cards) == deck
            assert -1 <= game.evaluate(state, 0) <= 1
            state = game.apply(state, random.choice(game.legal_moves(state)[:50]))


@pytest.mark.parametrize(
    ("deck", "cause"),
    [(packs(jokers=1), "JK1"), (Cards("AC 6C 7C"), "has 3 cards"), (list(DECK_52), "give Cards")],
)
@pytest.mark.parametrize("base", [casino, ruder7])
def test_an_unfit_deck_is_refused_when_the_match_starts(base, deck, cause):
    with pytest.raises(InvalidSetup, match=rf"OtherDeck\.deck_of .*{cause}"):
        with_deck(base, deck).new_game(2)


def test_like_cards_back_builds_and_clear_the_table():
    game = with_deck(casino, packs(2))
    state = game.position(["7H2 7D2 5S2", "KH"], table="7C2 KS")
    assert {"build 7 on 7C2 with 7H2", "take KS 7C2 with 5S2"} <= {*texts(game, state)}
    state = play(game, state, "build 7 on 7C2 with 7H2", "take KS with KH")
    assert texts(game, state) == ["take 7C2 7H2 with 7D2", "take 7C2 7H2 with 5S2"]


SPADES = with_trumps(lambda state: DECK_36.of_suit("S"))


def test_the_highest_trump_takes_the_trick_and_is_never_forced_out():
    state = SPADES.position(["8S 6C 7C", "6S AS 7D", "9S AH KH"])
    state = play(SPADES, state, "bid 1", "bid 0", "bid 0", "play 8S")
    assert texts(SPADES, state) == ["play AS", "play 6S"]
    assert play(SPADES, state, "play 6S", "play 9S").tricks[0].winner == 2


def test_a_trump_belongs_to_its_own_suit():
    game = with_trumps(lambda state: Cards("JC JS"), trump_is_free=False)
    state = play(game, game.position(["8S 6C 7C", "JC JS 9S"]), "bid 1", "bid 0", "play 8S")
    assert texts(game, state) == ["play 9S", "play JS"]


def test_easy_bids_more_on_trumps():
    def bid(hand):
        state = SPADES.position([hand, "6C 7C 8C", "6D 8D 9D"])
        view, moves = SPADES.view(state, 0), SPADES.legal_moves(state)
        return sum(sim.bot("easy")(SPADES, view, moves, Random(n)).tricks for n in range(5))

    assert bid("AS KS QS") > bid("AH KH QH")


def test_trumps_that_go_by_the_scores_hold_for_the_closing_position():
    game = with_trumps(lambda state: DECK_36.of_suit("CDHS"[sum(state.scores) % 4]), rounds=9)
    state, random = game.new_game(4, seed=1), Random(1)
    while not state.is_over:
        state = game.apply(state, random.choice(game.legal_moves(state)))
        state.check()


def test_trumps_of_must_give_cards():
    game = with_trumps(lambda state: "S")
    with pytest.raises(InvalidSetup, match=r"OtherTrumps\.trumps_of must give Cards"):
        play(game, game.position(["8S 6C 7C", "JC JS 9S"]), "bid 1", "bid 0", "play 8S", "play 9S")


def test_five_tricks():
    rules = ruder7.Rules(tricks_per_round=5)
    state = ruder7.new_game(7, seed=1, rules=rules)
    assert texts(ruder7, state)[-1] == "bid 5"
    with pytest.raises(IllegalMove, match="from 0 to 5"):
        ruder7.apply(state, "bid 6")
    while state.in_round:
        state = ruder7.apply(state, ruder7.legal_moves(state)[0])
    assert len(state.tricks) == 5
    with pytest.raises(InvalidSetup, match="36 cards, which is too few to give 8 players 5 each"):
        ruder7.new_game(8, rules=rules)


def test_bookkeeping_notices_a_seat_skipped_in_a_trick():
    state = play(ruder7, ruder7.new_game(3, seed=1), "bid 3", "bid 0", "bid 0")
    state = ruder7.apply(state, ruder7.legal_moves(state)[0])
    with pytest.raises(InvalidSetup, match="wrong seat"):
        ruder7.GAME_DESCRIPTION.check_bookkeeping(evolve(state, to_move=2))


def test_bookkeeping_notices_a_take_that_forgets_the_last_taker():
    state = play(casino, casino.position(["TC 2C", "KH"], table="TH"), "take TH with TC")
    with pytest.raises(InvalidSetup, match="last_taker"):
        casino.GAME_DESCRIPTION.check_bookkeeping(evolve(state, last_taker=None))


def with_tricks(answer, **options):
    @frozen(kw_only=True)
    class OtherTricks(ruder7.Rules):
        def tricks_in(self, round):
            return answer(round)

    return variant(ruder7, "other-tricks", rules=OtherTricks(**options))


UP_AND_DOWN = with_tricks([1, 2, 3, 2, 1].__getitem__, rounds=5, tricks_per_round=9)


def test_each_round_has_the_tricks_that_the_rules_give_it():
    game, random, played = UP_AND_DOWN, Random(1), []
    state = game.new_game(4, seed=1)
    while not state.is_over:
        if state.phase == "bid":
            size = len(state.hands[0])
            assert texts(game, state)[-1] == f"bid {size}"
            raises(IllegalMove, "bad-bid", f"0 to {size}", game.apply, state, f"bid {size + 1}")
        state = game.apply(state, random.choice(game.legal_moves(state)))
        state.check()
        game.sample(game.view(state, 0), 1).check()
        if not state.in_round:
            played.append(len(state.tricks))
    assert played == [1, 2, 3, 2, 1]


def test_a_position_and_its_evaluation_go_by_the_tricks_of_their_round():
    state = UP_AND_DOWN.position(["7D AC", 2], bids=[2, 0], round=1, seed=1)
    plain = ruder7.position(state.hands, bids=[2, 0], rules=ruder7.Rules(tricks_per_round=2))
    assert UP_AND_DOWN.evaluate(state, 1) == ruder7.evaluate(plain, 1)
    assert UP_AND_DOWN.position([0, 0], bids=[1, 0], played="AC 6C", round=4).winners == (0,)


def test_a_hand_that_cannot_be_dealt_in_some_round_is_refused_at_the_start():
    with pytest.raises(InvalidSetup, match=r"4 players 10 each, as tricks_in\(9\) asks"):
        with_tricks(lambda round: round + 1, rounds=10).new_game(4)


@pytest.mark.parametrize("answer", [0, 2.0, None, True])
def test_tricks_in_must_give_a_number_of_tricks(answer):
    with pytest.raises(InvalidSetup, match=r"OtherTricks\.tricks_in must give a whole number"):
        with_tricks(lambda round: answer).new_game(2)


def test_builds_are_backed_by_a_card_for_each_value():
    builds = [casino.Build(10, "7C 3H", 0), casino.Build(16, "9C 7H", 0)]
    state = casino.position(["TD TC 2H", "KH"], table="2C", builds=builds)
    left = [casino.capture(state, card, "2C") for card in ("2H", "TC", "TD")]
    assert [casino.builds_are_backed(after, 0) for after in left] == [True, False, False]
    assert casino.builds_are_backed(left[1], 1)
    raises(InvalidSetup, "bad-seat", "0 to 1", casino.builds_are_backed, state, 2)


@pytest.mark.parametrize(
    ("game", "changes", "message"),
    [
        (ruder7, {"bids": (-1, None)}, "A bid must be a whole number from 0 to"),
        (ruder7, {"bids": (99, None)}, "A bid must be a whole number from 0 to"),
        (ruder7, {"tricks": (Trick(2, pile("6C 7C"), 0),)}, "The leader of a trick"),
        (ruder7, {"tricks": (Trick(0, (None, None), 0),)}, "every seat passed"),
        (casino, {"builds": (casino.Build(9, "", 0),)}, "A build has no cards."),
        (casino, {"last_taker": 2}, "The last taker"),
        (rummy, {"turn": rummy.Turn(0, new_melds=-1)}, "The turn's new melds"),
        (rummy, {"turn": rummy.Turn(2)}, "The seat whose turn it is"),
        (rummy, {"turn": rummy.Turn(0, played=-1)}, "The turns played"),
        (rummy, {"turn": rummy.Turn(0, taken=Card("JK1"))}, "deck has no JK1"),
        (rummy, {"melds": (rummy.Meld("2C 3C 4C", 2),)}, "The owner of a meld"),
        (rummy500, {"turn": rummy500.Turn(taken=Card("7H2"))}, "deck has no 7H2"),
        (rummy500, {"reshuffled": Cards("7H2")}, "deck has no 7H2"),
        (rummy500, {"laid": (Cards("7H2"), Cards())}, "deck has no 7H2"),
        (rummy500, {"laid": (Cards("2C"), Cards("2C"))}, "2C is in two places."),
        (rummy500, {"pile_penalties": (-50, 0)}, "A penalty"),
    ],
)
def test_what_no_house_rule_can_mean_is_refused_in_a_state_and_in_a_view(game, changes, message):
    stock = {} if game is ruder7 else {"stock": "2D"}
    state = game.position(["AC KC QC", "6H 7H 8H"], **stock)
    state = evolve(state, match=evolve(state.match, house_ruled=True))
    for value in (state, game.view(state, 0)):
        data = frontend.to_data(evolve(value, **changes))
        raises(InvalidSetup, "bad-data", message, frontend.from_data, data, type(value))


def test_a_house_rule_that_deals_more_cards_may_have_higher_bids():
    state = ruder7.position(["AC KC QC", "6H 7H 8H"])
    hands = (Cards("AC KC QC JC"), Cards("6H 7H 8H 9H"))
    match = evolve(state.match, house_ruled=True)
    evolve(state, match=match, hands=hands, bids=(4, None), to_move=1).check()


@pytest.mark.parametrize(
    ("rules", "players", "idle"),
    [
        (casino.Rules(), 2, {}),
        (casino.PRESETS["swedish"], 2, {"table_builds", "owner_must", "owner_builds"}),
        (rummy500.PRESETS["american"], 2, {"hand_size", "pile_penalty"}),
        (rummy500.PRESETS["american"], 3, {"pile_penalty"}),
        (rummy500.Rules(jokers=0), 2, {"joker_swap", "joker_value"}),
    ],
)
def test_options_that_others_override_are_idle(rules, players, idle):
    assert {*rules.idle_options(players)} == {*idle}
