"""The steps of a replay."""

from typing import Any, Generic

from attrs import frozen

from cardrules.core.cards import NO_CARDS, Cards, gather
from cardrules.core.game import Game, M, V
from cardrules.frontend.records.entries import SitOut, move_of, mover_of
from cardrules.frontend.seen.events import Change, Event, opening_deal
from cardrules.frontend.seen.table import SeenZone, seen_zone, sees


@frozen
class Step(Generic[M, V]):
    """One step of a match, as a seat saw it."""

    mover: int | None
    """The seat that moved or sat out. ``None`` in the first step, which shows the start."""
    move: M | SitOut | None
    """``None`` in the first step, and for another seat's move that is secret or plays a card
    which this one didn't see."""
    events: tuple[Event, ...]
    """What the move did."""
    view: V
    """The seat's view after the move."""
    table: tuple[SeenZone, ...]
    """The zones after the move."""


@frozen
class Watcher:
    """Someone who is shown a replay."""

    game: Game
    seat: int | None
    eyes: set[int]
    """The seats to which a zone must be open. With none, every card and move is shown."""
    staged: bool

    def start(self, state: Any) -> Step[Any, Any]:
        deal = opening_deal(self.game, state, self.eyes) if self.staged else ()
        return Step(None, None, deal, self.game.view(state, self.seat), self._table(state))

    def step(self, before: Any, entry: Any, after: Any) -> Step[Any, Any]:
        change, mover = Change.of(self.game, before, entry, after), mover_of(before, entry)
        is_told = self.eyes <= {mover} or (not change.is_secret and self._sees_its_cards(change))
        return Step(
            mover,
            move_of(entry) if is_told else None,
            change.events(self.eyes, self.staged),
            self.game.view(after, self.seat),
            self._table(after),
        )

    def _table(self, state: Any) -> tuple[SeenZone, ...]:
        return tuple(seen_zone(zone, self.eyes) for zone in self.game.zones(state))

    def _sees_its_cards(self, change: Change) -> bool:
        """Whether each card that a move plays is seen before it, during it or after it."""
        unseen: Cards = NO_CARDS if change.move.cards_are_spoken else change.move.cards
        known_before = gather(card for z in self.game.zones(change.before) for card in z.shown)
        for state in (change.after, change.before, *change.stages()):
            for zone in self.game.zones(state) if unseen else ():
                unseen -= zone.cards if sees(self.eyes, zone) else gather(zone.shown) - known_before
        return not unseen
