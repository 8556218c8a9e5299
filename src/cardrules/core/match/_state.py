"""The base of every game's state."""

from collections.abc import Callable, Iterable
from operator import sub
from typing import Any, ClassVar, Generic, TypeVar

from attrs import field, frozen
from typing_extensions import Self

from cardrules.core._fast import evolver_of
from cardrules.core.cards import Card, Cards, CardsLike
from cardrules.core.deck import as_seed
from cardrules.core.fields import check_seats
from cardrules.core.match._checks import (
    check_distinct,
    check_players,
    check_results,
    check_scores,
    check_seats_out,
)
from cardrules.core.match._match import (
    Match,
    evolve,
    find_memo,
    is_forfeited,
    with_next_dealer,
    with_result,
)
from cardrules.core.match._rules import (
    R,
    checked_dealer,
    outcome_of,
    seat_after,
    usual_next_dealer,
)
from cardrules.core.match._text import field_lines
from cardrules.core.move_lists import MoveList
from cardrules.core.moves import Deal
from cardrules.core.positions import check_by_seat, check_seat, require
from cardrules.core.scoring import Item, Result

T = TypeVar("T")

_WRONG_OUTCOME = "The phase and the winners don't fit the scores."


@frozen
class MatchState(Generic[R]):
    """The base of a game's ``State``."""

    phases: ClassVar[tuple[str, ...]] = ("play",)
    """The phases of a round."""

    match: Match[R]
    phase: str
    """One of the game's own phases, ``"deal"`` between rounds, or ``"over"``."""
    to_move: int
    """Whose turn it is. Once the match is over, it is left of the dealer."""
    hands: tuple[Cards, ...]
    """By seat."""

    def __str__(self) -> str:
        return field_lines(self.match, self, without=("match", "seed", "players", "house_ruled"))

    @property
    def rules(self) -> R:
        """The options in force."""
        return self.match.rules

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self.match.players

    @property
    def dealer(self) -> int:
        """The seat that dealt this round."""
        return self.match.dealer

    @property
    def seed(self) -> str:
        """The secret from which every round is shuffled."""
        return self.match.seed

    @property
    def round(self) -> int:
        """The round's number, from 0."""
        return self.match.round

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by seat."""
        return self.match.scores

    @property
    def results(self) -> tuple[Result, ...]:
        """One for each finished round."""
        return self.match.results

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty until the match is over, and if a game for one is lost."""
        return self.match.winners

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase == "over"

    @property
    def in_round(self) -> bool:
        """Whether a round is being played, and has not been scored."""
        return self.phase in self.phases

    @property
    def hand_order(self) -> Callable[[Card], Any] | None:
        """The sort key by which ``hand_zones`` lays out a hand. By default, it is in deck order."""
        return None

    def sits_out(self, seat: int) -> bool:
        """Whether the seat is out, of this round or for good."""
        return check_seat(seat, self.players) in self.match.seats_sitting_out

    def left_of(self, seat: int) -> int:
        """The next seat round the table, passing over those that sit out."""
        return seat_after(seat, self.match.players, self.match.seats_sitting_out)

    def next_with_cards(self, seat: int) -> int | None:
        """The next seat round the table that plays and holds cards, or ``None`` if none does.

        It is `seat` itself only if no other will do.
        """
        later = [(seat + turn) % self.players for turn in range(1, self.players + 1)]
        out = self.match.seats_sitting_out
        return next((other for other in later if self.hands[other] and other not in out), None)

    def sit_out(self, seat: int, *, for_good: bool = False) -> Self:
        """The state in which a seat takes no more turns in this round.

        The turn passes on if it was the seat's, and the round ends if one side is left. Between
        rounds, only `for_good` changes anything. The last side can't be put out, unless
        it is the only one, which then loses. In a sealed phase, all choose again.

        :param for_good: Whether the seat leaves the whole match. It is then dealt no more cards,
            and its side can't win unless a partner plays on.
        """
        match, seat = self.match, check_seat(seat, self.players)
        leaves_round = self.in_round and seat not in match.seats_out_of_round
        leaves_match = for_good and seat not in match.seats_out_for_good
        if not leaves_round and not leaves_match:
            return self
        if match.sealed_choices:
            return without_choices(self).sit_out(seat, for_good=for_good)
        if leaves_round:
            match = evolve(match, seats_out_of_round=_with(match.seats_out_of_round, seat))
        if leaves_match:
            match = evolve(match, seats_out_for_good=_with(match.seats_out_for_good, seat))
        is_last = match.players in (len(match.seats_out_of_round), len(match.seats_out_for_good))
        is_alone = len(match.rules.sides_of(match.players)) == 1
        require(is_alone or not is_last, f"Seat {seat} is the last one left, so it can't sit out.")
        state = evolver_of(self)(self, match=match)
        if not self.in_round:
            return MatchState.end_round(state, match.results[-1].items)
        return state.play_on_without(seat) if leaves_round else state

    def play_on_without(self, seat: int) -> Self:
        """What follows when a seat has left the round. :meth:`sit_out` calls it.

        By default, the turn passes on if it was the seat's, and the round ends if one side is
        left. A game extends it to say what becomes of the seat's bids, builds or tricks.
        """
        if is_forfeited(self.match):
            return self.end_round([])
        if self.to_move == seat:
            return evolver_of(self)(self, to_move=self.match.left_of(seat))
        return self

    def hands_without(self, cards: CardsLike) -> tuple[Cards, ...]:
        """The hands, once the mover has played some cards."""
        hands = [*self.hands]
        hands[self.to_move] -= cards
        return tuple(hands)

    def hands_with(self, cards: CardsLike) -> tuple[Cards, ...]:
        """The hands, once the mover has picked up some cards."""
        hands = [*self.hands]
        hands[self.to_move] |= cards
        return tuple(hands)

    def draw_up(
        self, stock: tuple[Card, ...], size: int, *, seats: Iterable[int] | None = None
    ) -> tuple[tuple[Cards, ...], tuple[Card, ...]]:
        """The hands once each has been filled up from a stock, and what is left of the stock.

        :param stock: The cards to draw from, top first. If they run out, later hands stay short.
        :param size: How many cards each seat is to hold.
        :param seats: Who draws, in order. By default all that play do, starting with the mover.
        """
        if seats is None:
            seats = [(self.to_move + turn) % self.players for turn in range(self.players)]
        hands = [*self.hands]
        for seat in seats:
            if not self.sits_out(seat) and (count := size - len(hands[seat])) > 0:
                hands[seat], stock = hands[seat] | stock[:count], stock[count:]
        return tuple(hands), stock

    def recall(self, cls: type[T]) -> T:
        """The memo of this class, which the game or a variant keeps."""
        return self.match.recall(cls)

    def remember(self, memo: object) -> Self:
        """The state with this memo in place of the one of its class."""
        old = find_memo(self.match.variant_memos, type(memo))
        memos = tuple([memo if kept is old else kept for kept in self.match.variant_memos])
        return evolver_of(self)(self, match=evolve(self.match, variant_memos=memos))

    def moves_between_rounds(self) -> MoveList[Deal]:
        """The legal moves once the round is scored: ``deal``, or none at the end."""
        return MoveList(() if self.is_over else (Deal(),))

    def end_round(self, items: Iterable[Item]) -> Self:
        """Score the round, and end the match if the rules say so.

        A round counts once: if it is scored already, these items replace its result.
        """
        copy, match = evolver_of(self), with_result(self.match, items)
        closing = copy(self, match=match, phase="deal", to_move=usual_next_dealer(match))
        is_over, winners = outcome_of(closing)
        if is_over:
            return copy(closing, match=evolve(match, winners=winners), phase="over")
        dealer = checked_dealer(closing)
        return copy(closing, match=with_next_dealer(match, dealer), to_move=dealer)

    def add_points(self, items: Iterable[Item]) -> Self:
        """Add items to the round that was just scored, and decide the match anew."""
        require(not self.in_round, "Points can be added only when a round has ended.")
        return MatchState.end_round(self, [*self.results[-1].items, *items])

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state.

        It is called on every loaded state. A game extends it to check its own fields.
        """
        check_players(self.players, self.rules)
        check_scores(self.scores, self.players, self.rules)
        as_seed(self.match.seed)
        check_seat(self.dealer, self.players, "The dealer")
        check_seat(self.to_move, self.players, "The seat to move")
        check_seats_out(self.match)
        check_by_seat(self.players, hands=self.hands)
        check_distinct(*self.hands)
        for value in (self, *self.match.variant_memos):
            check_seats(value, self.players)
        phases = (*self.phases, "deal", "over")
        require(self.phase in phases, f"The phase must be one of {', '.join(phases)}.")
        finished = self.round + (not self.in_round)
        require(
            self.round >= 0 and len(self.results) == finished, "The results don't fit the round."
        )
        check_results(self.results, self.players, self.rules)
        if self.in_round:
            require(not self.winners, _WRONG_OUTCOME)
            require(self.match.dealer_override is None, "Nobody is to deal during a round.")
            out = self.match.seats_out_of_round
            require(self.to_move not in out, "The seat to move sits out.")
            require(out == self.match.seats_sitting_out, "A seat has left the match, but plays.")
            require(not is_forfeited(self.match), "One side is left, so the round would be over.")
        else:  # The rules must decide the round as it was decided.
            again = MatchState.end_round(self, self.results[-1].items)
            require((self.winners, self.phase) == (again.winners, again.phase), _WRONG_OUTCOME)
            is_dealer = self.to_move == again.to_move and self.match == again.match
            require(is_dealer, "The wrong seat is to deal.")


def without_choices(state: T) -> T:
    """A state of a sealed phase as it was before anyone chose."""
    match = state.match  # type: ignore[attr-defined]
    if not match.sealed_choices:
        return state
    first = match.sealed_choices[0].seat
    return evolver_of(state)(state, match=evolve(match, sealed_choices=()), to_move=first)


def as_in_the_round(state: Any) -> Any:
    """A state or a view with the totals that its round was played under, even once it is scored.

    The rules' answers for a round may depend on those, and hold for its closing position too.
    """
    if len(state.results) == state.round:
        return state
    scores = tuple(map(sub, state.scores, state.results[-1].points))
    unscored: Any = {"scores": scores, "results": state.results[:-1], "winners": ()}
    if isinstance(state, MatchState):
        return evolver_of(state)(state, match=evolve(state.match, **unscored))
    return evolver_of(state)(state, **unscored)


def _with(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(sorted((*seats, seat)))


def added_field(default: T) -> T:
    """A new field of a state, or of a value in one. Older saves lack it, and load with `default`.

    It is keyword-only, so a program that makes the class by position keeps working.
    """
    return field(default=default, kw_only=True, metadata={"added": True})


def with_seat(entries: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """A copy of a tuple, with one seat's entry replaced.

    :param entries: One for each seat.
    :param value: The new entry for `seat`.

    >>> with_seat((0, 0, 0), 1, 7)
    (0, 7, 0)
    """
    copy = list(entries)
    copy[seat] = value
    return tuple(copy)
