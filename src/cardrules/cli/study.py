"""``cardrules simulate`` and ``cardrules compare``."""

import argparse
import json
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack
from importlib.util import find_spec
from typing import Any

from cardrules import sim
from cardrules._extras import need
from cardrules.cli import plots
from cardrules.cli.naming import game_named, rules_named
from cardrules.core._arguments import check_int
from cardrules.core._variants.variant import variant
from cardrules.core.errors import InvalidSetup
from cardrules.frontend import to_data


def simulate(args: argparse.Namespace) -> None:
    _run(args, sim.simulate, _Named(args.game, args.preset, args.rule))


def compare(args: argparse.Namespace) -> None:
    if not (args.other or args.b_preset or args.b_rule):
        message = "Give a second game, --b-preset or --b-rule: there is nothing to compare with."
        raise InvalidSetup("bad-option", message)
    a = _Named(args.game, args.preset, args.rule)
    b = _Named(args.other or args.game, args.b_preset or args.preset, args.rule + args.b_rule)
    _run(args, sim.compare, a, b)


class _Named:
    """A game with the rules asked for. Workers load it by name, so it needn't be picklable."""

    def __init__(self, name: str, preset: str | None, settings: list[str]) -> None:
        self._how = name, preset, settings
        self._game = game = game_named(name)
        if changes := ", ".join(filter(None, [preset, *settings])):
            rules = rules_named(game, preset, settings)
            self._game = variant(game, f"{game.NAME} ({changes})", rules=rules)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def __reduce__(self) -> tuple[object, ...]:
        return _Named, self._how


def _run(args: argparse.Namespace, study: Callable[..., Any], *games: _Named) -> None:
    bots = args.bots.replace(",", " ").split()
    if len(bots) == 1:
        least, most = games[0].PLAYERS[0], games[0].PLAYERS[-1]
        players = least if args.players is None else args.players
        bots *= check_int(players, "--players", least, most, "bad-players")
    elif args.players not in (None, len(bots)):
        raise InvalidSetup("bad-bot", f"--bots names {len(bots)}, but --players {args.players}.")
    if args.plot:
        plots.check(args.plot)
    with ExitStack() as stack:
        executor, progress = _executor(args, stack), _progress(args, stack)
        result = study(
            *games, bots, matches=args.matches, seed=args.seed, executor=executor, progress=progress
        )
    print(json.dumps(to_data(result), indent=1) if args.json else result)
    if args.plot:
        plots.draw(result, args.plot)


def _executor(args: argparse.Namespace, stack: ExitStack) -> Executor | None:
    if args.scheduler:
        try:
            client = stack.enter_context(need("distributed", "dask").Client(args.scheduler))
        except ValueError as error:
            raise InvalidSetup("bad-option", f"--scheduler is no address: {error}.") from error
        executor: Executor = client.get_executor()
        return executor
    if check_int(args.jobs, "--jobs", 1, 1024, "bad-option") > 1:
        return stack.enter_context(ProcessPoolExecutor(args.jobs, initializer=_ignore_ctrl_c))
    return None


def _ignore_ctrl_c() -> None:
    """The main process stops the workers, and more quietly than they would themselves."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _progress(args: argparse.Namespace, stack: ExitStack) -> Callable[[int], object] | None:
    by_default = sys.stderr.isatty() and find_spec("tqdm") is not None
    if not (by_default if args.progress is None else args.progress):
        return None
    bar = need("tqdm", "progress").tqdm(total=args.matches, unit=" matches", leave=False)
    update: Callable[[int], object] = stack.enter_context(bar).update
    return update
