"""The part of a state that outlasts a round."""

from collections.abc import Callable, Iterable, Mapping
from operator import add, sub
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import field, frozen
from typing_extensions import Self

from cardrules.core._fast import constructor, evolver
from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, gather
from cardrules.core.deck import as_seed, shuffled, stacked
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.match._checks import check_players, check_scores
from cardrules.core.match._rules import R, checked_deck, seat_after, usual_next_dealer
from cardrules.core.options import pick_rules
from cardrules.core.positions import check_seat
from cardrules.core.scoring import Item, Result

T = TypeVar("T")

_ADDED = {"added": True}
_IN_FORMAT_3 = {"added": True, "format": 3}
_IN_FORMAT_4 = {"added": True, "format": 4}


@frozen
class SealedChoice:
    """One seat's part in a sealed phase."""

    seat: int
    is_made: bool = False
    move: str | None = None
    """The text of the chosen move. A view has only its own seat's."""


@frozen
class Match(Generic[R]):
    """The part of a state that outlasts a round. A round's states mostly share one."""

    rules: R
    players: int
    dealer: int
    seed: str
    """The secret from which every round is shuffled."""
    round: int
    scores: tuple[int, ...]
    results: tuple[Result, ...]
    winners: tuple[int, ...]
    dealer_override: int | None = field(default=None, kw_only=True, metadata=_ADDED, repr=False)
    """Between rounds, the seat that deals next, if it isn't the one on the dealer's left."""
    variant_memos: tuple[Any, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """What the game and its variants remember. Read it with :meth:`MatchState.recall`."""
    house_ruled: bool = field(default=False, kw_only=True, metadata=_ADDED, repr=False, eq=False)
    """Whether a variant's hooks have a hand in play. ``check`` should then ask only that play
    can go on, and not that the game's own rules could have led to the position."""
    seats_out_of_round: tuple[int, ...] = field(default=(), kw_only=True, metadata=_IN_FORMAT_3)
    """The seats that this round is, or was, played without."""
    seats_out_for_good: tuple[int, ...] = field(default=(), kw_only=True, metadata=_IN_FORMAT_3)
    """The seats that have left the match."""
    sealed_choices: tuple[SealedChoice, ...] = field(
        default=(), kw_only=True, metadata=_IN_FORMAT_4, repr=False
    )
    """In a sealed phase, one for each seat in turn. Empty until someone has chosen."""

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
        """Check the arguments of ``new_game`` or ``position``, and make the match.

        :param presets: The game's ``PRESETS``.
        :param players: How many play.
        :param seed: The secret to shuffle from, or ``None`` for a random one.
        :param rules: The rules, or a preset's name.
        :param dealer: The seat that deals. By default, the last.
        :param scores: The totals so far, by seat. By default, all are 0.
        """
        chosen = pick_rules(rules, presets)
        players = check_players(players, chosen)
        dealer = players - 1 if dealer is None else check_seat(dealer, players, "The dealer")
        scores = (0,) * players if scores is None else check_scores(scores, players, chosen)
        return _new_match(chosen, players, dealer, as_seed(seed), 0, scores, (), ())

    @property
    def first(self) -> int:
        """The first seat left of the dealer that plays this round."""
        return self.left_of(self.dealer)

    @property
    def deck(self) -> Cards:
        """The cards that the rules' ``deck_of`` gives."""
        return checked_deck(self.rules, self.players)

    @property
    def seats_sitting_out(self) -> tuple[int, ...]:
        """The seats that are out, of the round or for good."""
        return tuple(sorted({*self.seats_out_of_round, *self.seats_out_for_good}))

    @property
    def sides_playing(self) -> tuple[tuple[int, ...], ...]:
        """The sides of this round, each without its seats that sit out."""
        sides, out = self.rules.sides_of(self.players), self.seats_out_of_round
        if not out:
            return sides
        present = [tuple(seat for seat in side if seat not in out) for side in sides]
        return tuple(filter(None, present))

    def left_of(self, seat: int) -> int:
        """The next seat round the table that plays this round."""
        if self.seats_out_of_round:
            return seat_after(seat, self.players, self.seats_out_of_round)
        return (seat + 1) % self.players

    def deal(
        self, cards: tuple[Card, ...], size: int
    ) -> tuple[tuple[Cards, ...], tuple[Card, ...]]:
        """The hands by seat, and the rest of the cards. A seat that sits out gets none.

        :param size: How many cards each seat gets, starting left of the dealer.
        """
        return deal_sizes(self, cards, [size] * (self.players - len(self.seats_out_of_round)))

    def deal_all(self, cards: tuple[Card, ...]) -> tuple[Cards, ...]:
        """The hands by seat, when all the cards are dealt. The first seats get any odd ones."""
        playing = self.players - len(self.seats_out_of_round)
        each, odd = divmod(len(cards), playing)
        return deal_sizes(self, cards, [each + 1] * odd + [each] * (playing - odd))[0]

    def recall(self, cls: type[T]) -> T:
        """The memo of this class, which the game or a variant keeps."""
        return find_memo(self.variant_memos, cls)

    def shuffle(self, deck: Cards, order: CardsLike | None = None) -> tuple[Card, ...]:
        """The deck for this round, top first: shuffled, or in the caller's `order`."""
        return shuffled(deck, self.seed, self.round) if order is None else stacked(order, deck)

    def next_round(self) -> Self:
        """The match after ``deal``."""
        return evolve(
            self,
            dealer=usual_next_dealer(self)
            if self.dealer_override is None
            else self.dealer_override,
            dealer_override=None,
            round=self.round + 1,
            seats_out_of_round=self.seats_out_for_good,
        )


_new_match: Callable[..., Match[Any]] = constructor(Match)

if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    evolve = evolver(Match)


def deal_sizes(
    match: Match[Any], cards: tuple[Card, ...], sizes: Iterable[int]
) -> tuple[tuple[Cards, ...], tuple[Card, ...]]:
    """As :meth:`Match.deal`, with a size for each seat that plays, from the dealer's left."""
    hands, seat = [NO_CARDS] * match.players, match.dealer
    for size in sizes:
        seat = match.left_of(seat)
        hands[seat], cards = gather(cards[:size]), cards[size:]
    return tuple(hands), cards


def is_forfeited(match: Match[Any]) -> bool:
    """Whether the round must end, as all sides but one have left it, or the only one has."""
    if not match.seats_out_of_round:
        return False
    return len(match.sides_playing) < min(len(match.rules.sides_of(match.players)), 2)


def with_result(match: Match[R], items: Iterable[Item]) -> Match[R]:
    """The match, undecided, with this round's result in place of any that it has."""
    result = Result.of(items, match.players, sides=match.rules.sides_of(match.players))
    scores = tuple(map(add, match.scores, result.points))
    for replaced in match.results[match.round :]:
        scores = tuple(map(sub, scores, replaced.points))
    results = match.results[: match.round] + (result,)
    return evolve(match, scores=scores, results=results, winners=(), dealer_override=None)


def with_next_dealer(match: Match[R], seat: int) -> Match[R]:
    return match if seat == usual_next_dealer(match) else evolve(match, dealer_override=seat)


class MissingMemo(InvalidSetup):
    """A memo was asked for that the match doesn't have."""


def find_memo(memos: tuple[Any, ...], cls: type[T]) -> T:
    for memo in memos:
        if type(memo) is cls:
            return memo
    name = cls.__name__ if isinstance(cls, type) else quote(cls)
    message = f"This match has no memo of the class {name}. Pass one as memo=."
    raise MissingMemo("bad-game", message)
