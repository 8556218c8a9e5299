"""A saved match on disk, which a crash or a second terminal can't spoil."""

import glob
import os
import secrets
import stat
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardrules.catalog import entry_points_for, get_game
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.frontend import Record, dumps, loads

_HUMANS = "cardrules.humans"
"""The header that holds how many people play. Its name can't be taken for one of a host's."""

_MOST_BYTES = 50_000_000
"""More than ``loads`` takes, so that it refuses a huge file without all of it being read."""

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)
"""The seconds to wait between attempts to replace a file."""


class SaveFile:
    """A file that is overwritten only while it holds what this object last read or wrote."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._known = b""

    def load(self, game: Game | None) -> Record:
        try:
            self._known = _read(Path(self.path))
            return _record_in(self._known, game)
        except OSError as error:
            raise InvalidSetup.because(
                "bad-option/unreadable",
                "Can't read {path}: {cause}.",
                path=self.path,
                cause=error.strerror,
            ) from error
        except CardRulesError as error:
            raise InvalidSetup(error.code, f"{self.path}: {error}") from error

    def humans(self, record: Record) -> int | None:
        """How many people were playing, or ``None`` if all that is known fits one person."""
        if _HUMANS in record.headers:
            stated = str(record.headers[_HUMANS])
        elif os.path.lexists(self._side_file()):
            stated = self._side_file().read_text("ascii", "replace").strip()
        elif _waits_for_seat_0(record):
            return None
        else:
            stated = ""
        if stated not in [str(seat + 1) for seat in range(record.state.players)]:
            raise InvalidSetup.because(
                "bad-players/unknown",
                "{path} doesn't say how many people were playing. Give the number with --humans.",
                path=self.path,
            )
        return int(stated)

    def save(self, record: Record, humans: int = 1) -> None:
        """Save the match. If another program has changed the file, :attr:`path` gets a new name."""
        # One person's save usually needs no header, and older releases can then read it.
        if humans > 1 or _HUMANS in record.headers or not _waits_for_seat_0(record):
            record = record.with_headers({_HUMANS: max(humans, 1)})
        content = dumps(record).encode()
        try:
            while not self._replace_patiently(content):
                self.path, self._known = _unused_name(Path(self.path)), b""
            self._known = content
            _remove(self._side_file())
        except OSError as error:
            raise InvalidSetup.because(
                "bad-option/unwritable",
                "Can't save to {path}: {cause}.",
                path=self.path,
                cause=error.strerror,
            ) from error

    def _side_file(self) -> Path:
        """Where cardrules 0.3 kept the number of people."""
        return Path(f"{os.path.realpath(self.path)}.humans")

    def _replace_patiently(self, content: bytes) -> bool:
        """Windows refuses while a virus scanner has the file open, and a draft may be cleared."""
        target = Path(os.path.realpath(self.path))
        _check_writable(self.path)
        target.parent.stat()  # A missing folder is not worth waiting for.
        for pause in _PAUSES:
            with suppress(PermissionError, FileNotFoundError):
                return self._replace(target, content)
            time.sleep(pause)
        return self._replace(target, content)

    def _replace(self, target: Path, content: bytes) -> bool:
        """Write a draft and rename it, so that the file is whole whenever the program stops.

        Clearing all other drafts tidies up after a kill. It also stands in for a lock:
        of two programs that save at once, one loses its draft and has to look again.
        """
        name = target.name[:50]
        draft = target.with_name(f"{name}.{secrets.token_hex(4)}.cardrules-draft")
        try:
            _write_new(draft, content, like=target)
            for other in target.parent.glob(f"{glob.escape(name)}.????????.cardrules-draft"):
                if other != draft:
                    _remove(other)
            if target.exists() and _read(target) not in (self._known, content):
                return False
            os.replace(draft, target)
            return True
        finally:
            _remove(draft)


def _record_in(content: bytes, game: Game | None) -> Record:
    """``loads`` imports nothing, so a game that is installed has to be passed to it."""
    try:
        return loads(content, game)
    except InvalidSetup as error:
        if game is not None or error.code != "wrong-game":
            raise
        name = str(error.details["game"])
    if not entry_points_for(name):
        message = (
            f"This is a match of {quote(name)}, which is not built in or installed. Name its "
            "file, as in 'play my_game.py --resume FILE' or 'replay FILE --game my_game.py'."
        )
        raise InvalidSetup("wrong-game", message)
    return loads(content, get_game(name))


def _waits_for_seat_0(record: Record) -> bool:
    """Whether the match is as one person leaves it, with nothing for a bot to do."""
    return bool(record.state.is_over or record.state.to_move == 0)


def _read(path: Path) -> bytes:
    with open(path, "rb") as file:
        return file.read(_MOST_BYTES)


def _check_writable(path: str) -> None:
    """A rename would replace even a device or a read-only file."""
    if not os.path.exists(path):
        return
    if not os.path.isfile(path):
        raise InvalidSetup.because(
            "bad-option/not-a-file", "Can't save to {path}: it is not an ordinary file.", path=path
        )
    if not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
        raise InvalidSetup.because(
            "bad-option/read-only",
            "Can't save to {path}: it is read-only. Name another file with --save.",
            path=path,
        )


def _write_new(path: Path, content: bytes, like: Path) -> None:
    """Create a file with the permissions of `like`, or else a private one, as it holds the seed.

    This avoids ``mkstemp``, which on Windows tries name after name in an unwritable folder.
    """
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # There may be no such file, and some disks have no permissions.
        old = like.stat()
        path.chmod(stat.S_IMODE(old.st_mode))
        if hasattr(os, "chown"):
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)  # This comes last, since only root may do it.


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _unused_name(path: Path) -> str:
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return str(next(name for name in names if not os.path.lexists(name)))
