"""Lines, lists and the table, in the player's language and with cards as they look."""

import math
import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from cardrules.cli import console
from cardrules.core.cards import Card
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.frontend import languages, say, text
from cardrules.frontend.card_text import WRITTEN_CARD, face, printable
from cardrules.frontend.words.catalogues import normal_code
from cardrules.frontend.words.language import Language


class Screen:
    def __init__(self, game: Game, language: str, players: int = 0) -> None:
        if not is_language(language):
            known = ", ".join(languages())
            message = f"There is no language {quote(language)}. The languages are {known}."
            raise InvalidSetup("bad-option", message)
        self.game, self.language, self.words = game, language, Language.of(language)
        self.names = [self.words.phrase("Seat {number}", number=seat) for seat in range(players)]
        self.signs, self.color = console.has_suit_signs(), console.has_color()

    def mark_bots(self, seats: Iterable[int], name: str) -> None:
        levels = {
            "random": self.words.phrase("random"),
            "easy": self.words.phrase("easy"),
            "hard": self.words.phrase("hard"),
        }
        for seat in seats:
            self.names[seat] += f" [{levels.get(name, name)}]"

    def said(self, thing: object) -> str:
        """The words for a move, an error, or anything else that ``frontend.say`` takes."""
        return say(thing, language=self.language, names=self.names or None)

    def name_of(self, seats: Iterable[int]) -> str:
        return self.words.listed([self.names[seat] for seat in seats])

    def line(self, words: str = "") -> None:
        print(self.styled(words, color=self.color))

    def note(self, words: str) -> None:
        """Print a line in which nothing is taken for a card, such as a file's name."""
        print(printable(words))

    def paragraph(self, words: str, first: str = "", later: str = "") -> None:
        """Print lines that fit, with one margin for the first line and one for the later ones."""
        width = min(shutil.get_terminal_size().columns, 100)
        for line in textwrap.wrap(words, width, initial_indent=first, subsequent_indent=later):
            print(printable(line))

    def columns(self, entries: Sequence[str]) -> None:
        """Print the entries downwards, in as many columns as there is room for."""
        width = max(map(self._width, entries)) + 3
        across = max(shutil.get_terminal_size().columns // width, 1)
        rows = math.ceil(len(entries) / across)
        for row in range(rows):
            padded = [entry + " " * (width - self._width(entry)) for entry in entries[row::rows]]
            self.line("".join(padded).rstrip())

    def table(self, state: Any, seat: int | None, *, face_up: bool = False) -> None:
        style: dict[str, Any] = {"signs": self.signs, "color": self.color, "face_up": face_up}
        print()
        print(text(self.game, state, seat, names=self.names, language=self.language, **style))

    def styled(self, words: str, *, color: bool) -> str:
        def card(found: re.Match[str]) -> str:
            return face(Card(found[0]), signs=self.signs, color=color)

        return WRITTEN_CARD.sub(card, printable(words))

    def _width(self, words: str) -> int:
        return len(self.styled(words, color=False))


def is_language(code: str) -> bool:
    """Ask once the game is loaded, since its module may add a language."""
    exact = normal_code(code)
    return exact in languages() or exact.partition("_")[0] in languages()
