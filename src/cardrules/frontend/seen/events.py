"""What a move does to the table, as one seat sees it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

from cardrules.core.cards import Card
from cardrules.core.description import describe
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.positions import check_type
from cardrules.core.scoring import Result
from cardrules.core.zones import Announcement, Zone
from cardrules.frontend.seen.table import SeenZone, eyes_of, seen_zone, sees

_STAGED: Any = {"eq": False, "repr": False, "metadata": {"staged": True}}


@frozen
class Moved:
    """Cards go from one zone to another."""

    source: str
    """The id of a zone, or ``"deck"`` when a round is dealt."""
    target: str
    cards: tuple[Card, ...]
    """Empty if the seat can't see which they are."""
    count: int
    stage: int | None = field(default=None, kw_only=True, **_STAGED)
    """In staged events, the number of the stage, from 0. Those of one stage happen together."""
    zone: SeenZone | None = field(default=None, kw_only=True, **_STAGED)
    """In staged events, the target as this stage leaves it. It may be gone after the move."""


Event: TypeAlias = Moved | Announcement | Result
"""Something that a move does."""


def events(
    game: Game[S, M, V, R],
    state: S,
    move: M | str | None,
    seat: int | None,
    *,
    staged: bool = False,
) -> tuple[Event, ...]:
    """What a move does, as a seat sees it: cards moved, announcements, and a round's result.

    Of another seat's secret move, they tell only what the table shows afterwards.

    >>> from cardrules import rummy
    >>> events(rummy, rummy.new_game(), "draw stock", seat=1)
    (Moved(source='stock', target='hand-0', cards=(), count=1),)

    :param game: A game or a variant.
    :param state: The state before the move.
    :param move: A move or its text. If `staged`, ``None`` gives the deal that lays out `state`.
    :param seat: Who is looking. ``None`` is a spectator.
    :param staged: Tell each stage of the move in turn, and not only where the cards end up. A
        trick's last card then reaches the middle before the trick is collected.
    """
    check_game(game)
    check_type(state, game.State)
    eyes = eyes_of(seat, state.players)
    if staged and move is None:
        return tuple(_stage(0, (), game.zones(state), state, eyes))
    played: Any = game.parse_move(move) if isinstance(move, str) else move
    after = game.apply(state, played)
    results = after.results[len(state.results) :]
    is_secret = is_kept_from(seat, game, state, played)
    if staged and not is_secret:
        return (*_in_stages(game, state, played, after, eyes), *results)
    sources, zones = _sources(game, state, after), game.zones(after)
    moved = _stage(0, sources, zones, after, eyes) if staged else _movements(sources, zones, eyes)
    said = game.announcements(state, played, after)
    return (*(_net(list(moved)) if is_secret else moved), *said, *results)


def is_kept_from(seat: int | None, game: Game, state: Any, move: Any) -> bool:
    """Whether the move is another seat's secret."""
    return seat != state.to_move and describe(game).is_secret(state, move)


def _net(movements: list[Moved]) -> Iterator[Moved]:
    """Of cards that go unseen, tell only how many each zone ends up gaining or losing."""
    gains: Counter[str] = Counter()
    for moved in movements:
        if moved.cards:
            yield moved
        else:
            gains.update({moved.source: -moved.count, moved.target: moved.count})
    into = {moved.target: moved for moved in movements}
    ways = zip(sorted((-gains).elements()), sorted(gains.elements()), strict=True)
    for (source, target), count in Counter(ways).items():
        yield evolve(into[target], source=source, cards=(), count=count)


def _in_stages(game: Any, start: Any, move: Any, end: Any, eyes: set[int]) -> Iterator[Event]:
    """The cards of each stage, and then the announcements that have come true with it."""
    stages = game.stages(start, move) if callable(getattr(game, "stages", None)) else ()
    unsaid = list(game.announcements(start, move, end))
    for number, (before, after) in enumerate(pairwise([start, *stages, end])):
        yield from _stage(number, _sources(game, before, after), game.zones(after), after, eyes)
        for announcement in game.announcements(start, move, after):
            if announcement in unsaid:
                yield unsaid.pop(unsaid.index(announcement))


def _stage(
    number: int, before: Sequence[Zone], after: Sequence[Zone], state: Any, eyes: set[int]
) -> Iterator[Moved]:
    def dealing_order(zone: Zone) -> int:
        if zone.kind == "hand" and zone.owner is not None:
            return int((zone.owner - state.match.first) % state.players)
        return int(state.players + (zone.kind == "stock"))

    targets = {zone.id: zone for zone in sorted(after, key=dealing_order)}
    shown = {zone.id: zone.shown for zone in before}
    for moved in _movements(before, list(targets.values()), eyes):
        target = targets[moved.target]
        known = tuple(card for card in shown.get(moved.source, ()) if card in target.shown)
        cards = moved.cards or (known if len(known) == moved.count else ())
        yield evolve(moved, cards=cards, stage=number, zone=seen_zone(target, eyes))


def _sources(game: Game, before: Any, after: Any) -> Sequence[Zone]:
    """Where the cards come from. A new round's come from no zone, but from the deck."""
    return game.zones(before) if after.round == before.round else ()


def _movements(before: Sequence[Zone], after: Sequence[Zone], eyes: set[int]) -> Iterator[Moved]:
    """Go zone by zone, never card by card, as the order of hidden cards would show."""
    placed = {card for zone in before for card in zone.cards}
    dealt = [card for zone in after for card in zone.cards if card not in placed]
    deck = Zone("deck", "stock", None, dealt, (), "Deck")
    for source in sorted([*before, deck], key=lambda zone: zone.kind == "stock"):
        leaving = set(source.cards)
        targets = [z for z in after if z.id != source.id and not leaving.isdisjoint(z.cards)]
        # Cards that were seen can be followed out of sight, unless they part ways there.
        followed = sees(eyes, source) and sum(not sees(eyes, z) for z in targets) == 1
        for target in targets:
            moved = leaving.intersection(target.cards)
            seen = target.cards if sees(eyes, target) else source.cards if followed else ()
            yield Moved(source.id, target.id, tuple(c for c in seen if c in moved), len(moved))
