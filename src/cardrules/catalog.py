"""Games by name: the built-in ones, and those that installed packages add."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_BUILT_IN = ("casino", "rummy", "ruder7", "rummy500")
_OTHER_NAMES = {
    "kasino": "casino",
    "rommy": "rummy",
    "windows7": "ruder7",
    "rutersju": "ruder7",
    "500": "rummy500",
    "femhundrede": "rummy500",
}


def list_games(*, installed: bool = False) -> tuple[str, ...]:
    """The names of the built-in games.

    :param installed: Add the names of the games that other packages have installed, without
        loading any. :func:`get_game` may still refuse one, if its package is broken.
    """
    if not installed:
        return _BUILT_IN
    return (*_BUILT_IN, *sorted({entry.name for entry in _entry_points()}))


def get_game(name: str) -> Game:
    """A built-in game or an installed one, by its name. Case and spaces don't matter.

    The built-in games also go by their Nordic names. A package installs a game or a variant
    by listing it under its ``NAME`` in the entry points ``cardrules.games``.

    >>> get_game("Windows 7").NAME
    'ruder7'
    """
    key = _key(name) if isinstance(name, str) else ""
    if key in _BUILT_IN:
        return cast(Game, import_module(f"cardrules.{key}"))
    claims = entry_points_for(key)
    if not claims:
        known = ", ".join(list_games(installed=True))
        message = f"There is no game called {quote(name)}. The games are {known}."
        raise InvalidSetup("bad-game", message)
    if len(claims) > 1:
        origins = " and ".join(sorted(map(_origin, claims)))
        message = f"The name {quote(name)} is claimed by {origins}. Uninstall or rename one."
        raise InvalidSetup("bad-game", message)
    return _load(claims[0])


def entry_points_for(name: str) -> list["EntryPoint"]:
    """The installed packages' claims to a name."""
    return [entry for entry in _entry_points() if _key(entry.name) == _key(name)]


def _entry_points() -> list["EntryPoint"]:
    """The installed games, except those that take a name of a built-in game."""
    from importlib.metadata import entry_points  # It is slow to import, and seldom needed.

    found = entry_points(group="cardrules.games")
    return [entry for entry in found if _key(entry.name) not in _BUILT_IN]


def _key(name: str) -> str:
    key = "".join(name.lower().split())
    return _OTHER_NAMES.get(key, key)


def _load(entry: "EntryPoint") -> Game:
    failure = f"Can't load the game {entry.name!r} from {_origin(entry)}."
    try:
        game: Game = entry.load()
        check_game(game)
    except (Exception, SystemExit) as error:
        raise InvalidSetup("bad-game", f"{failure} {type(error).__name__}: {error}") from error
    if entry.name != game.NAME:  # A save finds its game by the NAME.
        message = f"{failure} Its NAME is {game.NAME!r}, and the entry point must have that name."
        raise InvalidSetup("bad-game", message)
    return game


def _origin(entry: "EntryPoint") -> str:
    assert entry.dist is not None
    return f"the package {entry.dist.name} ({entry.value})"
