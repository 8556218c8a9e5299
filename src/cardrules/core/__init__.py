"""The toolkit from which card games are written."""

from cardrules.core import (
    cards,
    deck,
    errors,
    game,
    match,
    melds,
    moves,
    options,
    positions,
    scoring,
    sums,
    tricks,
    values,
    views,
    zones,
)

__all__ = [
    "cards",
    "deck",
    "errors",
    "game",
    "match",
    "melds",
    "moves",
    "options",
    "positions",
    "scoring",
    "sums",
    "tricks",
    "values",
    "views",
    "zones",
]
