"""What the views of all games share, and guessing the cards that a view leaves out."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from attrs import field, fields_dict, frozen
from typing_extensions import Self

from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.cards._nested import cards_in
from cardrules.core.deck import as_seed, shuffled
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import check_int
from cardrules.core.fields import check_seats
from cardrules.core.match import Match, MatchState, SealedChoice
from cardrules.core.match._checks import check_seats_out
from cardrules.core.match._match import find_memo, with_next_dealer
from cardrules.core.match._rules import R
from cardrules.core.match._text import field_lines
from cardrules.core.positions import check_by_seat, check_seat, require
from cardrules.core.scoring import Result
from cardrules.core.views._hands import filled, unmet
from cardrules.core.views._hidden_fields import HiddenPlace, dealt_to, hidden_field, hidden_fields
from cardrules.core.zones import Known, by_seat

__all__ = ["HiddenPlace", "MatchView", "ShownCards", "hidden_field"]

S = TypeVar("S", bound=MatchState[Any])
T = TypeVar("T")

_MOST_CARDS = 110
_ADDED = {"added": True}


@frozen
class ShownCards:
    """The cards of hands or hidden fields that one zone shows to a seat."""

    zone: str
    """The zone's id."""
    cards: tuple[Card, ...]
    """In the order in which they lie there."""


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
    """The seat's own cards. Empty for a spectator, and if the zones don't let the seat see them."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    variant_memos: tuple[Any, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """What house rules remember. Read it with :meth:`recall`."""
    seats_out_of_round: tuple[int, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    seats_out_for_good: tuple[int, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    variant_shown: tuple[tuple[str, ...], ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """Each card that a variant's zones show and the plain game's hide, as its text and the id of
    the plain game's zone."""
    cards_shown_in_hands: tuple[Cards, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """By seat, the cards besides `hand` that the zones show in the hands, if there are any."""
    cards_shown_in_zones: tuple[ShownCards, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """The cards that the zones show, beyond those that `hand` and the game's own fields place."""
    hidden_places: tuple[HiddenPlace, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """What the seat knows of each :func:`hidden_field`, in a game from ``make_game``."""
    cards_only_named: Cards = field(default=NO_CARDS, kw_only=True, metadata=_ADDED)
    """The cards that a field of the type ``Card`` names without being their place, such as a
    called ace. A sample deals them like any others."""
    sealed_choices: tuple[SealedChoice, ...] = field(default=(), kw_only=True, metadata=_ADDED)
    """In a sealed phase, who has chosen, and the seat's own move. Empty until someone has."""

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
        return field_lines(self, without=("players", "cards_shown_in_zones", "cards_only_named"))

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
        """All of ``sample``, for a game that hides only hands, hidden fields and a ``stock``.

        The cards of `deck` that the view doesn't place are dealt to them at random. A ``stock``
        that is no :func:`hidden_field` gets all that are spare. Any other fields that the view
        leaves out are `guessed`. For `known` and `lacks`, see :meth:`guess_hands`.

        :param cls: The game's ``State``.
        :param seed: Chooses the guess, and becomes the state's seed.
        """
        hidden = {n: hint for n, hint in hidden_fields(cls, type(self)).items() if n not in guessed}
        for name in _added_fields(cls, MatchState):
            if not (hasattr(self, name) or name in guessed or name in hidden):
                message = (
                    f"The view leaves out the state's {name}. Make it a hidden_field, "
                    "or give the game a sample of its own."
                )
                raise InvalidSetup("bad-game", message)
        unplaced = self._unplaced(deck)
        hands = guessed["hands"] = self.guess_hands(unplaced, seed, known=known, lacks=lacks)
        spare = [*shuffled(unplaced - gather(hands), seed, "stock")]
        for name in sorted(hidden, key="stock".__eq__):
            if name == "stock":
                guessed[name] = self._guess_stock(cls, hidden[name], spare, seed)
            else:
                guessed[name] = dealt_to(name, hidden[name], self.hidden_places, spare, seed)
        return self.to_state(cls, seed, **guessed)

    def _unplaced(self, deck: Cards) -> Cards:
        """The cards that may be anywhere that the seat can't see."""
        values = own_values(self)
        lone = gather([value for value in values if type(value) is Card]) - self.cards_only_named
        others = cards_in([value for value in values if type(value) is not Card])
        return deck - lone - others - self._cards_shown()

    def _cards_shown(self) -> Cards:
        return gather([card for shown in self.cards_shown_in_zones for card in shown.cards])

    def _guess_stock(self, cls: type, hint: Any, spare: list[Card], seed: int | str) -> Any:
        """A card that is seen there and that a field names, as turned trumps are, lies last."""
        places = self.hidden_places
        if not fields_dict(cls)["stock"].metadata.get("hidden"):
            if any(place.name.startswith("stock[") for place in places):
                return dealt_to("stock", hint, places, spare, seed)
            seen = gather([place.seen for place in places if place.name == "stock"])
            size = min(len(seen) + len(spare), getattr(self, "stock_size", _MOST_CARDS))
            places = (HiddenPlace("stock", size, seen),)
        return dealt_to("stock", hint, places, spare, seed, last=self.cards_only_named)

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
        :param clues: For each seat, sets of cards. Besides its `known` cards, it holds one of each.
        :param lacks: The cards that each seat is known not to hold, given as `known` is.
        """
        shown = [*self.cards_shown_in_hands] or [NO_CARDS] * self.players
        if self.seat is not None:
            shown[self.seat] |= self.hand
        given, homeless = by_seat(known, shown)
        if cards := homeless & (unplayed - self._cards_shown()):
            message = f"No zone shows who holds {cards}, so give known by seat."
            raise InvalidSetup("bad-game", message)
        hands = [
            cards if len(cards) == size else cards | more
            for cards, more, size in zip(shown, given, self.hand_sizes, strict=True)
        ]
        still_wanted = [unmet(own, shown[seat] - given[seat]) for seat, own in enumerate(clues)]
        ruled_out, _ = by_seat(lacks, [unplayed] * self.players)
        unseen = unplayed - gather(hands) - self._cards_shown()
        return filled(hands, self.hand_sizes, unseen, seed, still_wanted, ruled_out)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the seats of a loaded view don't agree."""
        check_by_seat(self.players, scores=self.scores, hand_sizes=self.hand_sizes)
        for seat in (self.dealer, self.to_move, *self.winners, self.seat or 0):
            check_seat(seat, self.players)
        check_seats_out(self)
        if self.cards_shown_in_hands:
            check_by_seat(self.players, cards_shown_in_hands=self.cards_shown_in_hands)
        for choice in self.sealed_choices:
            check_seat(choice.seat, self.players)
        for size in self.hand_sizes:
            check_int(size, "The size of a hand", 0, _MOST_CARDS, "bad-position")
        for value in (self, *self.variant_memos):
            check_seats(value, self.players)
        size = 0 if self.seat is None else self.hand_sizes[self.seat]
        require(len(self.hand) <= size, "The hand has more cards than the size given for it.")


def own_values(view: MatchView[Any]) -> list[Any]:
    """What the fields hold that a game's ``View`` adds to the base."""
    return [getattr(view, name) for name in _added_fields(type(view), MatchView)]


def _new_names(cls: type, base: type) -> list[str]:
    return [name for name in fields_dict(cls) if name not in fields_dict(base)]


_added_fields: Callable[[type, type], list[str]] = cache(_new_names)
