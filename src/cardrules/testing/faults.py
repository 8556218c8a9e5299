"""Putting one position to the laws, and reporting the first that breaks."""

from collections.abc import Iterable

from attrs import frozen

from cardrules.frontend import Record
from cardrules.testing.laws import BY_NAME
from cardrules.testing.position import Broken, Position
from cardrules.testing.reproduce import open_table, reproduction


class LawBroken(AssertionError):
    """A game breaks a law. The message says how, and shows the position."""

    law: str
    """The law's name."""
    record: Record
    """The match up to the position that breaks it."""
    reproduction: str
    """Python that raises the error again. Empty if it came from :func:`check_position`."""


@frozen
class Fault:
    """A law, and what it raised in a position."""

    law: str
    position: Position
    raised: Exception

    @property
    def length(self) -> int:
        return self.position.length

    @property
    def cause(self) -> BaseException | None:
        return self.raised.__cause__ if isinstance(self.raised, Broken) else self.raised

    def error(self, *, reproduce: bool) -> LawBroken:
        record, raised = self.position.record, self.raised
        what = str(raised) if isinstance(raised, Broken) else f"The game raises {raised!r}."
        move = raised.move if isinstance(raised, Broken) else None
        probe = "" if move is None else f", probes={[str(move)]}"
        check = f"testing.check_position(record, laws={[self.law]}{probe})"
        lines = reproduction(record, check) if reproduce else ""
        parts = [f"{record.game.NAME} breaks the law {self.law}. {what}", open_table(record)]
        error = LawBroken("\n\n".join([*parts, "To reproduce it:", lines] if lines else parts))
        error.law, error.record, error.reproduction = self.law, record, lines
        return error


def first_fault(at: Position, names: Iterable[str]) -> Fault | None:
    for name in names:
        try:
            BY_NAME[name](at)
        except Exception as error:
            return Fault(name, at, error)
    return None
