"""The recorded positions and matches in tests/data."""

import json

import pytest
from attrs import evolve
from helpers import DATA, after, refusal

from cardrules import Cards, get_game


def cases(name):
    lines = (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [
        pytest.param(case, id=case.get("name", f"{case['game']}-{number}"))
        for number, case in enumerate(map(json.loads, lines))
    ]


def game_and_rules(case):
    game = get_game(case["game"])
    return game, evolve(game.PRESETS[case.get("preset", "default")], **case.get("options", {}))


@pytest.mark.parametrize("case", cases("rules") + cases("published"))
def test_position(case):
    game, rules = game_and_rules(case)
    state = after(game, game.position(**case["position"], rules=rules), *case.get("moves", []))
    moves = game.legal_moves(state)
    for text in case.get("legal", []) + case.get("only", []):
        assert game.parse_move(text) in moves
        game.apply(state, text).check()
    if "only" in case:
        assert len(moves) == len(case["only"])
    for text, code in case.get("illegal", {}).items():
        assert game.parse_move(text) not in moves
        assert code in (None, refusal(game, state, text).code)
    for name, expected in case.get("expect", {}).items():
        if isinstance(expected, list):
            expected = tuple(map(Cards, expected) if name == "hands" else expected)
        assert getattr(state, name) == expected


@pytest.mark.parametrize("case", cases("matches") + cases("later-matches"))
def test_match(case):
    game, rules = game_and_rules(case)
    state = game.new_game(case["players"], seed=case["seed"], rules=rules)
    assert [str(hand) for hand in state.hands] == case["hands"]
    for seat, count, text in case["steps"]:
        moves = game.legal_moves(state)
        assert (state.to_move, len(moves)) == (seat, count)
        assert text in map(str, moves)
        state = game.apply(state, text)
        state.check()
    assert (list(state.scores), list(state.winners)) == (case["scores"], case["winners"])
