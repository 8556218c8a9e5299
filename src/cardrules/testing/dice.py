"""The draws behind an example, arranged so that Hypothesis can find a short match.

Taking one move out of a card game spoils all that follow, and a failure seldom comes early in
the deal where it was first seen. To shorten it, Hypothesis has to try many other deals. So an
example is a throw of many dice, and lowering any one of them does two things at once: it gives
another deal, and it allows fewer moves. Each step that Hypothesis takes to simplify the dice is
then a fresh try at a shorter match.
"""

from attrs import frozen
from hypothesis import strategies as st

from cardrules.core._arguments import LARGEST

SEEDS = 99_991

_DIE = st.integers(-255, 255)
"""It goes below zero too, since Hypothesis favours the ends of a range."""
_HANDFULS = [st.tuples(*[_DIE] * size) for size in (1, 2, 3, 4, 6)] * 2
_NO_MOVES = 100
"""Up to this total no move is played, so that short matches still have dice to lower."""
_ALL_MOVES = 145
"""From this total, which nearly every throw has, the length is not held back."""


@frozen
class Throw:
    """What the dice decide."""

    dice: tuple[int, ...]

    @property
    def seed(self) -> int:
        return sum(die * pow(19, n, SEEDS) for n, die in enumerate(self.dice)) % SEEDS

    @property
    def fewest_players(self) -> bool:
        """Hypothesis tries 0 and 1 first for each die, so it tries the plainest setup most."""
        return min(map(abs, self.dice)) <= 1

    @property
    def default_rules(self) -> bool:
        return 0 in self.dice

    def most_moves(self, max_moves: int) -> int | None:
        """``None`` until the dice have been lowered. It then falls with their total, by ratios."""
        share = (sum(map(abs, self.dice)) - _NO_MOVES) / (_ALL_MOVES - _NO_MOVES)
        if share >= 1 and not self.fewest_players:
            return None
        return max(round((max_moves + 1) ** min(share, 1)) - 1, 0)


def draw_throw(draw: st.DrawFn) -> Throw:
    """The dice come in handfuls of several shapes.

    Hypothesis makes most examples by copying one part of another over a part of the same shape,
    and this way most such copies are new deals.
    """
    return Throw(tuple([_pips(drawn) for handful in _HANDFULS for drawn in draw(handful)]))


def draw_cut(draw: st.DrawFn) -> int:
    """A limit on the moves that is nearly always out of the way. Lowering it keeps the deal."""
    total = sum(draw(st.binary(min_size=8, max_size=8)))
    return total if total < 600 else LARGEST


def _pips(drawn: int) -> int:
    """Nearly always from 2 to 9, or minus that. With few faces, shrinking comes to an end."""
    pips = abs(drawn) if abs(drawn) <= 1 else 2 + abs(drawn) // 32
    return pips if drawn >= 0 else -pips
