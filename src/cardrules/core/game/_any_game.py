"""What can be asked of any game: whether it is one, how few can play it, and how to pickle it."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.fields import check_annotations, has_fields
from cardrules.core.game import Game
from cardrules.core.match import MatchRules, MatchState
from cardrules.core.views import MatchView

_NAMES = [name for name in vars(Game) if not name.startswith("_") and name != "score"]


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


def player_counts(game: Game, rules: MatchRules) -> Iterator[int]:
    """The numbers of players that the game accepts under these rules."""
    for players in game.PLAYERS:
        with suppress(InvalidSetup):
            game.new_game(players, seed=0, rules=rules)
            yield players


def fewest_players(game: Game, rules: MatchRules) -> int:
    """The smallest of those. If there is none, starting a match with this one will say why."""
    return next(player_counts(game, rules), game.PLAYERS[0])


class _ImportedAgain:
    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[object, ...]:
        return import_module, (self.name,)


def for_pickle(game: Game) -> object:
    """What to pickle in place of a game. A module can't be pickled, but its name can."""
    return _ImportedAgain(game.__name__) if isinstance(game, ModuleType) else game


def memo_problem(memo: object, earlier: tuple[object, ...]) -> str | None:
    """What keeps a value from being a memo, beside the `earlier` ones."""
    if isinstance(memo, type) or not has_fields(type(memo)) or not _is_hashable(memo):
        return f"must be an instance of a @frozen class, with no lists or dicts, not {quote(memo)}"
    if type(memo) in map(type, earlier):
        return f"needs a class of its own, as the game below it has a {type(memo).__name__}"
    check_annotations(type(memo))
    return None


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def phases_problem(sealed: object, phases: tuple[str, ...]) -> str | None:
    """What keeps a value from being the sealed ones among a game's phases."""
    if isinstance(sealed, tuple | list) and all(phase in phases for phase in sealed):
        return None
    return f"must be a tuple of some of the phases {phases}, not {quote(sealed)}"
