"""``cardrules play`` and ``cardrules replay``."""

import argparse
import os
import sys

from cardrules.cli.loading import game_named
from cardrules.cli.narration import narrate, outcome
from cardrules.cli.rule_flags import rules_named
from cardrules.cli.rules import show_in_force
from cardrules.cli.save_file import SaveFile
from cardrules.cli.screen import Screen
from cardrules.cli.session import Session
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import check_int
from cardrules.core.game._any_game import fewest_players
from cardrules.core.moves import Deal
from cardrules.frontend import Record


def play(args: argparse.Namespace) -> None:
    file = SaveFile(args.resume) if args.resume else None
    record = _resumed(file, args) if file else _new_match(args)
    screen = Screen(record.game, args.language, record.state.players)
    if args.humans is not None:
        humans = check_int(args.humans, "--humans", 0, record.state.players, "bad-players")
    elif file:
        humans = file.humans(record) or _one_person(record, screen)
    else:
        humans = 1
    if humans and sys.stdin is None:
        raise OSError("Standard input is closed, so nobody can type a move.")
    if args.save and not (file and os.path.realpath(args.save) == os.path.realpath(file.path)):
        file = _new_file(args.save)
    Session(record, humans, args.bot, file, screen).play()


def replay(args: argparse.Namespace) -> None:
    record = SaveFile(args.file).load(game_named(args.game) if args.game else None)
    screen = Screen(record.game, args.language, record.start.players)
    steps = record.replay(args.seat, face_up=args.face_up)
    show_in_force(screen, record.start, changed_only=True)
    for number, step in enumerate(steps):
        if number:
            narrate(screen, [steps[number - 1], step])
        if not number or (args.face_up and isinstance(step.move, Deal)):
            screen.table(record.state_at(number), args.seat, face_up=args.face_up)
            screen.line()
    screen.table(record.state, args.seat, face_up=args.face_up)
    if record.state.is_over:
        screen.line(outcome(screen, record.state))


def _new_match(args: argparse.Namespace) -> Record:
    if not args.game:
        raise InvalidSetup("bad-game", "Name a game, as in 'cardrules play casino', or --resume.")
    game = game_named(args.game)
    rules = rules_named(game, args.preset, args.rule)
    players = fewest_players(game, rules) if args.players is None else args.players
    return Record.new(game, players, seed=args.seed, rules=rules)


def _resumed(file: SaveFile, args: argparse.Namespace) -> Record:
    if args.rule or any(flag is not None for flag in (args.players, args.preset, args.seed)):
        message = "A resumed match keeps its own players, seed and rules: leave those out."
        raise InvalidSetup("bad-option", message)
    return file.load(game_named(args.game) if args.game else None)


def _one_person(record: Record, screen: Screen) -> int:
    """A save that doesn't name its people is taken for one person's, before any bot can move."""
    if not record.state.is_over and record.state.players > 1:
        screen.paragraph(
            screen.words.phrase("One person plays. If there were more, quit and give --humans.")
        )
    return 1


def _new_file(path: str) -> SaveFile:
    if os.path.isfile(path) and os.path.getsize(path):
        raise InvalidSetup.because(
            "bad-option/file-exists",
            "{path} exists. Go on with it by --resume, or save to another file.",
            path=path,
        )
    return SaveFile(path)
