"""Saved games on disk."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from cardrules.core.errors import CardRulesError, InvalidSetup
from cardrules.core.game import Game
from cardrules.frontend import Record, dumps, loads

_MOST_BYTES = 50_000_000
"""More than ``loads`` takes, so that it refuses a huge file without all of it being read."""


def load(path: str, game: Game | None) -> Record:
    try:
        with open(path, "rb") as file:
            return loads(file.read(_MOST_BYTES), game)
    except OSError as error:
        raise OSError(f"Can't read {path}: {error.strerror}.") from error
    except CardRulesError as error:
        raise InvalidSetup(error.code, f"{path}: {error}") from error


def save(path: str, record: Record) -> None:
    """Write beside the file and then rename, so that it is whole whenever the program stops."""
    target, text, draft = Path(path).resolve(), dumps(record), None
    if target.exists() and not target.is_file():
        raise OSError(f"Can't save to {path}: it is not an ordinary file.")
    try:
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".cardrules-")
        with open(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(f"Can't save to {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            os.remove(draft or "")
