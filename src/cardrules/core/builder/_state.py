"""The base of a state that carries its game's rules."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from attrs import fields_dict
from typing_extensions import Self

from cardrules.core.cards import NO_CARDS, Card, Cards, as_cards, gather
from cardrules.core.deck import DECK_52
from cardrules.core.errors import IllegalMove
from cardrules.core.errors._arguments import blaming_setup
from cardrules.core.match import Match, MatchState, check_distinct
from cardrules.core.match._match import evolve, is_forfeited
from cardrules.core.match._rules import R, with_deck
from cardrules.core.moves import not_in_hand
from cardrules.core.zones import Announcement, Zone


class GameState(MatchState[R]):
    """A state that carries its game's rules as methods. A game writes the first four.

    They are asked only about a round in progress, apart from `zones` and `announcements`.

    A state may also have these methods, which become the game's functions of the same names:

    ``score(self)``
        The items that the round would get if it ended here.
    ``evaluate(self, seat)``
        How a round stands for a seat, from -1 to 1, for bots.
    ``stages(self, move)``
        The states that a legal move passes through, for animations.
    """

    __slots__ = ()

    deck: ClassVar[Cards] = DECK_52
    """The cards that each round is dealt from, unless the rules' ``deck_of`` gives others."""
    honours_sit_out: ClassVar[bool] = False
    """Whether play goes on lawfully when a seat sits out at any point. Only then may a host put a
    seat out, and the laws try it."""
    sealed_phases: ClassVar[tuple[str, ...]] = ()
    """The phases in which each seat makes one move, all at once. Write them as if the seats moved
    in turn. The choices are kept secret, and are played in turn when the last is in."""

    def __attrs_post_init__(self) -> None:
        """Give the rules this game's deck, which those of a loaded state don't know."""
        rules = self.match.rules
        if (with_own_deck := with_deck(rules, as_cards(type(self).deck))) is not rules:
            object.__setattr__(self, "match", evolve(self.match, rules=with_own_deck))

    @classmethod
    def dealt(cls, match: Match[R], cards: tuple[Card, ...]) -> Self:
        """A round's first state, from the shuffled deck, top first.

        :param match: The state's first field, which knows the rules, the players and the dealer.
        """
        raise NotImplementedError

    def moves(self) -> Iterable[Any]:
        """The legal moves."""
        raise NotImplementedError

    def play(self, move: Any) -> Self:
        """The state after one of the legal moves. The last of a round calls ``end_round``."""
        raise NotImplementedError

    def zones(self) -> Sequence[Zone]:
        """Every card of the round, once, in the place where it lies, and who sees it there."""
        raise NotImplementedError

    def check_move(self, move: Any) -> None:
        """Raise :class:`~cardrules.IllegalMove` for a move of this phase that isn't legal.

        By default it looks among the `moves`, and raises the `refusal`. Override it if a move is
        quicker to check than to find. A subclass that has `moves` of its own gets the default.
        """
        if move not in self.moves():
            raise self.refusal(move)

    def refusal(self, move: Any) -> IllegalMove:
        """The error for a move of this phase that isn't legal. Override it to teach the rule.

        By default, it names any card that the move would play and the mover doesn't hold or see.
        """
        in_sight = [zone for zone in self.zones() if self.to_move in zone.open_to]
        missing = move.cards - gather(card for zone in in_sight for card in zone.cards)
        if missing and self.hands[self.to_move] and not move.cards_are_spoken:
            return not_in_hand(missing)
        return IllegalMove.because("not-allowed", "'{move}' isn't allowed here.", move=move)

    def announcements(self, move: Any, after: Self) -> Sequence[Announcement]:
        """What is said aloud when the move leads from this state to `after`, if anything."""
        return ()

    def is_secret(self, move: Any) -> bool:
        """Whether only the mover learns which move this is. It is asked before the move.

        For moves that all seats make at once, use `sealed_phases` instead.
        """
        return False

    def play_on_without(self, seat: int) -> Self:
        """What follows when a seat has left the round. If one side is left, it is scored."""
        if is_forfeited(self.match) and (score := method_of(type(self), "score")):
            return self.end_round(score(self))
        return super().play_on_without(seat)

    def _voids(self, seen: Cards) -> list[Cards]:
        """For each seat, which cards its play has shown it to lack, besides those `seen`."""
        return [NO_CARDS] * self.players

    def check(self) -> None:
        """Also refuse a state with a card that is in two zones, or that isn't of the deck."""
        super().check()
        with blaming_setup("bad-position"):
            check_distinct(*[zone.cards for zone in self.zones()], deck=self.match.deck)


def method_of(cls: type, name: str) -> Callable[..., Any] | None:
    """An optional method of a state, unless a field has taken its name."""
    return None if name in fields_dict(cls) else getattr(cls, name, None)


def owner_of(cls: type, name: str) -> type:
    """The class, or the base, that a method comes from."""
    return next(base for base in cls.__mro__ if name in vars(base))
