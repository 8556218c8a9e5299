"""What a front-end needs, for any game: history, JSON, events, clicking and pictures."""

from cardrules.core.options import Option
from cardrules.frontend.asking import Choices, choices, options
from cardrules.frontend.picture import svg
from cardrules.frontend.plain import text
from cardrules.frontend.record import Record, Step
from cardrules.frontend.saves import dumps, from_data, loads, to_data
from cardrules.frontend.seeing import Event, Moved, SeenZone, events, table

__all__ = [
    "Choices",
    "Event",
    "Moved",
    "Option",
    "Record",
    "SeenZone",
    "Step",
    "choices",
    "dumps",
    "events",
    "from_data",
    "loads",
    "options",
    "svg",
    "table",
    "text",
    "to_data",
]
