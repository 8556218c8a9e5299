"""Saves in which the discards are shuffled into a new stock, as each release wrote them.

Run this file under a release to keep its own. They may never be edited.
"""

import json
import random
from itertools import count, pairwise
from pathlib import Path

import cardrules
from cardrules import frontend

FOLDER = Path(__file__).parents[1] / "data" / "reshuffles"


def reshuffles(record):
    """The round of each move that makes the stock grow."""
    states = map(record.state_at, range(len(record.moves) + 1))
    return [a.round for a, b in pairwise(states) if a.in_round and len(b.stock) > len(a.stock)]


def hidden_cards(state):
    return frontend.to_data({"hands": state.hands, "stock": state.stock, "scores": state.scores})


def test_they_open_with_the_same_new_stocks():
    paths = sorted(FOLDER.glob("*.save.json"))
    assert {"0.1.0-rummy", "0.2.0-rummy", "0.2.0-rummy500"} <= {p.name[:-10] for p in paths}
    for path in paths:
        text = path.read_text()
        record = frontend.loads(text)
        ending = path.with_name(path.name.replace(".save.", ".end."))
        assert hidden_cards(record.state) == json.loads(ending.read_text()), path.name
        assert reshuffles(record)[-2:] == [0, 1]
        assert frontend.dumps(record) == text


def keep(game):
    """Play at random until the second round's stock has been shuffled anew, and a little more."""
    rules = game.Rules(empty_stock="shuffle", turn_limit=45, target=None, rounds=3)
    for seed in count():
        record, rng = (
            frontend.Record(game, game.new_game(4, seed=seed, rules=rules)),
            random.Random(seed),
        )
        while record.state.round == 0 or (record.state.in_round and record.state.turn.played < 40):
            moves = game.legal_moves(record.state)
            record = record.play(
                "draw stock" if "draw stock" in map(str, moves) else rng.choice(moves)
            )
        if reshuffles(record)[-2:] == [0, 1]:
            break
    stem = f"{cardrules.__version__}-{game.NAME}"
    (FOLDER / f"{stem}.save.json").write_text(frontend.dumps(record))
    (FOLDER / f"{stem}.end.json").write_text(json.dumps(hidden_cards(record.state)) + "\n")


if __name__ == "__main__":
    for name in {"rummy", "rummy500"}.intersection(cardrules.list_games()):
        keep(cardrules.get_game(name))
