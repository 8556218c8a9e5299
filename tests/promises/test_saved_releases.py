"""The programs and saves of each release. Run this file to keep those of a new one.

Neither the copied programs nor a release's data may ever be edited.
"""

import json
import shutil
import sys
from contextlib import suppress
from importlib import import_module, invalidate_caches
from pathlib import Path

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))

import house_rules_0_1 as house_rules
import pytest
import scopa_0_1 as scopa
from helpers import DATA, GAMES, ROOT, python

import cardrules
from cardrules import InvalidSetup, frontend, sim, testing
from cardrules.core.game._any_game import check_game, fewest_players


def programs_in(folder):
    """The files that make a game or a variant, from the folder down."""
    for path in sorted([*folder.glob("cookbook/*.py"), *folder.glob("*.py")]):
        if "make_game(" in (code := path.read_text()) or "variant(" in code:
            yield path.relative_to(folder)


def examples_of(release):
    return Path(__file__).parent / "_".join(["examples", *release.split(".")[:2]])


def games_of(release):
    """The games that a release's examples make, by name."""
    found, folder = {}, examples_of(release)
    for path in programs_in(folder):
        module = import_module(".".join([folder.name, *path.with_suffix("").parts]))
        for value in [*vars(module).values()]:
            with suppress(InvalidSetup):
                check_game(value)
                found[value.NAME] = value
    return {name: game for name, game in found.items() if game not in GAMES}


BUILT_IN = {game.NAME: game for game in GAMES}
OF_0_1 = [scopa, house_rules.forced_casino, house_rules.plain_five, house_rules.run_first]
OF_0_2 = games_of("0.2.0")
BY_NAME = BUILT_IN | OF_0_2 | {game.NAME: game for game in (*OF_0_1, house_rules.stuck_ruder7)}
OF_0_3 = games_of("0.3.0")
OF_0_4 = games_of("0.4.0")
BY_RELEASE = {
    "0.1.0": BY_NAME,
    "0.2.0": BY_NAME,
    "0.3.0": BUILT_IN | OF_0_3,
    "0.4.0": BUILT_IN | OF_0_4,
}
RELEASED = [*OF_0_2.values(), *OF_0_3.values(), *OF_0_4.values()]


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("*/saves/*.json")), ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)
def test_a_save_opens_whole_and_is_written_back_the_same(path):
    name, preset = path.stem.split(".")
    game, text = BY_RELEASE[path.parts[-3]][name], path.read_text()
    record = frontend.loads(text, game)
    assert record.state.rules == game.PRESETS[preset]
    reached = frontend.to_data(record.state)
    expected = json.loads((path.parents[1] / "last-states.json").read_text())[path.stem]
    assert {key: reached[key] for key in expected} == expected
    saved, again = json.loads(text), frontend.dumps(record)
    if saved.get("custom"):  # It now holds its outcome too.
        outcome = {key: expected[key] for key in ("scores", "winners")}
        assert json.loads(again) == saved | outcome | {"format": 4}
    else:
        assert again == text


@pytest.mark.slow
@pytest.mark.parametrize("game", OF_0_1, ids=lambda game: game.NAME)
def test_a_users_game_keeps_the_laws_and_has_bots_and_pictures(game):
    meant = ["refused:forced-casino.TableBuild"] if game is house_rules.forced_casino else []
    testing.check_laws(game, positions=30, accept=meant)
    state = sim.play(game, ["easy", "random"], seed=1, rules=game.Rules(rounds=1)).state
    assert "won by" in frontend.text(game, state, 0)
    assert "won by" in frontend.svg(game, state, 0)


@pytest.mark.parametrize("game", RELEASED, ids=lambda game: game.NAME)
def test_a_released_program_plays_saves_and_is_drawn(game):
    assert len(OF_0_4) > len(OF_0_3) > len(OF_0_2) > 25
    seats = ["easy"] + ["random"] * (fewest_players(game, game.PRESETS["default"]) - 1)
    record = sim.play(game, seats, seed=1, options={"rounds": 1})
    assert frontend.loads(frontend.dumps(record), game).state == record.state
    assert "won by" in frontend.text(game, record.state, 0)


@pytest.mark.slow
def test_a_program_that_plays_each_game_at_random_comes_to_an_end():
    done = python(Path(__file__).parent / "examples_0_2" / "three_games.py")
    assert done.stdout.count("won by seat") == len(GAMES)


def keep_examples(release):
    (examples_of(release) / "cookbook").mkdir(parents=True, exist_ok=True)
    for path in programs_in(ROOT / "examples"):
        if not (copy := examples_of(release) / path).exists():
            shutil.copy(ROOT / "examples" / path, copy)


def keep_saves(release):
    """Save each preset and each example from the middle of a match, with the state it ends in."""
    folder = DATA / release
    (folder / "saves").mkdir(parents=True)
    shutil.copy(DATA / "public-names.txt", folder)
    cases = [(game, preset) for game in GAMES for preset in game.PRESETS]
    own, lines = games_of(release).values(), []
    for seed, (game, preset) in enumerate(cases + [(game, "default") for game in own]):
        players = fewest_players(game, game.PRESETS[preset])
        start = game.new_game(players, seed=seed, rules=preset)
        whole = testing.random_record(game, start, 90)
        record = testing.random_record(game, whole.state_at(len(whole.moves) // 3), 60)
        (folder / "saves" / f"{game.NAME}.{preset}.json").write_text(frontend.dumps(record))
        end = {
            key: value for key, value in frontend.to_data(record.state).items() if key != "rules"
        }
        lines.append(f'"{game.NAME}.{preset}": {json.dumps(end)}')
    (folder / "last-states.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    keep_examples(cardrules.__version__)
    invalidate_caches()
    keep_saves(cardrules.__version__)
