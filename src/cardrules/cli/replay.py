"""``cardrules replay``."""

import argparse

from cardrules.cli.loading import game_named
from cardrules.cli.narration import narrate
from cardrules.cli.rules import show_in_force
from cardrules.cli.save_file import SaveFile
from cardrules.cli.scores import outcome
from cardrules.cli.screen import Screen


def run(args: argparse.Namespace) -> None:
    record = SaveFile(args.file).load(game_named(args.game) if args.game else None)
    screen = Screen(record.game, args.language, record.start.players)
    steps = record.replay(args.seat)
    show_in_force(screen, record.start, changed_only=True)
    screen.table(record.start, args.seat)
    screen.line()
    for step in steps:
        narrate(screen, step)
    screen.table(record.state, args.seat)
    if record.state.is_over:
        screen.line(outcome(screen, record.state))
