"""The hooks of one variant. Each is called through a method that checks what it gives back."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

from attrs import fields, fields_dict, frozen

from cardrules.core.cards import Card, Cards
from cardrules.core.errors import IllegalMove, InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int, int_or_none
from cardrules.core.positions import check_seat
from cardrules.core.scoring import Item
from cardrules.core.zones import Announcement, Zone

_Hook = Callable[..., Any] | None


@frozen(kw_only=True, eq=False)
class HouseRules:
    """What one call of ``variant`` was given."""

    name: str
    forbid: _Hook = None
    bonus: _Hook = None
    deal: _Hook = None
    moves: tuple[Any, ...] = ()
    after: _Hook = None
    score: _Hook = None
    memo: Any = None
    zones: _Hook = None
    evaluate: _Hook = None
    after_round: _Hook = None
    announce: _Hook = None
    sealed_phases: tuple[str, ...] = ()
    switch: str | None = None
    """The name of the option that turns it on."""

    @property
    def hooks(self) -> frozenset[str]:
        """The names of those that were given."""
        given = [name for name in fields_dict(HouseRules) if getattr(self, name) not in (None, ())]
        return frozenset(given) - {"name", "switch"}

    @property
    def functions(self) -> dict[str, Any]:
        names = sorted(self.hooks - {"moves", "memo", "sealed_phases"})
        return {name: getattr(self, name) for name in names}

    @property
    def changes_play(self) -> bool:
        """Whether it does more to a match than forbid moves and add points."""
        return not self.hooks <= {"forbid", "bonus", "zones", "evaluate", "announce"}

    def check_allowed(self, state: Any, move: Any) -> None:
        if self.forbid and (reason := self.forbid(state, move)):
            if isinstance(reason, str):
                raise IllegalMove("house-rule", reason, variant=self.name)
            raise IllegalMove.because(
                "house-rule/no-reason", "A house rule forbids that.", variant=self.name
            )

    def offered(self, kind: Any, state: Any) -> list[Any]:
        hook, expected = f"{kind.__name__}.offered", f"a list of {kind.__name__} moves"
        given = kind.offered(state)
        return self._each(hook, expected, given, lambda move: type(move) is kind)

    def play(self, state: Any, move: Any, *, is_on: bool) -> Any:
        kind = type(move)
        if not (is_on and state.in_round) or move not in self.offered(kind, state):
            raise IllegalMove.because(
                "house-rule/not-offered",
                "'{move}' isn't allowed now.",
                variant=self.name,
                move=move,
            )
        return self._state(f"{kind.__name__}.play", state, move.play(state))

    def dealt(self, state: Any) -> Any:
        return self._state("deal", state, self.deal(state)) if self.deal else state

    def after_move(self, before: Any, move: Any, state: Any) -> Any:
        new = self.after(before, move, state) if self.after else state
        return new if new is state else self._state("after", state, new)

    def scored(self, state: Any) -> Any:
        if self.score is None:
            return state
        items = self._each("score", "a list of Items", self.score(state), _is_item)
        return state.end_round(self._items("score", items, state.players))

    def with_bonus(self, state: Any) -> Any:
        if self.bonus is None or (given := self.bonus(state)) is None:
            return state
        players = state.players
        if isinstance(given, Mapping):
            items = [Item("bonus", seat, points) for seat, points in given.items()]
        else:
            expected = f"Items, or points for each of the {players} seats"
            entries = self._each("bonus", expected, given, lambda _: True)
            if all(map(_is_item, entries)):
                items = entries
            elif len(entries) == players:
                items = [Item("bonus", seat, points) for seat, points in enumerate(entries)]
            else:
                raise self._wrong("bonus", expected, entries)
        return state.add_points([i for i in self._items("bonus", items, players) if i.points])

    def closed(self, state: Any) -> Any:
        """The closing position after ``after_round``, with the match decided anew."""
        if self.after_round is None:
            return state
        new = self._state("after_round", state, self.after_round(state))
        if new.in_round or new.round != state.round:
            raise self._wrong("after_round", "a state in which the round has ended", new.phase)
        return new.end_round(new.results[-1].items)

    def changed_zones(self, state: Any, usual: Sequence[Zone]) -> Sequence[Zone]:
        """What the hook gives, less any empty zone of the game's whose id it has used anew."""
        if self.zones is None:
            return usual
        given = self.zones(state, tuple(usual))
        zones = self._each("zones", "a list of Zones", given, lambda zone: isinstance(zone, Zone))
        for zone in zones:
            if not isinstance(zone.open_to, Collection):
                raise self._wrong("zones", "Zones whose open_to is a tuple of seats", zone.open_to)
        own_ids = {zone.id for zone in zones if zone not in usual}
        replaced = [zone for zone in usual if zone.id in own_ids and not zone.cards]
        return tuple(zone for zone in zones if zone not in replaced)

    def announced(self, before: Any, move: Any, after: Any) -> list[Announcement]:
        if self.announce is None or (given := self.announce(before, move, after)) is None:
            return []
        expected = "a list of Announcements"
        return self._each("announce", expected, given, lambda said: isinstance(said, Announcement))

    def worth(self, state: Any, seat: int) -> float:
        worth = self.evaluate(state, seat) if self.evaluate else None
        if not isinstance(worth, Real) or worth != worth:  # The last is true only of NaN.
            raise self._wrong("evaluate", "a number from -1 to 1", worth)
        return float(worth)

    def _state(self, hook: str, old: Any, new: Any) -> Any:
        if not isinstance(new, type(old)):
            raise self._wrong(hook, "a state of the game", new)
        if new is not old:
            self._check_changes(hook, old, new)
        return new

    def _check_changes(self, hook: str, old: Any, new: Any) -> None:
        """Catch the usual slips with ``evolve``, which would otherwise surface moves later."""
        for field in fields(type(old)):
            was, now = getattr(old, field.name), getattr(new, field.name)
            if now is not was and (flaw := _flaw(was, now)):
                raise self._wrong(hook, f"a state whose {field.name} {flaw}", now)
        if int_or_none(new.to_move) not in range(new.players):
            raise self._wrong(hook, "a state whose to_move is a seat", new.to_move)
        if len(new.results) != new.round + (not new.in_round):
            expected = f"a state in one of the phases {new.phases}, or one from end_round"
            raise self._wrong(hook, expected, new.phase)

    def _items(self, hook: str, items: list[Item], players: int) -> list[Item]:
        whose = f"In the variant {self.name!r}, the"
        return [
            Item(
                item.code,
                check_seat(item.seat, players, f"{whose} seat of a {hook}"),
                check_int(
                    item.points, f"{whose} points of a {hook}", -LARGEST, LARGEST, "bad-game"
                ),
                item.cards,
            )
            for item in items
        ]

    def _each(self, hook: str, expected: str, given: Any, fits: Callable[[Any], bool]) -> list[Any]:
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise self._wrong(hook, expected, given)
        if not all(map(fits, entries := list(given))):
            raise self._wrong(hook, expected, entries)
        return entries

    def _wrong(self, hook: str, expected: str, given: object) -> InvalidSetup:
        message = f"In the variant {self.name!r}, {hook} must give {expected}, not {quote(given)}."
        return InvalidSetup("bad-game", message, variant=self.name, hook=hook)


def _is_item(value: object) -> bool:
    return isinstance(value, Item) and isinstance(value.code, str)


def _flaw(was: Any, now: Any) -> str | None:
    """What is wrong with a field's new value, to judge by its old one."""
    for cls in (tuple, Cards):
        if isinstance(was, cls) and not isinstance(now, cls):
            return f"is a {cls.__name__}"
    if isinstance(was, tuple) and was and isinstance(was[0], Card | Cards):
        kind = type(was[0])
        if not all(entry is None or type(entry) is kind for entry in now):
            return f"holds only {kind.__name__} objects"
    return None
