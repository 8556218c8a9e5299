"""A position in Casino."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from attrs import field, frozen

from cardrules.casino.rules import Rules, deck_to_deal
from cardrules.core._fast import evolver
from cardrules.core.cards import Card, Cards, gather
from cardrules.core.cards._matching import one_from_each
from cardrules.core.match import Match, MatchState, check_distinct
from cardrules.core.moves import as_cards
from cardrules.core.positions import (
    as_int,
    check_by_seat,
    check_number,
    check_seat,
    require,
    suspect,
)
from cardrules.core.sums import adds_up, splits


@frozen
class Build:
    """Cards on the table that can be taken only together, by a card of their value."""

    value: int = field(converter=as_int)
    cards: Cards = field(converter=as_cards)
    owner: int = field(converter=as_int)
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
        return gather([self.table, *[build.cards for build in self.builds]])

    def play_on_without(self, seat: int) -> "State":
        """What follows when a seat has left the round."""
        from cardrules.casino import play  # The rules of play are written on top of the state.

        return play.play_on_without(self, seat)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        check_by_seat(self.players, captured=self.captured, sweeps=self.sweeps)
        in_builds = [build.cards for build in self.builds]
        deck = deck_to_deal(self.match)
        check_distinct(*self.hands, self.table, *in_builds, self.stock, *self.captured, deck=deck)
        for sweeps, captured in zip(self.sweeps, self.captured, strict=True):
            require(sweeps <= captured, "A card that swept must be among its player's captured.")
        if self.last_taker is not None:
            check_seat(self.last_taker, self.players, "The last taker")
        for build in self.builds:
            check_seat(build.owner, self.players, "The owner of a build")
            check_number(build.value, "The value of a build", 1, 20)
            are_flags = type(build.multiple) is type(build.fresh) is bool
            require(are_flags, "multiple and fresh must be True or False.")
        if not self.match.house_ruled:
            _check_as_played(self)


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(State)


def next_with_cards(match: Match[Rules], hands: tuple[Cards, ...], seat: int) -> int | None:
    """The first seat from `seat` on that has a card to play, if any has."""
    for turn in range(seat, seat + match.players):
        turn %= match.players
        if hands[turn] and turn not in match.seats_out_of_round:
            return turn
    return None


def holds_values(hand: Cards, values: Collection[int], rules: Rules) -> bool:
    """Whether each of the different values has a card of its own in the hand."""
    holders = [rules.hand_values.worth(value, among=hand) for value in values]
    return all(holders) and (len(holders) < 2 or one_from_each(holders) is not None)


def check_bookkeeping(state: State) -> None:
    """What a house rule's own takes and builds can forget."""
    for build in state.builds:
        suspect(_is_worth_its_value(build, state.rules), _wrong_build(build))
    is_recorded = state.last_taker is not None or state.match.seats_out_of_round
    suspect(is_recorded or not any(state.captured), "Cards are captured, but last_taker is None.")


def _check_as_played(state: State) -> None:
    """What Casino's own moves always leave true."""
    out = state.match.seats_out_of_round
    for build in state.builds:
        require(state.rules.building != "none", "These rules have no builds.")
        require(_is_worth_its_value(build, state.rules), _wrong_build(build))
        require(build.owner not in out, "A seat that sits out owns no build.")
    for seat, hand in enumerate(state.hands):
        values = {build.value for build in state.builds if build.owner == seat}
        message = f"Seat {seat} must hold a card for each value among its builds."
        require(holds_values(hand, values, state.rules), message)
    require(state.hands[state.to_move] or not state.in_round, "The seat to move has no cards.")


def _is_worth_its_value(build: Build, rules: Rules) -> bool:
    makes = splits if build.multiple else adds_up
    return len(build.cards) > 1 and makes(build.cards, build.value, rules.table_values)


def _wrong_build(build: Build) -> str:
    kind = "multiple" if build.multiple else "single"
    return f"'{build.cards}' is not a {kind} build of {build.value}."
