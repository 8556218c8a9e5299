"""The protocol by which the rest of the library knows a game."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, Protocol

from typing_extensions import TypeVar

from cardrules.core.cards import CardsLike
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.match import MatchRules, MatchState
from cardrules.core.moves import BaseMove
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
    A game may also have ``evaluate(state, seat)`` for bots, and ``Move``, the union of its
    move classes, for the laws.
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

        The same `seed` gives the same deals. Leave it out in real play, to get 128 random
        bits, since a player could find a small one by trying them all. `rules` may name a preset.
        The last seat deals, unless `dealer` is given. `deck` fixes the order of the
        first round, top card first.
        """

    def legal_moves(self, state: S, /) -> Sequence[M]:
        """Every legal move, once, in the same order in every process. Empty only at the end."""

    def apply(self, state: S, move: M | str, /) -> S:
        """The next state. Any move not in `legal_moves` raises :class:`IllegalMove`."""

    def parse_move(self, text: str, /) -> M:
        """The move that ``str`` writes this way, give or take case, spaces and card order."""

    def view(self, state: S, seat: int | None, /) -> V:
        """What a seat may know. ``None`` is a spectator."""

    def sample(self, view: V, seed: int | str, /) -> S:
        """One of the states that could lie behind this view, chosen by the seed."""

    def zones(self, state: S, /) -> Sequence[Zone]:
        """Every card of the round, once, in the place where it lies."""

    def announcements(self, before: S, move: M, after: S, /) -> Sequence[Announcement]:
        """What is said aloud when the move is made."""


_NAMES = [name for name in vars(Game) if not name.startswith("_")]


def check_game(game: Any) -> None:
    """Refuse something that lacks any of a game's names, or the bases of its classes."""
    if isinstance(game, str):
        message = f"Expected a game, not the text {quote(game)}. get_game() finds one by name."
        raise InvalidSetup("bad-game", message)
    if missing := [name for name in _NAMES if not hasattr(game, name)]:
        raise InvalidSetup("bad-game", f"{quote(game)} is no game: it lacks {', '.join(missing)}.")
    for name, base in {"Rules": MatchRules, "State": MatchState, "View": MatchView}.items():
        if not isinstance(cls := getattr(game, name), type) or not issubclass(cls, base):
            raise InvalidSetup("bad-game", f"A game's {name} must derive from {base.__name__}.")
    rules = game.Rules
    if not isinstance(rules.player_counts, range) or rules.low_wins not in (True, False):
        message = "Set player_counts to a range, and low_wins to a bool, without annotations."
        raise InvalidSetup("bad-game", message)
    if rules.low_wins != game.LOW_WINS or not set(game.PLAYERS) <= set(rules.player_counts):
        message = "LOW_WINS and PLAYERS must agree with Rules.low_wins and Rules.player_counts."
        raise InvalidSetup("bad-game", message)


class _ImportedAgain:
    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[object, ...]:
        return import_module, (self.name,)


def for_pickle(game: Game) -> object:
    """What to pickle in place of a game. A module can't be pickled, but its name can."""
    return _ImportedAgain(game.__name__) if isinstance(game, ModuleType) else game
