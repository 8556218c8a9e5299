"""What a person can type besides a move, and the help that lists it."""

from cardrules.cli.screen import Screen
from cardrules.frontend.words.language import Language

_SHORT = {"": "help", "?": "help", "q": "quit", "exit": "quit"}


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
