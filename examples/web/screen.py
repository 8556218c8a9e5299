"""All that a seat is sent. A replay is safe to share, and the record never is."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from names import name_of
from picking import choices
from scenes import Step, scene, scenes
from sheets import rules_sheet
from tables import Table
from words import translate

from cardrules import Announcement, Cards, Game, describe, frontend

LOG_LENGTH = 12
"""The moves in the log. Someone who has missed more is not shown the earlier ones being made."""


def seen_from(table: Table, seat: int, language: str, since: str) -> dict[str, object]:
    """`since` is the version that the seat has already, if any."""
    record, names = table.record, names_at(table, language)
    called = [name or translate("A free seat", language) for name in names]
    first = max(len(record.moves) - LOG_LENGTH, 0)
    steps = record.replay(seat, since=first, staged=True)
    plain_steps = record.replay(seat, since=first + 1)
    view, unseen = steps[-1].view, max(table.first_step_after(since) - first, 0)
    seen = scene(record.game, view, steps[-1].table, called, language) | {
        "version": table.version,
        "at": len(record.moves),
        "game": record.game.NAME,
        "title": frontend.say(record.game, language=language),
        "names": names,
        "levels": [level and translate(level, language) for level in record.headers["bots"]],
        "sides": view.rules.sides_of(view.players),
        "scenes": scenes(record.game, steps, unseen, called, language),
        "log": [_log_entry(step, called, language) for step in plain_steps],
        "drawn": _just_drawn(steps) | _just_received(steps),
        "sealed": _own_choice(record.game, view, language),
        "played_by": _played_by(table, steps),
        "choices": choices(table, seat, language),
        "targets": [kind.target_zone for kind in describe(record.game).moves if kind.target_zone],
        "rules": rules_sheet(record.game, view.rules, view.players, language),
    }
    if table.free:
        seen["status"] = translate("Waiting for players", language)
    return seen


def names_at(table: Table, language: str) -> list[str | None]:
    """What each seat is called. A free one has no name."""
    seats, headers = range(table.record.state.players), table.record.headers
    return [None if seat in table.free else name_of(seat, headers, language) for seat in seats]


def _log_entry(step: Step, names: list[str], language: str) -> dict[str, object]:
    def say(thing: object) -> str:
        return frontend.say(thing, language=language, names=names, signs=True)

    words, *said = say(step).split("\n")
    if step.move is not None:  # The move tells where the cards went.
        said = [say(event) for event in step.events if isinstance(event, Announcement)]
    return {
        "mover": step.mover,
        "move": step.move,
        "events": step.events,
        "words": words,
        "said": said,
    }


def _own_choice(game: Game, view: Any, language: str) -> dict[str, object] | None:
    """The move that the seat has chosen in a sealed phase, while others have yet to choose."""
    for choice in view.sealed_choices:
        if choice.move is not None:
            move = game.parse_move(choice.move)
            return {"cards": move.cards, "words": frontend.say(move, language=language, signs=True)}
    return None


def _played_by(table: Table, steps: Sequence[Step]) -> dict[str, dict[str, int]]:
    """By round, the seat that played each card which these steps show in a taken trick."""
    taken = {
        (step.view.round, card)
        for step in steps
        for zone in step.table
        if zone.kind == "trick" or "tricks" in zone.facts
        for card in zone.cards
    }
    found: dict[str, dict[str, int]] = {}
    is_secret = describe(table.record.game).is_secret
    for state, move in table.history():
        if not taken:
            break
        cards = () if is_secret(state, move) else move.cards
        for card in [card for card in cards if (state.round, card) in taken]:
            found.setdefault(str(state.round), {})[str(card)] = state.to_move
            taken.remove((state.round, card))
    return found


def _just_drawn(steps: Sequence[Step]) -> Cards:
    """The cards that have come to the hand in the turn that the seat is still taking."""
    now = steps[-1].view
    start = now
    for step in reversed(steps):
        if step.view.to_move != now.seat or step.view.round != now.round:
            break
        start = step.view
    return Cards(now.hand - start.hand)


def _just_received(steps: Sequence[Step]) -> Cards:
    """The cards that sealed choices have brought to the hand, until the seat moves again."""
    now = steps[-1].view
    for before, step in reversed(list(pairwise(steps))):
        if before.view.sealed_choices and before.view.round == now.round:
            return Cards(now.hand - before.view.hand)
        if step.mover == now.seat:
            break
    return Cards()
