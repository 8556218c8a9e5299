"""The built-in games, by name."""

from cardrules import casino, ruder7, rummy
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game

_GAMES: dict[str, Game] = {"casino": casino, "rummy": rummy, "ruder7": ruder7}
_OTHER_NAMES = {"kasino": "casino", "rommy": "rummy", "windows7": "ruder7", "rutersju": "ruder7"}


def list_games() -> tuple[str, ...]:
    """The names of the built-in games."""
    return tuple(_GAMES)


def get_game(name: str) -> Game:
    """A built-in game, by its name or a Nordic one, in any case.

    >>> get_game("Windows 7").NAME
    'ruder7'
    """
    key = "".join(name.lower().split()) if isinstance(name, str) else ""
    if (game := _GAMES.get(_OTHER_NAMES.get(key, key))) is None:
        message = f"There is no game called {quote(name)}. The games are {', '.join(_GAMES)}."
        raise InvalidSetup("bad-game", message)
    return game
