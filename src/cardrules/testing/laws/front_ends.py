"""The law that what a front-end is given keeps the secrets too."""

from typing import Any

from cardrules import frontend
from cardrules.core.cards import gather
from cardrules.core.move_lists import shortlist
from cardrules.core.scoring import Result
from cardrules.frontend import to_data
from cardrules.testing.laws.secrecy import named_in, refusal_in_full, whose
from cardrules.testing.laws.twins import twin_step
from cardrules.testing.laws.verdicts import Broken, ensure
from cardrules.testing.search.position import Position


def front_ends_hide_secrets(at: Position) -> None:
    """Staged events keep hidden cards hidden. A view is enough for the table and the moves."""
    seat = at.rng().choice(at.seats)
    _check_events(at, seat)
    view = at.game.view(at.state, seat)
    from_view, from_state = frontend.table(at.game, view), frontend.table(at.game, at.state, seat)
    same = [(zone, zone.facts) for zone in from_view] == [(z, z.facts) for z in from_state]
    ensure(same, f"{whose(seat)} table is not the same from their view as from the state.")
    if seat == at.state.to_move and not at.state.is_over:
        same = list(shortlist(frontend.moves(at.game, view))) == list(at.listed)
        ensure(same, "The mover's view gives other moves than the state does.")
        _check_why_not(at, view)


def _check_events(at: Position, seat: int | None) -> None:
    before, move = at.step or (at.state, None)
    told = _events(at, before, move, seat)
    if unseen := named_in(told, at) - at.seen_by(seat) - (move.cards if move else ()):
        raise Broken(f"{whose(seat)} staged events name {unseen}, which no zone has shown them.")
    if (step := twin_step(at, seat)) and _events(at, step[0], move, seat) != told:
        raise Broken(f"{whose(seat)} staged events depend on the seed, or on unseen cards.")


def _events(at: Position, before: Any, move: Any, seat: int | None) -> object:
    events = frontend.events(at.game, before, move, seat, staged=True)
    return to_data([event for event in events if not isinstance(event, Result)])


def _check_why_not(at: Position, view: Any) -> None:
    """It works on a guess at the hidden cards, and must say what it would say of the true ones."""
    rng, hand = at.rng(), list(view.hand)
    picked = gather(rng.sample(hand, min(len(hand), rng.randint(1, 2))))
    guessing, knowing = (
        refusal_in_full(frontend.why_not(game, view, picked))
        for game in (at.game, _Knowing(at.game, at.state))
    )
    ensure(guessing == knowing, f"why_not for {picked} depends on cards that the mover can't see.")


class _Knowing:
    """A game whose ``sample`` always guesses right."""

    def __init__(self, game: Any, state: Any) -> None:
        self._game, self._state = game, state

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def sample(self, view: Any, seed: object) -> Any:
        return self._state
