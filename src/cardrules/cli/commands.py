"""The commands and their flags."""

import argparse
import json
from collections.abc import Callable, Sequence

import cardrules
from cardrules.cli import check, play, rules, study
from cardrules.cli.loading import game_named
from cardrules.cli.running import exit_status_of
from cardrules.cli.screen import is_language
from cardrules.core.errors import CardRulesError
from cardrules.frontend import languages, say, schema
from cardrules.sim import LEVELS
from cardrules.sim.matches import MAX_MOVES

_GAME = (
    f"{', '.join(cardrules.list_games())}, an installed game, "
    "or your own as file.py, file.py:name or module:name"
)
_SEED = (
    "repeat the same deals, which by default are secret; a small seed can be worked out "
    "from one hand, and then gives away all the others"
)
_BOT = f"{', '.join(LEVELS)}, easy@0.2 (20%% random moves), file.py:name or module:name"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, and return its exit status."""

    def command() -> None:
        args = _parser().parse_args(argv)
        try:
            args.run(args)
        except CardRulesError as error:
            raise _translated(error, args.language) from error

    return exit_status_of(command)


def _translated(error: CardRulesError, language: str) -> CardRulesError:
    if language == "en" or not is_language(language):
        return error
    return CardRulesError(error.code, say(error, language=language))


def _print_schema(args: argparse.Namespace) -> None:
    print(json.dumps(schema(game_named(args.game)), indent=1))


def _bot_name(typed: str) -> str:
    if typed.partition("@")[0] not in LEVELS and ":" not in typed:
        raise argparse.ArgumentTypeError(f"expected {', '.join(LEVELS)} or file.py:name")
    return typed


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cardrules", description="Play and study card games.")
    parser.add_argument("--version", action="version", version=cardrules.__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], about: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        added.set_defaults(run=run, language="en")
        return added

    flags = command("play", play.play, "play a match in the terminal")
    flags.add_argument("game", metavar="GAME", nargs="?", help=_GAME)
    _add_setup(flags)
    flags.add_argument("--seed", help=_SEED)
    flags.add_argument("--humans", type=int, metavar="N", help="people (default: 1, or as saved)")
    flags.add_argument("--bot", type=_bot_name, default="easy", help=f"{_BOT} (default: easy)")
    flags.add_argument("--save", metavar="FILE", help="save to a new file after every move")
    flags.add_argument("--resume", metavar="FILE", help="go on with a saved match, saving to it")
    _add_language(flags)

    flags = command("replay", play.replay, "show a saved match, move by move")
    flags.add_argument("file", metavar="FILE")
    flags.add_argument("--seat", type=int, help="look from this seat (default: a spectator)")
    flags.add_argument("--face-up", action="store_true", help="show every card")
    flags.add_argument("--game", help="file.py or module:name, if the game isn't installed")
    _add_language(flags)

    flags = command("rules", rules.run, "list a game's options and presets")
    flags.add_argument("game", metavar="GAME", help=_GAME)
    _add_language(flags)

    flags = command("schema", _print_schema, "print the JSON Schema of a game's data")
    flags.add_argument("game", metavar="GAME", help=_GAME)

    flags = command("check", check.run, "test that a game or a variant keeps the laws")
    flags.add_argument("game", metavar="GAME", help=_GAME)
    flags.add_argument("--positions", type=int, default=700, metavar="N", help="default: 700")
    flags.add_argument("--players", type=int, metavar="N", help="by default, every number")
    flags.add_argument("--seed", type=int, default=0, help="default: 0")
    _add_repeatable(flags, "--accept", "NAME", "a finding or a warning that is meant")
    _add_progress(flags)

    flags = command("simulate", study.simulate, "let bots play many matches")
    flags.add_argument("game", metavar="GAME", help=_GAME)
    _add_setup(flags)
    _add_study(flags)

    flags = command("compare", study.compare, "play two sets of rules on the same deals")
    flags.add_argument("game", metavar="A", help=_GAME)
    flags.add_argument("other", metavar="B", nargs="?", help="the second game (default: A again)")
    _add_setup(flags)
    flags.add_argument("--b-preset", metavar="P", help="a preset for the second game only")
    _add_repeatable(flags, "--b-rule", "NAME=VALUE", "likewise, an option")
    _add_study(flags)
    return parser


def _add_repeatable(flags: argparse.ArgumentParser, flag: str, value: str, about: str) -> None:
    flags.add_argument(
        flag, action="append", default=[], metavar=value, help=f"{about}; repeatable"
    )


def _add_language(flags: argparse.ArgumentParser) -> None:
    known = ", ".join(languages())
    flags.add_argument("--language", default="en", metavar="CODE", help=f"{known} (default: en)")


def _add_setup(flags: argparse.ArgumentParser) -> None:
    flags.add_argument("--players", type=int, metavar="N", help="by default, the fewest allowed")
    flags.add_argument("--preset", metavar="P", help="one of those that 'cardrules rules' lists")
    _add_repeatable(flags, "--rule", "NAME=VALUE", "set an option")


def _add_study(flags: argparse.ArgumentParser) -> None:
    flags.add_argument(
        "--bots",
        default="easy",
        help=f"one bot for all, or one a seat, as in hard,easy: {_BOT} (default: easy)",
    )
    flags.add_argument("--matches", type=int, default=1000, metavar="N", help="default: 1000")
    flags.add_argument("--seed", default="0", help="default: 0")
    flags.add_argument(
        "--max-moves", type=int, default=MAX_MOVES, metavar="N", help=f"default: {MAX_MOVES}"
    )
    _add_repeatable(flags, "--measure", "FILE.py:NAME", "report a function of each match's record")
    where = flags.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on a Dask cluster (extra: dask)")
    flags.add_argument("--json", action="store_true", help="print the report as JSON")
    flags.add_argument("--plot", metavar="FILE", help="draw it, as PNG, SVG or PDF (extra: plot)")
    _add_progress(flags)


def _add_progress(flags: argparse.ArgumentParser) -> None:
    flags.add_argument(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a bar (extra: progress); by default, on a terminal if it is installed",
    )
