"""Programs and saves from release 0.1.0. Neither those files nor their data may be edited."""

import json

import house_rules_0_1 as house_rules
import pytest
import scopa_0_1 as scopa
from helpers import DATA

from cardrules import casino, frontend, ruder7, rummy, sim, testing

RELEASE = DATA / "0.1.0"
LAST_STATES = json.loads((RELEASE / "last-states.json").read_text())
OWN_GAMES = [scopa, house_rules.forced_casino, house_rules.plain_five, house_rules.run_first]
BY_NAME = {g.NAME: g for g in (casino, rummy, ruder7, house_rules.stuck_ruder7, *OWN_GAMES)}


@pytest.mark.parametrize("name", LAST_STATES)
def test_a_save_opens_whole_and_is_written_back_the_same(name):
    game_name, preset = name.split(".")
    game, text = BY_NAME[game_name], (RELEASE / "saves" / f"{name}.json").read_text()
    record = frontend.loads(text, game)
    assert record.state.rules == game.PRESETS[preset]
    reached = frontend.to_data(record.state)
    assert {key: reached[key] for key in LAST_STATES[name]} == LAST_STATES[name]
    assert frontend.dumps(record) == text


@pytest.mark.parametrize("game", OWN_GAMES, ids=lambda game: game.NAME)
def test_a_users_game_keeps_the_laws_and_has_bots_and_pictures(game):
    testing.check_laws(game, positions=60)
    state = sim.play(game, ["easy", "random"], seed=1, rules=game.Rules(rounds=1)).state
    assert "won by" in frontend.text(game, state, 0)
    assert "won by" in frontend.svg(game, state, 0)
