"""What to warn of once the laws have held: parts that went untested, or that look like mistakes.

Each function gives warnings as pairs of a name, by which a user can accept one, and a text.
"""

from collections.abc import Iterator
from difflib import get_close_matches
from inspect import isfunction
from typing import TypeAlias

from cardrules.catalog import get_game, list_games
from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.testing.coverage import Coverage
from cardrules.testing.search.hooks import HookWatcher
from cardrules.testing.search.memos import MemoWatcher
from cardrules.testing.search.options import choices_to_play, own_options
from cardrules.testing.search.setups import Scope

Gaps: TypeAlias = Iterator[tuple[str, str]]


def of_hooks(hooks: HookWatcher) -> Gaps:
    for name, key in hooks.idle_findings().items():
        variant, _, hook = key.rpartition(".")
        what = "was never on offer" if hook.startswith("moves") else "never changed anything"
        text = (
            f"In the variant {variant!r}, {hook} {what}, so the laws have not tested it. "
            "Check its condition, or give check_laws players and rules under which it applies."
        )
        yield name, text
    for name, ban in hooks.refusals.bans().items():
        when = f" with {ban.option}" if ban.option else ""
        text = (
            f"In the variant {ban.variant!r}, forbid refused every {ban.kind.__name__} that the "
            f"game offered{when}, so nobody could ever make one. Check its condition."
        )
        yield name, text


def of_memos(memos: MemoWatcher) -> Gaps:
    for field in memos.only_growing():
        text = (
            f"The memo {field} only ever grew, from round to round. A memo lasts for the whole "
            "match, so one that is about a single round must be cleared by a deal hook."
        )
        yield f"growing:{field}", text


def of_options(scope: Scope, coverage: Coverage) -> Gaps:
    if scope.rules is not None:
        return
    [game] = scope.games
    own = own_options(game)
    for choice in choices_to_play(game):
        may_need_other_players = scope.players is not None and choice.path not in own
        if choice.value not in coverage.options[choice.path] and not may_need_other_players:
            text = (
                f"No match was played with {choice}, since the game refused it in every mix that "
                "was tried. Give check_laws players and rules that allow it."
            )
            yield f"unplayed:{choice}", text
    for path, option in own.items():
        if len(coverage.options[path]) == 1 and option.type not in ("bool", "choice"):
            text = (
                f"Every match was played with {path}={option.default}, since the kit knows no "
                "other value that the game allows. Give check_laws rules with another."
            )
            yield f"unplayed:{path}", text


def of_secrecy(coverage: Coverage) -> Gaps:
    if "no-valid-swap" in coverage.secrecy and "swapped" not in coverage.secrecy:
        text = (
            "The state's check() refused every swap of hidden cards, so the laws of secrecy "
            "never compared states with different hands."
        )
        yield "no-valid-swap", text


def of_methods(game: Game) -> Gaps:
    """Methods in a variant's rules that are misspelt, or that only another game asks for."""
    if not (layers := describe(game).variants):
        return
    own, base = game.Rules, layers[0].base
    asked = _methods(base.Rules)
    untouched = [name for name in asked if getattr(own, name) is getattr(base.Rules, name)]
    of_any_game = {name for each in list_games() for name in _methods(get_game(each).Rules)}
    for name in sorted(_methods(own) - asked):
        meant = get_close_matches(name, untouched, 1, cutoff=0.75)
        if meant or name in of_any_game:
            advice = f" Did you mean {meant[0]}?" if meant else ""
            text = f"{base.NAME} never asks its rules for {own.__name__}.{name}.{advice}"
            yield f"unasked:{name}", text


def _methods(cls: type) -> set[str]:
    return {name for name in dir(cls) if name[0] != "_" and isfunction(getattr(cls, name))}
