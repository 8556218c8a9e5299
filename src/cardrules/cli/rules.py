"""``cardrules rules``, and the rules in force in a match."""

import argparse
from typing import Any

from cardrules.cli.loading import game_named
from cardrules.cli.rule_flags import changed_settings, player_counts, written
from cardrules.cli.screen import Screen, paragraph
from cardrules.cli.words import Words
from cardrules.core._notation import usage
from cardrules.core._option_info import by_path, describe
from cardrules.core._variants.variant import house_rules
from cardrules.core.game import Game

_ENTRY, _DETAIL = " " * 2, " " * 6


def run(args: argparse.Namespace) -> None:
    game, words = game_named(args.game), Words("en")
    default = game.PRESETS["default"]
    paragraph(f"{game.NAME}: {_player_range(words, game)} {_aim(words, game)}")
    _show_house_rules(words, game)
    print("\n" + words.phrase("Options, for --rule NAME=VALUE, with their defaults:"))
    _show_options(words, default)
    print("\n" + words.phrase("Presets, for --preset, with what they change:"))
    for name, preset in game.PRESETS.items():
        paragraph(name, _ENTRY)
        for setting in changed_settings(preset, default):
            paragraph(setting, _DETAIL, _DETAIL)


def show_summary(screen: Screen, state: Any) -> None:
    """Say what is played, in what it differs from the default rules, and who plays with whom."""
    game, words = screen.game, screen.words
    changes = ", ".join(changed_settings(state.rules, game.PRESETS["default"]))
    if changes:
        line = words.phrase("This is {game}, with {changes}.", game=game.NAME, changes=changes)
    else:
        line = words.phrase("This is {game}, by its default rules.", game=game.NAME)
    paragraph(f"{line} {_aim(words, game)}")
    _show_house_rules(words, game)
    for side in state.rules.sides_of(state.players):
        if len(side) > 1:
            paragraph(words.phrase("{names} play together.", names=screen.name_of(side)))


def show_in_force(screen: Screen, state: Any) -> None:
    show_summary(screen, state)
    _show_options(screen.words, state.rules)


def _player_range(words: Words, game: Game) -> str:
    counts = player_counts(game, game.PRESETS["default"]) or list(game.PLAYERS)
    if len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1:
        return words.phrase("{least} to {most} players.", least=counts[0], most=counts[-1])
    return words.phrase("{counts:or} players.", counts=tuple(counts))


def _aim(words: Words, game: Game) -> str:
    if game.LOW_WINS:
        return words.phrase("The lowest total is best.")
    return words.phrase("The highest total is best.")


def _show_house_rules(words: Words, game: Game) -> None:
    if layers := house_rules(game):
        paragraph(words.phrase("House rules: {names}.", names=", ".join(h.name for h in layers)))
    if forms := [usage(kind) for layer in layers for kind in layer.moves]:
        paragraph(words.phrase("New moves: {forms}.", forms=", ".join(forms)))


def _show_options(words: Words, rules: Any) -> None:
    for name, option in by_path(describe(rules)).items():
        paragraph(f"{name}={written(option.default)}", _ENTRY, _DETAIL)
        paragraph(option.help, _DETAIL, _DETAIL)
