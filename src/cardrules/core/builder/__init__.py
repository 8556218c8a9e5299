"""The short way to write a game: put its rules on a :class:`GameState`, and call `make_game`."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import TYPE_CHECKING, Any

from cardrules.core.builder._game import CustomGame, G, M
from cardrules.core.builder._state import GameState, method_of, owner_of
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.fields import check_annotations, members_of
from cardrules.core.game import R, V
from cardrules.core.game._any_game import check_game, memo_problem, phases_problem
from cardrules.core.moves import BaseMove, Deal
from cardrules.core.views._hidden_fields import hidden_fields

if TYPE_CHECKING:
    from typing_extensions import TypeForm

__all__ = ["CustomGame", "GameState", "make_game"]

_OPTIONAL_METHODS = {
    "score": ["self"],
    "evaluate": ["self", "seat"],
    "stages": ["self", "move"],
    "is_secret": ["self", "move"],
    "check_move": ["self", "move"],
}


def make_game(
    name: str,
    state: type[G],
    view: type[V],
    move: "TypeForm[M]",
    presets: Mapping[str, R],
    *,
    sample: Callable[[V, int | str], G] | None = None,
    memo: object = None,
) -> CustomGame[G, M | Deal, V, R]:
    """A whole :class:`~cardrules.Game`, whose ``apply`` accepts just the state's `moves`.

    :param name: The name under which its matches are saved.
    :param state: Its subclass of :class:`GameState`.
    :param view: Its subclass of :class:`~cardrules.core.views.MatchView`.
    :param move: The union of its move classes, or the only one. ``Deal`` is added.
    :param presets: Its rules by name, from :func:`~cardrules.core.options.presets`.
    :param sample: ``sample(view, seed)`` guesses a state. It is needed only if a seat knows more
        than the zones show it, or if the view leaves out a field that is no ``hidden_field``.
    :param memo: A frozen value for what outlasts a round, and that all may know. The match starts
        with it, ``state.recall`` reads it, and ``state.remember`` changes it.
    """
    _check_state(state)
    for kind in members_of(move):
        if not (isinstance(kind, type) and issubclass(kind, BaseMove)):
            raise InvalidSetup("bad-game", f"Expected a subclass of BaseMove, not {quote(kind)}.")
    if not isinstance(presets, Mapping) or "default" not in presets:
        raise InvalidSetup("bad-game", f"Expected presets(Rules()), not {quote(presets)}.")
    if memo is not None and (problem := memo_problem(memo, ())):
        raise InvalidSetup("bad-game", f"A game's memo {problem}.")
    game: Any = CustomGame(name, state, view, move, dict(presets), sample, memo)
    check_game(game)
    check_annotations(view)
    hidden_fields(state, view)
    return game  # type: ignore[no-any-return]


def _check_state(state: Any) -> None:
    if not (isinstance(state, type) and issubclass(state, GameState)):
        raise InvalidSetup("bad-game", f"Expected a subclass of GameState, not {quote(state)}.")
    for method in ("dealt", "moves", "play", "zones"):
        if owner_of(state, method) is GameState:
            raise InvalidSetup("bad-game", f"{state.__name__} needs a method called {method}.")
    for method, arguments in _OPTIONAL_METHODS.items():
        found = method_of(state, method)
        if found is not None and not _accepts(found, arguments):
            message = (
                f"{state.__name__}.{method} must be a method that can be called as "
                f"{method}({', '.join(arguments)}). If it is for something else, rename it."
            )
            raise InvalidSetup("bad-game", message, hook=method)
    if problem := phases_problem(state.sealed_phases, state.phases):
        raise InvalidSetup("bad-game", f"{state.__name__}.sealed_phases {problem}.")
    check_annotations(state)


def _accepts(function: Any, arguments: list[str]) -> bool:
    try:
        signature(function).bind(*arguments)
    except TypeError:
        return False
    return True
