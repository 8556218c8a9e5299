"""Partners, rounds that end early, and saves that have added options."""

import json
from types import SimpleNamespace

import pytest
import scopa_0_1
from attrs import evolve, frozen
from helpers import DATA, each_game, raises, random_play

from cardrules import InvalidSetup, casino, frontend, rummy, variant
from cardrules.core.match import MatchState, added_field
from cardrules.core.options import option
from cardrules.core.scoring import Item

PARTNERS = casino.Rules(partners=True)


def test_partners_count_their_cards_and_sweeps_together():
    piles = {"captured": ["3C 4C", "3D 4D 5D", "5C 6C", ""], "sweeps": ["3C", "3D", "5C", ""]}
    state = casino.position(["KH", "", "", ""], rules=evolve(PARTNERS, sweeps_cancel=True), **piles)
    state = casino.apply(state, "trail KH")
    assert state.results[0].items == (
        Item("most_cards", 0, 1, "3C 4C 5C 6C"),
        Item("sweep", 0, 1, "3C 5C"),
    )
    assert state.scores == (2, 0, 2, 0)


def test_what_partners_refuse():
    raises(
        InvalidSetup, "bad-players", "must be 4 players, not 3.", casino.new_game, 3, rules=PARTNERS
    )
    hands, scores = ["AC", "2C", "3C", "4C"], [1, 0, 0, 0]
    message = "The seats [0, 2] are partners, so their scores must be equal."
    raises(
        InvalidSetup, "bad-position", message, casino.position, hands, rules=PARTNERS, scores=scores
    )


def test_sides_that_tie_at_the_target_play_on():
    state = casino.position(["KH", "", "", ""], rules=PARTNERS, scores=[21] * 4)
    assert casino.apply(state, "trail KH").phase == "deal"


def test_a_hand_size_must_leave_a_stock():
    assert len(rummy.new_game(5, rules=rummy.Rules(hand_size=10)).stock) == 1
    rules = rummy.Rules(hand_size=17)
    raises(
        InvalidSetup, "bad-rules", "17 leaves no stock when 3 play.", rummy.new_game, 3, rules=rules
    )


@each_game
def test_a_round_can_end_anywhere_and_its_score_stays_the_same(game):
    rules = game.Rules(rounds=3, **({"ties_carry": True} if game is casino else {}))
    for before, _, state in random_play(game, game.new_game(3, seed=1, rules=rules), most=120):
        ended = state.end_round(game.score(state))
        ended.check()
        assert game.score(ended) == game.score(state)
        assert ended.end_round([]).scores == (before if not state.in_round else state).scores
        assert state.in_round or ended == state
        assert frontend.table(game, game.sample(game.view(ended, 0), 1), 0) == frontend.table(
            game, ended, 0
        )


@pytest.mark.parametrize(
    ("game", "rules", "number"),
    [
        (casino, casino.Rules(), 1),
        (casino, PARTNERS, 2),
        (rummy, rummy.Rules(hand_size=5), 2),
        (variant(rummy, "plain", bonus=lambda state: None), rummy.Rules(), 4),
        (variant(rummy, "hooked", deal=lambda state: state), rummy.Rules(), 4),
    ],
)
def test_a_save_has_the_oldest_format_that_can_hold_it(game, rules, number):
    record = frontend.Record(game, game.new_game(4, rules=rules))
    data = frontend.to_data(record)
    assert data["format"] == number
    assert ("partners" in data["start"]["rules"]) == (rules is PARTNERS)
    assert frontend.from_data(data, frontend.Record, game=game) == record


@frozen(kw_only=True)
class LaterRules(scopa_0_1.Rules):
    napola: bool = option(False, "Score a run of diamonds.", added=True)


@frozen
class LaterState(MatchState[LaterRules]):
    __annotations__ = dict(scopa_0_1.State.__annotations__, napolas=int)
    napolas = added_field(0)


def test_a_users_game_can_gain_an_option_and_a_field():
    later = {"Rules": LaterRules, "State": LaterState, "PRESETS": {"default": LaterRules()}}
    game = SimpleNamespace(**vars(scopa_0_1) | later)
    data = json.loads((DATA / "0.1.0" / "saves" / "scopa.default.json").read_text()) | {"moves": []}
    record = frontend.from_data(data, frontend.Record, game=game)
    assert (record.state.rules.napola, record.state.napolas) == (False, 0)
    assert frontend.to_data(record)["start"] == data["start"]
    newer = frontend.to_data(frontend.Record(game, evolve(record.state, napolas=1)))
    assert newer["start"]["napolas"] == 1
