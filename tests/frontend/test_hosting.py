"""What a host asks of a record: a new match, a seat that leaves, headers, and a review."""

import copy
import json
import pickle

import numpy as np
import pytest
from attrs import evolve
from hearts import game as hearts
from helpers import DATA, ROOT, each_game, need, python, raises, wrapped

from cardrules import (
    Card,
    Cards,
    Description,
    IllegalMove,
    InvalidSetup,
    Item,
    Record,
    casino,
    frontend,
    pile,
    ruder7,
    rummy,
    sim,
    testing,
    variant,
)
from cardrules.frontend import Announcement, SitOut, dumps, from_data, loads, say, to_data


def queens(points=3, **hooks):
    def for_the_queen(state):
        return [Item("queen", s, points) for s, cards in enumerate(state.captured) if "QH" in cards]

    return variant(casino, "queens", bonus=for_the_queen, **hooks)


def test_a_new_match_is_the_games_own():
    rules = casino.Rules(target=11, scoring=casino.Scoring(sweep=2))
    options = {"target": 11, "scoring.sweep": 2}
    expected = Record(casino, casino.new_game(3, seed=4, rules=rules, dealer=0))
    assert Record.new("Kasino", 3, seed=4, options=options, dealer=0) == expected
    assert Record.new(casino).state.seed != Record.new(casino).state.seed
    assert Record.new(casino, options={"partners": True}).state.players == 4


@pytest.mark.parametrize("game", [rummy, queens(), hearts], ids=lambda game: game.NAME)
def test_the_top_cards_come_first_and_the_rest_are_shuffled(game):
    one, again, other = (Record.new(game, seed=seed, top="KS 10h").state for seed in (1, 1, 2))
    assert one == again
    assert one.hands[0] >= Cards("KS TH") <= other.hands[0] != one.hands[0]
    assert Record.new(game, top="KS").state.hands != Record.new(game, top="KS").state.hands


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ({"game": "poker"}, "bad-game", "no game called 'poker'"),
        ({"game": None}, "bad-game", "is no game"),
        ({"players": 99}, "bad-players", "not 99"),
        ({"players": "2"}, "bad-players", "not '2'"),
        ({"seed": 1.5}, "bad-seed", "not 1.5"),
        ({"rules": "mine"}, "bad-rules", "mine"),
        ({"options": {"round": 1}}, "bad-rules", "Did you mean rounds?"),
        ({"options": [1]}, "bad-rules", "must be a dict"),
        ({"dealer": 2}, "bad-seat", "not 2"),
        ({"top": "2C"}, "bad-deck", "has no 2C"),
        ({"top": "AS AS"}, "bad-deck", "twice"),
        ({"top": "1X"}, "bad-deck", "not a card"),
        ({"top": 7}, "bad-deck", "7"),
    ],
)
def test_a_bad_start_names_the_cause(arguments, code, cause):
    raises(InvalidSetup, code, cause, Record.new, **{"game": ruder7} | arguments)


def test_a_record_shows_its_current_state():
    record = Record.new(ruder7, seed=1).play("bid 1")
    state, style = record.state, {"names": ["Asta", "Bo"], "language": "da"}
    assert record.view(1) == ruder7.view(state, 1)
    assert record.text(1, **style) == frontend.text(ruder7, state, 1, **style)
    assert record.svg(face_up=True) == frontend.svg(ruder7, state, face_up=True)
    assert str(record) == frontend.text(ruder7, state, None)
    assert record.legal_moves() == record.legal_moves(1) == ruder7.legal_moves(state)
    assert record.legal_moves(0) == record.legal_moves(None) == ()
    for method in (record.view, record.text, record.svg, record.legal_moves, record.sit_out):
        raises(InvalidSetup, "bad-seat", "not 2", method, 2)
    raises(InvalidSetup, "bad-seat", "needs a seat", record.text)
    raises(InvalidSetup, "bad-seat", "needs a seat", record.replay)
    raises(InvalidSetup, "bad-seat", "not None", record.read_move, None, "bid 1")


def test_leaving_is_scored_under_house_rules():
    game = queens(after=lambda before, move, state: pytest.fail("A SitOut is no move."))
    state = game.position(["TC", "4D"], captured=["QH", ""], last_taker=0, to_move=1)
    assert Record(game, state).sit_out(1).state.scores == (5, 0)


def test_leaving_between_rounds_pays_no_bonus_twice():
    game = queens()
    state = game.position(["TC", "", ""], captured=["QH", "", ""], last_taker=0)
    closed = Record(game, state).play("trail TC")
    left = closed.sit_out(1, for_good=True)
    assert (left.state.scores, left.state.results) == (closed.state.scores, closed.state.results)
    assert left.play("deal").state.hands[1] == Cards()
    assert closed.sit_out(1) is closed
    assert left.sit_out(1, for_good=True) is left


def test_what_a_host_cannot_put_a_seat_out_of():
    ended = sim.play(casino, ["easy", "easy"], seed=1, options={"rounds": 1})
    raises(IllegalMove, "game-over", "", ended.sit_out, ended.state.winners[0], for_good=True)
    unready = Record.new(wrapped(casino, GAME_DESCRIPTION=Description()))
    raises(InvalidSetup, "bad-game", "honours_sit_out", unready.sit_out, 0)
    raises(InvalidSetup, "bad-option", "not 'no'", Record.new(casino).sit_out, 0, for_good="no")


@each_game
def test_a_sit_out_is_part_of_the_history(game):
    before = testing.random_record(game, game.new_game(3, seed=1), 4)
    left = before.sit_out(2, for_good=True)
    record = sim.play_bots(left, ["random"] * 3, limit=30)
    assert record.moves[4] == SitOut(2, for_good=True)
    assert left.undo() == before != left != before.sit_out(2)
    assert loads(dumps(record)) == pickle.loads(pickle.dumps(record)) == record
    assert (to_data(record)["format"], to_data(record)["moves"][4]) == (4, str(record.moves[4]))
    raises(IllegalMove, "stale", "", left.claim, left.state.to_move, left.legal_moves()[0], at=4)
    for staged in (False, True):
        step = record.replay(0, staged=staged)[5]
        assert (step.mover, step.move) == (2, record.moves[4])
        assert Announcement("sit-out", 2, "Out of the match.") in step.events
        assert from_data(to_data(step), frontend.Step[game.Move, game.View]) == step
    assert say(step, names=["A", "B", "Carl"]).count("Carl: Out of the match.") == 1


@pytest.mark.parametrize("move", [SitOut(1), "seat 1 sits out", " Seat 0 sits out for good"])
def test_no_player_can_put_a_seat_out(move):
    record = Record.new(casino, 3)
    raises(IllegalMove, "host-only", "Only the host", record.play, move)
    raises(IllegalMove, "host-only", "Only the host", record.play_as, 0, move)
    raises(IllegalMove, "host-only", "Only the host", record.claim, 0, move)
    raises(IllegalMove, "host-only", "Only the host", sim.play_bots, record, {0: lambda *_: move})


HEADERS = {"names": ["Åsa", "Bo"], "stakes": {"gold": 2.5, "paid": None, "round": 2**60}}


def test_headers_are_kept_by_everything_and_shown_to_nobody():
    bare = Record.new(rummy, 3, seed=1).play("draw stock")
    record = bare.with_headers(HEADERS)
    assert (record, hash(record), bare.headers) == (bare, hash(bare), {})
    for kept in [
        record.undo(),
        record.waive(),
        record.sit_out(1),
        record.claim(0, record.legal_moves()[0]),
        sim.play_bots(record, ["easy"] * 3, limit=5),
        loads(dumps(record)),
        copy.deepcopy(record),
        pickle.loads(pickle.dumps(record)),
    ]:
        assert kept.headers == HEADERS
    assert record.with_headers({"names": (np.int8(1),)}).headers == HEADERS | {"names": [1]}
    assert "gold" not in json.dumps(to_data(record.replay(face_up=True)))
    assert (to_data(bare)["format"], to_data(record)["format"]) == (1, 4)


def test_headers_outlast_an_undo_that_replays_the_match():
    start = ruder7.new_game(seed=1, rules=ruder7.Rules(rounds=100))
    record = testing.random_record(ruder7, start, 700).with_headers(HEADERS)
    assert record.undo(699).headers == HEADERS


def test_headers_cannot_be_changed():
    given = copy.deepcopy(HEADERS)
    record = Record.new(casino).with_headers(given)
    given["names"].clear()
    record.headers["names"].clear()
    to_data(record)["headers"]["names"].clear()
    with pytest.raises(TypeError):
        record.headers["names"] = []
    assert record.headers == HEADERS


def test_headers_that_would_not_come_back_are_refused():
    record, endless = Record.new(casino), {}
    endless["again"] = endless
    for headers, cause in [
        (["names"], "must be a dict"),
        ({"names": {0: "Asta"}}, "In headers.names: A key must be text, not 0."),
        ({"cards": [Card("AS")]}, "In headers.cards[0]: Expected text"),
        ({"odds": float("nan")}, "not nan"),
        ({"gold": 10**100}, "a huge number"),
    ]:
        raises(InvalidSetup, "bad-data", cause, record.with_headers, headers)
    raises(InvalidSetup, "too-large", "nested", record.with_headers, endless)
    raises(InvalidSetup, "bad-data", "a dict", from_data, to_data(record) | {"headers": 1}, Record)


def test_the_deepest_headers_still_load():
    record, headers = Record.new(casino), {}
    while True:
        headers = {"in": headers}
        try:
            record = record.with_headers(headers)
        except InvalidSetup:
            break
    assert loads(dumps(record)).headers == record.headers == headers["in"]


def test_a_save_is_refused_under_rules_that_give_another_outcome():
    record = sim.play(queens(1), ["easy", "easy"], seed=1, options={"rounds": 1})
    text = dumps(record)
    assert loads(text, queens(1)) == record
    cause = f"saved with the scores {list(record.state.scores)}, but its moves now give"
    raises(InvalidSetup, "wrong-game", cause, loads, text, queens(5))
    data = json.loads(text)
    losers = {"winners": [1 - record.state.winners[0]]}
    raises(InvalidSetup, "wrong-game", "winners", loads, json.dumps(data | losers), queens(1))
    del data["scores"]
    raises(InvalidSetup, "bad-data", "'scores' is missing", loads, json.dumps(data), queens(1))


@each_game
@pytest.mark.parametrize("forbid", [lambda state, move: "No.", lambda state, move: {}[move]])
def test_a_variants_dead_end_can_be_saved(game, forbid):
    stuck = variant(game, "stuck", forbid=forbid, after=lambda before, move, state: state)
    record = Record.new(stuck)
    assert loads(dumps(record), stuck) == record


@each_game
def test_a_dead_end_without_cards_can_be_saved(game):
    def deal(state):
        return evolve(state, hands=(Cards(), *state.hands[1:]))

    record = Record.new(variant(game, "empty", deal=deal))
    assert loads(dumps(record), record.game) == record


@pytest.mark.parametrize(
    ("name", "game", "scores"),
    [
        ("rummy-left", None, (2, 0, 0, 0)),
        ("queens", queens(), (19, 3)),
        ("hearts-sealed", hearts, (0, 0, 0, 0)),
    ],
)
def test_kept_saves_of_format_4_load_whole(name, game, scores):
    text = (DATA / "format-4" / f"{name}.json").read_text()
    record = loads(text, game)
    assert (to_data(record)["format"], record.state.scores, dumps(record)) == (4, scores, text)


def test_a_review_shows_every_card():
    record = Record(rummy, rummy.position(["AC", "2C"], stock="5H 6S")).play("draw stock")
    step = record.replay(face_up=True)[1]
    assert step.table == frontend.table(rummy, record.state, face_up=True)
    assert step.events[0].cards == pile("5H")
    assert record.replay(1, face_up=True)[1].view == record.view(1)


def test_a_step_in_words():
    state = casino.position(["TC", ""], table="4C 6H", stock="AC 2C 3C 5C 7C")
    start, step = Record(casino, state).play("take 4C 6H with TC").replay(1)
    assert say(start) == "Round 1: Seat 0 to play"
    assert say(step, names=["Asta", "Bo"], signs=True).splitlines() == [
        "Asta: take 4♣ 6♥ with 10♣",
        "4 cards from the stock to the hand of Asta",
        "7♣ from the stock to the hand of Bo",
        "Asta: Sweep!",
        "Bo: Last deal.",
    ]
    assert say(step, language="da").startswith("Plads 0: tag 4C 6H med TC\n")


def test_cards_in_words_and_signs():
    assert say(Card("TH"), signs=True) == "10♥"
    assert say(pile("KS JK2 2C"), signs=True) == "K♠ joker 2♣"
    assert say(pile("KS 2C")) == "king of spades, two of clubs"
    assert say(()) == ""
    raises(InvalidSetup, "bad-option", "Expected a card", say, [Card("KS"), 1])


def test_a_lost_match_is_said_to_be_lost():
    view = sim.play(ruder7, ["easy", "easy"], seed=1).view(0)
    assert say(evolve(view, winners=())) == "Round 1: match lost"


def test_a_trick_is_told_by_its_announcement():
    record = Record(ruder7, ruder7.position(["9H 6C 7C", "6H KH 8S"]))
    record = record.play("bid 1").play("bid 0").play("play 9H").play("play KH")
    assert say(record.replay(0)[-1]) == "Seat 1: play KH\nSeat 1: Trick 1 won."


TYPED_PROGRAM = """
from typing_extensions import assert_type
from cardrules import Record, casino, frontend, ruder7, rummy, rummy500, sim, variant

record = sim.play_bots(Record.new(casino, options={"rounds": 1}), [None, "easy"])
assert_type(record.view(0), casino.View)
assert_type(record.legal_moves()[0], casino.Move)
assert_type(record.sit_out(1).moves[-1], casino.Move | frontend.SitOut)
house = variant(casino, "house")
print("trail 7D" in record.legal_moves(0), "trail 7D" in frontend.moves(casino, record.view(0)))
print("trail 7D" in casino.legal_moves(record.state), "deal" in house.legal_moves(record.state))
print("pass" in ruder7.legal_moves(ruder7.new_game()))
print("pass" in rummy.legal_moves(rummy.new_game()))
print("deal" in rummy500.legal_moves(rummy500.new_game()))
print(Record.new("casino").state.table)
"""


@pytest.mark.slow
def test_a_hosts_program_type_checks():
    need("mypy")
    done = python("-m", "mypy", "--config-file=", "--strict", "-c", TYPED_PROGRAM, cwd=ROOT)
    assert done.returncode == 0, done.stdout
