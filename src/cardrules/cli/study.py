"""``cardrules simulate`` and ``cardrules compare``."""

import argparse
import json
import sys
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from importlib.util import find_spec
from typing import Any

from cardrules import sim
from cardrules._extras import need
from cardrules.cli import plots, workers
from cardrules.cli.loading import bot_named, game_named
from cardrules.cli.rule_flags import option_name, player_counts
from cardrules.cli.sending import GameFlags, SendingByName
from cardrules.core._arguments import check_int
from cardrules.core.errors import InvalidSetup
from cardrules.core.game import Game
from cardrules.frontend import to_data
from cardrules.sim.options import OptionsLostWarning, lost_options


def simulate(args: argparse.Namespace) -> None:
    _run(args, sim.simulate, [GameFlags(args.game, args.preset, (*args.rule,))])


def compare(args: argparse.Namespace) -> None:
    if not (args.other or args.b_preset or args.b_rule):
        message = "Give a second game, --b-preset or --b-rule: there is nothing to compare with."
        raise InvalidSetup("bad-option", message)
    a = GameFlags(args.game, args.preset, (*args.rule,))
    b = GameFlags(args.other or args.game, args.b_preset or args.preset, (*args.rule, *args.b_rule))
    _run(args, sim.compare, [a, b])


def _warn_of_lost_options(flags: Sequence[GameFlags]) -> None:
    """A preset replaces all of a game's options, even those that were to be studied."""
    lost: set[str] = set()
    for preset in {game.preset for game in flags if game.preset}:
        lost.update(lost_options([game_named(g.name) for g in flags if g.preset == preset], preset))
    if lost := lost - {option_name(setting) for game in flags for setting in game.settings}:
        warnings.warn(
            f"A preset replaces all options, so the study loses what is special about "
            f"{', '.join(sorted(lost))}. To change some and keep the others, use --rule instead.",
            OptionsLostWarning,
            stacklevel=1,
        )


def _run(args: argparse.Namespace, study: Callable[..., Any], flags: Sequence[GameFlags]) -> None:
    games = [game.load() for game in flags]
    names = _bot_names(args, games)
    bots = {name: bot_named(name) for name in names}
    _warn_of_lost_options(flags)
    if args.plot:
        plots.check(args.plot)
    with ExitStack() as stack:
        executor = _executor(args, stack)
        result = study(
            *games,
            [bots[name] for name in names],
            matches=args.matches,
            seed=args.seed,
            executor=executor and SendingByName(executor, flags, games, bots),
            progress=_progress(args, stack),
        )
    print(json.dumps(to_data(result), indent=1) if args.json else result)
    if args.plot:
        plots.draw(result, args.plot)


def _bot_names(args: argparse.Namespace, games: Sequence[Game]) -> list[str]:
    bots: list[str] = args.bots.replace(",", " ").split()
    if len(bots) == 1:
        least, most = games[0].PLAYERS[0], games[0].PLAYERS[-1]
        players = _fewest_players(games) if args.players is None else args.players
        return bots * check_int(players, "--players", least, most, "bad-players")
    if args.players not in (None, len(bots)):
        raise InvalidSetup("bad-bot", f"--bots names {len(bots)}, but --players {args.players}.")
    return bots


def _fewest_players(games: Sequence[Game]) -> int:
    """The smallest count that suits every game. If none does, starting a match will say why."""
    accepted = [set(player_counts(game, game.PRESETS["default"])) for game in games]
    return min(set.intersection(*accepted), default=games[0].PLAYERS[0])


def _executor(args: argparse.Namespace, stack: ExitStack) -> Executor | None:
    if args.scheduler:
        return stack.enter_context(workers.cluster(args.scheduler))
    if check_int(args.jobs, "--jobs", 1, 1024, "bad-option") > 1:
        return stack.enter_context(workers.processes(args.jobs))
    return None


def _progress(args: argparse.Namespace, stack: ExitStack) -> Callable[[int], object] | None:
    by_default = sys.stderr.isatty() and find_spec("tqdm") is not None
    if not (by_default if args.progress is None else args.progress):
        return None
    bar = need("tqdm", "progress").tqdm(total=args.matches, unit=" matches", leave=False)
    update: Callable[[int], object] = stack.enter_context(bar).update
    return update
