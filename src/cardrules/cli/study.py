"""``cardrules simulate`` and ``cardrules compare``."""

import argparse
import json
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack

from cardrules.cli import console, plots, workers
from cardrules.cli.loading import game_named, split_bots
from cardrules.cli.rule_flags import option_name
from cardrules.cli.sending import GameFlags, StudyFlags
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import check_int
from cardrules.core.game._any_game import player_counts
from cardrules.frontend import to_data
from cardrules.sim.options import warn_of_lost_options
from cardrules.sim.studies.runner import Entry


def simulate(args: argparse.Namespace) -> None:
    _run(args, GameFlags(args.game, args.preset, (*args.rule,)))


def compare(args: argparse.Namespace) -> None:
    if not (args.other or args.b_preset or args.b_rule):
        message = "Give a second game, --b-preset or --b-rule: there is nothing to compare with."
        raise InvalidSetup("bad-option", message)
    a = GameFlags(args.game, args.preset, (*args.rule,))
    b = GameFlags(args.other or args.game, args.b_preset or args.preset, (*args.rule, *args.b_rule))
    _run(args, a, b)


def _run(args: argparse.Namespace, *games: GameFlags) -> None:
    bots = _bot_names(args, [game.load() for game in games])
    flags = StudyFlags(games, bots, (*args.measure,), args.matches, args.seed, args.max_moves)
    study = flags.load()
    set_anew = {option_name(setting) for game in games for setting in game.settings}
    for preset in dict.fromkeys(game.preset for game in games if game.preset):
        under_it = [game_named(game.name) for game in games if game.preset == preset]
        warn_of_lost_options(under_it, preset, set_anew, "A preset", "--rule NAME=VALUE")
    if args.plot:
        plots.check(args.plot)
    with ExitStack() as stack:
        executor = _executor(args, stack)
        work = flags.work_for_workers() if executor else None
        progress = console.progress_bar(stack, args.progress, args.matches, "matches")
        result = study.run(executor, progress, work)
    print(json.dumps(to_data(result), indent=1) if args.json else result)
    if args.plot:
        plots.draw(result, args.plot)


def _bot_names(args: argparse.Namespace, entries: Sequence[Entry]) -> tuple[str, ...]:
    bots = split_bots(args.bots)
    if len(bots) == 1:
        allowed, players = entries[0].game.PLAYERS, args.players
        if players is None:  # If no count suits every game, starting a match will say why.
            suitable = [set(player_counts(entry.game, entry.rules)) for entry in entries]
            players = min(set.intersection(*suitable), default=allowed[0])
        return bots * check_int(players, "--players", allowed[0], allowed[-1], "bad-players")
    if args.players not in (None, len(bots)):
        raise InvalidSetup("bad-bot", f"--bots names {len(bots)}, but --players {args.players}.")
    return bots


def _executor(args: argparse.Namespace, stack: ExitStack) -> Executor | None:
    if args.scheduler:
        return stack.enter_context(workers.cluster(args.scheduler))
    if check_int(args.jobs, "--jobs", 1, 1024, "bad-option") > 1:
        return stack.enter_context(workers.processes(args.jobs))
    return None
