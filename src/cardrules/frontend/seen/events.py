"""What a move does to the table, as one seat sees it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

from cardrules.core.cards import Card
from cardrules.core.description import describe
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.positions import check_type
from cardrules.core.scoring import Result
from cardrules.core.words import phrase
from cardrules.core.zones import Announcement, Zone
from cardrules.frontend.picking.turns import choosing
from cardrules.frontend.records.entries import EarlyChoice, SitOut, state_after
from cardrules.frontend.seen.table import SeenZone, eyes_of, seen_zone, sees

DECK = "deck"
"""The id for where cards are while they are in no zone."""

_STAGED: Any = {"eq": False, "repr": False, "metadata": {"staged": True}}


@frozen
class Moved:
    """Cards go from one zone to another.

    In staged events, the source is also the target when a zone's cards are turned over, shown or
    put in another order where they lie.
    """

    source: str
    """The id of a zone, or ``"deck"`` when a round is dealt."""
    target: str
    """The id of a zone. In staged events, it is ``"deck"`` for cards that leave the table."""
    cards: tuple[Card, ...]
    """Empty if the seat can't see which they are."""
    count: int
    """How many cards move."""
    stage: int | None = field(default=None, kw_only=True, **_STAGED)
    """In staged events, the number of the stage, from 0. Those of one stage happen together."""
    zone: SeenZone | None = field(default=None, kw_only=True, **_STAGED)
    """In staged events, the target as this stage leaves it. It may be gone after the move."""


Event: TypeAlias = Moved | Announcement | Result
"""Something that a move does."""


def events(
    game: Game[S, M, V, R],
    state: S,
    move: M | SitOut | str | None,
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
        return opening_deal(game, state, eyes)
    played = game.parse_move(move) if isinstance(move, str) else move
    return Change.of(game, state, played, state_after(game, state, played)).events(eyes, staged)


def opening_deal(game: Game, state: Any, eyes: set[int]) -> tuple[Moved, ...]:
    return tuple(_stage(0, (), _in_dealing_order(game, state), eyes))


@frozen
class Change:
    """A move or a `SitOut`, with the states on either side of it."""

    game: Game
    before: Any
    move: Any
    after: Any
    is_secret: bool

    @staticmethod
    def of(game: Game, before: Any, entry: Any, after: Any) -> "Change":
        if type(entry) is EarlyChoice:
            before, entry = choosing(game, before, entry.seat), entry.move
        is_secret = type(entry) is not SitOut and describe(game).is_secret(before, entry)
        return Change(game, before, entry, after, is_secret)

    def stages(self) -> Sequence[Any]:
        """The states that the move passes through."""
        stages = getattr(self.game, "stages", None)
        has_stages = callable(stages) and type(self.move) is not SitOut
        return stages(self.before, self.move) if stages and has_stages else ()

    def events(self, eyes: set[int], staged: bool) -> tuple[Event, ...]:
        results = self.after.results[len(self.before.results) :]
        is_kept_secret = self.is_secret and not eyes <= {self.before.to_move}
        if staged:
            return (*self._in_stages(eyes, is_kept_secret), *results)
        is_same_round = self.after.round == self.before.round
        sources = self.game.zones(self.before) if is_same_round else ()
        moved = list(_movements(sources, self.game.zones(self.after), eyes))
        return (*(_net(moved) if is_kept_secret else moved), *self._said(self.after), *results)

    def _said(self, state: Any) -> Sequence[Announcement]:
        """What has been announced by the time the move has led to this state."""
        if type(self.move) is SitOut:
            return [leaving(self.move)]
        return self.game.announcements(self.before, self.move, state)

    def _in_stages(self, eyes: set[int], is_kept_secret: bool) -> Iterator[Event]:
        """The cards of each stage, and then the announcements that have come true with it."""
        states = [self.before, *(() if is_kept_secret else self.stages()), self.after]
        unsaid, number = list(self._said(self.after)), 0
        for before, after in pairwise(states):
            sources, targets = self.game.zones(before), _in_dealing_order(self.game, after)
            if after.round != before.round:
                yield from _stage(number, sources, (), eyes)
                sources, number = (), number + 1
            moved = list(_stage(number, sources, targets, eyes))
            moved = list(_net(moved)) if is_kept_secret else moved
            yield from moved
            yield from _turned(number, sources, moved, targets, eyes)
            for announcement in self._said(after):
                if announcement in unsaid:
                    yield unsaid.pop(unsaid.index(announcement))
            number += 1


def leaving(sit_out: SitOut) -> Announcement:
    text = phrase("Out of the match.") if sit_out.for_good else phrase("Out of this round.")
    return Announcement("sit-out", sit_out.seat, text, details={"for_good": sit_out.for_good})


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


def _in_dealing_order(game: Game, state: Any) -> list[Zone]:
    def place(zone: Zone) -> int:
        if zone.kind == "hand" and zone.owner is not None:
            return int((zone.owner - state.match.first) % state.players)
        return int(state.players + (zone.kind == "stock"))

    return sorted(game.zones(state), key=place)


def _stage(
    number: int, before: Sequence[Zone], after: Sequence[Zone], eyes: set[int]
) -> Iterator[Moved]:
    targets = {zone.id: zone for zone in [_deck(before, without=after), *after]}
    for moved in _movements(before, list(targets.values()), eyes):
        yield evolve(moved, stage=number, zone=seen_zone(targets[moved.target], eyes))


def _deck(zones: Sequence[Zone], without: Sequence[Zone]) -> Zone:
    """The cards of some zones that are in none of the others."""
    placed = {card for zone in without for card in zone.cards}
    cards = [card for zone in zones for card in zone.cards if card not in placed]
    return Zone(DECK, "stock", None, cards, (), "Deck")


def _movements(before: Sequence[Zone], after: Sequence[Zone], eyes: set[int]) -> Iterator[Moved]:
    """Go zone by zone, never card by card, as the order of hidden cards would show."""
    sources = [*before, _deck(after, without=before)]
    for source in sorted(sources, key=lambda zone: zone.kind == "stock"):
        leaving = set(source.cards)
        targets = [z for z in after if z.id != source.id and not leaving.isdisjoint(z.cards)]
        # Cards that were seen can be followed out of sight, unless they part ways there.
        followed = sees(eyes, source) and sum(not sees(eyes, z) for z in targets) == 1
        for target in targets:
            moved = leaving.intersection(target.cards)
            if sees(eyes, target):
                seen = target.cards
            elif followed:
                seen = source.cards
            else:  # Cards that lie face down are named if all know them in both places.
                seen = source.shown if moved <= {*source.shown} & {*target.shown} else ()
            yield Moved(source.id, target.id, tuple(c for c in seen if c in moved), len(moved))


def _turned(
    number: int, before: Sequence[Zone], moved: list[Moved], after: Sequence[Zone], eyes: set[int]
) -> Iterator[Moved]:
    """A move onto itself for each zone that has been turned over, or that `moved` leaves wrong."""
    seen_before = {zone.id: seen_zone(zone, eyes) for zone in before if zone.cards}
    expected = after_stage(seen_before, moved)
    for zone in [seen_zone(zone, eyes) for zone in after if zone.cards]:
        is_turned = bool(seen_before.get(zone.id, zone).cards) != bool(zone.cards)
        if is_turned or cards_seen(expected[zone.id]) != cards_seen(zone):
            yield Moved(zone.id, zone.id, zone.cards, zone.count, stage=number, zone=zone)


def cards_seen(zone: SeenZone) -> tuple[object, ...]:
    """What staged events keep up to date in a zone. They don't follow its label or its facts."""
    return zone.count, zone.cards, zone.shown


def after_stage(zones: dict[str, SeenZone], stage: Iterable[Moved]) -> dict[str, SeenZone]:
    """The zones that have cards, by id, as a client has them after the events of one stage.

    It takes the cards out of every source, and then puts each event's `zone` in its place.
    """
    zones, targets = dict(zones), {}
    for moved in stage:
        if moved.source not in (DECK, moved.target):
            source = zones[moved.source]
            zones[moved.source] = evolve(
                source,
                count=source.count - moved.count,
                cards=tuple(card for card in source.cards if card not in moved.cards),
                shown=_still_shown(source.shown, moved.cards),
            )
        if moved.zone and moved.target != DECK:
            targets[moved.target] = moved.zone
    return {id: zone for id, zone in (zones | targets).items() if zone.count}


def _still_shown(shown: Sequence[Card], gone: Sequence[Card]) -> tuple[Card, ...]:
    """Nobody can tell like cards apart, so a hidden one that leaves counts as the shown one."""
    left = [card for card in shown if card not in gone]
    for hidden in [card for card in gone if card not in shown]:
        if alike := [card for card in left if card.face is hidden.face]:
            left.remove(min(alike))
    return tuple(left)
