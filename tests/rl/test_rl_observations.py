"""An observation has what the seat sees, counted from that seat, and nothing else."""

import hashlib
from enum import Enum

import pytest
from attrs import evolve, frozen
from cookbook.pool import pool
from cookbook.resigning import resigning
from cookbook.turned_trumps import Turned, turned_trumps
from golf import game as golf
from hearts import game as hearts
from helpers import after, need, raises, random_play, wrapped
from scopa import game as scopa

from cardrules import (
    Card,
    Cards,
    InvalidSetup,
    MatchRules,
    Play,
    Suit,
    TrickState,
    TrickView,
    casino,
    make_game,
    presets,
    ruder7,
    rummy,
    rummy500,
    trumps_zone,
    variant,
)
from cardrules.core.description import describe

np = need("numpy")
need("pettingzoo")

from cardrules import rl  # noqa: E402

pytestmark = pytest.mark.filterwarnings("error:Observations leave out")


def observed(env, state, seat):
    env.reset(options={"state": state})
    return env.observe(f"player_{seat}")


def features(env, seat):
    numbers = env.observe(f"player_{seat}")["observation"].tolist()
    return {name: n for name, n in zip(env.feature_names, numbers, strict=True) if n}


def features_at(game, state, seat):
    env = rl.env(game, players=state.players, rules=state.rules)
    env.reset(options={"state": state})
    return features(env, seat)


@pytest.mark.slow
@pytest.mark.parametrize("game", [casino, rummy, ruder7, rummy500, scopa], ids=lambda g: g.NAME)
def test_swapping_unseen_cards_changes_nothing(game):
    env, swaps = rl.env(game, players=3), 0
    for number, (state, _, _) in enumerate(random_play(game, game.new_game(3, seed=5), most=80)):
        seat, other = number % 3, (number + 1) % 3
        twin = game.sample(game.view(state, seat), seed=number)
        np.testing.assert_equal(observed(env, state, seat), observed(env, twin, seat))
        if twin.hands[other] != state.hands[other]:
            swaps += 1
            real, swapped = (observed(env, one, other)["observation"] for one in (state, twin))
            assert (real != swapped).any()
    assert swaps >= 5


@pytest.mark.parametrize("game", [casino, rummy, ruder7, rummy500], ids=lambda g: g.NAME)
def test_turning_the_table_changes_nothing(game):
    env = rl.env(game, players=3)
    turned = game.new_game(3, seed=2, dealer=0)
    for state, move, _ in random_play(game, game.new_game(3, seed=2, dealer=2), most=60):
        for seat in range(3):
            np.testing.assert_equal(
                observed(env, state, seat), observed(env, turned, (seat + 1) % 3)
            )
        turned = game.apply(turned, move)


def test_a_casino_table_in_full():
    start = casino.position(["3H TC", "KH KS"], table="7C 9D", stock=(), scores=[4, 9])
    env = rl.env(casino)
    env.reset(options={"state": after(casino, start, "build 10 on 7C with 3H")})
    env.step(env.action_names.index("pick KS"))
    found = features(env, 1)
    assert {name: n for name, n in found.items() if not name.startswith("card:order")} == {
        **dict.fromkeys(["hand +0 KH", "hand +0 KS", "table 9D", "move:picked KS"], 1),
        **dict.fromkeys(["build +1 7C", "build +1 3H", "build:which 7C", "build:which 3H"], 1),
        **dict.fromkeys(["build.value? 7C", "build.value? 3H"], 1),
        **dict.fromkeys(["captured.sweeps? +0", "captured.sweeps? +1"], 1),
        **dict.fromkeys(["phase=play", "to_move +0", "dealer +0", "own_side +0"], 1),
        "build.value 7C": 10,
        "build.value 3H": 10,
        "build:count +1": 2,
        "table:count": 1,
        "hand:count +0": 2,
        "hand:count +1": 1,
        "score +0": 9,
        "score +1": 4,
    }
    assert "move:picked KS" not in features(env, 0)
    assert not env.observe("player_0")["action_mask"].any()


def test_the_order_of_a_pile_and_the_cards_that_were_shown():
    start = rummy.position(["AC 5D", "KH 9S"], discards="7C 2D JH", stock="8S")
    found = features_at(rummy, state := after(rummy, start, "draw discard"), 1)
    assert (found["card:order 2D"], found["card:order 7C"], found["hand +1 JH"]) == (1, 0.5, 1)
    assert features_at(rummy, state, 0)["hand:shown JH"] == 1


def test_a_bid_of_nothing_differs_from_no_bid():
    found = features_at(ruder7, after(ruder7, ruder7.new_game(seed=1), "bid 0"), 1)
    assert [name for name in found if name.startswith("hand.bid")] == ["hand.bid? +1"]


def test_partners():
    state = casino.new_game(4, seed=1, rules=casino.Rules(partners=True))
    found = features_at(casino, state, 3)
    assert [name for name in found if name.startswith("own_side")] == ["own_side +0", "own_side +2"]


def with_facts(facts):
    return variant(
        ruder7,
        "with-facts",
        zones=lambda state, zones: [evolve(zones[0], facts=facts(state)), *zones[1:]],
    )


def test_facts_of_every_sort():
    facts = {"trumps": Suit.HEARTS, "wild": "Q", "up": Card("9S"), "aim": "low", "pot": (3, None)}
    game = with_facts(lambda state: facts)
    env = rl.env(game)
    assert {name: n for name, n in features(env, 0).items() if name.startswith("aside.")} == {
        "aside.trumps=H": 1,
        "aside.wild": 12,
        "aside.aim=low": 1,
        "aside.up": 9,
        "aside.up=S": 1,
        "aside.pot[0]": 3,
        "aside.pot[0]?": 1,
    }
    assert "aside.trumps=C" in env.feature_names


def test_one_value_of_a_fact_foretells_the_others():
    facts = {"sign": "♥", "name": "hearts", "aim": Enum("Aim", "LOW HIGH").LOW, "set": Cards("7D")}
    names = rl.env(with_facts(lambda state: facts)).feature_names
    assert {"aside.sign=♠", "aside.name=clubs", "aside.aim=Aim.HIGH", "aside.set AS"} <= set(names)


def test_whatever_the_zone_of_trumps_can_say_has_a_feature():
    sorts = [*Suit, None, Cards("7D"), Cards("AS"), Cards("7D JC JS"), Cards("JH JD")]
    game = variant(
        ruder7, "mine", zones=lambda state, zones: [*zones, trumps_zone(state, sorts[state.round])]
    )
    env, start, seen = rl.env(game), game.new_game(seed=1), set()
    for number in range(len(sorts)):
        env.reset(options={"state": evolve(start, match=evolve(start.match, round=number))})
        seen.add(tuple(name for name in features(env, 0) if name.startswith("trumps.")))
    assert len(seen) == len(sorts)


def test_a_trick_game_has_features_for_trumps_that_random_play_never_meets():
    @frozen
    class State(TrickState[MatchRules]):
        @classmethod
        def dealt(cls, match, cards):
            return cls(match, "play", match.first, match.deal(cards, 2)[0])

        @property
        def trumps(self):
            return Suit.SPADES if self.scores[0] > 999 else None

    game = make_game("mine", State, TrickView, Play, presets(MatchRules()))
    start = game.new_game(seed=1)
    rich = evolve(start, match=evolve(start.match, scores=(1000, 0)))
    assert features_at(game, rich, 0)["trumps.trumps=♠"] == 1


def test_a_fact_too_rare_to_have_a_place_is_warned_of():
    game = with_facts(lambda state: {"rich": True} if state.scores[0] > 999 else {})
    with pytest.warns(UserWarning, match="leave out 'aside.rich'"):
        features_at(game, game.position(["AC KC QC", "6H 7H 8H"], scores=[1000, 0]), 0)


@pytest.mark.parametrize("game", [casino, rummy, ruder7, rummy500], ids=lambda g: g.NAME)
def test_observations_keep_within_their_bounds(game):
    env = rl.env(game, players=3)
    space = env.observation_space("player_0")
    for state, _, _ in random_play(game, game.new_game(3, seed=9), most=150):
        assert observed(env, state, 0) in space


def test_each_feature_has_its_own_bounds():
    env = rl.env(rummy500)
    box = env.observation_space("player_0")["observation"]
    bounds = dict(zip(env.feature_names, zip(box.low, box.high, strict=True), strict=True))
    assert bounds["hand +0 7C"] == bounds["card:order 7C"] == bounds["phase=draw"] == (0, 1)
    assert (bounds["stock:count"], bounds["meld.start 7C"]) == ((0, 55), (0, 13))
    assert (bounds["round"], bounds["score +1"]) == ((0, np.inf), (-np.inf, np.inf))


def test_gymnasium_can_rescale_the_bounded_features():
    env = rl.solo_env(casino, opponents=["random"])
    low, high = env.observation_space.low, env.observation_space.high
    low, high = np.where(np.isinf(high), low, -1), np.where(np.isinf(high), high, 1)
    numbers, _ = need("gymnasium.wrappers").RescaleObservation(env, low, high).reset(seed=0)
    scaled = dict(zip(env.table.feature_names, numbers, strict=True))
    assert (scaled["to_move +0"], scaled["to_move +1"], scaled["score +0"]) == (1, -1, 0)


def test_cards_that_the_environment_lacks_are_refused_in_a_state_and_warned_of_by_a_bot():
    env, state = rl.env(rummy500), rummy500.new_game(seed=1, rules=rummy500.Rules(packs=2))
    raises(InvalidSetup, "bad-position", "deck has no AC2", env.reset, options={"state": state})
    player = rl.bot(lambda observation, rng: observation["action_mask"].argmax(), env)
    with pytest.warns(UserWarning, match="leave out '(..2|JK.)'"):
        player(rummy500, rummy500.view(state, 0), rummy500.legal_moves(state), None)


@pytest.mark.parametrize(
    ("game", "features", "digest"),
    [
        (casino, 808, "6be54424c719"),
        (rummy, 646, "8ec04f6d5c71"),
        (ruder7, 500, "0b58b9446781"),
        (rummy500, 744, "7067955b0dd9"),
    ],
)
def test_the_actions_and_features_of_0_2_keep_their_numbers(game, features, digest):
    """The digests are of the names that 0.2.0 itself gives."""
    env = rl.env(game)
    names = env.action_names + env.feature_names[:features]
    assert hashlib.sha256("\n".join(names).encode()).hexdigest().startswith(digest)
    assert len(env.feature_names) == features + (8 if game is rummy500 else 0)


def test_a_fact_that_a_game_has_gained_comes_last():
    def zones(state):
        aside, *others = ruder7.zones(state)
        return [evolve(aside, facts={"aim": 3}), *others]

    description = evolve(describe(ruder7), added_facts=("aside.aim",))
    told = wrapped(ruder7, zones=zones, GAME_DESCRIPTION=description)
    assert rl.env(told).feature_names == (*rl.env(ruder7).feature_names, "aside.aim", "aside.aim?")


def test_a_turned_trump_and_a_seat_that_is_out():
    state = turned_trumps.new_game(seed=1)
    [turned] = state.recall(Turned).cards
    found = features_at(turned_trumps, state, 1)
    assert found[f"aside {turned}"] == found[f"trumps.suit={turned.suit}"] == 1
    state = after(resigning, resigning.new_game(3, seed=1), "resign")
    assert [name for name in features_at(resigning, state, 1) if "out" in name] == ["sits_out +2"]


def test_an_owed_meld_and_the_ban_in_the_first_turn():
    assert "hand.may_meld +0" not in features_at(rummy500, rummy500.new_game(seed=1), 0)
    start = rummy500.position(["7C 2S", "3C"], stock="4D", discards="7D 7H")
    found = features_at(rummy500, after(rummy500, start, "draw pile"), 1)
    assert {name for name in found if "_meld" in name} == {
        "hand.may_meld +0",
        "hand.may_meld +1",
        "hand.owes_meld +1",
    }


def test_a_seat_that_left_too_late_for_the_random_moves_is_no_cause_for_a_warning():
    start = pool.position(["7C", "KH", "2S"], stock="4D", phase="play", scores=[0, 100, 0])
    for state in (closing := after(pool, start, "discard 7C"), after(pool, closing, "deal")):
        found = features_at(pool, state, 0)
    assert state.sits_out(1)
    assert "hand:count +1" not in found


def test_a_sealed_choice_changes_no_other_seats_observation():
    game = variant(ruder7, "sealed", sealed_phases=["bid"])
    env, start = rl.env(game, players=3), game.new_game(3, seed=1)
    low, high = (observed(env, game.apply(start, bid), 1) for bid in ("bid 0", "bid 3"))
    np.testing.assert_equal(low, high)
    for bid in ("bid 1", "bid 2"):
        env.step(*env.actions_of(bid))
    assert [features(env, 0)[f"hand.bid +{seat}"] for seat in range(3)] == [3, 1, 2]


def test_a_seat_may_see_every_hand_but_its_own():
    def facing_out(state, zones):
        return [evolve(z, open_to=(1 - z.owner,)) if z.kind == "hand" else z for z in zones]

    game = variant(ruder7, "forehead", zones=facing_out)
    state = game.new_game(seed=1)
    held = {name for name in features_at(game, state, 0) if name.startswith("hand +")}
    assert held == {f"hand +1 {card}" for card in state.hands[1]}


@pytest.mark.parametrize("game", [golf, hearts], ids=lambda game: game.NAME)
def test_a_round_with_hidden_fields_or_a_sealed_phase_gives_nothing_away(game):
    env = rl.env(game, rules=game.Rules(rounds=1))
    env.reset(seed=1)
    while not (state := env.game_state).is_over:
        seat, agent = state.to_move, env.agent_selection
        real = env.observe(agent)
        assert real in env.observation_space(agent)
        np.testing.assert_equal(real, observed(env, game.sample(game.view(state, seat), 5), seat))
        env.reset(options={"state": state})
        for action in env.actions_of(game.legal_moves(state)[0]):
            env.step(action)
