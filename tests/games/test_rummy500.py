"""The rules of 500, each in a small position."""

import pytest
from attrs import evolve
from helpers import after, raises, random_play, refusal, texts

from cardrules import Card, Cards, InvalidSetup, Rank, frontend, variant
from cardrules import rummy500 as game
from cardrules.core.deck import packs
from cardrules.rummy500 import Meld, Rules

RUN, SET = Meld("7H JK1 9H", owner=1), Meld("4C 4D JK2", owner=0)
HEARTS = [f"{rank}H" for rank in Rank]


def drawing(hand, discards, melds=(), **options):
    return game.position(
        [hand, "3S 8S"], stock="2D 3D", discards=discards, melds=melds, rules=Rules(**options)
    )


def playing(hand, *melds, **options):
    rules = Rules(packs=2, **options)
    return game.position([hand, "3S 8S"], phase="play", stock="2D", melds=melds, rules=rules)


def plays(state, verb):
    return {text for text in texts(game, state) if text.startswith(verb)}


def items(state):
    return [(item.code, item.seat, item.points) for item in game.score(state)]


def written(meld):
    return " ".join(map(str, meld.cards))


@pytest.mark.parametrize(
    ("players", "rules", "cards", "hand"),
    [
        (4, "default", 55, 7),
        (5, "default", 110, 7),
        (2, "american", 54, 13),
        (8, "american", 108, 7),
        (2, Rules(packs=2, jokers=0, hand_size=9), 104, 9),
        (5, Rules(packs=1, jokers=1, hand_size_for_two=3), 53, 7),
    ],
)
def test_the_deal(players, rules, cards, hand):
    state = game.new_game(players, rules=rules)
    assert [len(own) for own in state.hands] == [hand] * players
    assert (len(state.discards), len(state.stock)) == (1, cards - 1 - hand * players)


def test_a_deal_must_leave_a_stock():
    assert len(game.new_game(3, rules=Rules(jokers=1, hand_size=17)).stock) == 1
    message = "A hand size of 18 leaves no stock when 3 play."
    raises(InvalidSetup, "bad-rules", message, game.new_game, 3, rules=Rules(hand_size=18))
    message = "A hand size of 27 leaves"
    raises(InvalidSetup, "bad-rules", message, game.new_game, rules=Rules(hand_size_for_two=27))


def test_nobody_melds_until_all_have_had_a_turn():
    def melds(**keywords):
        return plays(game.position(["7C 7D 7H KS", "3S"], phase="play", **keywords), "meld")

    assert melds(turns_played=1) == set()
    assert melds(turns_played=2) == melds(turns_played=0, rules="american") == {"meld 7C 7D 7H"}
    state = game.position(["7C 7D 7H KS", "3S"], phase="play", turns_played=1)
    assert refusal(game, state, "meld 7C 7D 7H").code == "first-turn"


def test_one_card_and_two_jokers_are_a_set_or_any_run():
    assert plays(playing("2H JK1 JK2 KS"), "meld 2H") == {
        "meld 2H JK1 JK2",
        "meld 2H JK1 JK2 from A",
        "meld 2H JK1 JK2 from 2",
    }


def test_jokers_fill_a_run_from_the_lowest_gap_up():
    state = after(game, playing("7H 9H2 JK1 JK3 KS"), "meld JK3 9H2 7H JK1 from 6")
    assert state.melds == (Meld("JK1 7H JK3 9H2", 0, start="6"),)


@pytest.mark.parametrize(
    ("move", "reason", "words"),
    [
        ("meld 7H 8H KS", "not-a-meld", "A meld is three or four cards"),
        ("meld 7H 8H JK3", "not-a-meld/which-start", "'meld 7H 8H JK3 from 6' or 'meld 7H 8H JK3"),
        ("meld 7H 8H JK3 from 5", "not-a-meld/which-start", "names its lowest rank"),
        ("meld 6H 7H 8H from 6", "not-a-meld/needless-start", "leave out the 'from'"),
        ("meld 7C 7H JK3 from 7", "not-a-meld/set-has-no-start", "7C 7H JK3 is a set"),
        ("meld 7C 7H 7H2", "not-a-meld/like-cards", "two cards that are alike"),
        ("meld JK3 JK4 JK5", "not-a-meld/only-jokers", "a card that is no joker"),
        ("meld KS 2S JK3 from K", "not-a-meld/round-the-corner", "round the corner"),
        ("layoff 8H on 0", "does-not-fit", "8H doesn't fit meld 0"),
        ("layoff 4C2 on 1", "does-not-fit", "4C2 doesn't fit meld 1"),
        ("layoff JK3 on 0", "does-not-fit/which-rank", "as 6' or 'layoff JK3 on 0 as T'"),
        ("layoff JK3 on 0 as 8", "does-not-fit/which-rank", "as 6'"),
        ("layoff JK3 on 1 as 4", "does-not-fit/which-rank", "Write 'layoff JK3 on 1'."),
        ("layoff 6H on 0 as 6", "does-not-fit/which-rank", "Write 'layoff 6H on 0'."),
        ("layoff 6H on 2", "no-such-meld", "no meld 2"),
        ("swap 6H on 0", "does-not-fit/no-such-joker", "No joker in meld 0 stands for 6H."),
        ("swap JK3 on 1", "does-not-fit/no-such-joker", "stands for JK3"),
        ("swap 8H on -1", "no-such-meld", "no meld -1"),
        ("swap 8H2 on 0", "not-in-hand", "8H2"),
    ],
)
def test_a_refusal_says_what_is_wrong(move, reason, words):
    run = Meld("7H2 JK1 9H", owner=1) if "7H2" not in move else Meld("7D JK1 9D", owner=1)
    hand = Cards("7C 6H 7H 7H2 8H 2S KS 4C2 JK3 JK4 JK5") - run.cards
    error = refusal(game, playing(hand, run, SET), move)
    assert (error.reason, words in str(error)) == (reason, True)


def test_lay_offs_need_a_meld_of_your_own():
    assert plays(playing("6H 8H KS", RUN), ("layoff", "swap")) == set()
    assert refusal(game, playing("8H KS", RUN), "swap 8H on 0").code == "not-your-meld"
    for state in playing("6H 8H KS", RUN, SET), playing("6H 8H KS", RUN, layoffs="any"):
        assert plays(state, ("layoff", "swap")) == {"layoff 6H on 0", "swap 8H on 0"}
    assert plays(playing("6H 4S", RUN, SET, layoffs="own"), "layoff") == {"layoff 4S on 1"}


def test_a_card_that_is_laid_off_scores_for_whoever_laid_it():
    state = after(game, playing("TH JK3 KS", RUN, SET), "layoff JK3 on 0 as 6", "layoff TH on 0")
    assert state.melds[0] == Meld("JK3 7H JK1 9H TH", 1)
    assert state.laid == (Cards("4C 4D TH JK2 JK3"), Cards("7H 9H JK1"))


@pytest.mark.parametrize(
    ("run", "move", "whole"),
    [
        (HEARTS[1:], "layoff AH on 0", HEARTS),
        (HEARTS[1:], "layoff JK1 on 0 as A", ["JK1", *HEARTS[1:]]),
        ([*HEARTS[2:], "JK2"], "layoff 2H on 0", ["JK2", *HEARTS[1:]]),
        (HEARTS[:-1], "layoff KH on 0", HEARTS),
    ],
)
def test_a_run_of_thirteen_starts_at_the_ace_and_is_full(run, move, whole):
    state = playing([move.split()[1], "AH2", "JK3"], Meld(run, 0))
    assert list(map(str, game.legal_moves(state))).count(move) == 1
    state = game.apply(state, move)
    assert state.melds == (Meld(whole, 0, Rank.ACE),)
    assert plays(state, "layoff") == set()


def test_a_set_has_at_most_four_cards_of_different_suits():
    state = playing("4H 4H2 4S 4D2 JK3 KS", SET)
    assert plays(state, "layoff") == {f"layoff {c} on 0" for c in ("4H", "4H2", "4S", "JK3")}
    state = game.apply(state, "layoff 4H2 on 0")
    assert plays(state, ("layoff", "swap")) == {"swap 4S on 0"}


def test_a_swapped_card_scores_for_whoever_laid_the_joker():
    state = after(game, playing("8H2", RUN, SET), "swap 8H2 on 0")
    assert (written(state.melds[0]), state.laid[1]) == ("7H 8H2 9H", Cards("7H 9H 8H2"))
    assert game.view(state, 1).known_hands[0] == state.hands[0] == Cards("JK1")
    assert texts(game, state) == {"discard JK1"}
    error = refusal(game, playing("8H", RUN, SET, joker_swap=False), "swap 8H on 0")
    assert error.reason == "wrong-phase/no-swap"


def test_a_swap_in_a_set_frees_its_first_joker():
    state = after(game, playing("4S KS", Meld("JK4 4C JK2", 0)), "swap 4S on 0")
    assert (written(state.melds[0]), state.hands[0]) == ("4C 4S JK4", Cards("KS JK2"))


@pytest.mark.parametrize(
    ("moves", "penalty"),
    [
        (["discard KC"], 50),
        (["layoff 4H on 0", "discard KC"], 50),
        (["meld 7C 7D 7H", "discard KC"], 0),
    ],
)
def test_the_pile_costs_points_unless_a_new_meld_is_made(moves, penalty):
    before = after(game, drawing("7C 7D", "7H 4H KC", [SET]), "draw pile", *moves[:-1])
    state = game.apply(before, moves[-1])
    assert (state.pile_penalties, state.discards) == ((penalty, 0), (Card("KC"),))
    said = game.announcements(before, game.parse_move(moves[-1]), state)
    assert [(a.code, a.seat, a.details["points"]) for a in said] == [
        ("pile-penalty", 0, 50)
    ] * bool(penalty)


def test_going_out_by_lay_offs_pays_for_the_pile_too():
    state = drawing("6H", "TH JH", [RUN], layoffs="any", must_discard_last=False, pile_penalty=30)
    state = after(game, state, "draw pile", *[f"layoff {c} on 0" for c in ("6H", "TH", "JH")])
    assert state.scores == (25 - 30, 35 - 10)
    assert list(state.results[0].items) == game.score(state)


def test_the_pile_needs_two_cards():
    assert texts(game, drawing("7C", "")) == {"draw stock"}
    assert texts(game, drawing("7C", "7H")) == {"draw stock", "draw discard"}
    assert refusal(game, drawing("7C", "7H"), "draw pile").code == "empty-pile"
    assert refusal(game, drawing("7C", "7H KC"), "draw down to 7H").code == "wrong-phase"


def test_drawing_down_to_a_card():
    state = drawing("7C 7D", "8H 6H QD 7S KC", [RUN, SET], pile="deep")
    assert plays(state, "draw down") == {"draw down to 6H", "draw down to 7S"}
    reasons = [refusal(game, state, f"draw {way}").reason for way in ("pile", "down to 8H")]
    assert reasons == ["wrong-phase/no-whole-pile", "must-use/cannot-use"]
    assert {refusal(game, state, f"draw down to {c}").code for c in ("KC", "2D")} == {"empty-pile"}
    state = game.apply(state, "draw down to 6H")
    assert (state.discards, texts(game, state)) == ((Card("8H"),), {"layoff 6H on 0"})
    assert {refusal(game, state, m).code for m in ("meld 7C 7D 7S", "discard 6H")} == {"must-use"}
    assert after(game, state, "layoff 6H on 0", "discard KC").pile_penalties == (0, 0)


def test_a_deep_draw_must_leave_a_discard():
    assert plays(drawing("7C", "7D 7H", pile="deep"), "draw down") == set()
    assert plays(drawing("7C", "7D 7H", pile="deep", must_discard_last=False), "draw down")


def test_only_the_very_card_that_was_taken_may_not_go_back():
    state = after(game, drawing("KC2 5D", "KC", packs=2, may_return_discard=False), "draw discard")
    assert texts(game, state) == {"discard KC2", "discard 5D"}
    assert refusal(game, state, "discard KC").code == "just-taken"


@pytest.mark.parametrize(
    ("meld", "points", "american"),
    [
        ("AH 2H 3H", 15, 6),
        ("AH JK1 3H", 35, 19),
        ("JK1 2H 3H", 35, 20),
        ("QH KH AH", 35, 35),
        ("AC AD AH", 45, 45),
    ],
)
def test_what_a_meld_scores(meld, points, american):
    for preset, laid, left in ("default", points, 45), ("american", american, 39):
        state = game.position(["AS 9S JK2", "TC"], stock="2D", melds=[Meld(meld, 1)], rules=preset)
        assert items(state) == [
            ("cards_left", 0, -left),
            ("cards_laid", 1, laid),
            ("cards_left", 1, -10),
        ]


def test_the_first_to_500_wins():
    start = game.position(["KS", "3S"], phase="play", melds=[SET], scores=[465, 490])
    assert game.apply(start, "discard KS").winners == (0,)


@pytest.mark.parametrize("options", [{"empty_stock": "block"}, {"turn_limit": 3}])
def test_a_blocked_round_is_scored_as_it_stands(options):
    before = game.position(["KS 2C", "3S"], phase="play", rules=Rules(**options))
    state = game.apply(before, "discard KS")
    assert (state.phase, state.scores) == ("deal", (-5, -5))
    assert [a.code for a in game.announcements(before, game.Discard("KS"), state)] == ["blocked"]


def test_an_empty_stock_is_made_anew_and_the_view_remembers_its_cards():
    before = game.position(["KS", "3S"], discards="2C 5D JK1")
    [stage] = game.stages(before, game.DrawStock())
    assert (Cards(stage.stock), stage.discards) == (Cards("2C 5D JK1"), ())
    view = game.view(game.apply(before, "draw stock"), 1)
    for guess in [game.sample(view, seed) for seed in range(5)]:
        assert guess.hands[0] | guess.stock > Cards("2C 5D JK1")


@pytest.mark.parametrize("seat", [None, 1])
def test_a_sample_can_use_the_card_that_was_drawn_down_to(seat):
    state = after(game, drawing("7C 7D 2S", "7H KC", pile="deep"), "draw down to 7H")
    guesses = [game.sample(game.view(state, seat), seed) for seed in range(30)]
    assert {game.view(guess, seat) for guess in guesses} == {game.view(state, seat)}
    assert len({game.legal_moves(guess)[0] for guess in guesses}) > 5


def test_the_table_tells_runs_from_sets_and_the_points_so_far():
    state = after(game, drawing("KS", "2C 5D", [SET, Meld("JK1 7H JK3", 1, "6")]), "draw pile")
    zones = {zone.id: zone for zone in game.zones(game.apply(state, "discard 5D"))}
    free = {"owes_meld": False, "may_meld": True}
    assert [(zones[id].label, dict(zones[id].facts)) for id in zones if id[-1].isdigit()] == [
        ("Hand, 35 laid, penalty 50", {"points_laid": 35, "pile_penalty": 50} | free),
        ("Hand, 55 laid", {"points_laid": 55, "pile_penalty": 0} | free),
        ("Meld 0", {"number": 0}),
        ("Meld 1, a run", {"number": 1, "start": "6"}),
    ]
    assert zones["hand-0"].shown == (Card("2C"),)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"discards": "7H2"}, "This game's deck has no 7H2."),
        ({"discards": "JK4"}, "This game's deck has no JK4."),
        ({"melds": [Meld("9H 8H 7H", 0)]}, "'9H 8H 7H' is no set, and no run from its lowest"),
        ({"melds": [Meld("KH AH 2H", 0)]}, "is no set, and no run"),
        ({"melds": [Meld("JK1 JK2 JK3", 0)]}, "is no set, and no run"),
        ({"melds": [{"cards": "7H 8H 9H", "owner": 0, "start": "6"}]}, "is no set, and no run"),
        ({"melds": [{"cards": "7H 8H 9H", "owner": 0, "start": "X"}]}, "'X' is not a rank."),
        ({"melds": [RUN], "laid": ["7H", "9H"]}, "laid must have just the cards of the melds."),
        ({"laid": [""]}, "laid needs an entry for each of the 2 seats"),
        ({"turns_played": -1}, "The turns played must be a whole number"),
        ({"phase": "call"}, "The phase must be draw or play, not 'call'."),
    ],
)
def test_bad_positions(keywords, message):
    raises(
        InvalidSetup, "bad-position", message, game.position, ["KS", "3S"], stock="2D", **keywords
    )


def test_house_rules_may_leave_any_cards_as_a_meld():
    odd = (Meld("JK1 JK2", 0), Meld("", 0, "A"), Meld("2C KD", 0), Meld([*HEARTS, "AS"], 1))

    def deal(state):
        hands = (Cards("3C JK3 QD"), Cards("5S"))
        return evolve(state, hands=hands, stock=(Card("9D"),), discards=(), melds=odd)

    house = variant(game, "odd", deal=deal, rules=Rules(first_turn_melds=True))
    state = house.apply(house.new_game(), "draw stock")
    for move in house.legal_moves(state):
        house.apply(state, move).check()
    assert frontend.text(house, state, 0).count("Meld") == 4


def test_a_save_is_of_format_2_even_with_one_plain_pack():
    state = game.new_game(rules=Rules(jokers=0), deck=packs())
    assert frontend.to_data(frontend.Record(game, state))["format"] == 2


def test_a_match_that_goes_nowhere_ends_after_100_rounds():
    *_, (_, _, end) = random_play(game, game.new_game(seed=1), most=50_000)
    assert (len(end.results), end.winners) == (100, (end.scores.index(max(end.scores)),))
    assert max(end.scores) < 0
    assert Rules(rounds=101).winners_of(end) == ()
    ahead = evolve(end, match=evolve(end.match, scores=(0, -900)))
    assert end.rules.winners_of(ahead) == ()


def test_with_three_players_the_first_meld_comes_in_the_fourth_turn():
    hands = ["7C 7D 7H", "8C 8D 8H", "9C 9D 9H"]
    state = game.position(hands, stock="2S 3S 4S 5S", turns_played=0)
    for hand, card in zip(hands, ["2S", "3S", "4S"], strict=True):
        state = game.apply(state, "draw stock")
        assert refusal(game, state, f"meld {hand}").code == "first-turn"
        state = game.apply(state, f"discard {card}")
    assert plays(game.apply(state, "draw stock"), "meld") == {"meld 7C 7D 7H"}


def test_a_low_ace_is_low_for_whoever_laid_it_off_and_costs_the_owner_nothing():
    state = after(game, playing("AH KS", Meld("2H 3H 4H", 1), layoffs="any"), "layoff AH on 0")
    assert [item for item in items(state) if item[0] == "cards_laid"] == [
        ("cards_laid", 0, 5),
        ("cards_laid", 1, 15),
    ]


def test_an_ace_laid_off_above_the_king_is_high():
    state = after(game, playing("AH KS", Meld("JH QH KH", 1), layoffs="any"), "layoff AH on 0")
    assert (written(state.melds[0]), items(state)[0]) == ("JH QH KH AH", ("cards_laid", 0, 15))
    assert refusal(game, playing("2H KS", *state.melds, layoffs="any"), "layoff 2H on 0")


def test_a_two_laid_on_a_run_from_three_to_ace_makes_its_ace_low():
    state = playing("2H KS", Meld([*HEARTS[2:], "AH"], 1), layoffs="any")
    assert items(state)[1] == ("cards_laid", 1, 90)
    assert items(game.apply(state, "layoff 2H on 0"))[2] == ("cards_laid", 1, 80)


def test_pile_penalties_add_up():
    turn = ["draw pile", "discard KC"]
    state = after(game, drawing("7C", "4H KC"), *turn, "draw stock", "discard 2D", *turn)
    assert state.pile_penalties == (100, 0)
    assert ("pile_penalty", 0, -100) in items(state)
