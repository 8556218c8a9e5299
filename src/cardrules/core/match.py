"""What the states of all games share: seats, rounds, scores and the end of the match."""

from collections.abc import Iterable, Mapping, Sequence
from operator import add
from typing import Any, ClassVar, Generic, TypeVar

from attrs import evolve, frozen
from typing_extensions import Self

from cardrules.core._arguments import LARGEST, blaming_setup, check_int, check_list
from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, from_bits
from cardrules.core.deck import as_seed, shuffled, stacked
from cardrules.core.errors import InvalidSetup
from cardrules.core.moves import Deal
from cardrules.core.options import Options, option, pick_rules
from cardrules.core.positions import check_by_seat, check_seat, require
from cardrules.core.scoring import Item, Result, leaders

__all__ = ["Match", "MatchRules", "MatchState", "check_distinct", "with_seat"]

T = TypeVar("T")


@frozen(kw_only=True)
class MatchRules(Options):
    """The base of a game's ``Rules``. With no `target` and no `rounds`, a match is one round."""

    player_counts: ClassVar[range] = range(2, 5)
    """How many can play."""
    low_wins: ClassVar[bool] = False
    """Whether the lowest total is best."""

    target: int | None = option(None, "End the match when a total reaches this.", least=1)
    rounds: int | None = option(None, "End the match after this many rounds.", least=1)


R = TypeVar("R", bound=MatchRules)


@frozen
class Match(Generic[R]):
    """The part of a state that changes only between rounds. A round's states share one."""

    rules: R
    players: int
    dealer: int
    seed: str
    """The secret from which every round is shuffled."""
    round: int
    scores: tuple[int, ...]
    results: tuple[Result, ...]
    winners: tuple[int, ...]

    @staticmethod
    def start(
        presets: Mapping[str, R],
        players: int,
        *,
        seed: int | str | None,
        rules: R | str,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
    ) -> "Match[R]":
        """Check the arguments of ``new_game``, and make the match."""
        chosen = pick_rules(rules, presets)
        _check_players(players, chosen)
        dealer = players - 1 if dealer is None else check_seat(dealer, players, "The dealer")
        scores = (0,) * players if scores is None else _check_scores(scores, players)
        return Match(chosen, players, dealer, as_seed(seed), 0, scores, (), ())

    @property
    def first(self) -> int:
        """The seat left of the dealer."""
        return (self.dealer + 1) % self.players

    def shuffle(self, deck: Cards, order: CardsLike | None = None) -> tuple[Card, ...]:
        """The deck for this round, top first: shuffled, or in the caller's `order`."""
        return shuffled(deck, self.seed, self.round) if order is None else stacked(order, deck)

    def next_round(self) -> Self:
        """The match after ``deal``."""
        return evolve(self, dealer=self.first, round=self.round + 1)

    def _with_result(self, result: Result, gains: Sequence[int]) -> "Match[R]":
        """Record this round's result, in place of any that it has, and decide the match."""
        scores = tuple(map(add, self.scores, gains))
        results = (*self.results[: self.round], result)
        winners = _winners(self.rules, scores, len(results))
        return Match(
            self.rules, self.players, self.dealer, self.seed, self.round, scores, results, winners
        )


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
        hands, gone = [*self.hands], cards if type(cards) is Card else Cards(cards)
        hands[self.to_move] = from_bits(hands[self.to_move]._bits & ~gone._bits)
        return tuple(hands)

    def hands_with(self, cards: CardsLike) -> tuple[Cards, ...]:
        """The hands, once the mover has picked up some cards."""
        hands, new = [*self.hands], cards if type(cards) is Card else Cards(cards)
        hands[self.to_move] = from_bits(hands[self.to_move]._bits | new._bits)
        return tuple(hands)

    def moves_between_rounds(self) -> tuple[Deal, ...]:
        """The legal moves once the round is scored: ``deal``, or none at the end."""
        return () if self.is_over else (Deal(),)

    def end_round(self, items: Iterable[Item]) -> Self:
        """Score the round, and end the match if the rules say so."""
        result = Result.of(items, self.match.players)
        return self._settled(self.match._with_result(result, result.points))

    def add_points(self, items: Iterable[Item]) -> Self:
        """Add items to the round that was just scored, and decide the match anew."""
        require(not self.in_round, "Points can be added only when a round has ended.")
        extra = Result.of(items, self.players)
        result = Result.of(self.results[-1].items + extra.items, self.players)
        return self._settled(self.match._with_result(result, extra.points))

    def _settled(self, match: Match[R]) -> Self:
        phase = "over" if match.winners else "deal"
        return evolve(self, match=match, phase=phase, to_move=match.first)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state.

        It is called on every loaded state. A game extends it to check its own fields.
        """
        _check_players(self.players, self.rules)
        _check_scores(self.scores, self.players)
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
        for result in self.results:
            for item in result.items:
                check_seat(item.seat, self.players, "The seat of a scored item")
            require(result == Result.of(result.items, self.players), "A result doesn't add up.")
        winners = _winners(self.rules, self.scores, finished) if finished else ()
        require(
            self.winners == winners and self.is_over == bool(winners),
            "The phase and the winners don't fit the scores.",
        )
        require(self.in_round or self.to_move == self.match.first, "The wrong seat is to deal.")


def check_distinct(*places: Iterable[Card]) -> Cards:
    """Refuse a position in which a card is in two places. Returns all the cards."""
    seen = NO_CARDS
    with blaming_setup("bad-position"):
        sets = [Cards(place) for place in places]
    for cards in sets:
        for card in cards & seen:
            raise InvalidSetup("bad-position", f"{card} is in two places.", card=card)
        seen |= cards
    return seen


def with_seat(entries: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """A copy of a tuple, with one seat's entry replaced.

    >>> with_seat((0, 0, 0), 1, 7)
    (0, 7, 0)
    """
    copy = list(entries)
    copy[seat] = value
    return tuple(copy)


def _winners(rules: MatchRules, scores: Sequence[int], played: int) -> tuple[int, ...]:
    best = leaders(scores, low_wins=rules.low_wins)
    if rules.target is None:
        return best if played >= (rules.rounds or 1) else ()
    if rules.rounds is not None and played >= rules.rounds:
        return best
    # A tie at the target is settled by another round.
    return best if max(scores) >= rules.target and len(best) == 1 else ()


def _check_players(players: object, rules: MatchRules) -> None:
    counts = rules.player_counts
    check_int(players, "The number of players", counts[0], counts[-1], "bad-players")
    if players not in counts:
        raise InvalidSetup("bad-players", f"The number of players must be one of {list(counts)}.")


def _check_scores(scores: Iterable[Any], players: int) -> tuple[int, ...]:
    scores = check_list(scores, "scores")
    check_by_seat(players, scores=scores)
    return tuple(check_int(n, "A score", -(LARGEST**2), LARGEST**2, "bad-position") for n in scores)
