"""A few lines of Python that lead to a position."""

import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import attrs

from cardrules.core.game import Game
from cardrules.frontend import Record
from cardrules.testing.setups import Setup

_MOST_MOVES_WRITTEN = 60


def reproduction(setup: Setup, record: Record, last_line: str) -> str:
    game, moves = record.game, [str(move) for move in record.moves]
    rules, imports = _rules(game, record.start.rules)
    lines = [
        *imports,
        "from cardrules import frontend, testing",
        _naming(game),
        f"state = game.new_game({setup.players}, seed={setup.seed}{rules})",
    ]
    if len(moves) > _MOST_MOVES_WRITTEN:
        lines.append(f"record = testing.random_record(game, state, moves={len(moves)})")
    else:
        lines += ["record = frontend.Record(game, state)", *_playing(moves)]
    return "\n".join([*lines, last_line])


def _playing(moves: Sequence[str]) -> list[str]:
    # A move is never split over two lines: its spaces are masked while the list is wrapped.
    listing = ", ".join(repr(move).replace(" ", "\0") for move in moves)
    lines = textwrap.wrap(
        f"for move in [{listing}]:", 96, subsequent_indent=" " * 13, break_on_hyphens=False
    )
    loop = [*(line.replace("\0", " ") for line in lines), "    record = record.play(move)", ""]
    return loop if moves else []


def _rules(game: Game, rules: Any) -> tuple[str, list[str]]:
    """The argument that gives these rules, from the nearest preset, and the imports it needs."""

    def changes(name: str) -> dict[str, Any]:
        own, preset = (attrs.asdict(r, recurse=False) for r in (rules, game.PRESETS[name]))
        return {option: value for option, value in own.items() if value != preset[option]}

    nearest = min(game.PRESETS, key=lambda name: len(changes(name)))
    if not (others := changes(nearest)):
        return "" if nearest == "default" else f", rules={nearest!r}", []
    classes = {type(value) for value in others.values() if type(value).__module__ != "builtins"}
    imports = sorted(f"from {cls.__module__} import {cls.__name__}" for cls in classes)
    keywords = ", ".join(f"{option}={value!r}" for option, value in others.items())
    argument = f", rules=evolve(game.PRESETS[{nearest!r}], {keywords})"
    return argument, ["from attrs import evolve", *imports]


def _naming(game: Game) -> str:
    """A line that binds the name ``game``."""
    if isinstance(game, ModuleType):
        return f"import {game.__name__} as game"
    for module_name, module in list(sys.modules.items()):
        for name, value in list(getattr(module, "__dict__", {}).items()):
            if value is game and not name.startswith("_"):
                if module_name == "__main__" and hasattr(module, "__file__"):
                    module_name = Path(str(module.__file__)).stem
                return f"from {module_name} import {name} as game"
    return f"# `game` is your {game.NAME!r}."
