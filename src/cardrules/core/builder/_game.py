"""The game that ``make_game`` returns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, get_args

from attrs import evolve
from typing_extensions import TypeVar

from cardrules.core._fast import evolver, has_plain_fields
from cardrules.core.builder._position import set_up
from cardrules.core.builder._state import GameState, method_of, owner_of
from cardrules.core.cards import Cards, CardsLike
from cardrules.core.description import Description
from cardrules.core.description._sealing import seal
from cardrules.core.game import R, V
from cardrules.core.match import Match
from cardrules.core.match._match import evolve as evolve_match
from cardrules.core.match._rules import checked_deck, unfit_deck, with_deck
from cardrules.core.match._setting_up import by_hand
from cardrules.core.move_lists import LazyMoves, MoveList, Moves
from cardrules.core.moves import BaseMove, Deal, Notation
from cardrules.core.positions import check_seat, check_type
from cardrules.core.scoring import Item
from cardrules.core.views._hidden_fields import with_stock_cut
from cardrules.core.views._sight import agreeing, seen_in_game
from cardrules.core.zones import Announcement, Zone

G = TypeVar("G", bound=GameState[Any], default=Any)
M = TypeVar("M", bound=BaseMove, default=Any)


class CustomGame(Generic[G, M, V, R]):
    """A game from :func:`make_game`. It is a :class:`~cardrules.Game`, like the built-in ones.

    The type parameters are its state, move, view and rules.
    """

    NAME: str
    """The name under which matches are saved."""
    PLAYERS: range
    """How many can play."""
    LOW_WINS: bool
    """Whether the lowest total is best."""
    PRESETS: Mapping[str, R]
    """Rules by name, ``"default"`` among them."""
    GAME_DESCRIPTION: Description
    """What else there is to know about it."""
    Rules: type[R]
    """The class of its options."""
    State: type[G]
    """The class of its states."""
    View: type[V]
    """The class of its views."""
    Move: Any
    """The union of its move classes, with ``Deal``."""
    score: Callable[[G], Sequence[Item]]
    """Gives the items that a round would get if it ended in a state. It is there if the state has
    a method ``score``."""
    evaluate: Callable[[G, int], float]
    """Tells how a round stands for a seat. It is there if the state has a method ``evaluate``."""
    stages: Callable[[G, M], Sequence[G]]
    """Gives the states that a move passes through. It is there if the state has ``stages``."""

    def __init__(
        self,
        name: str,
        state: Any,
        view: Any,
        move: Any,
        presets: dict[str, Any],
        sample: Any,
        memo: Any,
    ) -> None:
        self._parts = name, state, view, move, presets, sample, memo
        self._deck = Cards(state.deck)
        self._own_sample, self._memos = sample, () if memo is None else (memo,)
        self.NAME, self.State, self.View = name, state, view
        self.Rules = type(presets["default"])
        self.PLAYERS, self.LOW_WINS = self.Rules.player_counts, self.Rules.low_wins
        self.PRESETS = MappingProxyType({key: self._own(rules) for key, rules in presets.items()})
        self.Move = move | Deal
        self._notation: Notation[Any] = Notation(*get_args(self.Move))
        self.GAME_DESCRIPTION = Description(
            is_secret=self._is_secret,
            is_sealed=self._is_sealed,
            honours_sit_out=state.honours_sit_out is True,
            memo=memo,
        )
        for method in ("score", "evaluate", "stages"):
            if method_of(state, method):
                setattr(self, method, getattr(self, f"_{method}"))
        # A check that was written for a base's moves knows nothing of a subclass's own.
        fits_moves = issubclass(owner_of(state, "check_move"), owner_of(state, "moves"))
        self._check_move = (fits_moves and method_of(state, "check_move")) or GameState.check_move
        if has_plain_fields(state) and owner_of(state, "__attrs_post_init__") is GameState:
            evolver(state)
        if state.sealed_phases:
            seal(self, self._checked)

    def new_game(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        rules: R | str = "default",
        dealer: int | None = None,
        deck: CardsLike | None = None,
    ) -> G:
        """Deal the first round. See :meth:`cardrules.Game.new_game` for the arguments."""
        players = self.PLAYERS[0] if players is None else players
        return self._dealt(self._match(players, seed=seed, rules=rules, dealer=dealer), deck)

    def position(
        self,
        hands: Iterable[CardsLike | int],
        *,
        rules: R | str = "default",
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        seed: int | str | None = None,
        to_move: int = 0,
        phase: str | None = None,
        **fields: Any,
    ) -> G:
        """A checked state from chosen cards. The round is played without the others.

        :param hands: The cards of each seat. A number stands for so many unknown cards, here and
            in a ``stock`` or a ``hidden_field``, where a pile may also mix the two: ``["AS", 3]``.
        :param rules: The rules, or a preset's name.
        :param dealer: The seat that dealt. By default, the last.
        :param scores: The totals so far, by seat.
        :param seed: What unknown cards and later rounds are shuffled from. By default, a secret.
        :param to_move: The seat whose turn it is.
        :param phase: By default, the game's first. With ``"deal"``, or when nobody has a card or a
            move, the round is finished, and is scored.
        :param fields: The state's own fields, each read by its annotation, so that cards may be
            text. One that is left out is empty. ``known={1: "AS"}`` names a card of a counted hand.
        """
        held = by_hand(hands)
        match = self._match(len(held), seed=seed, rules=rules, dealer=dealer, scores=scores)
        state: G = set_up(self, match, held, to_move, phase, fields)
        return state

    def _match(self, players: int, **arguments: Any) -> Match[R]:
        match = Match.start(self.PRESETS, players, **arguments)
        return evolve_match(match, rules=self._own(match.rules), variant_memos=self._memos)

    def _own(self, rules: R) -> R:
        return with_deck(rules, self._deck)

    def _dealt(self, match: Match[R], order: CardsLike | None = None) -> G:
        cards = match.shuffle(deck := match.deck, order)
        if deck == self._deck:
            return self.State.dealt(match, cards)
        try:
            state = self.State.dealt(match, cards)
            state.check()
        except (LookupError, AttributeError, ValueError) as error:
            raise unfit_deck(match.rules, f"can't be dealt: {str(error).rstrip('.')}") from error
        return state

    def legal_moves(self, state: G) -> Moves[M]:
        """Every legal move."""
        check_type(state, self.State)
        moves: Any = state.moves() if state.phase in state.phases else state.moves_between_rounds()
        return moves if type(moves) is LazyMoves else MoveList(moves)

    def apply(self, state: G, move: M | str) -> G:
        """The state after a move, or after its text. An illegal one raises ``IllegalMove``."""
        check_type(state, self.State)
        move = self._notation.admit(state, move)
        if isinstance(move, Deal):
            return self._dealt(state.match.next_round())
        self._check_move(state, move)
        return state.play(move)

    def _checked(self, state: G, move: M) -> None:
        self._check_move(state, self._notation.admit(state, move))

    def parse_move(self, text: str) -> M:
        """The move with this text."""
        move: M = self._notation.parse(text)
        return move

    def view(self, state: G, seat: int | None) -> V:
        """What a seat may know, with all that the zones show it. ``None`` is a spectator."""
        check_type(state, self.State)
        view: V = seen_in_game(self.View.of(state, seat), state, state.zones())
        return view

    def sample(self, view: V, seed: int | str) -> G:
        """A random state that gives this view."""
        state: G = agreeing(self, rough_sample(self, view, seed), view)
        return state

    def zones(self, state: G) -> Sequence[Zone]:
        """Every card of the round, once, in the place where it lies."""
        check_type(state, self.State)
        return state.zones()

    def announcements(self, before: G, move: M, after: G) -> Sequence[Announcement]:
        """What is said aloud when a move leads from the state `before` to the one `after`."""
        check_type(before, self.State)
        check_type(after, self.State)
        return before.announcements(move, after)

    def _score(self, state: Any) -> Sequence[Item]:
        check_type(state, self.State)
        return tuple(state.score())

    def _evaluate(self, state: Any, seat: int) -> Any:
        check_type(state, self.State)
        return state.evaluate(check_seat(seat, state.players))

    def _stages(self, state: Any, move: M) -> Sequence[G]:
        check_type(state, self.State)
        return tuple(state.stages(move)) if state.in_round else ()

    def _is_secret(self, state: G, move: object) -> bool:
        is_own = state.in_round and isinstance(move, self.Move)  # A variant may add others.
        is_secret = method_of(self.State, "is_secret")
        return bool(is_own and is_secret and is_secret(state, move))

    def _is_sealed(self, state: Any) -> bool:
        return state.phase in self.State.sealed_phases

    def __reduce__(self) -> tuple[object, ...]:
        return CustomGame, self._parts

    def __repr__(self) -> str:
        return f"<game {self.NAME!r}>"


def rough_sample(game: Any, view: Any, seed: int | str) -> Any:
    """A guess with each seen card in its hand or field, though perhaps not at its place there."""
    if not isinstance(game, CustomGame):
        return game.sample(view, seed)
    check_type(view, game.View)
    if (rules := game._own(view.rules)) is not view.rules:
        view = evolve(view, rules=rules)
    if game._own_sample:
        return game._own_sample(view, seed)
    guess = view.guess_state(game.State, checked_deck(rules, view.players), seed)
    return with_stock_cut(guess, view)
