"""What the terminal can do, on each system."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib.util import find_spec

from cardrules._extras import need

_WIPE = "\x1b[H\x1b[2J\x1b[3J"
"""Go to the top, clear the screen, and clear what has scrolled off it."""
_STANDARD_OUTPUT = -11
_PROCESS_ESCAPE_CODES = 0x1 | 0x4


def has_suit_signs() -> bool:
    return "♦".encode(sys.stdout.encoding or "ascii", "ignore") != b""


def has_color() -> bool:
    return not os.environ.get("NO_COLOR") and _obeys_escape_codes()


def wipe() -> None:
    """Clear the screen, or failing that, scroll it out of sight."""
    if _obeys_escape_codes():
        print(_WIPE, end="", flush=True)
        return
    print("\n" * 100, end="", flush=True)
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("cls")


def progress_bar(
    stack: ExitStack, wanted: bool | None, total: int, unit: str
) -> Callable[[int], object] | None:
    """A function that advances a bar. By default there is one on a terminal, if tqdm is there."""
    if wanted is None:
        wanted = sys.stderr.isatty() and find_spec("tqdm") is not None
    if not wanted:
        return None
    bar = need("tqdm", "progress").tqdm(total=total, unit=f" {unit}", leave=False)
    update: Callable[[int], object] = stack.enter_context(bar).update
    return update


def _obeys_escape_codes() -> bool:
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":  # Its classic console has to be asked, and may refuse.
        import ctypes

        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.pointer(mode))
            and kernel.SetConsoleMode(handle, mode.value | _PROCESS_ESCAPE_CODES)
        )
    return True
