"""The numbered actions of a game: one to pick each card, and one to commit to each sort of move."""

from collections.abc import Iterable
from itertools import groupby, islice
from typing import Any

from cardrules.core.cards import Card, Cards
from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.core.moves import BaseMove, Deal
from cardrules.core.moves._notation import field_names, fillings, written

_MOST_COMMITS_OF_A_KIND = 1000
_PLACEHOLDERS: dict[type, str] = {Card: "CARD", Cards: "CARDS"}


class Actions:
    """Their names and numbers. `seen` adds the moves that the game's ``Move`` doesn't foretell."""

    def __init__(self, game: Game, deck: Cards, seen: Iterable[BaseMove]) -> None:
        seen = set(seen)
        kinds: set[Any] = {Deal, *describe(game).moves, *map(type, seen)}
        numbers = range(len(deck) // 3 + 1)  # Enough to count the melds or tricks of a deck.
        names = {name for kind in kinds for name in _commit_names(kind, numbers)}
        commits = sorted(names | set(map(commit_name, seen)), key=_numbers_in_order)

        self.deck, self.cards = deck, tuple(deck)
        picks = [f"pick {card}" for card in deck]
        self.names = (*picks, *commits, "(restart)", "(skip)", "(other)")
        self.picks = {card: number for number, card in enumerate(deck)}
        self.commits = {name: number for number, name in enumerate(commits, len(deck))}
        self.restart, self.skip, self.other = range(len(self.names))[-3:]


def commit_name(move: BaseMove) -> str:
    """A move's text without its cards.

    >>> from cardrules import casino
    >>> commit_name(casino.parse_move("build 10 on 7C with 3H"))
    'build 10 on CARDS with CARD'
    """
    if _writes_its_own_text(type(move)):
        cards = set(map(str, move.cards))
        words = ["CARDS" if word in cards else word for word in str(move).split()]
        return " ".join(word for word, _ in groupby(words))
    fields = {name: getattr(move, name) for name in field_names(move.form)}
    return written(type(move), {name: _PLACEHOLDERS.get(type(v), v) for name, v in fields.items()})


def _writes_its_own_text(kind: type[BaseMove]) -> bool:
    return kind.__str__ is not BaseMove.__str__


def _commit_names(kind: Any, numbers: range) -> list[str]:
    if _writes_its_own_text(kind):
        return []
    of_type = {int: numbers, **{cls: [word] for cls, word in _PLACEHOLDERS.items()}}
    filled = list(islice(fillings(kind, of_type), _MOST_COMMITS_OF_A_KIND + 1))
    if len(filled) > _MOST_COMMITS_OF_A_KIND:
        return []
    return [written(kind, fields) for fields in filled]


def _numbers_in_order(name: str) -> tuple[list[str], str]:
    """A key that sorts ``bid 9`` before ``bid 10``."""
    return [word.zfill(30) if word.isdigit() else word for word in name.split()], name
