"""Every legal move has its actions, and the mask leads nowhere else."""

from random import Random
from types import SimpleNamespace

import pytest
from attrs import evolve, frozen
from cookbook.by_options import five_cards
from helpers import need, raises, random_play, wrapped

from cardrules import Card, Cards, IllegalMove, casino, ruder7, rummy, rummy500, variant
from cardrules.core.deck import DECK_52, packs
from cardrules.core.melds import Melding
from cardrules.core.moves import BaseMove

np = need("numpy")
need("pettingzoo")

from cardrules import rl  # noqa: E402


def at(env, state):
    env.reset(options={"state": state})
    return env


def allowed(env):
    return np.flatnonzero(env.last()[0]["action_mask"]).tolist()


def named(env, actions):
    return [env.action_names[action] for action in actions]


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def moves_by_the_mask(env, state, path=()):
    """Follow every action that the mask allows, with the picks in deck order."""
    at(env, state)
    for action in path:
        env.step(action)
    if env.game_state is not state:
        return [at(env, state).move_of(path)]
    actions = allowed(env)
    assert actions
    onward = [action for action in actions if not path or action >= path[-1]]
    return [move for action in onward for move in moves_by_the_mask(env, state, (*path, action))]


@pytest.mark.parametrize("game", [casino, rummy, ruder7, rummy500], ids=lambda game: game.NAME)
def test_the_mask_leads_to_just_the_legal_moves(game):
    env = rl.env(game)
    for state, _, _ in random_play(game, game.new_game(seed=3), most=50):
        if len(moves := game.legal_moves(state)) < 100:
            assert sorted(map(str, moves_by_the_mask(env, state))) == sorted(map(str, moves))
            at(env, state)
            for move in moves:
                *picks, commit = actions = env.actions_of(move)
                assert named(env, picks) == [f"pick {card}" for card in move.cards]
                assert env.action_names[commit].split()[0] == str(move).split()[0]
                assert env.move_of(actions) == env.move_of([*picks[::-1], commit]) == move


def test_a_commit_is_a_kind_of_move_and_its_other_fields():
    env = at(rl.env(casino), casino.position(["3H TC", "KH KS"], table="7C 3D"))
    take(env, "pick 7C", "pick 3H")
    assert "build 10 on CARDS with CARD" in named(env, allowed(env))
    state = rummy500.position(["5H JK1 JK2 KS", "AC"], phase="play", stock="9C")
    env = at(rl.env(rummy500), state)
    take(env, "pick 5H", "pick JK1", "pick JK2")
    assert named(env, allowed(env)) == ["meld CARDS", *[f"meld CARDS from {n}" for n in "345"]]


def test_the_picks_are_the_cards_in_play():
    names = rl.env(rummy500, players=5).action_names
    assert names[:110] == tuple(f"pick {card}" for card in packs(2, jokers=6))
    assert "layoff CARD on 35 as K" in names


CROWDED = casino.position(["KH TD", "KS KD"], table=DECK_52 - "KH TD KS KD 5S")
BIG_TAKE = "take AC QC 2C JC 3C TC 4C 9C 5C 8C 6C 7C KC AS QS with KH"


@pytest.fixture(scope="module")
def casino_env():
    return rl.env(casino)


def test_a_move_too_far_down_to_list_is_reached(casino_env):
    env = at(casino_env, CROWDED)
    for action in env.actions_of(BIG_TAKE):
        assert action in allowed(env)
        env.step(action)
    assert env.game_state == casino.apply(CROWDED, BIG_TAKE)


def test_picks_that_lead_nowhere_can_be_given_up_once(casino_env):
    env = at(casino_env, CROWDED)
    free = env.feature_names.index("move:is_free")
    take(env, *[f"pick {card}" for card in CROWDED.table | "KH TD"])
    assert named(env, allowed(env)) == ["(restart)"]
    assert env.last()[0]["observation"][free] == 1
    take(env, "(restart)", "pick KH")
    assert {"pick TD", "(restart)"}.isdisjoint(named(env, allowed(env)))
    assert env.last()[0]["observation"][free] == 0


@pytest.mark.parametrize("choose", [min, max, Random(0).choice], ids=["first", "last", "random"])
def test_no_policy_is_stuck_where_the_moves_are_too_many(casino_env, choose):
    huge_hand = packs(1, jokers=3) - "AC 2C"
    full = rummy500.position([huge_hand, "AC"], phase="play", stock="2C")
    for env, state in [(casino_env, CROWDED), (rl.env(rummy500), full)]:
        at(env, state)
        assert env.last()[0]["observation"][env.feature_names.index("move:is_free")]
        for _ in range(120):
            if env.game_state is state:
                env.step(choose(allowed(env)))
        assert env.game_state is not state


@frozen
class Wager(BaseMove):
    """Its numbers are large, and it is offered only at scores that a short match never has."""

    form = "wager {points}"
    points: int

    @classmethod
    def offered(cls, state):
        return [cls(points) for points in (5, 100, 200, 300) if state.scores[0] > 999]

    def play(self, state):
        return state.end_round([])


@frozen
class Rate(BaseMove):
    """Two of these name the same cards."""

    form = "rate {better} over {worse}"
    better: Card
    worse: Card

    @classmethod
    def offered(cls, state):
        hand = state.hands[state.to_move] if state.scores[0] > 999 else Cards()
        return [cls(better, worse) for better in hand for worse in hand - better]

    def play(self, state):
        return state.end_round([])


@pytest.mark.parametrize("has_union", [True, False])
def test_moves_with_no_commit_of_their_own_are_reached_by_skipping(has_union):
    game = odd = variant(ruder7, "odd", moves=[Wager, Rate])
    if not has_union:
        names = set(ruder7.__all__) - {"Move", "GAME_DESCRIPTION"}
        game = SimpleNamespace(**{name: getattr(odd, name) for name in names})
    state = odd.new_game(seed=1)
    state = evolve(state, match=evolve(state.match, scores=(1000, 0)))
    env, moves = rl.env(game), odd.legal_moves(state)
    assert sorted(map(str, moves_by_the_mask(env, state))) == sorted(map(str, moves))
    at(env, state)
    assert [env.move_of(env.actions_of(move)) for move in moves] == list(moves)
    assert named(env, env.actions_of("wager 300")) == ["(skip)", "(skip)", "(other)"]
    assert named(env, env.actions_of("bid 2")) == ["bid 2"]
    assert ("wager 5" in env.action_names) == has_union
    take(env, "(skip)")
    assert env.last()[0]["observation"][env.feature_names.index("move:skipped")] == 1


@frozen
class Shout(BaseMove):
    cards: Cards

    def __str__(self):
        return f"shout {self.cards} aloud"


def test_a_move_that_writes_its_own_text():
    def legal_moves(state):
        return [Shout(state.hands[state.to_move])] if state.in_round else []

    game = wrapped(ruder7, legal_moves=legal_moves, apply=lambda state, move: state.end_round([]))
    env = at(rl.env(game), ruder7.position(["AC KC QC", "6H 7H 8H"]))
    actions = env.actions_of(Shout(Cards("AC KC QC")))
    assert named(env, actions) == ["pick AC", "pick QC", "pick KC", "shout CARDS aloud"]


def test_a_wrong_action_is_refused_and_changes_nothing():
    env = at(rl.env(ruder7), state := ruder7.new_game(seed=1))
    before, bid = allowed(env), env.action_names.index("bid 1")
    raises(IllegalMove, "bad-action", "0, 'pick AC'", env.step, 0)
    for action in (-1, len(env.action_names), None, True, float(bid), "bid 1"):
        raises(IllegalMove, "bad-action", "a whole number from 0", env.step, action)
    raises(IllegalMove, "bad-bid", "", env.actions_of, "bid 4")
    raises(IllegalMove, "bad-action", "stop before", env.move_of, [])
    raises(IllegalMove, "bad-action", "go on after the move 'bid 1'", env.move_of, [bid, bid])
    assert (env.game_state, allowed(env)) == (state, before)
    env.step(np.int64(bid))
    assert env.game_state == ruder7.apply(state, "bid 1")


@frozen(kw_only=True)
class ShortAndWild(rummy.Rules):
    def deck_of(self, players):
        return DECK_52 - DECK_52.of_rank("K")

    def melding_of(self, state):
        return Melding(wild=DECK_52.of_rank("2"))


def test_the_actions_follow_the_deck_the_melds_and_the_number_of_tricks():
    env = rl.env(rummy, rules=ShortAndWild())
    assert [name for name in env.action_names if "pick" in name] == [
        f"pick {card}" for card in ShortAndWild().deck_of(2)
    ]
    state = rummy.position(["7C 2D 9C QS", "3C"], stock="4D", phase="play", rules=ShortAndWild())
    assert rummy.parse_move("meld 7C 2D 9C") in moves_by_the_mask(env, state)
    env = rl.env(five_cards)
    assert named(env, allowed(env)) == [f"bid {tricks}" for tricks in range(6)]
