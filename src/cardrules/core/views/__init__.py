"""What the views of all games share, and guessing the cards that a view leaves out."""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import isfunction
from typing import Any, Generic, TypeVar

from attrs import field, fields_dict, frozen
from typing_extensions import Self

from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.cards._nested import cards_in
from cardrules.core.deck import as_seed, shuffled
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import check_int
from cardrules.core.match import Match, MatchState
from cardrules.core.match._checks import check_seats_out
from cardrules.core.match._match import find_memo, with_next_dealer
from cardrules.core.match._rules import R
from cardrules.core.match._text import field_lines
from cardrules.core.positions import check_by_seat, check_seat, require
from cardrules.core.scoring import Result
from cardrules.core.views._hands import filled
from cardrules.core.zones import Known, by_seat

__all__ = ["MatchView"]

S = TypeVar("S", bound=MatchState[Any])
T = TypeVar("T")

_MOST_CARDS = 110
_ADDED = {"added": True}


@frozen
class MatchView(Generic[R]):
    """The base of a game's ``View``: what one seat may know.

    Its fields are an allow-list: a new field of the state stays hidden until someone
    declares it here too. The fields not described are those of the state.
    """

    rules: R
    players: int
    dealer: int
    round: int
    phase: str
    to_move: int
    scores: tuple[int, ...]
    results: tuple[Result, ...]
    winners: tuple[int, ...]
    seat: int | None
    """Whose view it is. ``None`` is a spectator."""
    hand: Cards
    """The seat's own cards. Empty for a spectator."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    variant_memos: tuple[Any, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """What house rules remember. Read it with :meth:`recall`."""
    seats_out_of_round: tuple[int, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    seats_out_for_good: tuple[int, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    variant_shown: tuple[tuple[str, ...], ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """Each hidden card that a memo holds and a variant shows, as its text and its zone's id."""
    cards_shown_in_hands: tuple[Cards, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """By seat, the cards that the zones show in the others' hands, if there are any. A game from
    ``make_game`` fills it in."""

    @classmethod
    def of(cls, state: MatchState[R], seat: int | None, **own_fields: Any) -> Self:
        """The view of a state. A field that isn't given is copied from the state's of that name.

        :param seat: Whose view it is, or ``None`` for a spectator.
        :param own_fields: Values for fields that the state doesn't have as they are.
        """
        match = state.match
        seat = None if seat is None else check_seat(seat, match.players)
        for name in _added_fields(cls, MatchView):
            if name not in own_fields:
                own_fields[name] = getattr(state, name)
        return cls(
            match.rules,
            match.players,
            match.dealer,
            match.round,
            state.phase,
            state.to_move,
            match.scores,
            match.results,
            match.winners,
            seat,
            NO_CARDS if seat is None else state.hands[seat],
            tuple(map(len, state.hands)),
            variant_memos=match.variant_memos,
            seats_out_of_round=match.seats_out_of_round,
            seats_out_for_good=match.seats_out_for_good,
            **own_fields,
        )

    def __str__(self) -> str:
        return field_lines(self, without=("players",))

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase == "over"

    @property
    def seats_sitting_out(self) -> tuple[int, ...]:
        """The seats that are out, of the round or for good."""
        return tuple(sorted({*self.seats_out_of_round, *self.seats_out_for_good}))

    def sits_out(self, seat: int) -> bool:
        """Whether the seat is out, of this round or for good."""
        return check_seat(seat, self.players) in self.seats_sitting_out

    def recall(self, cls: type[T]) -> T:
        """The memo of this class, which a variant keeps."""
        return find_memo(self.variant_memos, cls)

    def to_state(self, cls: type[S], seed: int | str, **guessed: Any) -> S:
        """A state with `seed` for the secret one, the `guessed` fields, and the rest as seen.

        :param cls: The game's ``State``.
        """
        for name in _added_fields(cls, MatchState):
            if name not in guessed:
                guessed[name] = getattr(self, name)
        match = Match(
            self.rules,
            self.players,
            self.dealer,
            as_seed(seed),
            self.round,
            self.scores,
            self.results,
            self.winners,
            variant_memos=self.variant_memos,
            seats_out_of_round=self.seats_out_of_round,
            seats_out_for_good=self.seats_out_for_good,
        )
        if self.phase == "deal":
            match = with_next_dealer(match, self.to_move)
        return cls(match, self.phase, self.to_move, **guessed)

    def guess_state(
        self,
        cls: type[S],
        deck: Cards,
        seed: int | str,
        *,
        known: Known = None,
        lacks: Known = None,
        **guessed: Any,
    ) -> S:
        """All of ``sample``, for a game that hides only the hands and perhaps a ``stock``.

        The cards of `deck` that the view doesn't name are dealt to them at random. Any other
        hidden fields are `guessed`. For `known` and `lacks`, see :meth:`guess_hands`.

        :param cls: The game's ``State``.
        :param seed: Chooses the guess, and becomes the state's seed.
        """
        hidden = [name for name in _added_fields(cls, MatchState) if not hasattr(self, name)]
        if "lacks" in hidden:  # A game's own field of that name comes first.
            guessed["lacks"], lacks = lacks, None
        for name in hidden:
            if name not in guessed and name != "stock":
                message = (
                    f"The view leaves out the state's {name}, so the game needs its own sample."
                )
                raise InvalidSetup("bad-game", message)
        own_fields = [getattr(self, name) for name in _added_fields(type(self), MatchView)]
        unseen, at_bottom = deck - cards_in(own_fields), NO_CARDS
        named_alone = gather([value for value in own_fields if type(value) is Card])
        if named_alone and not guessed and isfunction(getattr(cls, "zones", None)):
            # Such a field may only name a card, as with a called ace, so see if it lies anywhere.
            hands = tuple(self._known_hands(known, unseen))

            def with_stock(cards: Cards) -> S:
                stock = dict.fromkeys(hidden, tuple(cards))
                return self.to_state(cls, seed, hands=hands, **stock)

            unplaced = (deck & named_alone) - _placed(with_stock(unseen))
            at_bottom = unplaced & _shown_in_stock(with_stock(unseen | unplaced))
            unseen |= unplaced - at_bottom
        guessed["hands"] = self.guess_hands(unseen, seed, known=known, lacks=lacks)
        if "stock" in hidden and "stock" not in guessed:
            rest = (*shuffled(unseen - gather(guessed["hands"]), seed, "stock"), *at_bottom)
            guessed["stock"] = rest[: getattr(self, "stock_size", None)]
        return self.to_state(cls, seed, **guessed)

    def guess_hands(
        self,
        unplayed: Cards,
        seed: int | str,
        *,
        known: Known = (),
        clues: Sequence[Sequence[Cards]] = (),
        lacks: Known = None,
    ) -> tuple[Cards, ...]:
        """All the hands: the seat's own, and the others filled up at random from `unplayed`.

        A card that the game's zones show in a hand stays there. If any deal fits, one is found.

        :param seed: Chooses the guess.
        :param known: More cards that each seat is known to hold, in a mapping or a sequence.
        :param clues: For each seat, sets of cards. It gets one card of each.
        :param lacks: The cards that each seat is known not to hold, given as `known` is.
        """
        hands = self._known_hands(known, unplayed)
        ruled_out, _ = by_seat(lacks, [unplayed] * self.players)
        return filled(hands, self.hand_sizes, unplayed - gather(hands), seed, clues, ruled_out)

    def _known_hands(self, known: Known, unplayed: Cards) -> list[Cards]:
        shown = [*self.cards_shown_in_hands] or [NO_CARDS] * self.players
        if self.seat is not None:
            shown[self.seat] = self.hand
        given, homeless = by_seat(known, shown)
        if cards := homeless & unplayed:
            message = f"No zone shows who holds {cards}, so give known by seat."
            raise InvalidSetup("bad-game", message)
        return [
            self.hand if seat == self.seat else shown[seat] | given[seat]
            for seat in range(self.players)
        ]

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the seats of a loaded view don't agree."""
        check_by_seat(self.players, scores=self.scores, hand_sizes=self.hand_sizes)
        for seat in (self.dealer, self.to_move, *self.winners, self.seat or 0):
            check_seat(seat, self.players)
        check_seats_out(self)
        if self.cards_shown_in_hands:
            check_by_seat(self.players, cards_shown_in_hands=self.cards_shown_in_hands)
        for size in self.hand_sizes:
            check_int(size, "The size of a hand", 0, _MOST_CARDS, "bad-position")
        size = 0 if self.seat is None else self.hand_sizes[self.seat]
        require(len(self.hand) == size, "The hand doesn't have the size given for it.")


def _placed(state: Any) -> Cards:
    """The cards to which a state's zones give a place of their own."""
    return gather(card for zone in state.zones() if zone.id != "aside" for card in zone.cards)


def _shown_in_stock(state: Any) -> Cards:
    return gather(card for zone in state.zones() if zone.id == "stock" for card in zone.shown)


def _new_names(cls: type, base: type) -> list[str]:
    return [name for name in fields_dict(cls) if name not in fields_dict(base)]


_added_fields: Callable[[type, type], list[str]] = cache(_new_names)
