"""The rules of a match: its deck, who plays with whom, who deals, and who wins."""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, SupportsIndex, TypeVar

from attrs import fields, frozen

from cardrules.core.cards import Cards, gather
from cardrules.core.cards._card import JOKERS
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import int_or_none
from cardrules.core.options import Options, option

_JOKERS = gather(JOKERS)


class _WithDeck(Options):
    """Games may share a class of rules and not a deck, so a copy of the rules carries the deck."""

    __slots__ = ("_games_deck",)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        if deck := getattr(self, "_games_deck", None):
            return with_deck, (_copy_of(self), deck)
        return super().__reduce_ex__(protocol)


@frozen(kw_only=True)
class MatchRules(_WithDeck):
    """The base of a game's ``Rules``. With no `target` and no `rounds`, a match is one round.

    A game or a variant may add options, set the two class attributes, and override the methods.
    """

    player_counts: ClassVar[range] = range(2, 5)
    """How many can play."""
    low_wins: ClassVar[bool] = False
    """Whether the lowest total is best."""
    _own_deck: ClassVar[Cards] = DECK_52

    target: int | None = option(None, "End the match when a total reaches this.", least=1)
    rounds: int | None = option(None, "End the match after this many rounds.", least=1)

    def deck_of(self, players: int) -> Cards:
        """The cards that each round is dealt from. By default, the game's own."""
        return getattr(self, "_games_deck", self._own_deck)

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
        alone is best. A side that is out for good is not considered.
        """
        match = state.match
        totals = totals_in_play(match)
        best = self._best_of(totals)
        last_round = self.rounds or (1 if self.target is None else None)
        if last_round is not None and len(match.results) >= last_round:
            return best
        if self.target is None or max(totals.values()) < self.target:
            return ()
        return best if len(leading_sides(match)) == 1 else ()

    def has_won_alone(self, state: Any) -> bool:
        """In a game for one side, whether the match that has just ended is won, and not lost.

        By default it is won if the total has reached any `target` or, if `low_wins`, stayed below
        it. A side that has left the last round has lost, and isn't asked about.
        """
        return self.target is None or (max(state.scores) >= self.target) != self.low_wins

    def idle_options(self, players: int) -> dict[str, str]:
        """The options that have no effect with so many players, each with the one that wins.

        Forms and lists of the rules in force use it. By default there are none.
        """
        return {}

    def dealer_after(self, state: Any) -> int:
        """The seat that deals next, given a closing position. By default, the dealer's left."""
        return usual_next_dealer(state.match)

    def _best_of(self, totals: dict[int, int]) -> tuple[int, ...]:
        best = min(totals.values()) if self.low_wins else max(totals.values())
        return tuple([seat for seat, total in totals.items() if total == best])


R = TypeVar("R", bound=MatchRules)


def with_deck(rules: R, deck: Cards) -> R:
    """Equal rules, whose ``deck_of`` starts from the deck of one game."""
    if MatchRules.deck_of(rules, 0) == deck:
        return rules
    copy: R = _copy_of(rules)
    object.__setattr__(copy, "_games_deck", deck)
    return copy


def _copy_of(rules: Any) -> Any:
    copy = object.__new__(cls := type(rules))
    for field in fields(cls):
        object.__setattr__(copy, field.name, getattr(rules, field.name))
    return copy


def seat_after(seat: int, players: int, out: tuple[int, ...]) -> int:
    """The next seat to the left that isn't one of those `out`, unless all are."""
    left = (seat + 1) % players
    while left in out and len(out) < players:
        left = (left + 1) % players
    return left


def usual_next_dealer(match: Any) -> int:
    return seat_after(match.dealer, match.players, match.seats_out_for_good)


def sides_without(match: Any, out: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The sides that have a seat besides those `out`."""
    return [side for side in match.rules.sides_of(match.players) if not set(side) <= set(out)]


def totals_in_play(match: Any) -> dict[int, int]:
    """The totals by seat, for the sides that aren't out for good."""
    if not match.seats_out_for_good:
        return dict(enumerate(match.scores))
    seats = [seat for side in sides_without(match, match.seats_out_for_good) for seat in side]
    return {seat: match.scores[seat] for seat in sorted(seats)}


def leading_sides(match: Any) -> list[tuple[int, ...]]:
    """The sides with the best total, among those that aren't out for good."""
    best = match.rules._best_of(totals_in_play(match))
    return [tuple(side) for side in match.rules.sides_of(match.players) if side[0] in best]


def check_sides(rules: MatchRules, players: int) -> None:
    """Refuse what ``sides_of`` gives, unless each seat is on exactly one side."""
    if (sides := rules.sides_of(players)) is _each_alone(players):
        return
    is_nested = isinstance(sides, tuple | list) and all(
        isinstance(side, tuple | list) and side for side in sides
    )
    seats = [int_or_none(seat) for side in sides for seat in side] if is_nested else []
    if len(seats) != players or set(seats) != set(range(players)):
        raise wrong_answer(
            rules, "sides_of", f"tuples with each of the {players} seats once", sides
        )


def outcome_of(state: Any) -> tuple[bool, tuple[int, ...]]:
    """Whether the match ends in a closing position, and who has then won. A lone side may lose."""
    match = state.match
    if len(match.seats_out_for_good) == match.players:
        return True, ()
    winners = _checked_winners(state)
    if len(winners) == match.players and len(match.rules.sides_of(match.players)) == 1:
        has_won = bool(match.sides_playing) and match.rules.has_won_alone(state)
        return True, winners if has_won else ()
    return bool(winners), winners


def _checked_winners(state: Any) -> tuple[int, ...]:
    """What ``winners_of`` gives, in order, with the winners' partners and no side that is out."""
    match = state.match
    rules: MatchRules = match.rules
    if type(rules).winners_of is MatchRules.winners_of and not match.seats_out_for_good:
        return MatchRules.winners_of(rules, state)
    sides = sides_without(match, match.seats_out_for_good)
    if len(sides) == 1 < len(rules.sides_of(match.players)):
        return tuple(sorted(sides[0]))
    given = rules.winners_of(state)
    named = {*map(int_or_none, given)} if isinstance(given, Iterable) else {None}
    if not named <= {*range(match.players)}:
        raise wrong_answer(rules, "winners_of", "a tuple of seats, or () to play on", given)
    winners = sorted(seat for side in sides if not named.isdisjoint(side) for seat in side)
    if named and not winners:  # The match is over, but those who would have won have left it.
        return rules._best_of(totals_in_play(match))
    return tuple(winners)


def checked_dealer(state: Any) -> int:
    """What ``dealer_after`` gives or, if that seat is out for good, the next one."""
    match = state.match
    seat = int_or_none(given := match.rules.dealer_after(state))
    if seat is None or not 0 <= seat < match.players:
        raise wrong_answer(match.rules, "dealer_after", "a seat", given)
    return seat_after(seat - 1, match.players, match.seats_out_for_good)


def checked_deck(rules: MatchRules, players: int) -> Cards:
    """What ``deck_of`` gives."""
    if type(deck := rules.deck_of(players)) is not Cards:
        raise wrong_answer(rules, "deck_of", "Cards, such as packs(2)", deck)
    return deck


def deck_without_jokers(match: Any) -> Cards:
    """The match's deck, for a game that has no use for jokers."""
    deck = checked_deck(match.rules, match.players)
    if not deck.isdisjoint(_JOKERS):
        raise unfit_deck(match.rules, f"has {deck & _JOKERS}, but this game has no use for jokers")
    return deck


def unfit_deck(rules: MatchRules, cause: str) -> InvalidSetup:
    """The error for a deck that can't be dealt or scored."""
    message = f"The deck from {type(rules).__name__}.deck_of {cause}."
    return InvalidSetup("bad-deck", message, hook="deck_of")


def wrong_answer(rules: MatchRules, method: str, expected: str, given: object) -> InvalidSetup:
    message = f"{type(rules).__name__}.{method} must give {expected}, not {quote(given)}."
    return InvalidSetup("bad-game", message, hook=method)


@cache
def _each_alone(players: int) -> tuple[tuple[int, ...], ...]:
    return tuple((seat,) for seat in range(players))
