"""``cardrules check``."""

import argparse
import traceback
import warnings
from contextlib import ExitStack

from cardrules.cli import console
from cardrules.cli.loading import game_named
from cardrules.core.errors import CardRulesError


def run(args: argparse.Namespace) -> None:
    from cardrules import testing  # It needs an extra, which the other commands do without.

    game = game_named(args.game)
    try:
        with ExitStack() as stack:
            found = stack.enter_context(warnings.catch_warnings(record=True))
            warnings.simplefilter("always", testing.CoverageWarning)
            coverage = testing.check_laws(
                game,
                players=args.players,
                positions=args.positions,
                seed=args.seed,
                accept=args.accept,
                progress=console.progress_bar(stack, args.progress, args.positions, "positions"),
            )
    except testing.LawBroken as broken:
        if broken.__cause__:
            print(*traceback.format_exception(broken.__cause__, chain=False), sep="")
        print(broken)
        raise CardRulesError("bad-game", f"{game.NAME} breaks the law {broken.law}.") from broken
    print(f"{game.NAME} keeps the laws. {coverage}")
    for warning in found:
        print(f"\nWarning: {warning.message}")
