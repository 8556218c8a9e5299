import pickle
from random import Random

import pytest
from helpers import GAMES, ROOT, each_game, need, python, raises
from house_rules import forced_casino, stuck_ruder7
from scopa import game as scopa

from cardrules import (
    CardRulesError,
    Cards,
    InvalidSetup,
    casino,
    ruder7,
    rummy,
    rummy500,
    sim,
    variant,
)
from cardrules.core.deck import DECK_52

QUICK = {level: sim.bot(level, iterations=40) for level in sim.LEVELS}


def choice(level, game, state):
    view = game.view(state, state.to_move)
    return str(sim.bot(level, iterations=600)(game, view, game.legal_moves(state), Random(0)))


@pytest.mark.parametrize("game", [*GAMES, scopa, forced_casino], ids=lambda game: game.NAME)
def test_every_level_plays_every_game_and_a_seed_repeats(game):
    bots = pickle.loads(pickle.dumps(list(QUICK.values())))
    short = {"rounds": 1} | ({"turn_limit": 6} if hasattr(game.Rules, "turn_limit") else {})
    one, same, other = (sim.play(game, bots, seed=seed, options=short) for seed in (1, 1, 2))
    assert one.state.is_over
    assert one == same != other


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_sensible_moves(level):
    state = casino.position(["TD 3H", "KH 2C"], table="4C 6H", stock="8S 9S", rules="danish")
    assert choice(level, casino, state) == "take 4C 6H with TD"
    state = rummy.position(["7C 7D KS", "2H 9S"], stock="3D 4S", discards="7H")
    assert choice(level, rummy, state) == "draw discard"
    assert choice(level, rummy, rummy.apply(state, "draw discard")) == "meld 7C 7D 7H"
    state = ruder7.apply(ruder7.position(["6C 7C 8C", "AH AS 7D"]), "bid 0")
    assert choice(level, ruder7, state) == "bid 3"


@pytest.mark.parametrize("game", [*GAMES, scopa], ids=lambda game: game.NAME)
def test_easy_beats_random(game):
    matches = 100 if game is ruder7 else 80 if game is scopa else 24
    report = sim.simulate(
        game, ["easy", "random"], matches=matches, seed=1, rules=game.Rules(rounds=1)
    )
    assert report.wins_by_bot[0].low > 0.5


@pytest.mark.parametrize("level", sim.LEVELS)
def test_a_table_with_too_many_moves(level):
    state = casino.position(["KC TD", "KH QH"], table=DECK_52 - Cards("KC TD KH QH"))
    assert casino.parse_move(choice(level, casino, state)) in casino.legal_moves(state)


@pytest.mark.parametrize("level", sim.LEVELS)
def test_a_crowded_table_where_most_moves_are_forbidden(level):
    def take_at_most_two(state, move):
        return "Take two at most." if len(move.cards) > 3 else None

    game = variant(casino, "two", forbid=take_at_most_two)
    table = [card for card in DECK_52 if card.rank.number <= 7]
    state = game.position(["KC TD", "KH QH"], table=table)
    assert choice(level, game, state) in game.legal_moves(state)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_rummy_with_most_of_the_pack_in_hand(level):
    cards = list(DECK_52)
    state = rummy.position([cards[:36], cards[36:40]], stock=cards[40:])
    assert choice(level, rummy, rummy.apply(state, "draw stock")).startswith("meld")


@pytest.mark.parametrize(
    ("hand", "taken", "own_melds"),
    [("TS 9S", "4D", ["TC TD TH", "JS QS KS"]), ("5C 6C 5S", "7C", ["2S 3S 4S"])],
)
def test_easy_goes_out_when_it_can(hand, taken, own_melds):
    melds = [{"cards": cards, "owner": 0} for cards in own_melds]
    state = rummy.position([hand, "2H 9C 8D"], melds=melds, stock="2C", discards=taken)
    state = rummy.apply(state, "draw discard")
    while state.phase == "play":
        state = rummy.apply(state, choice("easy", rummy, state))
    assert not state.hands[0]


def test_easy_does_not_meld_its_way_into_a_dead_end():
    """With four twos down, one card in hand could never be played."""
    state = rummy.position(["2C 2D 2H 2S KH", "3H 5C 8D"], stock="9D 4C")
    assert choice("easy", rummy, rummy.apply(state, "draw stock")) != "meld 2C 2D 2H 2S"


@pytest.mark.parametrize(("mistakes", "least", "most"), [(0, 0, 0), (0.3, 30, 60), (1, 130, 170)])
def test_a_share_of_the_moves_is_made_at_random(mistakes, least, most):
    """Three of the four moves are mistakes."""
    state = ruder7.apply(ruder7.position(["6C 7C 8C", "AH AS 7D"]), "bid 0")
    view, moves, rng = ruder7.view(state, 1), ruder7.legal_moves(state), Random(0)
    player = pickle.loads(pickle.dumps(sim.bot("easy", mistakes=mistakes)))
    made = [str(player(ruder7, view, moves, rng)) for _ in range(200)]
    assert least <= len(made) - made.count("bid 3") <= most


@pytest.mark.parametrize("mistakes", [-0.1, 10, float("nan"), "0.1", True, None])
def test_mistakes_are_a_share(mistakes):
    raises(InvalidSetup, "bad-bot", "a share from 0 to 1", sim.bot, "easy", mistakes=mistakes)


@pytest.mark.slow
def test_random_bots_finish_a_match_of_500():
    record = sim.play(rummy500, ["random", "random"], seed=1)
    assert record.state.is_over
    assert len(record.moves) > 20_000


def test_a_bot_gets_its_own_view_and_never_the_state():
    def watcher(game, view, moves, rng):
        assert (type(view), view.seat, type(rng)) == (ruder7.View, 1, Random)
        return str(moves[0])

    assert sim.play(ruder7, ["easy", watcher], seed=1).state.is_over


@each_game
def test_hints_rank_every_move(game):
    state = game.new_game(seed=1)
    hints = sim.hint(game, game.view(state, 0), seed=1, iterations=200)
    worths = [hint.worth for hint in hints]
    assert sorted(str(hint.move) for hint in hints) == sorted(map(str, game.legal_moves(state)))
    assert worths == sorted(worths, reverse=True)
    assert -1 <= worths[-1] < worths[0] <= 1
    assert hints == sim.hint(game, game.view(state, 0), seed=1, iterations=200)
    raises(InvalidSetup, "bad-seat", "seat to move", sim.hint, game, game.view(state, 1), seed=1)


def test_each_move_has_a_worth_of_its_own():
    state = rummy.apply(rummy.new_game(2, seed=1), "draw stock")
    worths = [hint.worth for hint in sim.hint(rummy, rummy.view(state, 0), seed=1)]
    assert len(set(worths)) == len(worths) == 11


def test_all_moves_are_followed_for_as_many_turns():
    """A meld keeps the turn and a discard ends it, which mustn't earn the discard another draw."""
    turns = set()

    def noting(state, seat):
        turns.add(state.turn.played)
        return 0.0

    game = variant(rummy, "noting", evaluate=noting)
    state = game.position(["7C 7D 7H 7S KS 2D 9C", "3S 5C 8D JH QC"], stock="2C 3D 4H 5S 6C 8H 9S")
    view = game.view(game.apply(state, "draw stock"), 0)

    def furthest(*texts):
        turns.clear()
        sim.bot("hard", iterations=1)(game, view, list(map(game.parse_move, texts)), Random(0))
        return max(turns)

    assert furthest("meld 7C 7D 7H", "meld 7C 7D 7S") == furthest("discard KS", "discard 9C")


def test_there_is_no_hint_after_the_end():
    end = sim.play(ruder7, ["easy", "easy"], seed=1).state
    assert sim.hint(ruder7, ruder7.view(end, 0), seed=1) == ()


def test_a_match_that_cannot_end_is_stopped():
    def trailer(game, view, moves, rng):
        return next(move for move in moves if type(move) in (casino.Trail, casino.Deal))

    message = "The match hasn't ended after 200 moves."
    bots = [trailer, trailer]
    raises(CardRulesError, "endless-match", message, sim.play, casino, bots, seed=1, max_moves=200)
    error = raises(
        CardRulesError,
        "match-failed",
        "",
        sim.simulate,
        stuck_ruder7,
        ["easy"] * 2,
        matches=500,
        seed=1,
    )
    again = {"bots": ["easy"] * 2, "seed": error.details["seed"]}
    raises(CardRulesError, "stuck", "has no legal move", sim.play, stuck_ruder7, **again)


def test_bad_bots():
    raises(InvalidSetup, "bad-bot", "at least one move", sim.bot("easy"), casino, None, (), None)
    start = casino.new_game(seed=1)
    view, moves = casino.view(start, 0), casino.legal_moves(start)
    for player in QUICK.values():
        raises(InvalidSetup, "bad-bot", "random.Random(0), not 0", player, casino, view, moves, 0)
    raises(InvalidSetup, "bad-game", "get_game", QUICK["easy"], "casino", view, moves, Random(0))
    raises(InvalidSetup, "wrong-game", "View", QUICK["easy"], casino, start, moves, Random(0))
    raises(InvalidSetup, "bad-bot", "The levels are random, easy, hard.", sim.bot, "expert")
    raises(InvalidSetup, "bad-bot", "iterations must be", sim.bot, "hard", iterations=0)
    raises(InvalidSetup, "bad-bot", "Expected a list", sim.play, casino, "easy", seed=1)
    raises(InvalidSetup, "bad-players", "not 1", sim.simulate, casino, ["easy"], matches=1, seed=1)


TYPED_PROGRAM = """
from random import Random
from typing_extensions import assert_type
from cardrules import casino, sim

state = casino.new_game()
move = sim.bot("easy")(casino, casino.view(state, 0), casino.legal_moves(state), Random(0))
assert_type(move, casino.Move)
bots: list[sim.Bot] = [sim.bot("hard"), lambda game, view, moves, rng: moves[0]]
"""


def test_a_bot_gives_the_games_type_of_move():
    need("mypy")
    done = python("-m", "mypy", "--config-file=", "--strict", "-c", TYPED_PROGRAM, cwd=ROOT)
    assert done.returncode == 0, done.stdout
