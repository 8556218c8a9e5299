"""What a front-end needs, for any game: history, JSON, events, clicking, words and pictures."""

from cardrules.core.options._info import Option
from cardrules.core.scoring import Result
from cardrules.core.zones import Announcement
from cardrules.frontend.drawing.svg import svg
from cardrules.frontend.drawing.text import text
from cardrules.frontend.json_data.schema import schema
from cardrules.frontend.json_data.writer import move_data, to_data
from cardrules.frontend.picking.choices import Choices, choices
from cardrules.frontend.picking.legal import distinct, moves
from cardrules.frontend.picking.why_not import refusals, why_not
from cardrules.frontend.records.entries import SitOut
from cardrules.frontend.records.record import Record
from cardrules.frontend.records.saves import dumps, from_data, loads
from cardrules.frontend.seen.events import Event, Moved, events
from cardrules.frontend.seen.steps import Step
from cardrules.frontend.seen.table import SeenZone, table
from cardrules.frontend.words.catalogues import add_translations, languages
from cardrules.frontend.words.options import options, rules_in_force
from cardrules.frontend.words.say import say
from cardrules.frontend.words.typed_moves import read_move

__all__ = [
    "Announcement",
    "Choices",
    "Event",
    "Moved",
    "Option",
    "Record",
    "Result",
    "SeenZone",
    "SitOut",
    "Step",
    "add_translations",
    "choices",
    "distinct",
    "dumps",
    "events",
    "from_data",
    "languages",
    "loads",
    "move_data",
    "moves",
    "options",
    "read_move",
    "refusals",
    "rules_in_force",
    "say",
    "schema",
    "svg",
    "table",
    "text",
    "to_data",
    "why_not",
]
