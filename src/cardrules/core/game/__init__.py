"""The protocol by which the rest of the library knows a game."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from typing_extensions import TypeVar

from cardrules.core.cards import CardsLike
from cardrules.core.match import MatchRules, MatchState
from cardrules.core.moves import BaseMove
from cardrules.core.scoring import Item
from cardrules.core.views import MatchView
from cardrules.core.zones import Announcement, Zone

__all__ = ["Game"]

S = TypeVar("S", bound=MatchState[Any], default=Any)
M = TypeVar("M", bound=BaseMove, default=Any)
V = TypeVar("V", bound=MatchView[Any], default=Any)
R = TypeVar("R", bound=MatchRules, default=Any)


class Game(Protocol[S, M, V, R]):
    """A module, or any other object, with these names. All the functions are pure.

    The type parameters are the game's state, move, view and rules. Those left out are ``Any``.
    A game may also have these names, which the library uses if they are there:

    ``Move``
        The union of its move classes.
    ``GAME_DESCRIPTION``
        A :class:`~cardrules.core.description.Description` of what else there is to know.
    ``evaluate(state, seat)``
        How a round stands for a seat, from -1 to 1, for bots.
    ``stages(state, move)``
        The states that a legal move passes through before the one that `apply` returns, such
        as a trick that is complete but not yet collected. They need only be fit for `zones`
        and `announcements`.
    """

    @property
    def NAME(self) -> str:
        """The name under which matches are saved."""

    @property
    def PLAYERS(self) -> range:
        """How many can play."""

    @property
    def LOW_WINS(self) -> bool:
        """Whether the lowest total is best."""

    @property
    def PRESETS(self) -> Mapping[str, R]:
        """Rules by name, ``"default"`` among them."""

    @property
    def Rules(self) -> type[R]:
        """The class of its options."""

    @property
    def State(self) -> type[S]:
        """The class of its states."""

    @property
    def View(self) -> type[V]:
        """The class of its views."""

    def new_game(
        self,
        players: int = ...,
        *,
        seed: int | str | None = ...,
        rules: R | str = ...,
        dealer: int | None = ...,
        deck: CardsLike | None = ...,
    ) -> S:
        """Deal the first round.

        :param players: How many play.
        :param seed: The same seed gives the same deals. Leave it out in real play, to get 128
            random bits, since a player could find a small one by trying them all.
        :param rules: The rules, or a preset's name.
        :param dealer: The seat that deals first. By default, the last.
        :param deck: The order of the first round's cards, top first, in place of a shuffle.
        """

    def legal_moves(self, state: S, /) -> Sequence[M] | Any:  # With Any, ``in`` may take text.
        """Every legal move, once, in the same order in every process. Empty only at the end."""

    def apply(self, state: S, move: M | str, /) -> S:
        """The next state. Any move not in `legal_moves` raises :class:`IllegalMove`.

        :param state: The position, which is left as it is.
        :param move: A move, or its text, for the seat whose turn it is.
        """

    def parse_move(self, text: str, /) -> M:
        """The move that ``str`` writes this way, give or take case, spaces and card order."""

    def view(self, state: S, seat: int | None, /) -> V:
        """What a seat may know.

        :param state: The position.
        :param seat: Whose view it is. ``None`` is a spectator.
        """

    def sample(self, view: V, seed: int | str, /) -> S:
        """One of the states that could lie behind this view, chosen by the seed.

        :param view: What one seat knows.
        :param seed: Chooses the guess, and becomes the state's own seed.
        """

    def zones(self, state: S, /) -> Sequence[Zone]:
        """Every card of the round, once, in the place where it lies."""

    def announcements(self, before: S, move: M, after: S, /) -> Sequence[Announcement]:
        """What is said aloud when a move is made.

        :param before: The state in which the move was made.
        :param move: The move.
        :param after: The state that it led to.
        """

    def score(self, state: S, /) -> Sequence[Item]:
        """The items that the round would get if it ended here. A game may do without this."""
