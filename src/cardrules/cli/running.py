"""The command as a process: its streams, its signals, its errors and its exit status."""

import errno
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardrules._extras import MissingExtra
from cardrules.core.errors import CardRulesError
from cardrules.frontend.card_text import printable

_HANDLERS_THAT_RAISE = ("strict", "surrogateescape", "surrogatepass")
"""With these, a stream fails on a character that its encoding lacks."""


def exit_status_of(command: Callable[[], None]) -> int:
    """Run a command, with one line on standard error for each warning and for an error."""
    try:
        _prepare_streams()
        with warnings.catch_warnings(), _unwinding_on_sigterm():
            warnings.showwarning = lambda message, *_, **__: _complain(f"warning: {message}")
            command()
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except (CardRulesError, MissingExtra, OSError) as error:
        _flush_or_discard_output()
        if not _is_closed_pipe(error):
            _complain(str(error))
            return 1
    return 0


def _is_closed_pipe(error: Exception) -> bool:
    """Whether a reader such as ``head`` has had enough. Windows reports that as ``EINVAL``."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _complain(message: str) -> None:
    print("cardrules:", printable(" ".join(message.split())), file=sys.stderr)


def _prepare_streams() -> None:
    """Python gives ``None`` for a stream that was closed before it started."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        raise OSError("Standard output is closed.")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors in _HANDLERS_THAT_RAISE:
            stream.reconfigure(errors="replace")


def _flush_or_discard_output() -> None:
    """Output that can't be written would raise its error again as Python exits."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """Turn SIGTERM into an exit that stops workers and removes drafts on its way."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
