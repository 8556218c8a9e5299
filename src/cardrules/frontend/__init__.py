"""What a front-end needs, for any game: history, JSON, events, clicking and pictures."""

from cardrules.core._option_info import Option
from cardrules.frontend.choices import Choices, choices, options
from cardrules.frontend.events import Event, Moved, events
from cardrules.frontend.record import Record, Step
from cardrules.frontend.saves import dumps, from_data, loads, to_data
from cardrules.frontend.svg import svg
from cardrules.frontend.table import SeenZone, table
from cardrules.frontend.text import text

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
