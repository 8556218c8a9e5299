"""``cardrules replay``."""

import argparse

from cardrules.cli.loading import game_named
from cardrules.cli.narration import narrate
from cardrules.cli.rules import show_summary
from cardrules.cli.save_file import SaveFile
from cardrules.cli.scores import outcome
from cardrules.cli.screen import Screen, seat_names
from cardrules.cli.words import Words


def run(args: argparse.Namespace) -> None:
    record = SaveFile(args.file).load(game_named(args.game) if args.game else None)
    words, steps = Words("en"), record.replay(args.seat)
    screen = Screen(record.game, words, seat_names(words, record.start.players))
    show_summary(screen, record.start)
    screen.table(record.start, args.seat)
    screen.say()
    for step in steps:
        narrate(screen, step)
    screen.table(record.state, args.seat)
    if record.state.is_over:
        screen.say(outcome(screen, record.state))
