import copy
import pickle
import pkgutil

import numpy as np
import pytest
from helpers import each_game, raises, random_play
from house_rules import forced_casino

from cardrules import IllegalMove, InvalidSetup, casino, frontend, ruder7, rummy, testing
from cardrules.frontend import Record


@each_game
def test_a_record_keeps_every_step(game):
    start = game.new_game(3, seed=1)
    steps, record = list(random_play(game, start, most=30)), Record(game, start)
    for before, move, _ in steps:
        record = record.play_as(before.to_move, str(move))
    states = [start] + [after for _, _, after in steps]
    assert record.moves == tuple(move for _, move, _ in steps)
    assert [record.state_at(n) for n in range(len(states))] == states
    assert (record.game, record.start, record.state) == (game, start, states[-1])
    assert record.undo().play(record.moves[-1]) == record == record.undo(0) != record.undo(2)
    assert record.undo(len(steps)) == Record(game, start)


def test_a_very_long_record_can_be_undone_hashed_and_pickled():
    start = ruder7.new_game(seed=1, rules=ruder7.Rules(rounds=1000))
    record = testing.random_record(ruder7, start, 5000)
    assert record.undo(4900) == testing.random_record(ruder7, start, 100)
    assert hash(pickle.loads(pickle.dumps(record))) == hash(record)
    assert repr(record) == "<Record of 'ruder7': 5000 moves>"


def test_a_record_of_a_variant_pickles_and_cannot_be_changed():
    record = testing.random_record(forced_casino, forced_casino.new_game(seed=1), 5)
    assert pickle.loads(pickle.dumps(record)) == copy.deepcopy(record) == record
    with pytest.raises(AttributeError):
        record.state = record.start


def test_what_a_record_refuses():
    record = Record(ruder7, ruder7.new_game(seed=1)).play("bid 1")
    raises(IllegalMove, "not-your-turn", "It is not your turn.", record.play_as, 0, "bid 1")
    raises(InvalidSetup, "bad-seat", "not 2.", record.play_as, 2, "bid 1")
    raises(InvalidSetup, "bad-step", "from 0 to 1, not 2.", record.undo, 2)
    raises(InvalidSetup, "bad-step", "from 0 to 1, not -1.", record.state_at, -1)
    raises(InvalidSetup, "wrong-game", "Expected a cardrules.casino", Record, casino, record.state)
    raises(InvalidSetup, "bad-game", "get_game()", Record, "ruder7", record.state)
    ended = testing.random_record(ruder7, record.state, 100)
    for seat in (0, 1):
        raises(IllegalMove, "game-over", "", ended.play_as, seat, "pass")


def test_a_replay_has_the_start_and_each_move():
    start = rummy.new_game(seed=1)
    record = Record(rummy, start).play("draw stock")
    first, second = record.replay(1)
    assert (first.mover, first.move, first.events) == (None, None, ())
    assert (first.view, first.table) == (rummy.view(start, 1), frontend.table(rummy, start, 1))
    assert (second.mover, second.move) == (0, rummy.DrawStock())
    assert second.events == frontend.events(rummy, start, "draw stock", 1)
    assert second.view == rummy.view(record.state, 1)


def test_a_replay_since_a_step():
    record = testing.random_record(casino, casino.new_game(seed=1), 5)
    for since in range(7):
        assert record.replay(np.int8(1), since=np.int64(since)) == record.replay(1)[since:]
    for since in (7, -1, 1.0):
        raises(InvalidSetup, "bad-step", "from 0 to 6", record.replay, 1, since=since)
    raises(InvalidSetup, "bad-seat", "not 2", record.replay, 2, since=6)
    assert record.state_at(np.uint8(0)) == record.start


def race(**rules):
    state = rummy.position(
        ["7S 2C", "3C", "4C", "5C"],
        stock="AS 2S",
        phase="play",
        melds=[rummy.Meld("7C 7D 7H", 0)],
        rules=rummy.Rules(**rules),
        seed=0,
    )
    return Record(rummy, state).play("discard 7S")


def test_the_seats_before_a_claim_pass():
    assert race().claim(3, "rummy on 0") == race().play("pass").play("pass").play("rummy on 0")
    assert race().claim(1, "pass") == race().play("pass")
    raises(IllegalMove, "no-such-meld", "", race().claim, 2, "rummy on 1")


def test_a_claim_takes_no_right_but_that_of_the_race():
    for record, seat, move in [
        (race(), 0, "rummy on 0"),
        (race(), 2, "pass"),
        (race().play("pass"), 1, "rummy on 0"),
        (race().play("pass"), 1, "draw stock"),
        (race(rummy_call="forced"), 2, "rummy on 0"),
    ]:
        raises(IllegalMove, "not-your-turn", "", record.claim, seat, move)
    record = Record(ruder7, ruder7.position(["9H 6C 7C", "6S KS 8S", "6H 8C 9C"]))
    record = record.play("bid 1").play("bid 0").play("bid 0").play("play 9H")
    assert ruder7.legal_moves(record.state) == (ruder7.Pass(),)
    raises(IllegalMove, "not-your-turn", "", record.claim, 2, "play 6H")


def test_a_notebook_draws_a_record_for_a_spectator():
    record = Record(casino, casino.new_game(seed=1))
    drawn = frontend.svg(casino, record.state, None)
    assert record._repr_svg_() == drawn._repr_svg_() == drawn == pickle.loads(pickle.dumps(drawn))


def test_a_subclass_is_saved_as_a_record():
    class Mine(Record):
        pass

    state = casino.new_game(seed=1)
    assert frontend.dumps(Mine(casino, state)) == frontend.dumps(Record(casino, state))


def test_a_request_that_is_sent_again_is_played_once():
    record = Record(rummy, rummy.position(["AC", "2C"], stock="5H 6S 7D 9C"))
    record = record.play_as(0, "draw stock", at=0)
    raises(IllegalMove, "stale", "table has changed", record.play_as, 0, "draw stock", at=0)
    record = record.play("discard 5H")
    raises(IllegalMove, "stale", "", record.play_as, 0, "draw stock", at=0)
    record = record.play("draw stock").play("discard 6S")
    for at in (0, 3, 5, -1):
        error = raises(IllegalMove, "stale", "", record.play_as, 0, "draw stock", at=at)
        assert error.details == {"at": at, "moves": 4}
    assert record.play_as(0, "draw stock", at=np.int64(4)) == record.play("draw stock")
    raises(IllegalMove, "not-your-turn", "", record.play_as, 1, "draw stock", at=4)
    for at in ("4", 4.0, True):
        raises(InvalidSetup, "bad-step", "a number of moves", record.play_as, 0, "pass", at=at)


def test_no_function_shares_its_name_with_a_module():
    modules = {found.name for found in pkgutil.iter_modules(frontend.__path__)}
    assert modules.isdisjoint(frontend.__all__)
    assert pkgutil.resolve_name("cardrules.frontend.table") is frontend.table
