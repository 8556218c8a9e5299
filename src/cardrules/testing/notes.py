"""What Hypothesis prints of a failing example: the table, and the lines that lead to it."""

from typing import Any

from hypothesis import note

from cardrules.frontend import Record
from cardrules.testing.reproduce import open_table, reproduction


class Noted:
    """An example on its way to a test. Hypothesis prints it as the ``record`` of the note."""

    def __init__(self, record: Record) -> None:
        self.record = record
        note(_Note(record))

    def __repr__(self) -> str:
        return "record"


def state_of(noted: Noted) -> Any:
    """Hypothesis prints a mapped value as the call that made it, if that is the shorter."""
    return noted.record.state


def record_of(noted: Noted) -> Record:
    return noted.record


class _Note:
    """Its text is worked out only for the example that Hypothesis reports."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def __repr__(self) -> str:
        lines = reproduction(self._record, "state = record.state")
        return f"\n{open_table(self._record)}\n\nTo reproduce it:\n\n{lines}\n"
