"""Tables, moves and scores, written for the terminal."""

import math
import re
import shutil
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from cardrules.cli import console
from cardrules.core.cards import Card
from cardrules.core.game import Game
from cardrules.core.scoring import Result
from cardrules.core.zones import Announcement
from cardrules.frontend import Event, Moved, text
from cardrules.frontend.card_text import WRITTEN_CARD, face, printable

_MOST_CARDS_NAMED = 4


@frozen
class Screen:
    game: Game
    names: Sequence[str]
    signs: bool
    color: bool

    @classmethod
    def of(cls, game: Game, names: Sequence[str]) -> "Screen":
        return cls(game, names, console.has_suit_signs(), console.has_color())

    def say(self, line: object = "") -> None:
        """Print a line, with its cards as they look on the table."""
        print(self.styled(line))

    def styled(self, line: object) -> str:
        def card(found: re.Match[str]) -> str:
            return face(Card(found[0]), signs=self.signs, color=self.color)

        return WRITTEN_CARD.sub(card, printable(str(line)))

    def columns(self, entries: Sequence[str]) -> None:
        """Print the entries downwards, in as many columns as there is room for."""
        width = max(map(len, entries)) + 4
        across = max(shutil.get_terminal_size().columns // width, 1)
        rows = math.ceil(len(entries) / across)
        for row in range(rows):
            print("".join(self._padded(entry, width) for entry in entries[row::rows]).rstrip())

    def _padded(self, line: str, width: int) -> str:
        visible = len(evolve(self, color=False).styled(line))
        return self.styled(line) + " " * (width - visible)

    def table(self, state: Any, seat: int | None) -> None:
        drawn = text(self.game, state, seat, names=self.names, signs=self.signs, color=self.color)
        print(f"\n{drawn}")

    def step(self, mover: int, move: object, events: Sequence[Event], after: Any) -> None:
        """A line for the move, and then what is announced and scored."""
        drawn = [
            str(card)
            for event in events
            if isinstance(event, Moved) and event.target == f"hand-{mover}" and event.count == 1
            for card in event.cards
        ]
        self.say(
            f"{self.names[mover]}: {move or 'a hidden move'}" + "".join(f" ({c})" for c in drawn)
        )
        for event in events:
            if isinstance(event, Announcement):
                about = "" if event.seat is None else f"{self.names[event.seat]}: "
                self.say(f"  * {about}{event.text}")
            elif isinstance(event, Result):
                for line in self._score(event, after):
                    self.say(line)

    def _score(self, result: Result, after: Any) -> Iterator[str]:
        yield ""
        yield f"Score of round {after.round + 1}"
        for seat, name in enumerate(self.names):
            yield f"  {name}: {result.points[seat]}, for a total of {after.scores[seat]}"
            for item in result.items:
                if item.seat == seat:
                    few = len(item.cards) <= _MOST_CARDS_NAMED
                    cards = str(item.cards) if few else f"{len(item.cards)} cards"
                    yield f"    {item.points:3} {item.code.replace('_', ' ')}" + (
                        cards and f" ({cards})"
                    )
        yield ""

    def outcome(self, state: Any) -> None:
        winners = " and ".join(self.names[seat] for seat in state.winners)
        verb = "wins" if len(state.winners) == 1 else "share the win"
        self.say(f"{winners} {verb}. Final scores: {', '.join(map(str, state.scores))}.")
