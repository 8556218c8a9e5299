"""Casino as a front-end shows it: where the cards lie, and what is said aloud."""

from cardrules.casino.moves import Move, Take
from cardrules.casino.state import Build, State
from cardrules.core.cards import Cards
from cardrules.core.positions import check_type
from cardrules.core.zones import Announcement, Zone, face_down, face_up, hand_zones, seat_zones


def zones(state: State) -> tuple[Zone, ...]:
    """The hands, the stock, the loose cards, each build, and what each seat has taken."""
    check_type(state, State)
    return (
        *hand_zones(state),
        face_down("stock", state.stock, "Stock"),
        face_up(state, "table", "table", state.table, "Table"),
        *[_build_zone(state, build) for build in state.builds],
        *seat_zones(state, "captured", "pile", state.captured, [*map(_taken, state.sweeps)]),
    )


def _build_zone(state: State, build: Build) -> Zone:
    label = f"{'Multiple build' if build.multiple else 'Build'} of {build.value}"
    # Named by a card rather than a number, so that taking one build doesn't rename the others.
    return face_up(state, f"build-{min(build.cards)}", "build", build.cards, label, build.owner)


def _taken(sweeps: Cards) -> str:
    return f"Taken, {len(sweeps)} sweep{'s' * (len(sweeps) > 1)}" if sweeps else "Taken"


def announcements(before: State, move: Move, after: State) -> tuple[Announcement, ...]:
    """``sweep`` and ``last-deal``."""
    said = []
    if isinstance(move, Take) and move.card in after.sweeps[before.to_move]:
        said.append(Announcement("sweep", before.to_move, "Sweep!"))
    if before.stock and not after.stock:
        said.append(Announcement("last-deal", after.dealer, "Last deal."))
    return tuple(said)
