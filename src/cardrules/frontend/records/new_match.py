"""The start of a new match: the rules that it is played by, and its first deal."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

import attrs

from cardrules.core.cards import CardsLike, pile
from cardrules.core.deck import shuffled
from cardrules.core.description import describe
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import blaming_setup
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game, fewest_players
from cardrules.core.match import MatchRules
from cardrules.core.options import pick_rules
from cardrules.core.options._info import by_path, changed, describe_options


def first_state(game: Game, players: int | None, top: CardsLike, **setup: Any) -> Any:
    """The game's first deal, with the `top` cards first. `setup` goes to ``new_game``."""
    with blaming_setup("bad-deck"):
        first = pile(top)
    if players is None:
        players = _usual_players(game, setup["rules"])
    state = game.new_game(players, **setup)
    if not first:
        return state
    rest = [card for card in shuffled(state.match.deck, state.seed) if card not in first]
    return game.new_game(players, **setup, deck=[*first, *rest])


def _usual_players(game: Game, rules: MatchRules) -> int:
    """The game's own default, unless these rules need another number, as partners do."""
    try:
        return int(game.new_game(seed=0, rules=rules).players)
    except InvalidSetup:
        return fewest_players(game, rules)


def choose_rules(game: Game, rules: Any, options: Mapping[str, object] | None) -> Any:
    """The given rules, or else the game's default, with `options` changed."""
    check_game(game)
    if describe(game).variants and isinstance(rules, MatchRules) and type(rules) is not game.Rules:
        chosen = game.new_game(seed=0, rules=rules).rules  # A variant takes its base's rules too.
    else:
        chosen = pick_rules("default" if rules is None else rules, game.PRESETS)
    if options is None:
        return chosen
    if not isinstance(options, Mapping):
        message = f"options must be a dict such as {{'rounds': 1}}, not {quote(options)}."
        raise InvalidSetup("bad-rules", message)
    for name in options:
        check_option(game, name, attrs.fields_dict(type(chosen)) | option_values(chosen))
    return changed(chosen, options)


def check_option(game: Game, name: object, known: Collection[str]) -> None:
    if name not in known:
        in_a_group = [path for path in known if path.endswith(f".{name}")]
        close = in_a_group or get_close_matches(str(name), known, 1)
        advice = f"Did you mean {close[0]}?" if close else f"It has {', '.join(known)}."
        raise InvalidSetup("bad-rules", f"{game.NAME} has no option {quote(name)}. {advice}")


def option_values(rules: Any) -> dict[str, object]:
    """The value of each option, by a name such as ``scoring.sweep``."""
    return {path: option.default for path, option in by_path(describe_options(rules)).items()}
