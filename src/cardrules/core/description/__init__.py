"""What a game says about itself, so that the layers above it needn't guess."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from attrs import evolve, field, frozen

from cardrules.core.fields import members_of
from cardrules.core.game import Game
from cardrules.core.moves import BaseMove
from cardrules.core.scoring import Item

__all__ = ["Description", "Variation", "describe"]


@frozen(kw_only=True)
class Variation:
    """What one call of :func:`~cardrules.variant` did to a game."""

    name: str
    base: Game
    """The game, or the variant, that it was made from."""
    changes: frozenset[str] = frozenset()
    """The hooks that it was given, such as ``after``, and what its ``Rules`` override, such as
    ``winners_of`` or ``low_wins``."""
    moves: tuple[type[BaseMove], ...] = ()
    """The kinds of move that it adds."""
    memo: Any = None
    """The memo that a match starts with, if it has one."""
    switch: str | None = None
    """The name of the option that turns it on, if it has one."""
    sealed_phases: tuple[str, ...] = ()
    """The phases that it seals."""
    hooks: Mapping[str, Callable[..., Any]] = field(factory=dict, eq=False, repr=False)
    """The functions that it was given, by their keywords."""

    def is_on(self, rules: Any) -> bool:
        """Whether it is in force under these rules, which it always is if it has no switch."""
        return self.switch is None or getattr(rules, self.switch)


def _never(*_: object) -> bool:
    return False


def _sit_out(state: Any, seat: int, for_good: bool) -> Any:
    return state.sit_out(seat, for_good=for_good)


@frozen(kw_only=True)
class Description:
    """A game's optional ``GAME_DESCRIPTION``. Read it with :func:`describe`."""

    moves: tuple[type[BaseMove], ...] = ()
    """Its kinds of move. Those in its ``Move`` needn't be named."""
    variants: tuple[Variation, ...] = ()
    """The variants in its stack, the innermost first."""
    score: Callable[[Any], Sequence[Item]] | None = None
    """Gives all the items that a round would get if it ended in a state, with any ``bonus``. By
    default, it is the game's ``score``."""
    check_bookkeeping: Callable[[Any], None] | None = None
    """Raises :class:`~cardrules.InvalidSetup` if a state's fields contradict each other, which is
    a mistake under any house rule. The laws ask it, and only warn if the error has the detail
    ``may_be_meant``."""
    honours_sit_out: bool = False
    """Whether play goes on lawfully when a seat sits out at any point. The laws then try that."""
    sit_out: Callable[[Any, int, bool], Any] = _sit_out
    """Gives the state after a host has put a seat out, for good or not. If that ends the round,
    house rules have scored it. By default, it is the state's ``sit_out``."""
    is_secret: Callable[[Any, Any], bool] = _never
    """Tells, from the state before a legal move and the move, whether only the mover learns which
    move it was. By default, no move is secret."""
    is_sealed: Callable[[Any], bool] = _never
    """Tells whether a state or a view is in a sealed phase, where all seats choose at once."""
    memo: Any = None
    """The game's own memo, as a match starts with it."""
    added_facts: tuple[str, ...] = ()
    """Facts that its zones have gained since it was released, such as ``hand.owes_meld``. They
    come last in an observation of :mod:`~cardrules.rl`, so the other numbers keep their places."""

    @property
    def new_moves(self) -> tuple[type[BaseMove], ...]:
        """The kinds of move that variants have added."""
        return tuple(kind for variant in self.variants for kind in variant.moves)

    @property
    def memos(self) -> tuple[Any, ...]:
        """The memos that a match starts with."""
        memos = (self.memo, *[variant.memo for variant in self.variants])
        return tuple(memo for memo in memos if memo is not None)


_UNSTATED = Description()


def describe(game: Game) -> Description:
    """The description of any game, with defaults for what the game doesn't state.

    >>> from cardrules import ruder7
    >>> [kind.__name__ for kind in describe(ruder7).moves]
    ['Bid', 'Play', 'Pass', 'Deal']
    """
    stated, union = getattr(game, "GAME_DESCRIPTION", _UNSTATED), getattr(game, "Move", None)
    named: tuple[Any, ...] = tuple(stated.moves)
    moves = _kinds_of_move(get_args(union) or (union,), named)
    return evolve(stated, moves=moves, score=stated.score or getattr(game, "score", None))


def plain_game(game: Game) -> Game:
    """The game below all of a variant's house rules. Any other game is its own."""
    variants = describe(game).variants
    return variants[0].base if variants else game


@lru_cache(maxsize=256)
def _kinds_of_move(hints: tuple[Any, ...], stated: tuple[Any, ...]) -> tuple[type[BaseMove], ...]:
    members = [member for hint in hints for member in members_of(hint)]
    kinds = [kind for kind in members if isinstance(kind, type) and issubclass(kind, BaseMove)]
    return tuple(dict.fromkeys([*kinds, *stated]))
