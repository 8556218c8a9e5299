"""Lines, lists and the table, printed with their cards as they look on the table."""

import math
import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve, field, frozen

from cardrules.cli import console
from cardrules.cli.words import Words
from cardrules.core.cards import Card
from cardrules.core.game import Game
from cardrules.frontend import text
from cardrules.frontend.card_text import WRITTEN_CARD, face, printable


@frozen
class Screen:
    game: Game
    words: Words
    names: Sequence[str]
    signs: bool = field(factory=console.has_suit_signs)
    color: bool = field(factory=console.has_color)

    def name_of(self, seats: Iterable[int]) -> str:
        return self.words.joined(self.names[seat] for seat in seats)

    def say(self, line: object = "") -> None:
        print(self._styled(str(line)))

    def table(self, state: Any, seat: int | None) -> None:
        drawn = text(self.game, state, seat, names=self.names, signs=self.signs, color=self.color)
        print(f"\n{drawn}")

    def columns(self, entries: Sequence[str]) -> None:
        """Print the entries downwards, in as many columns as there is room for."""
        width = max(map(self._width, entries)) + 3
        across = max(shutil.get_terminal_size().columns // width, 1)
        rows = math.ceil(len(entries) / across)
        for row in range(rows):
            padded = [entry + " " * (width - self._width(entry)) for entry in entries[row::rows]]
            self.say("".join(padded).rstrip())

    def _width(self, line: str) -> int:
        return len(evolve(self, color=False)._styled(line))

    def _styled(self, line: str) -> str:
        def card(found: re.Match[str]) -> str:
            return face(Card(found[0]), signs=self.signs, color=self.color)

        return WRITTEN_CARD.sub(card, printable(line))


def seat_names(words: Words, players: int) -> list[str]:
    return [words.phrase("Seat {number}", number=seat) for seat in range(players)]


def paragraph(words: str, first: str = "", later: str = "") -> None:
    """Print text in lines that fit, with a margin for the first line and one for the later."""
    width = min(shutil.get_terminal_size().columns, 100)
    for line in textwrap.wrap(words, width, initial_indent=first, subsequent_indent=later):
        print(printable(line))
