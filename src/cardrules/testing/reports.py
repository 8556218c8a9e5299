"""Showing a position: the table, and a few lines of Python that lead to it."""

import inspect
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any

import attrs

from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.core.zones import Zone
from cardrules.frontend import SitOut
from cardrules.testing.search.position import Position, as_call
from cardrules.testing.search.setups import Setup
from cardrules.testing.search.walks import random_record

_MOST_MOVES_WRITTEN = 60
_LAST_MOVES_SHOWN = 8
_MOST_STOCK_WRITTEN = 8


def open_table(at: Position) -> str:
    """The last position with every hand face up, and each card written as in a move."""
    state = at.state
    turn = f"won by {list(state.winners)}" if state.is_over else f"seat {state.to_move} to move"
    lines = [f"Round {state.round}, phase {state.phase}, {turn}, scores {list(state.scores)}"]
    zones: Sequence[Zone] = ()
    with suppress(Exception):  # The fault may be in the zones themselves.
        zones = at.zones
    for zone in zones:
        cards = [str(card) for card in zone.cards]
        if not zone.open_to and len(cards) > _MOST_STOCK_WRITTEN:
            cards[_MOST_STOCK_WRITTEN:] = [f"and {len(cards) - _MOST_STOCK_WRITTEN} more"]
        if cards or zone.kind in ("hand", "table", "stock"):
            owner = "" if zone.owner is None else f"Seat {zone.owner}, "
            lines.append(f"  {owner}{zone.label}: {' '.join(cards) or '-'}")
    lines += [f"  {memo!r}" for memo in state.match.variant_memos]
    for choice in state.match.sealed_choices:
        lines.append(f"  Seat {choice.seat}, sealed choice: {choice.move or '-'}")
    return "\n".join(lines)


def reproduction(at: Position, last_line: str) -> str:
    """The lines that make a position's record, and one more. None, unless the kit dealt it."""
    start, *path = at.path()
    if start.setup is None:
        return ""
    lines = [dealing(at.game, start.setup)]
    if len(path) > _MOST_MOVES_WRITTEN and _is_random(start, at):
        lines.append(f"record = testing.random_record(game, state, moves={len(path)})")
        lines.append("# Its last moves are:")
        for before, move in filter(None, [each.step for each in path[-_LAST_MOVES_SHOWN:]]):
            lines.append(f"#   seat {before.to_move}: {move}")
    else:
        lines += ["record = Record(game, state)", *_steps([each.move for each in path])]
    return "\n".join([*lines, last_line])


def dealing(game: Game, setup: Setup) -> str:
    """The lines that bind the names ``game`` and ``state``."""
    rules, imports = _rules(game, setup.rules(game))
    lines, deck = [*imports, "from cardrules import Record, testing", _naming(game)], ""
    if setup.deck:
        rows = textwrap.wrap(" ".join(map(str, setup.deck)), 80)
        lines, deck = [*lines, 'deck = """' + "\n          ".join(rows) + '"""'], ", deck=deck"
    lines.append(f"state = game.new_game({setup.players}, seed={setup.seed}{rules}{deck})")
    return "\n".join(lines)


def _steps(steps: list[Any]) -> Iterator[str]:
    for is_leaving, some in groupby(steps, lambda step: type(step) is SitOut):
        if is_leaving:
            yield from [f"record = {as_call(step)}" for step in some]
        else:
            yield from _playing([str(move) for move in some])


def _is_random(start: Position, end: Position) -> bool:
    with suppress(Exception):  # Other moves may run into another fault.
        return bool(random_record(end.game, start.state, end.length) == end.record())
    return False


def _playing(moves: Sequence[str]) -> list[str]:
    # A move is never split over two lines: its spaces are masked while the list is wrapped.
    listing = ", ".join(repr(move).replace(" ", "\0") for move in moves)
    lines = textwrap.wrap(
        f"for move in [{listing}]:", 96, subsequent_indent=" " * 13, break_on_hyphens=False
    )
    return [*(line.replace("\0", " ") for line in lines), "    record = record.play(move)", ""]


def _rules(game: Game, rules: Any) -> tuple[str, list[str]]:
    """The argument that gives these rules, from the nearest preset, and the imports it needs."""

    def changes(name: str) -> dict[str, Any]:
        own, preset = (attrs.asdict(r, recurse=False) for r in (rules, game.PRESETS[name]))
        return {option: value for option, value in own.items() if value != preset[option]}

    nearest = min(game.PRESETS, key=lambda name: len(changes(name)))
    if not (others := changes(nearest)):
        return "" if nearest == "default" else f", rules={nearest!r}", []
    classes = {type(value) for value in others.values() if type(value).__module__ != "builtins"}
    imports = sorted(_import_of(cls) for cls in classes)
    keywords = ", ".join(f"{option}={value!r}" for option, value in others.items())
    argument = f", rules=evolve(game.PRESETS[{nearest!r}], {keywords})"
    return argument, ["from attrs import evolve", *imports]


def _naming(game: Game) -> str:
    """A line that binds the name ``game``. It is looked for beside the game's own code."""
    if isinstance(game, ModuleType):
        return f"import {game.__name__} as game"
    parts: list[Any] = [game.Rules, game.State]
    for layer in describe(game).variants:
        parts += [*layer.hooks.values(), *layer.moves]
    for module in filter(None, map(inspect.getmodule, reversed(parts))):
        for name, value in vars(module).items():
            if value is game and not name.startswith("_"):
                return f"from {_importable_name(module)} import {name} as game"
    return f"# `game` is your {game.NAME!r}."


def _import_of(cls: type) -> str:
    module = inspect.getmodule(cls)
    return f"from {_importable_name(module) if module else cls.__module__} import {cls.__name__}"


def _importable_name(module: ModuleType) -> str:
    """A script, or a file that the command has run, is imported by the name of its file."""
    is_script = module.__spec__ is None or module.__name__ == "__main__"
    if is_script and hasattr(module, "__file__"):
        return Path(str(module.__file__)).stem
    return module.__name__
