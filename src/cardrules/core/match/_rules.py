"""The rules of a match: who plays with whom, who deals, and who wins."""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, TypeVar

from attrs import frozen

from cardrules.core._arguments import int_or_none
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.options import Options, option
from cardrules.core.scoring import leaders


@frozen(kw_only=True)
class MatchRules(Options):
    """The base of a game's ``Rules``. With no `target` and no `rounds`, a match is one round.

    A game or a variant may add options, set the two class attributes, and override the methods.
    """

    player_counts: ClassVar[range] = range(2, 5)
    """How many can play."""
    low_wins: ClassVar[bool] = False
    """Whether the lowest total is best."""

    target: int | None = option(None, "End the match when a total reaches this.", least=1)
    rounds: int | None = option(None, "End the match after this many rounds.", least=1)

    def sides_of(self, players: int) -> tuple[tuple[int, ...], ...]:
        """The seats of each side. By default, each seat is a side.

        An item's points count for every seat on its side, so partners have equal totals, and
        win together. Raise :class:`~cardrules.InvalidSetup` for a count that makes no sides.
        """
        return _each_alone(players)

    def winners_of(self, state: Any) -> tuple[int, ...]:
        """The seats that have won the match, or ``()`` to play on.

        `state` is a round's closing position, already scored. By default the best total wins
        after the last of the `rounds`, or when a total has reached the `target` and one side
        alone is best.
        """
        match = state.match
        best = leaders(match.scores, low_wins=self.low_wins)
        last_round = self.rounds or (1 if self.target is None else None)
        if last_round is not None and len(match.results) >= last_round:
            return best
        if self.target is None or max(match.scores) < self.target:
            return ()
        leading = [side for side in self.sides_of(match.players) if side[0] in best]
        return best if len(leading) == 1 else ()

    def dealer_after(self, state: Any) -> int:
        """The seat that deals next, given a closing position. By default, the dealer's left."""
        left: int = state.match.first
        return left


R = TypeVar("R", bound=MatchRules)


def check_sides(rules: MatchRules, players: int) -> None:
    """Refuse what ``sides_of`` gives, unless each seat is on exactly one side."""
    if (sides := rules.sides_of(players)) is _each_alone(players):
        return
    is_nested = isinstance(sides, tuple | list) and all(
        isinstance(side, tuple | list) and side for side in sides
    )
    seats = [int_or_none(seat) for side in sides for seat in side] if is_nested else []
    if len(seats) != players or set(seats) != set(range(players)):
        raise _wrong(rules, "sides_of", f"tuples with each of the {players} seats once", sides)


def checked_winners(state: Any) -> tuple[int, ...]:
    """What ``winners_of`` gives, in order, and with the winners' partners."""
    rules: MatchRules = state.match.rules
    players = state.match.players
    if type(rules).winners_of is MatchRules.winners_of:
        return MatchRules.winners_of(rules, state)
    given = rules.winners_of(state)
    winners = {*map(int_or_none, given)} if isinstance(given, Iterable) else {None}
    if not winners <= {*range(players)}:
        raise _wrong(rules, "winners_of", "a tuple of seats, or () to play on", given)
    sides = [side for side in rules.sides_of(players) if not winners.isdisjoint(side)]
    return tuple(sorted(seat for side in sides for seat in side))


def checked_dealer(state: Any) -> int:
    """What ``dealer_after`` gives."""
    seat = int_or_none(given := state.rules.dealer_after(state))
    if seat is None or not 0 <= seat < state.players:
        raise _wrong(state.rules, "dealer_after", "a seat", given)
    return seat


def _wrong(rules: MatchRules, method: str, expected: str, given: object) -> InvalidSetup:
    message = f"{type(rules).__name__}.{method} must give {expected}, not {quote(given)}."
    return InvalidSetup("bad-game", message, hook=method)


@cache
def _each_alone(players: int) -> tuple[tuple[int, ...], ...]:
    return tuple((seat,) for seat in range(players))
