"""What a person can type: a move, its number in a list, or a keyword such as ``help``."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cardrules.cli.screen import Screen
from cardrules.core.errors import ParseError
from cardrules.frontend import Moved, Record, distinct, events
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.say import some_cards

_Effect = tuple[tuple[str, str, int], ...]
"""How many cards go from which zone to which."""

PAGE = 60
_SHORT = {"": "help", "?": "help", "q": "quit", "exit": "quit"}


class Menu:
    """It grows a page at a time, since the moves may be too many to list."""

    def __init__(self, screen: Screen, record: Record) -> None:
        self.record, self._screen, self._seat = record, screen, record.state.to_move
        self._view = record.view(self._seat)
        self._offered = distinct(record.legal_moves(), hand=self._view.hand)
        self._reach = 0
        self.entries: list[tuple[str, Any]] = []
        """The moves shown so far, each after its label."""

    def show_more(self) -> None:
        """Show the next page, or after the last one, all the moves again."""
        shown, self._reach = len(self.entries), self._reach + PAGE
        found = self._offered[: self._reach + 1]
        self.entries = self._labelled(found[: self._reach])
        lines = [f"{number:3}. {label}" for number, (label, _) in enumerate(self.entries, 1)]
        self._screen.columns(lines[shown:] or lines)
        if len(found) > self._reach:
            print(self._screen.words.phrase("Type more to see more moves, or type any move out."))

    def choose(self, answer: str) -> Any:
        """The move that a number or some words stand for. One that is typed may be illegal."""
        screen, number = self._screen, answer.rstrip(".")
        numbered = {str(number): move for number, (_, move) in enumerate(self.entries, 1)}
        if number in numbered:
            return numbered[number]
        if number.isdigit():
            raise ParseError.because(
                "bad-move/not-listed",
                "Choose a number from 1 to {count}, or type help.",
                count=len(numbered),
            )
        for label, move in self.entries:
            if answer.lower() == screen.styled(label, color=False).lower():
                return move
        return self.record.read_move(self._seat, answer, language=screen.language)

    def _labelled(self, moves: Sequence[Any]) -> list[tuple[str, Any]]:
        """Moves with the same words are one, unless they move other numbers of cards about."""
        screen, said = self._screen, list(map(self._screen.said, moves))
        times, different = Counter(said), dict[tuple[str, _Effect], Any]()
        for words, move in zip(said, moves, strict=True):
            different.setdefault((words, self._effect(move) if times[words] > 1 else ()), move)
        times, entries = Counter(words for words, _ in different), []
        for (words, effect), move in different.items():
            cards = some_cards(screen.words, sum(count for _, _, count in effect))
            entries.append((f"{words} ({cards})" if times[words] > 1 else words, move))
        return entries

    def _effect(self, move: Any) -> _Effect:
        game = self.record.game
        guess = game.sample(self._view, 0)  # The real state would tell of what is hidden.
        happen = events(game, guess, move, self._seat)
        return tuple(sorted((e.source, e.target, e.count) for e in happen if isinstance(e, Moved)))


def keyword_for(words: Language, typed: str) -> str | None:
    """The English keyword that was typed, in English or in the player's language."""
    typed = typed.lower()
    for keyword, (translated, _) in _keywords(words).items():
        if typed in (keyword, translated.lower()):
            return keyword
    return _SHORT.get(typed)


def show_help(screen: Screen, example: object) -> None:
    words = screen.words
    screen.line(
        words.phrase("Type a move's number, or the move itself, such as: {move}", move=example)
    )
    screen.paragraph(words.phrase("Cards are written like QH, 10d or 7s."))
    width = max(len(keyword) for keyword, _ in _keywords(words).values())
    for keyword, meaning in _keywords(words).values():
        screen.line(f"  {keyword:{width}}  {meaning}")


def _keywords(words: Language) -> dict[str, tuple[str, str]]:
    return {
        "hint": (words.phrase("hint"), words.phrase("ask which moves look best")),
        "undo": (words.phrase("undo"), words.phrase("take back your last move")),
        "more": (words.phrase("more"), words.phrase("list more moves")),
        "rules": (words.phrase("rules"), words.phrase("show the rules in force")),
        "help": (words.phrase("help"), words.phrase("show this")),
        "quit": (words.phrase("quit"), words.phrase("leave the match")),
    }
