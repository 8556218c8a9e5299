"""Games and bots as the command line names them: ``casino``, ``module:name``, ``file.py:name``."""

import site
import sys
import sysconfig
from functools import reduce
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from cardrules.catalog import get_game
from cardrules.core._games import check_game
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.sim import Bot, bot


def game_named(name: str) -> Game:
    """The game with this name. With nothing after the colon, it is the module itself."""
    source, attribute = _split(name)
    if source is None:
        return get_game(name)
    game: Game = _load(name, source, attribute, "bad-game")
    check_game(game)
    return game


def bot_named(name: str) -> Bot:
    """The bot of this level, or a user's own."""
    source, attribute = _split(name)
    if source is None:
        return bot(name)
    found: Bot = _load(name, source, attribute, "bad-bot")
    if not callable(found):
        message = f"{quote(name)} is no bot. Name a callable (game, view, moves, rng) -> move."
        raise InvalidSetup("bad-bot", message)
    return found


def _load(name: str, source: str, attribute: str, code: str) -> Any:
    # Bytecode is matched to its source by size and second, so it could hide a quick edit.
    was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        module = _run_file(source) if source.endswith(".py") else _import(source)
        return reduce(getattr, filter(None, attribute.split(".")), module)
    except (OSError, ImportError, SyntaxError, AttributeError, ValueError, TypeError) as error:
        raise InvalidSetup(code, f"Can't load {quote(name)}: {error}.") from error
    finally:
        sys.dont_write_bytecode = was_off


def user_modules(*names: str) -> dict[str, Path]:
    """The files of the loaded modules that a user may be editing, by the modules' names.

    They are those in the packages of the games and bots named, and all that aren't installed.
    """
    packages = {(_split(name)[0] or "").partition(".")[0] for name in names}
    installed = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
    found = {}
    for name, module in sys.modules.copy().items():
        package, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__")
        if package in ("cardrules", "__main__", "__mp_main__") or not str(file).endswith(".py"):
            continue
        if package in packages or not str(file).startswith(installed):
            found[name] = Path(str(file))
    return found


def _split(name: str) -> tuple[str | None, str]:
    """The file or module, which a built-in game has none of, and the name inside it."""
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
