"""Showing a position: the table, and a few lines of Python that lead to it."""

import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import attrs

from cardrules.core.game import Game
from cardrules.core.zones import Zone
from cardrules.frontend import Record
from cardrules.testing.walks import random_record
from cardrules.variants.variant import house_rules

_MOST_MOVES_WRITTEN = 60
_MOST_STOCK_WRITTEN = 8


def open_table(record: Record) -> str:
    """The last position with every hand face up, and each card written as in a move."""
    state = record.state
    turn = f"won by {list(state.winners)}" if state.is_over else f"seat {state.to_move} to move"
    lines = [f"Round {state.round}, phase {state.phase}, {turn}, scores {list(state.scores)}"]
    zones: Sequence[Zone] = ()
    with suppress(Exception):  # The fault may be in the zones themselves.
        zones = record.game.zones(state)
    for zone in zones:
        cards = [str(card) for card in zone.cards]
        if not zone.open_to and len(cards) > _MOST_STOCK_WRITTEN:
            cards[_MOST_STOCK_WRITTEN:] = [f"and {len(cards) - _MOST_STOCK_WRITTEN} more"]
        if cards or zone.kind in ("hand", "table", "stock"):
            owner = "" if zone.owner is None else f"Seat {zone.owner}, "
            lines.append(f"  {owner}{zone.label}: {' '.join(cards) or '-'}")
    return "\n".join([*lines, *[f"  {memo!r}" for memo in state.match.variant_memos]])


def reproduction(record: Record, last_line: str) -> str:
    """The lines that make a record which began with ``new_game``, and then one more."""
    game, start, moves = record.game, record.start, [str(move) for move in record.moves]
    rules, imports = _rules(game, start.rules)
    lines = [
        *imports,
        "from cardrules import frontend, testing",
        _naming(game),
        f"state = game.new_game({start.players}, seed={start.seed}{rules})",
    ]
    if len(moves) > _MOST_MOVES_WRITTEN and _is_random(record):
        lines.append(f"record = testing.random_record(game, state, moves={len(moves)})")
    else:
        lines += ["record = frontend.Record(game, state)", *_playing(moves)]
    return "\n".join([*lines, last_line])


def _is_random(record: Record) -> bool:
    with suppress(Exception):  # Other moves may run into another fault.
        return random_record(record.game, record.start, len(record.moves)) == record
    return False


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
    hooks = [
        hook for layer in house_rules(game)[-1:] for hook in attrs.astuple(layer, recurse=False)
    ]
    homes = {getattr(hook, "__module__", None) for hook in hooks}
    # Any module may have imported the game, so those that define its hooks are asked first.
    for module_name, module in sorted(sys.modules.items(), key=lambda item: item[0] not in homes):
        for name, value in list(getattr(module, "__dict__", {}).items()):
            if value is game and name.isidentifier() and not name.startswith("_"):
                if module_name == "__main__" and hasattr(module, "__file__"):
                    module_name = Path(str(module.__file__)).stem
                return f"from {module_name} import {name} as game"
    return f"# `game` is your {game.NAME!r}."
