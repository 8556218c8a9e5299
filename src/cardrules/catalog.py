"""The built-in games, by name."""

from importlib import import_module
from typing import cast

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game

_GAMES = ("casino", "rummy", "ruder7", "rummy500")
_OTHER_NAMES = {
    "kasino": "casino",
    "rommy": "rummy",
    "windows7": "ruder7",
    "rutersju": "ruder7",
    "500": "rummy500",
    "femhundrede": "rummy500",
}


def list_games() -> tuple[str, ...]:
    """The names of the built-in games."""
    return _GAMES


def get_game(name: str) -> Game:
    """A built-in game, by its name or a Nordic one, in any case.

    >>> get_game("Windows 7").NAME
    'ruder7'
    """
    key = "".join(name.lower().split()) if isinstance(name, str) else ""
    if (key := _OTHER_NAMES.get(key, key)) not in _GAMES:
        message = f"There is no game called {quote(name)}. The games are {', '.join(_GAMES)}."
        raise InvalidSetup("bad-game", message)
    return cast(Game, import_module(f"cardrules.{key}"))
