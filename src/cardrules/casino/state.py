"""A position in Casino."""

from collections.abc import Collection, Iterable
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
    check_type,
    require,
    suspect,
)
from cardrules.core.sums import adds_up, splits

if TYPE_CHECKING:
    from cardrules.casino.views import View


@frozen
class Build:
    """Cards on the table that can be taken only together, by a card of their value.

    :param value: What it is worth.
    :param cards: The cards in it.
    :param owner: The seat that last made it or added to it.
    :param multiple: Whether it has several groups of the value, and so can't be raised.
    :param fresh: Whether its owner has not moved since making it. By the default rules, the
        owner's next move must then be a take.
    """

    value: int = field(converter=as_int)
    cards: Cards = field(converter=as_cards)
    owner: int = field(converter=as_int)
    multiple: bool = False
    fresh: bool = False


@frozen
class State(MatchState[Rules]):
    """A position in Casino. It holds every secret, so show players a :func:`view` of it.

    :param match: What outlasts a round. Its parts are properties of the state too, such as
        ``rules``, ``players``, ``dealer`` and ``scores``.
    :param phase: ``"play"`` during a round, then ``"deal"`` between rounds,
        and ``"over"`` when the match has ended.
    :param to_move: The seat whose turn it is.
    :param hands: The cards that each seat holds, by seat.
    :param table: The loose cards, which are those on the table outside builds.
    :param builds: The builds on the table, each a :class:`Build`.
    :param stock: The cards still to be dealt, top first.
    :param captured: The cards that each seat has taken, by seat.
    :param sweeps: By seat, the cards with which it has swept the table. They are among its
        captured cards.
    :param last_taker: The seat that took last, or ``None`` if none has.
    """

    table: Cards
    builds: tuple[Build, ...]
    stock: tuple[Card, ...]
    captured: tuple[Cards, ...]
    sweeps: tuple[Cards, ...]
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
        check_open_fields(self)
        in_builds = [build.cards for build in self.builds]
        deck = deck_to_deal(self.match)
        check_distinct(*self.hands, self.table, *in_builds, self.stock, *self.captured, deck=deck)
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


def cards_to_back(
    builds: Iterable[Build], seat: int, rules: Rules, among: Cards
) -> dict[int, Cards]:
    """For each value that a seat has built, those of some cards that are worth it."""
    values = values_built(builds, seat)
    return {value: rules.hand_values.worth(value, among=among) for value in values}


def holds_values(hand: Cards, values: Collection[int], rules: Rules) -> bool:
    """Whether each of the different values has a card of its own in the hand."""
    holders = [rules.hand_values.worth(value, among=hand) for value in values]
    return all(holders) and (len(holders) < 2 or one_from_each(holders) is not None)


def values_built(builds: Iterable[Build], seat: int) -> list[int]:
    """The different values among the builds that a seat owns."""
    return sorted({build.value for build in builds if build.owner == seat})


def builds_are_backed(state: State, seat: int) -> bool:
    """Whether a seat holds a card of its own for each different value among its builds.

    Casino's own moves always leave that true. A house rule's new move can ask it of the state that
    the move would give, and be offered only if it holds.

    >>> from cardrules import casino
    >>> state = casino.position(["TC 5H", "KH"], table="5C", builds=[Build(10, "7C 3H", owner=0)])
    >>> builds_are_backed(state, 0), builds_are_backed(casino.capture(state, "TC", "5C"), 0)
    (True, False)
    """
    check_type(state, State)
    seat = check_seat(seat, state.players)
    return holds_values(state.hands[seat], values_built(state.builds, seat), state.rules)


def check_open_fields(table: "State | View") -> None:
    """What the builds and piles of a state or a view must be like, whatever the house rules."""
    check_by_seat(table.players, captured=table.captured, sweeps=table.sweeps)
    for sweeps, captured in zip(table.sweeps, table.captured, strict=True):
        require(sweeps <= captured, "A card that swept must be among its player's captured.")
    if table.last_taker is not None:
        check_seat(table.last_taker, table.players, "The last taker")
    for build in table.builds:
        check_build_fields(build, table.players)


def check_build_fields(build: Build, players: int) -> None:
    check_seat(build.owner, players, "The owner of a build")
    check_number(build.value, "The value of a build", 1, 20)
    require(build.cards, "A build has no cards.")
    are_flags = type(build.multiple) is type(build.fresh) is bool
    require(are_flags, "multiple and fresh must be True or False.")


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
    for seat in range(state.players):
        message = f"Seat {seat} must hold a card for each value among its builds."
        require(builds_are_backed(state, seat), message)
    require(state.hands[state.to_move] or not state.in_round, "The seat to move has no cards.")


def _is_worth_its_value(build: Build, rules: Rules) -> bool:
    makes = splits if build.multiple else adds_up
    return len(build.cards) > 1 and makes(build.cards, build.value, rules.table_values)


def _wrong_build(build: Build) -> str:
    kind = "multiple" if build.multiple else "single"
    return f"'{build.cards}' is not a {kind} build of {build.value}."
