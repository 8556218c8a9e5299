"""The laws of what a front-end is given: it keeps the secrets, and it adds up."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from cardrules import frontend
from cardrules.core.cards import NO_CARDS, Cards, gather
from cardrules.core.description import describe
from cardrules.core.move_lists import shortlist
from cardrules.frontend import Moved, SeenZone
from cardrules.frontend.seen.events import DECK, after_stage, cards_seen
from cardrules.testing.laws.sights import named_in, refusal_in_full, table_differences, whose
from cardrules.testing.laws.twins import twin_step
from cardrules.testing.laws.verdicts import Broken, ensure
from cardrules.testing.search.position import Position, visible_in


def front_ends_hide_secrets(at: Position) -> Iterator[Broken]:
    """Staged events keep hidden cards hidden. A view is enough for the table and the moves."""
    seat = at.rng().choice(at.seats)
    yield from _secrets_in_events(at, seat)
    for looking in at.seats:
        from_view = frontend.table(at.game, at.game.view(at.state, looking))
        for name in table_differences(from_view, frontend.table(at.game, at.state, looking)):
            message = f"{whose(looking)} table is not the same from their view as from the state."
            yield Broken(message, name=name)
    if seat == at.state.to_move and not at.state.is_over:
        view = at.game.view(at.state, seat)
        same = list(shortlist(frontend.moves(at.game, view))) == list(at.listed)
        ensure(same, "The mover's view gives other moves than the state does.")
        _check_why_not(at, view)


def _secrets_in_events(at: Position, seat: int | None) -> Iterator[Broken]:
    """Announcements are left to their own law."""
    before, move = at.step or (at.state, None)
    told = _movements(at, before, move, seat)
    if unseen := named_in(told, at) - _may_be_told(at, seat):
        message = f"{whose(seat)} staged events name {unseen}, which they see only in a stage."
        yield Broken(message, name=f"stages:{type(move).__name__}")
    if step := twin_step(at, seat):
        message = f"{whose(seat)} staged events depend on the seed, or on unseen cards."
        in_twin = _movements(at, step[0], move, seat)
        ensure([(m, m.stage) for m in told] == [(m, m.stage) for m in in_twin], message)
        for one, other in zip(told, in_twin, strict=True):
            if one.zone and other.zone:
                for name in table_differences([one.zone], [other.zone]):
                    yield Broken(message, name=name)


def _may_be_told(at: Position, seat: int | None) -> Cards:
    """A stage may show a card that the mover holds, or one that the view goes on to remember."""
    known = visible_in(at.zones, seat, at)
    if at.parent:
        known |= at.parent.seen_by(seat)
    if at.step:
        before, move = at.step
        is_secret = describe(at.game).is_secret(before, move)
        known |= NO_CARDS if is_secret else before.hands[before.to_move] | move.cards
        known |= named_in(at.game.view(at.state, seat), at) & at.seen_by(seat)
    return known


def _movements(at: Position, before: Any, move: Any, seat: int | None) -> list[Moved]:
    events = frontend.events(at.game, before, move, seat, staged=True)
    return [event for event in events if isinstance(event, Moved)]


def _check_why_not(at: Position, view: Any) -> None:
    """It works on a guess at the hidden cards, and must say what it would say of the true ones."""
    rng, hand = at.rng(), list(view.hand)
    picked = gather(rng.sample(hand, min(len(hand), rng.randint(1, 2))))
    guessing = refusal_in_full(frontend.why_not(at.game, view, picked))
    knowing = refusal_in_full(frontend.why_not(_Knowing(at.game, at.state), view, picked))
    ensure(guessing == knowing, f"why_not for {picked} depends on cards that the mover can't see.")


class _Knowing:
    """A game whose ``sample`` always guesses right."""

    def __init__(self, game: Any, state: Any) -> None:
        self._game, self._state = game, state

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def sample(self, view: Any, seed: object) -> Any:
        return self._state


def events_lead_to_the_next_table(at: Position) -> None:
    """A client that applies a step's staged events to its table gets the next table."""
    for seat in at.seats:
        start, *later = at.last_step().replay(seat, staged=True)
        table: dict[str, SeenZone] = {}
        for step in (start, *later):
            movements = [event for event in step.events if isinstance(event, Moved)]
            for _, stage in groupby(movements, lambda moved: moved.stage):
                table = _after_stage(table, list(stage), seat)
            kept = {id: cards_seen(zone) for id, zone in table.items()}
            true = {zone.id: cards_seen(zone) for zone in step.table if zone.count}
            for id in sorted(kept.keys() | true.keys()):
                same = kept.get(id) == true.get(id)
                ensure(same, f"{whose(seat)} staged events leave the zone {id!r} wrong.")


def _after_stage(table: dict[str, SeenZone], stage: list[Moved], seat: int | None) -> Any:
    """A client's table after one stage, in which the numbers of cards must add up."""
    counts = Counter({id: zone.count for id, zone in table.items()})
    for moved in stage:
        source = table.get(moved.source)
        if source and source.cards and moved.source != moved.target:
            is_there = set(moved.cards) <= set(source.cards)
            ensure(is_there, f"{whose(seat)} staged events take cards that {source.id!r} lacks.")
        counts[moved.source] -= moved.count
        counts[moved.target] += moved.count
    after = after_stage(table, stage)
    for id in sorted(counts.keys() - {DECK}):
        count = after[id].count if id in after else 0
        if counts[id] != count or count < 0:
            raise Broken(
                f"{whose(seat)} staged events move {counts[id]} cards into the zone {id!r}, all "
                f"told, but it then has {count}. Each stage must have every card in one zone."
            )
    return after
