"""A study as it was typed. Workers load it by its names, as users' code may not pickle."""

import secrets
import sys
import threading
from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from importlib import invalidate_caches
from pathlib import Path

from attrs import frozen

from cardrules.cli.loading import bot_named, game_named, measures_named, user_modules
from cardrules.cli.rule_flags import rules_named
from cardrules.core.errors import InvalidSetup
from cardrules.sim.studies.estimates import Tally
from cardrules.sim.studies.runner import Entry, Study

_LOADING = threading.Lock()


@frozen
class GameFlags:
    name: str
    preset: str | None
    settings: tuple[str, ...]

    def load(self) -> Entry:
        game, changes = (
            game_named(self.name),
            ", ".join(filter(None, [self.preset, *self.settings])),
        )
        rules = rules_named(game, self.preset, self.settings)
        return Entry(game, rules, f"{game.NAME} ({changes})" if changes else game.NAME)


@frozen
class StudyFlags:
    games: tuple[GameFlags, ...]
    bots: tuple[str, ...]
    measures: tuple[str, ...]
    matches: int
    seed: str
    max_moves: int

    def load(self) -> Study:
        entries = [game.load() for game in self.games]
        bots = {name: bot_named(name) for name in self.bots}
        seated, measures = [bots[name] for name in self.bots], measures_named(self.measures)
        return Study.of(entries, seated, self.matches, self.seed, self.max_moves, measures)

    def modules(self) -> dict[str, Path]:
        return user_modules(*(game.name for game in self.games), *self.bots, *self.measures)

    def work_for_workers(self) -> Callable[[range], list[Tally]]:
        """What plays some deals in another process, if it has the same code as this one."""
        digests = tuple((name, _digest(file)) for name, file in self.modules().items())
        return partial(_tally, self, digests, secrets.token_hex(8))


def _tally(
    flags: StudyFlags, digests: tuple[tuple[str, str], ...], run: str, deals: range
) -> list[Tally]:
    with _LOADING:
        study = _load_afresh(flags, digests, run)
    return study.tally(deals)


@lru_cache(maxsize=4)
def _load_afresh(flags: StudyFlags, digests: tuple[tuple[str, str], ...], run: str) -> Study:
    """Load once for each run, since a cluster's worker may hold modules from before an edit."""
    loaded, expected = flags.modules(), dict(digests)
    folders = {file.parent for name, file in loaded.items() if name in expected}
    for name, file in loaded.items():
        if file.parent in folders:  # A hook may import a neighbour only when it is called.
            del sys.modules[name]
    invalidate_caches()
    try:
        study = flags.load()
    except InvalidSetup as error:
        what = {"bad-game": "game", "bad-bot": "bot"}.get(error.code, "option or measure")
        raise InvalidSetup(error.code, f"A worker lacks the {what}. {error}") from error
    for name, file in flags.modules().items():
        if name in expected and _digest(file) != expected[name]:
            message = f"A worker's {file} differs from yours. Give the workers your version."
            raise InvalidSetup("bad-game", message)
    return study


def _digest(file: Path) -> str:
    """The same for a source file on any system. A module may have none, as in a zip file."""
    source = file.read_bytes() if file.is_file() else b""
    return sha256(source.replace(b"\r\n", b"\n")).hexdigest()
