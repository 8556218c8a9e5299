"""A position in Casino."""

from collections.abc import Collection

from attrs import field, frozen

from cardrules.casino.rules import Rules
from cardrules.core._arguments import check_int
from cardrules.core._cards.matching import one_from_each
from cardrules.core.cards import Card, Cards, as_cards
from cardrules.core.match import MatchState, check_distinct
from cardrules.core.positions import check_by_seat, check_seat, require
from cardrules.core.sums import adds_up, splits


@frozen
class Build:
    """Cards on the table that can be taken only together, by a card of their value."""

    value: int
    cards: Cards = field(converter=as_cards)
    owner: int
    """The seat that last made it or added to it."""
    multiple: bool = False
    """Whether it has several groups of the value, and so can't be raised."""
    fresh: bool = False
    """True until its owner's next move."""


@frozen
class State(MatchState[Rules]):
    """A position in Casino. It holds every secret: show players a :func:`view` of it."""

    table: Cards
    """The loose cards."""
    builds: tuple[Build, ...]
    stock: tuple[Card, ...]
    """Top first."""
    captured: tuple[Cards, ...]
    """By seat, the cards taken."""
    sweeps: tuple[Cards, ...]
    """By seat, the cards that swept the table. They are among the captured ones."""
    last_taker: int | None

    @property
    def whole_table(self) -> Cards:
        """The loose cards, and those in builds."""
        return self.table.union(*[build.cards for build in self.builds])

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        check_by_seat(self.players, captured=self.captured, sweeps=self.sweeps)
        in_builds = [build.cards for build in self.builds]
        check_distinct(*self.hands, self.table, *in_builds, self.stock, *self.captured)
        for sweeps, captured in zip(self.sweeps, self.captured, strict=True):
            require(sweeps <= captured, "A card that swept must be among its player's captured.")
        if self.last_taker is not None:
            check_seat(self.last_taker, self.players, "The last taker")
        for build in self.builds:
            _check_build(build, self)
        for seat, hand in enumerate(self.hands):
            values = {build.value for build in self.builds if build.owner == seat}
            message = f"Seat {seat} must hold a card for each value among its builds."
            require(holds(hand, values, self.rules), message)
        if self.in_round:
            require(self.hands[self.to_move], "The seat to move has no cards.")
        else:
            require(not any(self.hands) and not self.stock, "The round ended with cards to play.")


def holds(hand: Cards, values: Collection[int], rules: Rules) -> bool:
    """Whether each of the different values has a card of its own in the hand."""
    worth = rules.hand_values.worth
    for value in values:
        if hand.isdisjoint(worth(value)):
            return False
    return len(values) < 2 or one_from_each([hand & worth(value) for value in values]) is not None


def _check_build(build: Build, state: State) -> None:
    require(state.rules.building != "none", "These rules have no builds.")
    check_seat(build.owner, state.players, "The owner of a build")
    check_int(build.value, "The value of a build", 1, 20, "bad-position")
    flags = (build.multiple, build.fresh)
    require(all(type(flag) is bool for flag in flags), "multiple and fresh must be True or False.")
    makes = splits if build.multiple else adds_up
    require(
        len(build.cards) > 1 and makes(build.cards, build.value, state.rules.table_values),
        f"'{build.cards}' is not a {'multiple' if build.multiple else 'single'} "
        f"build of {build.value}.",
    )
