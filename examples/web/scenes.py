"""The table at each stage of each move, for the page to show one after another."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from attrs import evolve
from words import listed

from cardrules import Announcement, Game, describe, frontend
from cardrules.frontend import Moved, SeenZone

Step: TypeAlias = frontend.Step[Any, Any]


def scene(
    game: Game, view: Any, zones: Sequence[SeenZone], names: list[str], language: str
) -> dict[str, Any]:
    """One moment of a match, with the words to write on it."""
    choosing = _seats_choosing(game, view)
    if choosing and not view.sealed_choices:  # Until someone has chosen, a view names one seat.
        everybody = listed([names[seat] for seat in choosing], language)
        names = [everybody] * len(names)
    return {
        # The results are on the score sheets. Without them, a scene's size doesn't grow.
        "view": frontend.to_data(view) | {"results": []},
        "scored": len(view.results),
        "over": view.is_over,
        "choosing": choosing,
        "status": frontend.say(view, language=language, names=names),
        "zones": [
            frontend.to_data(zone) | {"caption": frontend.say(zone, language=language, signs=True)}
            for zone in zones
        ],
    }


def scenes(
    game: Game, steps: Sequence[Step], first: int, names: list[str], language: str
) -> list[object]:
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
            found.append(scene(game, view, zones, names, language) | action)
    return found


def _seats_choosing(game: Game, view: Any) -> list[int]:
    """In a sealed phase, the seats that have yet to choose."""
    if not describe(game).is_sealed(view):
        return []
    chosen = [choice.seat for choice in view.sealed_choices if choice.is_made]
    return [seat for seat in range(view.players) if seat not in (*chosen, *view.seats_out_of_round)]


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
        if moved.source != moved.target and (source := zones.get(moved.source)):
            cards = tuple(card for card in source.cards if card not in moved.cards)
            shown = tuple(card for card in source.shown if card not in moved.cards)
            count = source.count - moved.count
            zones[source.id] = evolve(source, cards=cards, shown=shown, count=count)
    for moved in stage:
        if moved.zone and moved.target != "deck":
            zones[moved.target] = moved.zone
    return tuple(zones.values())
