"""What is told after each move: what happened, who is out, the score, and who has won."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from cardrules.cli.screen import Screen
from cardrules.core.cards import gather
from cardrules.core.scoring import Item, Result
from cardrules.core.zones import Announcement
from cardrules.frontend import Moved, SitOut, Step
from cardrules.frontend.words.say import some_cards

_MOST_CARDS_NAMED = 4


def narrate(screen: Screen, steps: Sequence[Step[Any, Any]]) -> None:
    """Tell each step of a replay but the first, which gives the position before them."""
    for before, step in pairwise(steps):
        screen.line(_move_line(screen, step))
        for line in _news(screen, before, step):
            screen.line(f"  * {line}")
        for result in [event for event in step.events if isinstance(event, Result)]:
            for line in ["", *_score_sheet(screen, result, step.view), ""]:
                screen.line(line)


def _move_line(screen: Screen, step: Step[Any, Any]) -> str:
    if isinstance(step.move, SitOut):
        return _departure(screen, step.move.seat, for_good=step.move.for_good)
    assert step.mover is not None
    move = screen.said(step.move) if step.move else screen.words.phrase("a hidden move")
    drawn = [
        f" ({screen.words.cards(event.cards)})"
        for event in step.events
        if isinstance(event, Moved) and _is_a_draw(event, step)
    ]
    return f"{screen.names[step.mover]}: {move}{''.join(drawn)}"


def _news(screen: Screen, before: Step[Any, Any], step: Step[Any, Any]) -> Iterator[str]:
    """What a move brings about: cards that it doesn't name, seats that leave, and announcements."""
    for event in step.events:
        if isinstance(event, Moved) and _is_worth_telling(event, step):
            yield screen.said(event)
    for seat in _seats_leaving(before.view, step.view):
        if not isinstance(step.move, SitOut) or seat != step.move.seat:
            yield _departure(screen, seat, for_good=seat in step.view.seats_out_for_good)
    for event in step.events:
        if isinstance(event, Announcement) and not _repeats_the_sit_out(event, step):
            yield screen.said(event)


def _is_a_draw(moved: Moved, step: Step[Any, Any]) -> bool:
    """Whether the mover gets one card from a place that is no hand, and it is seen."""
    from_a_hand = moved.source.startswith("hand-")
    return len(moved.cards) == 1 and moved.target == f"hand-{step.mover}" and not from_a_hand


def _is_worth_telling(moved: Moved, step: Step[Any, Any]) -> bool:
    """Whether these cards are a gift, a theft or part of a hidden move, and not a mere deal."""
    if not moved.cards or _is_a_draw(moved, step) or "deck" in (moved.source, moved.target):
        return False
    if step.move is None:
        return True
    return moved.source.startswith("hand-") and not step.move.cards >= moved.cards


def _repeats_the_sit_out(announcement: Announcement, step: Step[Any, Any]) -> bool:
    return isinstance(step.move, SitOut) and announcement.code == "sit-out"


def _seats_leaving(before: Any, after: Any) -> Iterator[int]:
    for seat in after.seats_sitting_out:
        if seat in before.seats_out_for_good:
            continue
        was_out_of_round = before.round == after.round and seat in before.seats_sitting_out
        if seat in after.seats_out_for_good or not was_out_of_round:
            yield seat


def _departure(screen: Screen, seat: int, *, for_good: bool) -> str:
    if for_good:
        return screen.words.phrase("{name} is out of the match.", name=screen.names[seat])
    return screen.words.phrase("{name} is out of this round.", name=screen.names[seat])


def _marked(screen: Screen, score: str, side: Sequence[int], out: Sequence[int]) -> str:
    return screen.words.phrase("{score} (out)", score=score) if set(side) <= set(out) else score


def _score_sheet(screen: Screen, result: Result, after: Any) -> Iterator[str]:
    yield screen.words.phrase("Score of round {round}", round=after.round + 1)
    for side in after.rules.sides_of(after.players):
        score = screen.words.phrase(
            "{side}: {points}, for a total of {total}",
            side=screen.name_of(side),
            points=result.points[side[0]],
            total=after.scores[side[0]],
        )
        yield "  " + _marked(screen, score, side, after.seats_sitting_out)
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
    scores = []
    for side in sides:
        total = str(state.scores[side[0]])
        if len(sides) < state.players:
            total = words.phrase("{total} to {side}", total=total, side=screen.name_of(side))
        scores.append(_marked(screen, total, side, state.match.seats_out_for_good))
    final = words.phrase("Final scores: {scores}.", scores=", ".join(scores))
    return f"{_verdict(screen, [side for side in sides if side[0] in state.winners])} {final}"


def _verdict(screen: Screen, winners: Sequence[Sequence[int]]) -> str:
    if not winners:
        return screen.words.phrase("Nobody wins.")
    names = screen.name_of([seat for side in winners for seat in side])
    if len(winners) > 1:
        return screen.words.phrase("{names} share the win.", names=names)
    if len(winners[0]) > 1:
        return screen.words.phrase("{names} win together.", names=names)
    return screen.words.phrase("{name} wins.", name=names)
