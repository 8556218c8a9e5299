"""What a user's program can rely on: light imports, and types that check."""

from pathlib import Path

from helpers import ROOT, need, python

from cardrules import core

PROGRAM = """
import random

from typing_extensions import assert_never, assert_type

import cardrules
import euchre
from cardrules import Game, casino, frontend, ruder7, rummy, sim


def finish(game: Game) -> tuple[int, ...]:
    state = game.new_game(seed=1)
    while not state.is_over:
        state = game.apply(state, random.choice(game.legal_moves(state)))
    winners: tuple[int, ...] = state.winners
    return winners


def card_of(move: ruder7.Move) -> cardrules.Card | None:
    match move:
        case ruder7.Play(card):
            return card
        case ruder7.Bid() | ruder7.Pass() | ruder7.Deal():
            return None
        case _:
            assert_never(move)


def forbid(state: casino.State, move: casino.Move) -> str | None:
    return None


typed: Game[rummy.State, rummy.Move, rummy.View, rummy.Rules] = rummy
house = cardrules.variant(casino, "house", forbid=forbid, rules=casino.Rules(clearing_card="KH"))
games: list[Game] = [casino, rummy, ruder7, house, cardrules.get_game("rommy")]
record = frontend.Record(casino, casino.new_game()).play(casino.Trail("5H"))
assert_type(house.new_game(), casino.State)
assert_type(record.state.rules, casino.Rules)
assert_type(frontend.loads(frontend.dumps(record), casino).state, casino.State)
assert_type(frontend.from_data({}, rummy.Rules), rummy.Rules)
assert_type(sim.play(rummy, ["easy", "easy"], seed=1).state, rummy.State)
assert "trail 7D" in casino.legal_moves(record.state)
assert "trail 7D" in house.legal_moves(record.state)
assert "trail 7D" in games[0].legal_moves(record.state)
points: int = typed.score(typed.new_game())[0].points

own = euchre.game
own_house = cardrules.variant(own, "house")
position = own.position(["AS", 1, 1, 1], turned="9S")
assert_type(position, euchre.State)
assert_type(own_house.position(["AS", 1, 1, 1], turned="9S"), euchre.State)
assert_type(own.score(position)[0], cardrules.Item)
assert_type(own_house.score(position)[0], cardrules.Item)
assert_type(own.evaluate(position, 0) + own_house.evaluate(position, 0), float)
assert isinstance(own.parse_move("pass"), own.Move | own_house.Move)
games += [own, own_house]
own.score(record.state)  # type: ignore[arg-type]
own_house.evaluate(record.state, 0)  # type: ignore[arg-type]
casino.apply(casino.new_game(), rummy.Pass())  # type: ignore[arg-type]
not_a_game: Game = random  # type: ignore[assignment]
"""


def test_a_users_program_and_the_examples_type_check_without_casts(tmp_path):
    need("mypy")
    (tmp_path / "program.py").write_text(PROGRAM)
    examples = ROOT.glob("examples/**/*.py")
    done = python("-m", "mypy", "--strict", "program.py", *examples, cwd=tmp_path)
    assert done.stdout.startswith("Success"), done.stdout


def loaded_by(line):
    return set(python("-c", f"{line}; import sys; print(*sys.modules)").stdout.split())


def test_the_games_load_nothing_above_them():
    loaded = loaded_by("from cardrules import casino, ruder7, rummy, make_game, variant")
    assert {"cardrules.casino", "cardrules.rummy", "cardrules.ruder7"} <= loaded
    assert not {"cardrules.frontend", "cardrules.sim", "cattrs", "json"} & loaded


def test_the_command_loads_no_extra():
    loaded = loaded_by("import cardrules.cli")
    assert "cardrules.sim" in loaded
    assert not {"hypothesis", "matplotlib", "tqdm", "distributed"} & loaded


def test_the_testing_kit_names_its_extra():
    done = python("-c", "import sys; sys.modules['hypothesis'] = None; import cardrules.testing")
    assert "This needs hypothesis, which comes with the extra cardrules[testing]." in done.stderr


def test_only_the_card_code_touches_the_bits():
    source = Path(core.__file__).parent.parent
    card_code = {"cards", "deck.py", "melds", "sums", "tricks.py", "values.py"}
    touching = [p for p in source.rglob("*.py") if "_bits" in p.read_text(encoding="utf-8")]
    assert touching
    assert [path for path in touching if card_code.isdisjoint(path.parts[-2:])] == []
