"""Games and bots as the command line names them: ``casino``, ``module:name``, ``file.py:name``."""

import os
import re
import site
import sys
import sysconfig
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from hashlib import sha256
from importlib import import_module
from inspect import getsource
from pathlib import Path
from symtable import symtable
from types import ModuleType
from typing import Any, cast

from cardrules.catalog import entry_points_for, get_game
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game
from cardrules.sim import LEVELS, Bot, bot
from cardrules.sim.studies.counts import Measure


def game_named(name: str) -> Game:
    """The game with this name. With nothing after the colon, it is the module or its main game."""
    source, attribute = _split(name)
    if source is None:
        return get_game(name)
    found = _load(name, source, attribute, "bad-game")
    game: Game = found if attribute or _is_game(found) else _main_game_in(found, source)
    check_game(game)
    return game


def _is_game(value: object) -> bool:
    return not isinstance(value, type) and hasattr(value, "NAME") and hasattr(value, "new_game")


def _main_game_in(module: ModuleType, source: str) -> Any:
    """A game that the module makes comes before any that it imports.

    Among several of those, it is the one called ``game``, or else the one called as the file is.
    """
    games = {name: value for name, value in vars(module).items() if _is_game(value)}
    if len(games) > 1:
        symbols = symtable(getsource(module), source, "exec").get_symbols()
        made = {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
        games = {name: game for name, game in games.items() if name in made} or games
    for name in ("game", Path(source.removesuffix(".py")).name.rpartition(".")[2]):
        if name in games:
            return games[name]
    if len(set(map(id, games.values()))) > 1:
        names = ", ".join(f"{source}:{name}" for name in games)
        raise InvalidSetup("bad-game", f"{source} has several games. Name one of {names}.")
    if not games and not hasattr(module, "new_game"):
        message = f"{source} has no game. Make one at its top level, by make_game or variant."
        raise InvalidSetup("bad-game", message)
    return next(iter(games.values()), module)


def split_bots(typed: str) -> tuple[str, ...]:
    """The names in a list such as ``easy,My Bots/b.py:first``.

    A path may hold spaces and commas, so it runs on to the name after its colon.
    """
    level = rf"(?:{'|'.join(LEVELS)})(?:@[^,\s]*)?(?=\s*,)"
    own_bot = r".+?:[\w.]+(?=[,\s]|$)"
    any_word = r"[^,\s]+"
    return tuple(re.findall(rf"[,\s]*({level}|{own_bot}|{any_word})", typed))


def bot_named(name: str) -> Bot:
    """A user's own bot, or a level with any share of mistakes, as in ``easy@0.2``."""
    if _split(name)[0] is not None:
        return _function_named(name, "bad-bot", "bot", "(game, view, moves, rng) -> move")
    level, at, share = name.partition("@")
    mistakes: Any = share if at else 0
    with suppress(ValueError):  # Text that is no number is left for bot to refuse.
        mistakes = float(mistakes)
    return bot(level, mistakes=mistakes)


def measures_named(names: Sequence[str]) -> dict[str, Measure]:
    """Each goes by its function's name, unless two have the same."""
    short = [_split(name)[1] for name in names]
    labels = short if len(set(short)) == len(set(names)) else names
    found = [_function_named(name, "bad-option", "measure", "(record) -> number") for name in names]
    return dict(zip(labels, found, strict=True))


def _function_named(name: str, code: str, what: str, signature: str) -> Callable[..., Any]:
    source, attribute = _split(name)
    if source is None or not callable(found := _load(name, source, attribute, code)):
        message = f"{quote(name)} is no {what}. Name a callable {signature}, as file.py:name."
        raise InvalidSetup(code, message)
    return cast(Callable[..., Any], found)


def _load(name: str, source: str, attribute: str, code: str) -> Any:
    # Bytecode is matched to its source by size and second, so it could hide a quick edit.
    was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        module = _run_file(source) if source.endswith(".py") else _import(source)
        return reduce(getattr, filter(None, attribute.split(".")), module)
    except (OSError, ImportError, SyntaxError, AttributeError, ValueError, TypeError) as error:
        cause = str(error).removesuffix(".")
        raise InvalidSetup(code, f"Can't load {quote(name)}: {cause}.") from error
    finally:
        sys.dont_write_bytecode = was_off


def user_modules(*names: str) -> dict[str, Path]:
    """The files of the loaded modules that a user may be editing, by the modules' names.

    They are those in the packages of the games and bots named, and all that aren't installed.
    """
    sources = [_split(name)[0] or "" for name in names]
    sources += [entry.module for name in names for entry in entry_points_for(name)]
    packages = {source.partition(".")[0] for source in sources}
    installed = _installed_folders()
    found = {}
    for name, module in sys.modules.copy().items():
        package, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__")
        if package in ("cardrules", "__main__", "__mp_main__") or not str(file).endswith(".py"):
            continue
        if package in packages or not str(file).startswith(installed):
            found[name] = Path(str(file))
    return found


def _installed_folders() -> tuple[str, ...]:
    """Python's own folders, and any other that pip has filled, as it does with ``--target``."""
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    folders += [folder for folder in sys.path if any(Path(folder).glob("*.dist-info"))]
    return tuple(os.path.join(os.path.abspath(folder), "") for folder in folders)


def _split(name: str) -> tuple[str | None, str]:
    """The file or module, and the name inside it. A built-in or installed game has no source."""
    if name.endswith(".py"):
        return name, ""
    source, colon, attribute = name.rpartition(":")
    return source if colon else None, attribute


def _import(module: str) -> ModuleType:
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    return import_module(module)


def _run_file(typed: str) -> ModuleType:
    """Each file gets a module name of its own, since two may be called the same."""
    path = Path(typed).resolve(strict=True)
    name = f"game_{sha256(bytes(Path(typed))).hexdigest()[:12]}"
    if getattr(sys.modules.get(name), "__file__", None) != str(path):
        _allow_imports_from(path.parent)
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _allow_imports_from(folder: Path) -> None:
    """Let a file import what lies beside it, though another game had modules of the same names."""
    place = len(sys.path)
    for name, file in user_modules().items():
        namesake = folder / f"{name}.py"
        if namesake.exists() and namesake != file and str(file.parent) in sys.path:
            del sys.modules[name]
            place = min(place, sys.path.index(str(file.parent)))
    if str(folder) not in sys.path[:place]:
        sys.path.insert(place, str(folder))
