"""Each house rule of the cookbook, on an example and under the laws."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import product

import pytest
from attrs import evolve
from cookbook import by_options
from cookbook.pool import put_out
from cookbook.resigning import Resign
from cookbook.turned_trumps import Turned
from helpers import ROOT, after, each_game, each_size_of_run, random_play, refusal, texts

from cardrules import Card, Cards, casino, frontend, ruder7, rummy, sim, testing, variant
from cardrules.core.deck import DECK_36, DECK_52
from cardrules.core.scoring import Item


def recipe(name):
    return getattr(import_module(f"cookbook.{name}"), name)


NAMES = [path.stem for path in sorted(ROOT.glob("examples/cookbook/*.py"))]
WITH_HOOKS = [recipe(name) for name in NAMES if hasattr(import_module(f"cookbook.{name}"), name)]
WITH_OPTIONS = [game for game in vars(by_options).values() if type(game) is type(by_options.royal)]


def points(state):
    return [(item.code, item.seat, item.points) for item in state.results[-1].items]


def ruder7_round(game, bid):
    """Seat 0 declares, and takes all three tricks."""
    state = game.position(["AC KC QC", "6H 7H 8H"])
    tricks = ["play AC", "pass", "play KC", "pass", "play QC", "pass"]
    return after(game, state, f"bid {bid}", "bid 0", *tricks)


@each_size_of_run
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", WITH_HOOKS + WITH_OPTIONS, ids=lambda game: game.NAME)
def test_it_keeps_the_laws_with_no_warning(game, positions):
    testing.check_laws(game, positions=positions)


@pytest.mark.parametrize("game", WITH_HOOKS, ids=lambda game: game.NAME)
def test_it_pickles_and_saves_from_any_position(game):
    rules = evolve(game.PRESETS["default"], rounds=2)
    record = sim.play(
        pickle.loads(pickle.dumps(game)), ["easy"] * game.new_game().players, seed=1, rules=rules
    )
    count = len(record.moves)
    for start in range(count, -1, -max(count // 8, 1)):
        rest = frontend.Record(game, record.state_at(start))
        for move in record.moves[start:]:
            rest = rest.play(move)
        assert frontend.loads(frontend.dumps(rest), game).state == record.state


def test_casinos_options():
    royal, no_builds = by_options.royal, by_options.no_builds
    assert "take 7C 4D with JH" in royal.legal_moves(royal.position(["JH", "2C"], table="7C 4D"))
    state = no_builds.position(["3H TC", "2C"], table="7C")
    assert refusal(no_builds, state, "build 10 on 7C with 3H").code == "bad-build"

    game = by_options.carrying_ties
    tied = game.apply(game.position(["KH", ""], captured=["3C", "4C"]), "trail KH")
    later = evolve(game.apply(tied, "deal"), captured=(Cards("3C"), Cards()))
    assert Item("most_cards", 0, 2, "3C") in casino.score(later)

    game = by_options.cancelling_sweeps
    assert game.apply(game.position(["KH", ""], sweeps=["3C", "4C"]), "trail KH").scores == (0, 0)

    game = by_options.partnerships
    state = game.position(["", "", "AH", ""], table="AC KH", scores=[20, 0, 20, 0])
    assert game.apply(state, "take AC with AH").winners == (0, 2)


def test_rummys_and_ruder7s_options():
    game = by_options.high_aces
    state = game.position(["QH KH AH 2C", "AS"], phase="play", stock="9C")
    assert after(game, state, "meld QH KH AH", "discard 2C").scores == (0, 11)

    game = by_options.one_meld
    state = game.position(["2C 2D 2H 8C 8D 8H KS", "AS"], phase="play", stock="9C")
    assert refusal(game, game.apply(state, "meld 2C 2D 2H"), "meld 8C 8D 8H").code == "meld-limit"

    game = by_options.block_rummy
    assert after(game, game.position(["2C", "AS"], stock="9C"), "draw stock", "discard 9C").is_over
    assert len(by_options.thirteen_cards.new_game().stock) == 25

    game = by_options.throwing
    state = after(game, game.position(["AC KC QC", "6H 7H 8H"]), "bid 1", "bid 0", "play AC")
    assert texts(game, state) == {"play 6H", "play 7H", "play 8H"}


def test_spade_casino():
    game = recipe("spade_casino")
    state = game.apply(game.position(["KH", ""], captured=["JS 3S", "4C 5C"]), "trail KH")
    assert (points(state), state.rules.target) == ([("spades", 0, 1), ("jack_of_spades", 0, 2)], 61)


def test_five_must_clear():
    game = recipe("five_must_clear")
    state = game.position(["5S", "2C"], table="5H KC")
    assert texts(game, state) == {"take KC 5H with 5S", "trail 5S"}
    assert "take 5S with 5H" in game.legal_moves(game.position(["5H", "2C"], table="5S KC"))


def test_no_idle_trail():
    game = recipe("no_idle_trail")
    state = game.position(["7H 2D", "2C"], table="7C")
    assert texts(game, state) == {"take 7C with 7H", "trail 2D"}


def test_three_courts():
    game = recipe("three_courts")
    state = game.position(["QS", "2C"], table="QC QD QH")
    assert refusal(game, state, "take QC QD with QS").code == "no-match"
    assert refusal(game, state, "take three QC QD with QS").code == "house-rule"
    state = game.apply(state, "take three QC QD QH with QS")
    assert (state.captured[0], state.sweeps[0], state.to_move) == (
        DECK_52.of_rank("Q"),
        Cards("QS"),
        1,
    )


def test_spades_break_ties():
    game = recipe("spades_break_ties")
    state = game.position(["KH", ""], captured=["3C", "3S"], scores=[16, 14])
    state = game.apply(state, "trail KH")
    assert (state.scores, state.winners) == ((16, 16), (1,))


def test_draw_casino():
    game = recipe("draw_casino")
    state = game.apply(game.position(["2C 3C", "4C"], stock="KH QH"), "trail 2C")
    assert (state.hands[0], state.stock) == (Cards("3C KH"), (Card("QH"),))


def test_stealing_bundles():
    game = recipe("stealing_bundles")
    state = game.position(["7D 9C", "7H 9D"], table="3S 4S")
    state = game.apply(state, "take 3S 4S with 7D")
    assert [zone.cards[-1] for zone in game.zones(state) if zone.id == "captured-0"] == [Card("7D")]
    state = game.apply(state, "steal 7D with 7H")
    assert (state.captured, state.sweeps) == ((Cards(), Cards("3S 4S 7D 7H")), (Cards(), Cards()))
    assert game.zones(state)[-1].cards[-1] == Card("7H")


def test_counting_out():
    game = recipe("counting_out")
    state = game.position(["AH 2C", "3C 4C"], table="AC KH", stock="9C", scores=[20, 0])
    assert game.apply(state, "take AC with AH").winners == (0,)
    assert game.apply(state, "trail AH").in_round


def test_clean_table():
    top = "2C 3C 4C 5C 6C 7C 8C 9C AC 3D 4D 6D KH"
    state = recipe("clean_table").new_game(deck=[*top.split(), *DECK_52 - top])
    assert (state.table, state.stock[-1]) == (Cards("KH 3D 4D 6D"), Card("AC"))


def test_thirty_to_open():
    game = recipe("thirty_to_open")
    state = game.position(["2C 2D 2H KS", "AS"], phase="play", stock="9C")
    assert refusal(game, state, "meld 2C 2D 2H").code == "house-rule"
    state = game.position(["2C 2D 2H 8C 8D 8H KS", "AS"], phase="play", stock="9C")
    state = game.apply(state, "meld 2C 2D 2H")
    assert texts(game, state) == {"meld 8C 8D 8H"}
    assert after(game, state, "meld 8C 8D 8H", "discard KS").winners == (0,)


def test_meld_the_discard():
    game = recipe("meld_the_discard")
    fits, useless = (
        game.position(["7C 7D KH", "AS"], stock="9C", discards=d) for d in ("7H", "9S")
    )
    assert texts(game, useless) == {"draw stock"}
    assert texts(game, game.apply(fits, "draw discard")) == {"meld 7C 7D 7H"}


def test_going_rummy():
    game = recipe("going_rummy")
    state = game.position(["7C 7D 7H 2C", "KS"], phase="play", stock="9C")
    assert after(game, state, "meld 7C 7D 7H", "discard 2C").scores == (0, 20)
    state = game.position(["7C 7D 7H 2C 3D", "KS"], phase="play", stock="9C 7S")
    turns = ["meld 7C 7D 7H", "discard 2C", "draw stock", "discard 9C"]
    assert after(game, state, *turns, "draw stock", "layoff 7S on 0", "discard 3D").scores == (
        0,
        10,
    )


def test_winner_scores():
    game = recipe("winner_scores")
    state = game.position(["2C", "KS", "5D"], phase="play", stock="9C", scores=[90, 0, 0])
    state = game.apply(state, "discard 2C")
    assert (state.scores, state.winners, game.LOW_WINS) == ((105, 0, 0), (0,), False)


def test_knocking():
    game = recipe("knocking")
    state = game.position(["AC 2D", "KS"], phase="play", stock="9C")
    knocked = game.apply(state, "knock")
    assert (knocked.scores, game.announcements(state, game.parse_move("knock"), knocked)) == (
        (3, 10),
        (),
    )
    strict = game.position(
        ["AC 2D", "KS"], phase="play", stock="9C", rules=game.Rules(knock_limit=2)
    )
    assert refusal(game, strict, "knock").code == "house-rule"


def test_winner_deals():
    game = recipe("winner_deals")
    state = game.position(["KS", "2C"], to_move=1, dealer=1, phase="play", stock="9C")
    state = game.apply(state, "discard 2C")
    assert (state.to_move, game.apply(state, "deal").dealer) == (1, 1)


def test_declarer_pays():
    assert points(ruder7_round(recipe("declarer_pays"), bid=1)) == [("bid_missed", 0, -2)]
    assert points(ruder7_round(recipe("declarer_pays"), bid=3)) == [("bid_made", 0, 3)]


def test_nothing_for_zero():
    game = recipe("nothing_for_zero")
    state = after(game, game.position(["AC KC QC", "6C 7C 8C"]), "bid 0", "bid 0")
    while state.in_round:
        state = game.apply(state, game.legal_moves(state)[0])
    assert (points(state), len(ruder7.score(state))) == ([], 1)
    assert points(ruder7_round(game, bid=3)) == [("bid_made", 0, 3)]


@each_game
def test_resigning_in_any_game(game):
    game = variant(game, "resigning", rules=game.Rules(rounds=2), moves=[Resign])
    over = game.apply(game.new_game(seed=1), "resign")
    over.check()
    assert over.winners == (1,)
    state = game.apply(game.new_game(3, seed=1), "resign")
    while not state.is_over:
        assert state.to_move != 0
        state = game.apply(state, game.legal_moves(state)[0])
    assert (len(state.results), 0 in state.winners) == (2, False)


def test_the_five_may_take_its_own_build_where_it_cannot_clear():
    game = recipe("five_must_clear")
    build = casino.Build(5, "2C 3C", owner=0)
    state = game.position(["5S", "KC"], table="9H", builds=[build], rules="norwegian")
    assert texts(game, state) == {"take 2C 3C with 5S"}


def test_the_owner_of_a_build_cannot_steal():
    game = recipe("stealing_bundles")
    state = game.position(["5S KD", "5H KC"], table="2C 3C 5D", to_move=1, rules="norwegian")
    state = game.apply(state, "take 5D with 5H")
    assert "steal 5H with 5S" in texts(game, state)
    built = evolve(state, table=Cards(), builds=(casino.Build(5, "2C 3C", owner=0),))
    assert texts(game, built) == {"take 2C 3C with 5S"}


def test_double_casino():
    game = recipe("double_casino")
    state = game.position(["TD", ""], table="TD2", captured=["AC AC2", "3C 4C 5C 6C 7C"])
    scored = points(game.apply(state, "take TD2 with TD"))
    assert {("big_casino", 0, 4), ("ace", 0, 2)} <= set(scored)
    assert sim.play(game, ["easy", "easy"], seed=1).state.is_over


def test_five_cards():
    game = by_options.five_cards
    *_, (_, _, last) = random_play(game, game.apply(game.new_game(7, seed=1), "bid 5"))
    assert len(last.tricks) == 5


def test_turned_trumps():
    game = recipe("turned_trumps")
    state = game.position(["AH KH QH", "6D 6C 7H"]).remember(Turned((Card("QD"),)))
    state = after(game, state, "bid 1", "bid 0", "play AH", "play 6D")
    assert state.tricks[0].winner == 1
    assert "Trumps: diamonds" in frontend.text(game, state, None)
    assert "Q♦" in frontend.text(game, state, None)


@pytest.mark.parametrize("players", [2, 10])
def test_no_sample_deals_the_turned_card_or_breaks_a_void(players):
    game = recipe("turned_trumps")
    for number, (_, _, state) in enumerate(random_play(game, game.new_game(players, seed=1))):
        [turned], view = state.recall(Turned).cards, game.view(state, 0)
        guess = game.sample(view, number)
        assert all(turned not in hand for hand in guess.hands)
        assert game.view(guess, 0) == view
        evolve(guess, match=evolve(guess.match, house_ruled=False)).check()


def test_no_card_is_turned_when_all_are_dealt():
    game = recipe("turned_trumps")
    state = game.new_game(9, seed=1, rules=game.Rules(tricks_per_round=4))
    assert (Cards().union(*state.hands), state.rules.trumps_of(state)) == (DECK_36, Cards("7D"))


def lay_offs(game, hand, meld):
    state = game.apply(game.position([hand, "KD"], phase="play", stock="KS"), meld)
    return {text for text in texts(game, state) if text.startswith("layoff")}


def test_jokers_wild():
    game = recipe("jokers_wild")
    fits = lay_offs(game, "7H 9H JK1 6H 8H TH QH 2C", "meld 7H 9H JK1")
    assert fits == {"layoff 6H on 0", "layoff 8H on 0", "layoff TH on 0"}
    for preset in game.PRESETS:
        state = game.position(["2C", "JK2 3C"], phase="play", stock="9C", rules=preset)
        assert game.apply(state, "discard 2C").scores == (0, 28)


def test_deuces_wild():
    assert lay_offs(recipe("deuces_wild"), "7C 7D 2S 7H 9C", "meld 7C 7D 2S") == {"layoff 7H on 0"}


def test_a_discard_that_fits_a_wild_meld_can_be_called():
    game = recipe("deuces_wild")
    state = game.position(["7C 7D 2S 7H 9C", "KD"], phase="play", stock="KS")
    assert texts(game, after(game, state, "meld 7C 7D 2S", "discard 7H")) == {"rummy on 0", "pass"}


def test_double_rummy():
    game = recipe("double_rummy")
    assert lay_offs(game, "7C 7D 7C2 7D2 9C", "meld 7C 7D 7C2") == {"layoff 7D2 on 0"}
    assert len(game.new_game(8).stock) == 104 - 8 * 6 - 1


def test_forty_cards():
    game = recipe("forty_cards")
    fits = lay_offs(game, "6C 7C JC 5C QC KC", "meld 6C 7C JC")
    assert fits == {"layoff 5C on 0", "layoff QC on 0"}
    guess = game.sample(game.view(game.new_game(seed=1), 0), 1)
    assert not Cards(guess.stock).union(*guess.hands).of_rank("9")


def test_pool():
    game = recipe("pool")
    state = game.position(["2C", "KD", "3C"], scores=[0, 94, 50], phase="play", stock="9C")
    state = after(game, state, "discard 2C", "deal")
    assert (state.scores, list(map(len, state.hands))) == ((0, 104, 53), [7, 0, 7])
    state = game.position(["2C", "KD", "KC"], scores=[0, 94, 99], phase="play", stock="9C")
    assert game.apply(state, "discard 2C").winners == (0,)


def test_dropping():
    game = recipe("dropping")
    state = after(game, game.position(["2C", "KD", "3C"], stock="9C 8C"), "drop", "draw stock")
    state = after(game, state, "discard 9C", "draw stock", "discard 8C", "drop")
    assert points(state) == [("dropped", 0, 20), ("dropped", 1, 40)]


def test_pool_counts_the_price_of_a_drop():
    game = variant(recipe("dropping"), "pool", rules=rummy.Rules(target=101), after_round=put_out)
    state = game.position(["2C", "KD", "3C"], scores=[90, 0, 0], stock="9C")
    state = after(game, state, "drop", "drop", "deal")
    assert [state.sits_out(seat) for seat in range(3)] == [True, False, False]


def test_pool_counts_a_bonus_that_is_stacked_below_it():
    game = variant(
        recipe("going_rummy"), "pool", rules=rummy.Rules(target=101), after_round=put_out
    )
    hands = ["2C 2D 2H 9C", "KH KS", "3S"]
    state = game.position(hands, phase="play", stock="9D", scores=[0, 70, 0])
    state = after(game, state, "meld 2C 2D 2H", "discard 9C")
    assert (state.scores, state.is_over) == ((0, 110, 6), False)
    assert state.match.seats_out_for_good == (1,)


def test_a_drop_is_paid_for_when_a_host_ends_the_round():
    game = recipe("dropping")
    record = frontend.Record(game, game.new_game(3, seed=1)).play("drop").sit_out(1)
    assert record.state.scores == (20, 0, 0)


def test_sealed_bids():
    game = recipe("sealed_bids")
    start = game.new_game(3, seed=1)
    low, high = game.apply(start, "bid 0"), game.apply(start, "bid 3")
    assert game.view(low, 1) == game.view(high, 1)
    assert after(game, high, "bid 1", "bid 2").bids == (3, 1, 2)


def test_forehead():
    game = recipe("forehead")
    state = game.new_game(3, seed=1)
    view = game.view(state, 0)
    assert (view.hand, view.cards_shown_in_hands) == (Cards(), (Cards(), *state.hands[1:]))
    assert len({game.sample(view, seed).hands[0] for seed in range(9)}) == 9
    assert game.view(after(game, state, "bid 0", "bid 0", "bid 0"), 0).hand == state.hands[0]


def test_open_partners():
    game = recipe("open_partners")
    state = game.new_game(seed=1)
    seen = {zone.id: Cards(zone.cards) for zone in frontend.table(game, game.view(state, 0))}
    assert (seen["hand-2"], seen["hand-1"]) == (state.hands[2], Cards())


def test_up_and_down():
    record = sim.play(recipe("up_and_down"), ["easy"] * 3, seed=1)
    deals = [0, *[n + 1 for n, move in enumerate(record.moves) if move == ruder7.Deal()]]
    assert [len(record.state_at(n).hands[0]) for n in deals] == [1, 2, 3, 2, 1]


def test_fifteens():
    game = recipe("fifteens")
    build = {"value": 9, "cards": "4C 5D", "owner": 0}
    state = game.position(["9H 7S", "2C"], table="6C 3D 5H", builds=[build])
    assert {text for text in texts(game, state) if "fifteen" in text} == {"fifteen 3D 5H with 7S"}
    assert game.apply(state, "fifteen 3D 5H with 7S").captured[0] == Cards("3D 5H 7S")


def test_three_of_a_kind():
    game = recipe("three_of_a_kind")
    record = frontend.Record(game, game.position(["9C 9D 9H", "6H 7H 8H"]))
    step = record.play("knock").replay(1)[-1]
    assert [zone.cards for zone in step.table if zone.id == "hand-0"] == [tuple(Cards("9C 9D 9H"))]
    assert "Three of a kind!" in [getattr(event, "text", "") for event in step.events]
    assert step.view.scores == (3, 0)
    assert "knock" not in game.legal_moves(record.play("bid 0").state)


def test_every_table_of_the_club_plays_saves_and_travels():
    club, switches = recipe("club"), ["queen", "keep_aces", "drawing"]
    assert [option.name for option in frontend.options(club)][-3:] == switches
    ends = set()
    with ProcessPoolExecutor(1) as pool:
        for values in product([False, True], repeat=3):
            options = dict(zip(switches, values, strict=True), rounds=1)
            record = pool.submit(sim.play, club, ["random"] * 2, seed=3, options=options).result()
            assert record.state.rules == club.Rules(**options)
            assert frontend.loads(frontend.dumps(record), club) == record
            ends.add((record.moves, record.state.scores))
    assert len(ends) == 8


def test_the_bundles_are_forgotten_when_a_host_ends_the_round():
    game = recipe("stealing_bundles")
    record = frontend.Record(game, game.position(["7H 2D", "2C"], table="7C"))
    dealt = record.play("take 7C with 7H").sit_out(1).play("deal").state
    assert dealt.match.variant_memos == game.new_game().match.variant_memos
