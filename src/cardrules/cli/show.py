"""``cardrules replay`` and ``cardrules rules``."""

import argparse
import textwrap
from typing import Any

from cardrules.cli.loading import game_named
from cardrules.cli.rule_flags import written
from cardrules.cli.save_file import SaveFile
from cardrules.cli.screen import Screen
from cardrules.core._option_info import by_path, describe
from cardrules.core.game import Game
from cardrules.frontend import options


def replay(args: argparse.Namespace) -> None:
    record = SaveFile(args.file).load(game_named(args.game) if args.game else None)
    screen = Screen.of(record.game, [f"Seat {seat}" for seat in range(record.start.players)])
    screen.table(record.start, args.seat)
    screen.say()
    for step in record.replay(args.seat):
        if step.mover is not None:
            screen.step(step.mover, step.move, step.events, step.view)
    screen.table(record.state, args.seat)
    if record.state.is_over:
        screen.outcome(record.state)


def rules(args: argparse.Namespace) -> None:
    game = game_named(args.game)
    best = "lowest" if game.LOW_WINS else "highest"
    print(f"{game.NAME}: {game.PLAYERS[0]} to {game.PLAYERS[-1]} players. The {best} total wins.")
    print("\nOptions, for --rule NAME=VALUE, with their defaults:")
    defaults = by_path(options(game))
    for name, option in defaults.items():
        _paragraph(f"{name}={written(option.default)}", indent=2)
        _paragraph(option.help, indent=6)
    print("\nPresets, for --preset, with what they change:")
    for preset, chosen in game.PRESETS.items():
        print(f"  {preset}")
        for name, option in by_path(describe(chosen)).items():
            if option.default != defaults[name].default:
                _paragraph(f"{name}={written(option.default, defaults[name].default)}", indent=6)


def show_changed_rules(screen: Screen, rules: Any) -> None:
    changes = ", ".join(_changes(screen.game, rules)) or "the defaults"
    _paragraph(f"Rules of {screen.game.NAME}: {changes}. Type rules to see them all.", 0)


def show_rules_in_force(screen: Screen, rules: Any) -> None:
    for name, option in by_path(describe(rules)).items():
        _paragraph(f"{name}={written(option.default)}", indent=2)
        _paragraph(option.help, indent=6)


def _changes(game: Game, rules: Any) -> list[str]:
    defaults = by_path(options(game))
    return [
        f"{name}={written(option.default, defaults[name].default)}"
        for name, option in by_path(describe(rules)).items()
        if option.default != defaults[name].default
    ]


def _paragraph(words: str, indent: int) -> None:
    for line in textwrap.wrap(words, 80, initial_indent=" " * indent, subsequent_indent=" " * 6):
        print(line)
