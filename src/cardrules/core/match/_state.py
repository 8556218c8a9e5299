"""The base of every game's state."""

from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from attrs import field, frozen
from typing_extensions import Self

from cardrules.core._fast import evolver_of
from cardrules.core.cards import Cards, CardsLike
from cardrules.core.deck import as_seed
from cardrules.core.match._checks import check_distinct, check_players, check_results, check_scores
from cardrules.core.match._match import Match, evolve, find_memo, with_next_dealer, with_result
from cardrules.core.match._rules import R, checked_dealer, checked_winners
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
        """The seats that won. Empty until the match is over."""
        return self.match.winners

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase == "over"

    @property
    def in_round(self) -> bool:
        """Whether a round is being played, and has not been scored."""
        return self.phase in self.phases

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

    def recall(self, cls: type[T]) -> T:
        """The memo of this class, which a variant keeps."""
        return find_memo(self.match.variant_memos, cls)

    def remember(self, memo: object) -> Self:
        """The state with this memo in place of the one of its class."""
        old = find_memo(self.match.variant_memos, type(memo))
        memos = tuple([memo if kept is old else kept for kept in self.match.variant_memos])
        return evolver_of(self)(self, match=evolve(self.match, variant_memos=memos))

    def moves_between_rounds(self) -> tuple[Deal, ...]:
        """The legal moves once the round is scored: ``deal``, or none at the end."""
        return MoveList(() if self.is_over else (Deal(),))

    def end_round(self, items: Iterable[Item]) -> Self:
        """Score the round, and end the match if the rules say so.

        A round counts once: if it is scored already, these items replace its result.
        """
        copy, match = evolver_of(self), with_result(self.match, items)
        closing = copy(self, match=match, phase="deal", to_move=match.first)
        if winners := checked_winners(closing):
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
        check_by_seat(self.players, hands=self.hands)
        check_distinct(*self.hands)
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
        else:  # The rules must decide the round as it was decided.
            again = MatchState.end_round(self, self.results[-1].items)
            require((self.winners, self.phase) == (again.winners, again.phase), _WRONG_OUTCOME)
            is_dealer = self.to_move == again.to_move and self.match == again.match
            require(is_dealer, "The wrong seat is to deal.")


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
