"""The short way to write a game: put its rules on a :class:`GameState`, and call `make_game`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import isfunction, signature
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, get_args

from attrs import evolve
from typing_extensions import Self

from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, gather
from cardrules.core.deck import DECK_52
from cardrules.core.description import Description
from cardrules.core.errors import IllegalMove, InvalidSetup, quote
from cardrules.core.errors._arguments import blaming_setup, members_of
from cardrules.core.game import Game, V
from cardrules.core.game._any_game import check_game
from cardrules.core.match import Match, MatchRules, MatchState, check_distinct
from cardrules.core.match._match import is_forfeited
from cardrules.core.match._rules import R, checked_deck, unfit_deck
from cardrules.core.move_lists import LazyMoves, MoveList
from cardrules.core.moves import BaseMove, Deal, Notation, check_held
from cardrules.core.positions import check_seat, check_type
from cardrules.core.zones import Announcement, Zone

if TYPE_CHECKING:
    from typing_extensions import TypeForm

__all__ = ["GameState", "make_game"]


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
    """Whether play goes on lawfully when a seat sits out at any point. The laws then try that."""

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
        """Every card of the round, once, in the place where it lies."""
        raise NotImplementedError

    def refusal(self, move: Any) -> IllegalMove:
        """The error for a move of this phase that isn't legal. Override it to teach the rule."""
        return IllegalMove.because("not-allowed", "'{move}' isn't allowed here.", move=move)

    def announcements(self, move: Any, after: Self) -> Sequence[Announcement]:
        """What is said aloud when the move leads from this state to `after`, if anything."""
        return ()

    def is_secret(self, move: Any) -> bool:
        """Whether only the mover learns which move this is, as with a sealed bid.

        It is asked of the state before the move. The move that reveals the choices isn't secret.
        """
        return False

    def play_on_without(self, seat: int) -> Self:
        """What follows when a seat has left the round. If one side is left, it is scored."""
        if is_forfeited(self.match) and (score := _method(type(self), "score")):
            return self.end_round(score(self))
        return super().play_on_without(seat)

    def check(self) -> None:
        """Also refuse a state with a card that is in two zones, or that isn't of the deck."""
        super().check()
        with blaming_setup("bad-position"):
            check_distinct(*[zone.cards for zone in self.zones()], deck=deck_in(type(self), self))


def deck_in(cls: type[GameState[Any]], match: Any) -> Cards:
    """The deck of a match, a state or a view. Games may share their rules and not their deck."""
    deck = checked_deck(match.rules, match.players)
    return Cards(cls.deck) if deck is match.rules._own_deck else deck


def _method(cls: type, name: str, *parameters: str) -> Callable[..., Any] | None:
    """An optional method. A field of its name won't do, nor one that takes other arguments."""
    found = getattr(cls, name, None)
    fits = isfunction(found) and len(signature(found).parameters) == 1 + len(parameters)
    return found if fits else None


G = TypeVar("G", bound=GameState[Any])
M = TypeVar("M", bound=BaseMove)


def make_game(
    name: str,
    state: type[G],
    view: type[V],
    move: "TypeForm[M]",
    presets: Mapping[str, R],
    *,
    sample: Callable[[V, int | str], G] | None = None,
) -> Game[G, M | Deal, V, R]:
    """A whole :class:`~cardrules.Game`, whose ``apply`` accepts just the state's `moves`.

    :param name: The name under which its matches are saved.
    :param state: Its subclass of :class:`GameState`.
    :param view: Its subclass of :class:`~cardrules.core.views.MatchView`.
    :param move: The union of its move classes, or the only one. ``Deal`` is added.
    :param presets: Its rules by name, from :func:`~cardrules.core.options.presets`.
    :param sample: ``sample(view, seed)`` guesses a state. It is needed only if more is hidden
        than the hands and a ``stock``, or if a seat knows more than the zones show.
    """
    if not (isinstance(state, type) and issubclass(state, GameState)):
        raise InvalidSetup("bad-game", f"Expected a subclass of GameState, not {quote(state)}.")
    for method in ("dealt", "moves", "play", "zones"):
        if next(cls for cls in state.__mro__ if method in vars(cls)) is GameState:
            raise InvalidSetup("bad-game", f"{state.__name__} needs a method called {method}.")
    for kind in members_of(move):
        if not (isinstance(kind, type) and issubclass(kind, BaseMove)):
            raise InvalidSetup("bad-game", f"Expected a subclass of BaseMove, not {quote(kind)}.")
    if not isinstance(presets, Mapping) or "default" not in presets:
        raise InvalidSetup("bad-game", f"Expected presets(Rules()), not {quote(presets)}.")
    rules = type(presets["default"])
    is_users = issubclass(rules, MatchRules) and not rules.__module__.startswith("cardrules.")
    if is_users and "_own_deck" not in vars(rules):
        rules._own_deck = gather(Cards(state.deck))  # For a variant's super().deck_of.
    game = _Made(name, state, view, move, dict(presets), sample)
    check_game(game)
    return game


class _Made:
    def __init__(
        self, name: str, state: Any, view: Any, move: Any, presets: dict[str, Any], sample: Any
    ) -> None:
        self._parts, self._sample = (name, state, view, move, presets, sample), sample
        self.NAME, self.PRESETS = name, MappingProxyType(presets)
        self.Rules, self.State, self.View = type(presets["default"]), state, view
        self.PLAYERS, self.LOW_WINS = self.Rules.player_counts, self.Rules.low_wins
        self.Move = move | Deal
        self._notation: Notation[Any] = Notation(*get_args(self.Move))
        self._asks_secret = _method(state, "is_secret", "move")
        self.GAME_DESCRIPTION = Description(
            is_secret=self._is_secret, honours_sit_out=state.honours_sit_out is True
        )
        if hasattr(state, "evaluate"):
            self.evaluate = self._evaluate
        if _method(state, "score"):
            self.score = self._score
        if _method(state, "stages", "move"):
            self.stages = self._stages

    def new_game(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        rules: Any = "default",
        dealer: int | None = None,
        deck: CardsLike | None = None,
    ) -> Any:
        players = self.PLAYERS[0] if players is None else players
        match = Match.start(self.PRESETS, players, seed=seed, rules=rules, dealer=dealer)
        return self._dealt(match, deck)

    def _dealt(self, match: Match[Any], order: CardsLike | None = None) -> Any:
        deck = deck_in(self.State, match)
        cards = match.shuffle(deck, order)
        if deck == Cards(self.State.deck):
            return self.State.dealt(match, cards)
        try:
            state = self.State.dealt(match, cards)
            state.check()
        except (LookupError, AttributeError, ValueError) as error:
            raise unfit_deck(match.rules, f"can't be dealt: {str(error).rstrip('.')}") from error
        return state

    def legal_moves(self, state: Any) -> Sequence[Any]:
        check_type(state, self.State)
        moves = state.moves() if state.in_round else state.moves_between_rounds()
        return moves if isinstance(moves, LazyMoves) else MoveList(moves)

    def apply(self, state: Any, move: Any) -> Any:
        check_type(state, self.State)
        move = self._notation.admit(state, move)
        if isinstance(move, Deal):
            return self._dealt(state.match.next_round())
        if move not in state.moves():
            in_sight = [zone.cards for zone in state.zones() if state.to_move in zone.open_to]
            check_held(gather(card for cards in in_sight for card in cards), move.cards)
            raise state.refusal(move)
        return state.play(move)

    def parse_move(self, text: str) -> Any:
        return self._notation.parse(text)

    def view(self, state: Any, seat: int | None) -> Any:
        check_type(state, self.State)
        view = self.View.of(state, seat)
        eyes = range(state.players) if view.seat is None else [view.seat]
        seen = NO_CARDS
        for zone in state.zones():
            seen |= gather(zone.cards if set(zone.open_to).issuperset(eyes) else zone.shown)
        shown = tuple([(hand & seen) - view.hand for hand in state.hands])
        return evolve(view, cards_shown_in_hands=shown) if any(shown) else view

    def sample(self, view: Any, seed: int | str) -> Any:
        check_type(view, self.View)
        if self._sample:
            return self._sample(view, seed)
        return view.guess_state(self.State, deck_in(self.State, view), seed)

    def zones(self, state: Any) -> Any:
        check_type(state, self.State)
        return state.zones()

    def announcements(self, before: Any, move: Any, after: Any) -> Any:
        check_type(before, self.State)
        check_type(after, self.State)
        return before.announcements(move, after)

    def _evaluate(self, state: Any, seat: int) -> Any:
        check_type(state, self.State)
        return state.evaluate(check_seat(seat, state.players))

    def _is_secret(self, state: Any, move: Any) -> bool:
        is_own = state.in_round and isinstance(move, self.Move)  # A variant may add others.
        return bool(is_own and self._asks_secret and self._asks_secret(state, move))

    def _score(self, state: Any) -> Any:
        check_type(state, self.State)
        return tuple(state.score())

    def _stages(self, state: Any, move: Any) -> Any:
        check_type(state, self.State)
        return tuple(state.stages(move)) if state.in_round else ()

    def __reduce__(self) -> tuple[object, ...]:
        return _Made, self._parts

    def __repr__(self) -> str:
        return f"<game {self.NAME!r}>"
