"""The choices by which Hypothesis makes an example shorter.

Taking one move out of a card game spoils all that follow, so a shorter case needs another deal.
Hypothesis shrinks by turning its choices from true to false, one after another. So an example
draws a long row of flags, which by chance are nearly always true. Each stands for a try at a short
match, and the first false one counts. The shortest tries come first.
"""

from typing import Any, NamedTuple

from hypothesis.strategies import SearchStrategy

from cardrules.testing.search.setups import SEEDS

_LENGTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_PLAIN_TRIES, _OTHER_TRIES = 6, 3
"""So many are made at each length."""
_BITS_OF_A_CUT = 11
_NEARLY_ALWAYS = 0.9999


class Try(NamedTuple):
    """A search for a match of at most `length` moves."""

    number: int
    length: int
    is_plain: bool
    """Whether it has the fewest players and the default rules, in place of those drawn."""


class Plan(NamedTuple):
    """How an example is to be played."""

    short_try: Try | None
    cut: int | None
    """The number of moves after which it is cut off."""
    seed: int


def _all_tries() -> list[Try]:
    tries = [Try(0, 0, is_plain=True), Try(1, 0, is_plain=False)]
    for length in _LENGTHS:
        for is_plain in [True] * _PLAIN_TRIES + [False] * _OTHER_TRIES:
            tries.append(Try(len(tries), length, is_plain))
    return tries


_TRIES = _all_tries()


class Plans(SearchStrategy[Plan]):
    """It is a class of its own, since no ready-made strategy gives a flag that is seldom false."""

    def do_draw(self, data: Any) -> Plan:
        tried = [each for each in _TRIES if not data.draw_boolean(_NEARLY_ALWAYS)]
        # Flags are also the cut's binary digits, so shrinking them is a binary search for it.
        digits = [data.draw_boolean(_NEARLY_ALWAYS) for _ in range(_BITS_OF_A_CUT)]
        cut = sum(digit << place for place, digit in enumerate(reversed(digits)))
        seed = int.from_bytes(data.draw_bytes(3, 3), "big") % SEEDS
        return Plan(tried[0] if tried else None, None if all(digits) else cut, seed)
