"""The choices by which Hypothesis makes an example shorter.

Taking one move out of a card game spoils all that follow, so a shorter case needs another deal.
Hypothesis shrinks by setting its choices to zero, one after another. So an example draws a long
row of bytes, each of which stands for a try at a short match, and counts only when it is zero.
The shortest tries come first, and Hypothesis keeps the first that still fails.
"""

from typing import NamedTuple

from hypothesis import strategies as st

_LENGTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_TRIES_AT_A_LENGTH = 9
_NO_CUT = 1200


class Try(NamedTuple):
    """A search for a match of at most `length` moves."""

    number: int
    length: int
    is_plain: bool
    """Whether it has the fewest players and the default rules, in place of those drawn."""


def _all_tries() -> list[Try]:
    tries = [Try(0, 0, is_plain=True), Try(1, 0, is_plain=False)]
    for length in _LENGTHS:
        for turn in range(_TRIES_AT_A_LENGTH):
            tries.append(Try(len(tries), length, is_plain=turn < _TRIES_AT_A_LENGTH * 2 / 3))
    return tries


_TRIES = _all_tries()


def _first_try(rows: tuple[bytes, bytes]) -> Try | None:
    """It takes a zero in both rows, so that chance alone hardly ever chooses a try."""
    zeros = (each for each, *pair in zip(_TRIES, *rows, strict=True) if not any(pair))
    return next(zeros, None)


def _cut(row: bytes) -> int | None:
    return sum(row) if sum(row) < _NO_CUT else None


def _bytes(count: int) -> st.SearchStrategy[bytes]:
    """Bytes are drawn evenly, while Hypothesis favours small integers."""
    return st.binary(min_size=count, max_size=count)


TRIES = st.tuples(_bytes(len(_TRIES)), _bytes(len(_TRIES))).map(_first_try)
"""The try that an example is to be, which at first is nearly always ``None``."""
CUTS = _bytes(16).map(_cut)
"""The number of moves after which an example is cut off, which at first is ``None`` too."""
SEED_NUMBERS = _bytes(3).map(lambda row: int.from_bytes(row, "big"))
