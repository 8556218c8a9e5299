"""Games and bots reach workers by name, since a user's own may be impossible to pickle."""

import io
import pickle
import secrets
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from functools import lru_cache
from hashlib import sha256
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from attrs import frozen

from cardrules.cli.loading import bot_named, game_named, user_modules
from cardrules.cli.rule_flags import rules_named
from cardrules.core.errors import InvalidSetup
from cardrules.core.game import Game
from cardrules.sim import Bot
from cardrules.variants.variant import variant

_LOADING = threading.Lock()


@frozen
class GameFlags:
    """A game and its rules, as they were typed."""

    name: str
    preset: str | None
    settings: tuple[str, ...]

    def load(self) -> Game:
        game = game_named(self.name)
        if changes := ", ".join(filter(None, [self.preset, *self.settings])):
            rules = rules_named(game, self.preset, self.settings)
            return variant(game, f"{game.NAME} ({changes})", rules=rules)
        return game


@frozen
class _Order:
    """What a worker needs in order to load the games and bots of one study."""

    games: tuple[GameFlags, ...]
    bots: tuple[str, ...]
    digests: tuple[tuple[str, str], ...]
    """The user's modules by name, each with a digest of its source."""
    token: str
    """Makes each study's order a new one."""


class SendingByName(Executor):
    """Passes work on to another executor, whose workers load the games for themselves."""

    def __init__(
        self,
        executor: Executor,
        flags: Sequence[GameFlags],
        games: Sequence[Game],
        bots: Mapping[str, Bot],
    ) -> None:
        modules = user_modules(*(game.name for game in flags), *bots)
        digests = tuple((name, _digest(file)) for name, file in modules.items())
        self._executor = executor
        self._order = _Order(tuple(flags), tuple(bots), digests, secrets.token_hex(8))
        parts = _parts(games, bots.values())
        self._numbers = {id(part): number for number, part in enumerate(parts)}

    def submit(self, work: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        numbers = self._numbers

        class Pickler(pickle.Pickler):
            def persistent_id(self, value: object) -> int | None:
                return numbers.get(id(value))

        Pickler(task := io.BytesIO()).dump((work, args, keywords))
        return self._executor.submit(_run_on_worker, self._order, task.getvalue())


def _run_on_worker(order: _Order, task: bytes) -> Any:
    with _LOADING:
        parts = _load_afresh(order)

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, number: int) -> object:
            return parts[number]

    work, args, keywords = Unpickler(io.BytesIO(task)).load()
    return work(*args, **keywords)


def _parts(games: Sequence[Game], bots: Iterable[Bot]) -> list[object]:
    """What is sent as its place in this list, for the worker to use its own copy of."""
    return [*games, *(game.PRESETS["default"] for game in games), *bots]


@lru_cache(maxsize=4)
def _load_afresh(order: _Order) -> list[object]:
    """A cluster's worker outlives a study, so the modules that it has may have been edited."""
    names, digests = [*(game.name for game in order.games), *order.bots], dict(order.digests)
    loaded = user_modules(*names)
    folders = {file.parent for name, file in loaded.items() if name in digests}
    for name, file in loaded.items():
        if file.parent in folders:  # A hook may import a neighbour only when it is called.
            del sys.modules[name]
    invalidate_caches()
    try:
        parts = _parts([game.load() for game in order.games], map(bot_named, order.bots))
    except InvalidSetup as error:
        what = "bot" if error.code == "bad-bot" else "game"
        raise InvalidSetup(error.code, f"A worker lacks the {what}. {error}") from error
    for name, file in user_modules(*names).items():
        if name in digests and _digest(file) != digests[name]:
            message = f"A worker's {file} differs from yours. Give the workers your version."
            raise InvalidSetup("bad-game", message)
    return parts


def _digest(file: Path) -> str:
    """The same for a source file on any system. A module may have none, as in a zip file."""
    source = file.read_bytes() if file.is_file() else b""
    return sha256(source.replace(b"\r\n", b"\n")).hexdigest()
