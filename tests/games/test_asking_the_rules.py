"""Casino and Ruder 7 with another deck, other trumps and more tricks."""

from random import Random

import pytest
from attrs import evolve, frozen

from cardrules import Cards, IllegalMove, InvalidSetup, casino, ruder7, sim, variant
from cardrules.core.deck import DECK_36, DECK_40, DECK_52, packs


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
