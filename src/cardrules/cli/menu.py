"""The numbered list of moves that a person chooses from."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cardrules.cli.screen import Screen
from cardrules.core.errors import ParseError
from cardrules.core.move_lists import LazyMoves
from cardrules.frontend import Moved, distinct, events, read_move, table
from cardrules.frontend.words.say import some_cards

PAGE = 60


class Menu:
    """It grows a page at a time, since the moves may be too many to list."""

    def __init__(self, screen: Screen, state: Any, legal: Sequence[Any]) -> None:
        self._screen, self._state, self._legal = screen, state, legal
        self._offered = self._without_repeats()
        self.moves: Sequence[Any] = ()
        """Those shown so far."""

    def show_more(self) -> None:
        """Show the next page, or after the last one, all the moves again."""
        before = len(self.moves)
        found = self._offered[: before + PAGE + 1]
        self.moves = found[: before + PAGE]
        entries = [f"{number:3}. {label}" for number, label in enumerate(self._labels(), 1)]
        self._screen.columns(entries[before:] or entries)
        if len(found) > len(self.moves):
            print(self._screen.words.phrase("Type more to see more moves, or type any move out."))

    def choose(self, answer: str) -> Any:
        """The move that a number or some words stand for. One that is typed may be illegal."""
        screen, number = self._screen, answer.rstrip(".")
        numbered = {str(number): move for number, move in enumerate(self.moves, 1)}
        if number in numbered:
            return numbered[number]
        if number.isdigit():
            raise ParseError.because(
                "bad-move/not-listed",
                "Choose a number from 1 to {count}, or type help.",
                count=len(numbered),
            )
        for move, label in zip(self.moves, self._labels(), strict=True):
            if answer.lower() == screen.styled(label, color=False).lower():
                return move
        view = screen.game.view(self._state, self._state.to_move)
        return read_move(screen.game, view, answer, language=screen.language)

    def _without_repeats(self) -> Sequence[Any]:
        """Like cards make the same move, unless they lie at different depths in a pile."""
        if isinstance(self._legal, LazyMoves):
            return distinct(self._legal)
        zones = table(self._screen.game, self._state, self._state.to_move)
        piled = {card for zone in zones if zone.kind == "pile" for card in zone.cards}
        kept = set(distinct(self._legal))
        return [move for move in self._legal if move in kept or piled.intersection(move.cards)]

    def _labels(self) -> list[str]:
        """Moves with the same words are told apart by how many cards they move."""
        said = [self._screen.said(move) for move in self.moves]
        times = Counter(said)
        return [
            f"{words} ({self._cards_moved(move)})" if times[words] > 1 else words
            for words, move in zip(said, self.moves, strict=True)
        ]

    def _cards_moved(self, move: Any) -> str:
        happen = events(self._screen.game, self._state, move, self._state.to_move)
        count = sum(event.count for event in happen if isinstance(event, Moved))
        return some_cards(self._screen.words, count)
