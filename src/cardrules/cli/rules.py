"""``cardrules rules``, and the rules in force in a match."""

import argparse
from collections.abc import Sequence
from typing import Any

from cardrules.cli.loading import game_named
from cardrules.cli.rule_flags import changed_settings, written
from cardrules.cli.screen import Screen
from cardrules.core.description import Variation, describe
from cardrules.core.game._any_game import player_counts
from cardrules.core.moves._notation import usage
from cardrules.core.options._info import by_path
from cardrules.frontend import options, rules_in_force

_ENTRY, _DETAIL = " " * 2, " " * 6


def run(args: argparse.Namespace) -> None:
    game = game_named(args.game)
    screen = Screen(game, args.language)
    screen.paragraph(f"{screen.said(game)}: {_player_counts(screen)} {_aim(screen)}")
    _show_new_moves(screen, describe(game).variants)

    print("\n" + screen.words.phrase("Options, for --rule NAME=VALUE, with their defaults:"))
    for name, option in by_path(options(game, language=args.language)).items():
        screen.paragraph(f"{name}={written(option.default)}", _ENTRY, _DETAIL)
        screen.paragraph(option.help or option.label, _DETAIL, _DETAIL)
        for choice, label in zip(option.choices, option.choice_labels, strict=True):
            meaning = "" if label == written(choice) else f": {label}"
            screen.paragraph(f"- {written(choice)}{meaning}", _DETAIL, _DETAIL)

    print("\n" + screen.words.phrase("Presets, for --preset, with what they change:"))
    for name, preset in game.PRESETS.items():
        screen.paragraph(name, _ENTRY)
        for setting in changed_settings(preset, game.PRESETS["default"]):
            screen.paragraph(setting, _DETAIL, _DETAIL)


def show_in_force(screen: Screen, state: Any, *, changed_only: bool = False) -> None:
    """Say what is played, by which rules, and who plays with whom."""
    game, words = screen.game, screen.words
    screen.paragraph(f"{screen.said(game)}: {_aim(screen)}")
    lines = rules_in_force(
        game,
        state.rules,
        players=state.players,
        language=screen.language,
        changed_only=changed_only,
    )
    for line in lines:
        screen.paragraph(line, _ENTRY, _DETAIL)
    _show_new_moves(screen, [v for v in describe(game).variants if v.is_on(state.rules)])
    for side in state.rules.sides_of(state.players):
        if len(side) > 1:
            screen.paragraph(words.phrase("{names} play together.", names=screen.name_of(side)))


def _player_counts(screen: Screen) -> str:
    game = screen.game
    counts = list(player_counts(game, game.PRESETS["default"])) or list(game.PLAYERS)
    if len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1:
        return screen.words.phrase("{least} to {most} players.", least=counts[0], most=counts[-1])
    return screen.words.phrase("{counts:or} players.", counts=tuple(counts))


def _aim(screen: Screen) -> str:
    if screen.game.LOW_WINS:
        return screen.words.phrase("The lowest total is best.")
    return screen.words.phrase("The highest total is best.")


def _show_new_moves(screen: Screen, variants: Sequence[Variation]) -> None:
    kinds = [kind for variant in variants for kind in variant.moves]
    if forms := [screen.words.usage(usage(kind)) for kind in kinds]:
        screen.paragraph(screen.words.phrase("New moves: {forms}.", forms=", ".join(forms)))
