"""What is told after each move."""

from typing import Any

from cardrules.cli.scores import score_sheet
from cardrules.cli.screen import Screen
from cardrules.core.scoring import Result
from cardrules.core.zones import Announcement
from cardrules.frontend import Moved, Step


def narrate(screen: Screen, step: Step[Any, Any]) -> None:
    """Print a line for the move, and then what is announced and scored."""
    if step.mover is None:
        return
    move = screen.said(step.move) if step.move else screen.words.phrase("a hidden move")
    drawn = [
        f" ({screen.words.cards([card])})"
        for event in step.events
        if isinstance(event, Moved) and event.target == f"hand-{step.mover}" and event.count == 1
        for card in event.cards
    ]
    screen.line(f"{screen.names[step.mover]}: {move}{''.join(drawn)}")
    for event in step.events:
        if isinstance(event, Announcement):
            screen.line(f"  * {screen.said(event)}")
        elif isinstance(event, Result):
            for line in ["", *score_sheet(screen, event, step.view), ""]:
                screen.line(line)
