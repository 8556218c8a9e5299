import copy
import pickle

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
