"""The table at each stage of each move, for the page to show one after another."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from attrs import evolve

from cardrules import frontend
from cardrules.frontend import Announcement, Moved, SeenZone

Step: TypeAlias = frontend.Step[Any, Any]


def scene(view: Any, zones: Sequence[SeenZone], names: list[str], language: str) -> dict[str, Any]:
    """One moment of a match, with the words to write on it."""
    return {
        "view": view,
        "status": frontend.say(view, language=language, names=names),
        "zones": [
            frontend.to_data(zone) | {"caption": frontend.say(zone, language=language, signs=True)}
            for zone in zones
        ],
    }


def scenes(steps: Sequence[Step], first: int, names: list[str], language: str) -> list[object]:
    """The scenes of the staged steps from the `first` on, with what moves and is said in each."""
    found: list[object] = []
    for number, step in list(enumerate(steps))[first:]:
        before, stages = steps[max(number - 1, 0)], list(_stages(step))
        zones = before.table
        for count, (moved, said) in enumerate(stages, start=1):
            is_last = count == len(stages)
            zones = step.table if is_last else _after(moved, zones)
            words = [frontend.say(s, language=language, names=names, signs=True) for s in said]
            view = step.view if is_last else before.view
            action = {"moved": moved, "said": words, "midway": not is_last}
            found.append(scene(view, zones, names, language) | action)
    return found


def _stages(step: Step) -> Iterator[tuple[list[Moved], list[Announcement]]]:
    moved: list[Moved] = []
    said: list[Announcement] = []
    for event in step.events:
        if isinstance(event, Moved):
            if moved and event.stage != moved[0].stage:
                yield moved, said
                moved, said = [], []
            moved.append(event)
        elif isinstance(event, Announcement):
            said.append(event)
    yield moved, said


def _after(stage: list[Moved], before: Sequence[SeenZone]) -> tuple[SeenZone, ...]:
    """The zones when a stage's cards have left their sources and reached their targets."""
    zones = {zone.id: zone for zone in before}
    for moved in stage:
        if source := zones.get(moved.source):
            cards = tuple(card for card in source.cards if card not in moved.cards)
            shown = tuple(card for card in source.shown if card not in moved.cards)
            count = source.count - moved.count
            zones[source.id] = evolve(source, cards=cards, shown=shown, count=count)
    return tuple((zones | {moved.target: moved.zone for moved in stage if moved.zone}).values())
