"""Casino as a front-end shows it: where the cards lie, and what is said aloud."""

from functools import partial

from cardrules.casino.moves import Move
from cardrules.casino.rules import Rules
from cardrules.casino.state import Build, State
from cardrules.core.cards import Card
from cardrules.core.positions import check_type
from cardrules.core.words import counted_phrase, phrase
from cardrules.core.zones import Announcement, Zone, face_down, face_up, hand_zones


def zones(state: State) -> tuple[Zone, ...]:
    """The hands, the stock, the loose cards, each build, and what each seat has taken.

    A build has the facts ``value`` and ``multiple``, and a pile ``sweeps`` and ``took_last``.
    """
    check_type(state, State)
    return (
        *hand_zones(state, order=partial(_by_value, state.rules)),
        face_down("stock", state.stock, phrase("Stock")),
        face_up(state, "table", "table", state.table, phrase("Table")),
        *[_build_zone(state, build) for build in state.builds],
        *[_captured_zone(state, seat) for seat in range(state.players)],
    )


def _by_value(rules: Rules, card: Card) -> tuple[int, int]:
    """Suits play no part in taking, so a hand is held from the lowest value to the highest."""
    return min(rules.hand_values[card], default=card.rank.number), card.rank.number


def _build_zone(state: State, build: Build) -> Zone:
    if build.multiple:
        label = phrase("Multiple build of {value}", value=build.value)
    else:
        label = phrase("Build of {value}", value=build.value)
    facts = {"value": build.value, "multiple": build.multiple}
    # Named by a card rather than a number, so that taking one build doesn't rename the others.
    name = f"build-{min(build.cards)}"
    return face_up(state, name, "build", build.cards, label, build.owner, facts=facts)


def _captured_zone(state: State, seat: int) -> Zone:
    if sweeps := len(state.sweeps[seat]):
        label = counted_phrase("Taken, {sweeps} sweep", "Taken, {sweeps} sweeps", sweeps=sweeps)
    else:
        label = phrase("Taken")
    facts = {"sweeps": sweeps, "took_last": seat == state.last_taker}
    return face_up(
        state, f"captured-{seat}", "pile", state.captured[seat], label, seat, facts=facts
    )


def announcements(before: State, move: Move, after: State) -> tuple[Announcement, ...]:
    """``sweep`` and ``last-deal``."""
    check_type(before, State)
    check_type(after, State)
    said = []
    if after.sweeps[before.to_move] - before.sweeps[before.to_move]:
        said.append(Announcement("sweep", before.to_move, phrase("Sweep!")))
    if before.stock and not after.stock:
        said.append(Announcement("last-deal", after.dealer, phrase("Last deal.")))
    return tuple(said)
