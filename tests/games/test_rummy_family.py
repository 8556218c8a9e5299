"""What Rummy and 500 do alike: seats that leave, other decks, like cards and the checks."""

import runpy
from random import Random

import pytest
from attrs import astuple, evolve, frozen, has
from helpers import ROOT, after, raises, random_play, texts

from cardrules import Card, Cards, InvalidSetup, frontend, rummy, rummy500
from cardrules.core.cards import gather
from cardrules.core.deck import DECK_40, DECK_52, packs
from cardrules.core.description import describe

both = pytest.mark.parametrize("game", [rummy, rummy500], ids=lambda game: game.NAME)
HANDS = ["7S KH 5D", "2C 9D", "4S QS", "3D JC"]
SEVENS = rummy.Meld("7C 7D 7H", owner=1)


def items(state):
    return [(item.code, item.seat, item.points) for item in state.results[-1].items]


def asking(**options):
    """Seat 0 has discarded a card that fits, and seat 1 is asked."""
    rules = rummy.Rules(**options)
    state = rummy.position(HANDS, phase="play", stock="2D 8D", melds=[SEVENS], rules=rules)
    return rummy.apply(state, "discard 7S")


def with_deck(game, deck, **options):
    @frozen(kw_only=True)
    class OtherDeck(game.Rules):
        def deck_of(self, players):
            return deck

    return OtherDeck(**options)


def house_ruled(state, **changes):
    return evolve(state, match=evolve(state.match, house_ruled=True), **changes)


@both
@pytest.mark.parametrize("moves", [[], ["draw stock"], ["draw discard"]])
def test_the_turn_passes_on_when_the_mover_leaves(game, moves):
    before = after(game, game.position(HANDS, stock="2D 8D", discards="AC"), *moves)
    state = before.sit_out(1).sit_out(0)
    state.check()
    assert (state.phase, state.to_move, state.hands) == ("draw", 2, before.hands)
    assert (state.turn.taken, state.turn.played) == (None, before.turn.played)
    state = after(game, state, "draw stock", "discard QS")
    assert state.to_move == 3


@both
def test_a_round_is_blocked_when_the_leaver_has_drawn_the_last_card(game):
    state = after(game, game.position(HANDS, stock="2D"), "draw stock").sit_out(0)
    assert [seat for _, seat, _ in items(state)] == [1, 2, 3]


def test_leaving_when_asked_for_a_call_is_passing_even_if_calls_are_forced():
    state = asking(rummy_call="forced").sit_out(1)
    assert (state.phase, state.to_move, texts(rummy, state)) == ("call", 2, {"rummy on 0"})
    state = after(rummy, asking(), "pass", "pass").sit_out(3)
    assert (state.phase, state.to_move) == ("draw", 1)


def test_the_others_are_still_asked_once_each_when_the_discarder_leaves():
    state = after(rummy, asking().sit_out(0), "pass", "pass")
    assert (state.phase, state.to_move) == ("call", 3)
    state = after(rummy, state, "pass")
    assert (state.phase, state.to_move) == ("draw", 1)


def test_the_last_side_left_scores_what_it_has_laid_and_nothing_for_its_hand():
    assert items(asking().sit_out(0).sit_out(1).sit_out(2)) == []
    melds = [rummy500.Meld("7C 7D 7H", 0), rummy500.Meld("4C 4D 4H", 1)]
    state = rummy500.position(HANDS[:2], stock="2D", discards="AC AD", melds=melds)
    owing = rummy500.apply(state, "draw pile")
    assert items(owing.sit_out(1)) == [("cards_laid", 0, 15)]
    assert items(owing.sit_out(0)) == [("cards_laid", 1, 15)]


def test_what_a_leaver_owes_in_500_is_not_passed_on():
    state = rummy500.position(["7C 7D", "2C", "3C"], stock="2D", discards="7H AD", rules="american")
    assert "draw stock" in texts(rummy500, rummy500.apply(state, "draw down to 7H").sit_out(0))
    state = rummy500.position(HANDS, stock="2D", discards="AC AD")
    state = after(rummy500, rummy500.apply(state, "draw pile").sit_out(0), "draw stock")
    assert rummy500.apply(state, "discard 2D").pile_penalties == (0, 0, 0, 0)


@pytest.mark.parametrize("leaver", range(4))
@pytest.mark.parametrize("leaves_after", range(8))
def test_each_seats_first_turn_in_500_is_the_only_one_without_melds(leaver, leaves_after):
    hands = [f"{rank}C {rank}D {rank}H" for rank in "2345"]
    state = rummy500.position(hands, stock=DECK_52.of_suit("S") - "2S 3S 4S 5S", turns_played=0)
    have_played = set()
    for step in range(14):
        state = state.sit_out(leaver) if step == leaves_after else state
        if state.phase == "draw":
            state = rummy500.apply(state, "draw stock")
            continue
        may_meld = any(text.startswith("meld") for text in texts(rummy500, state))
        assert may_meld == (state.to_move in have_played)
        have_played.add(state.to_move)
        state = rummy500.apply(state, rummy500.Discard(max(state.hands[state.to_move])))


def test_a_hopeless_match_of_500_leaves_out_the_total_of_a_seat_that_has_gone():
    state = rummy500.position(HANDS[:3], stock="2D", scores=[-90, 300, -50]).end_round([])
    state = state.sit_out(1, for_good=True)
    late = evolve(state, match=evolve(state.match, results=state.results * 100))
    assert (state.rules.winners_of(state), state.rules.winners_of(late)) == ((), (2,))


@both
@pytest.mark.parametrize("seed", range(6))
def test_seats_leave_at_random_points_and_play_goes_on(game, seed):
    rng, rules = Random(seed), evolve([*game.PRESETS.values()][seed % 2], rounds=4, turn_limit=15)
    state = game.new_game(3 + seed % 3, seed=seed, rules=rules)
    while not state.is_over:
        if rng.random() < 0.05:
            state = state.sit_out(rng.randrange(state.players), for_good=rng.random() < 0.3)
        else:
            before, state = state, game.apply(state, rng.choice(game.legal_moves(state)))
            if before.phase == "deal":
                assert [not hand for hand in state.hands] == [
                    state.sits_out(seat) for seat in range(state.players)
                ]
        state.check()
        view = game.view(state, seed % 3)
        assert game.view(guess := game.sample(view, 1), seed % 3) == view
        assert -1 <= game.evaluate(guess, 0) <= 1
    assert frontend.from_data(frontend.to_data(state), game.State) == state


@both
def test_another_deck_is_dealt_checked_and_sampled(game):
    rules = with_deck(game, DECK_40)
    state = game.new_game(3, seed=1, rules=rules)
    for _, _, state in random_play(game, state, most=30):  # noqa: B020
        guess = game.sample(game.view(state, 0), 1)
        assert gather([*guess.hands, *guess.stock, *guess.discards]) <= DECK_40
    raises(InvalidSetup, "bad-position", "no 9D", game.position, HANDS, stock="2D", rules=rules)


@both
def test_a_deck_that_cannot_be_dealt_is_refused_at_the_start(game):
    rules = with_deck(game, DECK_40, hand_size=13)
    message = "OtherDeck.deck_of has 40 cards, but 3 hands of 13, a discard and a stock need 41."
    raises(InvalidSetup, "bad-deck", message, game.new_game, 3, rules=rules)
    raises(InvalidSetup, "bad-deck", message, game.position, ["2C", "3C", "4C"], rules=rules)
    rules = with_deck(game, [*DECK_40])
    raises(InvalidSetup, "bad-game", "deck_of must give Cards", game.new_game, rules=rules)


def test_jokers_in_rummy_need_a_value():
    rules = with_deck(rummy, packs(jokers=2))
    raises(InvalidSetup, "bad-deck", "penalties gives them no value", rummy.new_game, rules=rules)
    rules = evolve(rules, penalties=rules.penalties.replace({"joker": 25}))
    state = rummy.position(["JK2 3C", "2C"], stock="2D", rules=rules)
    assert [item.points for item in rummy.score(state)] == [28, 2]


def test_a_value_for_jokers_overrides_joker_value_in_500():
    rules = rummy500.Rules(values=rummy500.Rules().values.replace({"joker": 0}))
    state = rummy500.position(["JK2 3C", "2C"], stock="2D", rules=rules)
    assert [item.points for item in rummy500.score(state)] == [-5, -5]


@both
def test_a_dead_end_is_refused_unless_a_house_rule_has_led_there(game):
    state = game.position(HANDS, phase="play", stock="2D")
    changes = {"A hand is empty": {"hands": (Cards(), *state.hands[1:])}}
    if game is rummy500:
        changes["can't be laid down"] = {"turn": rummy500.Turn(4, must_use=Card("KH"))}
    for message, change in changes.items():
        raises(InvalidSetup, "bad-position", message, evolve(state, **change).check)
        house_ruled(state, **change).check()


def test_a_house_ruled_state_accepts_the_moves_that_it_lists():
    nothing_fits = house_ruled(asking(rummy_call="forced"), melds=())
    nothing_fits.check()
    assert texts(rummy, nothing_fits) == {"pass"}
    state = rummy500.position(HANDS, stock="2D")
    stuck = house_ruled(state, turn=rummy500.Turn(4, must_use=Card("KH")))
    raises(InvalidSetup, "bad-position", "Nothing has been drawn", stuck.check)


@pytest.mark.parametrize(
    ("game", "changes", "message", "may_be_meant"),
    [
        (rummy, {"to_move": 2}, "turn.seat is 0, and to_move 2", False),
        (rummy, {"melds": (rummy.Meld("8C 8D 2S", 0),)}, "is not a meld", True),
        (rummy500, {"melds": (rummy500.Meld("8C 8D 8S", 0),)}, "differ in 8C 8D 8S", False),
        (rummy500, {"turn": rummy500.Turn(4, owes_meld=True)}, "nothing can be owed", True),
    ],
)
def test_slips_of_bookkeeping_load_but_are_found(game, changes, message, may_be_meant):
    state = house_ruled(game.position(HANDS, stock="2D"), **changes)
    state.check()
    error = raises(InvalidSetup, "bad-position", message, describe(game).check_bookkeeping, state)
    assert error.details.get("may_be_meant", False) == may_be_meant


def two_packs(game, **options):
    return with_deck(game, packs(2), **options)


def by_faces(value):
    """A view, a zone or the like as data, with every card as its face, and sets in order."""
    if isinstance(value, Card):
        return value.face
    if isinstance(value, Cards):
        return sorted(card.face for card in value)
    if isinstance(value, rummy500.Meld) and not value.start:
        return by_faces(Cards(value.cards)), value.owner
    if has(type(value)):
        return by_faces(astuple(value, recurse=False))
    return [*map(by_faces, value)] if isinstance(value, tuple) else value


@both
@pytest.mark.parametrize("move", ["discard {}", "meld {} 7C 7S", "layoff {} on 0"])
def test_nobody_learns_which_of_two_like_cards_has_left_a_hand(game, move):
    melds, rules = [game.Meld("4H 5H 6H", 0)], two_packs(game)
    state = game.position(
        ["7H 7C 7S KS", "3S"], stock="2D", discards="7H2", melds=melds, rules=rules
    )
    state = game.apply(state, "draw discard")
    one, other = (game.apply(state, move.format(card)) for card in ("7H", "7H2"))
    for state in one, other:
        state.check()
        assert game.view(state, 1).known_hands[0] == Cards()
        for seed in range(5):
            game.sample(game.view(state, 1), seed).check()
    assert frontend.text(game, one, 1) == frontend.text(game, other, 1)


def test_a_hidden_joker_that_is_played_passes_for_the_one_that_was_seen():
    state = rummy500.position(["JK1 KS", "3S"], stock="2D", discards="JK3")
    state = after(rummy500, state, "draw discard", "discard JK1")
    assert rummy500.zones(state)[0].shown == ()


@both
@pytest.mark.parametrize("empty_stock", ["shuffle", "turn"])
def test_like_moves_look_alike_all_through_a_round(game, empty_stock):
    small = packs(2, jokers=3) - packs(2).of_suit("C") - packs(2).of_suit("S")
    values = {"penalties": rummy.Rules().penalties.replace({"joker": 9})} if game is rummy else {}
    rules = with_deck(game, small, hand_size=11, empty_stock=empty_stock, rounds=3, **values)
    compared = 0
    for state, _, _ in random_play(game, game.new_game(4, seed=2, rules=rules), most=250):
        looks = {}
        for move in game.legal_moves(state)[:40]:
            played = game.apply(state, move)
            look = by_faces(game.view(played, None))
            key = type(move), str(by_faces(move))
            compared += key in looks
            assert looks.setdefault(key, look) == look
        view = game.view(state, 1)
        guess = game.sample(view, 0)
        assert game.view(guess, 1) == view
        guess.check()
    assert compared > 100


def test_a_hand_in_500_says_what_is_owed_and_what_is_banned():
    def shown(state):
        zone = frontend.table(rummy500, rummy500.view(state, 1))[0]
        return zone.label, zone.facts["owes_meld"], zone.facts["may_meld"]

    start = rummy500.position(["7C 7D KS", "3S"], stock="2D", discards="7H AD")
    owing = rummy500.apply(start, "draw pile")
    assert shown(start) == ("Hand", False, True)
    assert shown(owing) == ("Hand (must meld or pay 50)", True, True)
    assert shown(rummy500.apply(owing, "meld 7C 7D 7H")) == ("Hand, 15 laid", False, True)
    first = evolve(start, turn=rummy500.Turn())
    assert shown(first) == ("Hand (no melds in the first turn)", False, False)
    assert "(can't meld yet, so pays 50)" in shown(rummy500.apply(first, "draw pile"))[0]
    assert (rummy500.view(first, 1).may_meld, rummy500.view(start, 1).may_meld) == (False, True)


def damaged(game, state, rng):
    """The state with a field or two as no game would leave them."""
    seats, cards = range(state.players), [*state.stock, *state.hands[0]]
    some = Cards(rng.sample(cards, rng.randint(0, min(4, len(cards)))))
    taken_out = {
        "stock": tuple(card for card in state.stock if card not in some),
        "hands": tuple(hand - some for hand in state.hands),
    }
    if game is rummy:
        turn = {"seat": rng.choice(seats), "new_melds": rng.randint(-1, 9)}
        meld = rummy.Meld(some, rng.choice(seats))
    else:
        turn = {"owes_meld": True, "must_use": rng.choice([None, *cards[-2:]])}
        meld = rummy500.Meld(tuple(some), rng.choice(seats), rng.choice([None, "A", "9", "K"]))
    changes = [
        {"phase": rng.choice(state.phases)},
        {"to_move": rng.choice(seats)},
        {"turn": evolve(state.turn, taken=rng.choice(cards), played=rng.choice([0, 999]), **turn)},
        {"melds": (*state.melds, meld), **taken_out},
        {"hands": (Cards(), *state.hands[1:])},
        {"stock": (), "discards": state.discards[: rng.randint(0, 1)]},
        {"shown": some, "reshuffled": Cards(cards[::3])},
    ]
    one, other = rng.sample(changes, 2)
    return house_ruled(state, **(one | other))


@both
@pytest.mark.parametrize("count", [150, pytest.param(4000, marks=pytest.mark.deep)])
def test_whatever_passes_the_check_can_be_played_shown_and_sampled(game, count):
    rng, passed = Random(0), 0
    presets = [*game.PRESETS.values(), *[rummy.Rules(rummy_call="forced")] * (game is rummy)]
    for seed in range(count):
        state = game.new_game(3, seed=seed, rules=rng.choice(presets))
        *_, (state, _, _) = random_play(game, state, seed, most=rng.randint(1, 30))
        if not state.in_round or not state.stock:
            continue
        state = damaged(game, state, rng)
        try:
            state.check()
        except InvalidSetup:
            continue
        passed += 1
        for _ in range(4):
            if state.in_round:
                game.zones(game.sample(game.view(state, rng.choice([0, 1, 2, None])), 0))
                game.evaluate(state, 0)
                following = [game.apply(state, move) for move in game.legal_moves(state)[:20]]
                state = rng.choice(following or [state])  # A variant may have a dead end.
    assert passed > count / 2


@pytest.mark.parametrize(
    "name", ["going_rummy", "knocking", "meld_the_discard", "thirty_to_open", "winner_scores"]
)
def test_the_house_rules_written_for_0_2_keep_their_books(name):
    path = ROOT / "tests" / "promises" / "examples_0_2" / "cookbook" / f"{name}.py"
    game = runpy.run_path(path)[name]
    for _, _, state in random_play(game, game.new_game(3, seed=1), most=300):
        describe(game).check_bookkeeping(state)


@pytest.mark.parametrize(("game", "option"), [(rummy, "penalties"), (rummy500, "values")])
@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"K": (1, 2)}, "the king of clubs has 1 and 2."),
        ({"joker": -5}, "the joker has -5."),
        ({"K": "many"}, "The value of K must be a whole number"),
    ],
)
def test_bad_card_values_name_their_option(game, option, changes, message):
    table = getattr(game.Rules(), option).to_dict() | changes
    error = raises(InvalidSetup, "bad-rules", message, game.Rules, **{option: table})
    assert error.details["option"] == option
