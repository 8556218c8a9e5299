"""The score sheet of a round, and the outcome of a match."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardrules.cli.screen import Screen
from cardrules.core.cards import gather
from cardrules.core.scoring import Item, Result
from cardrules.frontend.words.say import some_cards

_MOST_CARDS_NAMED = 4


def score_sheet(screen: Screen, result: Result, after: Any) -> Iterator[str]:
    yield screen.words.phrase("Score of round {round}", round=after.round + 1)
    for side in after.rules.sides_of(after.players):
        yield "  " + screen.words.phrase(
            "{side}: {points}, for a total of {total}",
            side=screen.name_of(side),
            points=result.points[side[0]],
            total=after.scores[side[0]],
        )
        yield from (_item_line(screen, item) for item in _pooled(result.items, side))


def _pooled(items: Sequence[Item], side: Sequence[int]) -> Iterator[Item]:
    """A side's items, with those of one code added up."""
    own = [item for item in items if item.seat in side]
    for code in dict.fromkeys(item.code for item in own):
        alike = [item for item in own if item.code == code]
        points, cards = sum(item.points for item in alike), gather(item.cards for item in alike)
        yield Item(code, side[0], points, cards)


def _item_line(screen: Screen, item: Item) -> str:
    line = f"    {item.points:3} {screen.said(item)}"
    if len(item.cards) > _MOST_CARDS_NAMED:
        return f"{line} ({some_cards(screen.words, len(item.cards))})"
    return f"{line} ({screen.words.cards(item.cards)})" if item.cards else line


def outcome(screen: Screen, state: Any) -> str:
    words, sides = screen.words, state.rules.sides_of(state.players)
    scores = [str(state.scores[side[0]]) for side in sides]
    if len(sides) < state.players:
        scores = [
            words.phrase("{total} to {side}", total=total, side=screen.name_of(side))
            for total, side in zip(scores, sides, strict=True)
        ]
    final = words.phrase("Final scores: {scores}.", scores=", ".join(scores))
    return f"{_verdict(screen, [side for side in sides if side[0] in state.winners])} {final}"


def _verdict(screen: Screen, winners: Sequence[Sequence[int]]) -> str:
    names = screen.name_of([seat for side in winners for seat in side])
    if len(winners) > 1:
        return screen.words.phrase("{names} share the win.", names=names)
    if len(winners[0]) > 1:
        return screen.words.phrase("{names} win together.", names=names)
    return screen.words.phrase("{name} wins.", name=names)
