"""Following a variant that changes the score, but has no ``evaluate`` that knows of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import asinh, atanh, tanh
from typing import Any, TypeAlias

from cardrules.core.description import Variation, describe, plain_game
from cardrules.core.game import Game
from cardrules.core.match import MatchRules
from cardrules.core.scoring import Item, Result, lead

Evaluate: TypeAlias = Callable[[Any, int], float]
Score: TypeAlias = Callable[[Any], Sequence[Item]] | None

CHANGES_OF_SCORE = frozenset({"score", "bonus", "after_round"})
CHANGES_OF_WINNER = frozenset({"winners_of", "low_wins"})

_CLEAR_LEAD = 8
"""The points that make a clear lead. Where the usual score is large, it takes more."""


def in_force(game: Game, rules: MatchRules) -> list[Variation]:
    """The variants in a game's stack, the innermost first, less those that are switched off."""
    return [variant for variant in describe(game).variants if variant.is_on(rules)]


def has_evaluate(game: Game, rules: MatchRules) -> bool:
    """Whether the plain game has an ``evaluate``, or a variant that is in force."""
    if getattr(plain_game(game), "evaluate", None):
        return True
    return any("evaluate" in variant.changes for variant in in_force(game, rules))


def unknown_to_evaluate(game: Game, rules: MatchRules) -> list[Variation]:
    """The variants in force that were stacked on top of the game's ``evaluate``."""
    variants = in_force(game, rules)
    known = max([n for n, one in enumerate(variants, 1) if "evaluate" in one.changes], default=0)
    return variants[known:]


def unknown_changes(game: Game, rules: MatchRules) -> set[str]:
    return {change for variant in unknown_to_evaluate(game, rules) for change in variant.changes}


def may_mislead_evaluate(game: Game, rules: MatchRules) -> bool:
    """Whether a round can end otherwise than ``evaluate`` expects. ``after`` can score one too."""
    return bool(unknown_changes(game, rules) & {"after", *CHANGES_OF_SCORE, *CHANGES_OF_WINNER})


def clear_lead(game: Game, state: Any) -> int:
    """How many points make a clear lead, given how many are at stake."""
    return _CLEAR_LEAD + sum(abs(item.points) for item in items_now(describe(game).score, state))


def following_house_scoring(game: Game, evaluate: Evaluate, start: Any) -> Evaluate:
    """`evaluate`, moved by the points that a variant would add if the round ended at once."""
    if not (unknown := unknown_to_evaluate(game, start.rules)):
        return evaluate
    known, changes = unknown[0].base, unknown_changes(game, start.rules)
    sign = -1 if game.LOW_WINS != known.LOW_WINS and "score" not in changes else 1
    if not changes & CHANGES_OF_SCORE:
        return evaluate if sign == 1 else lambda state, seat: -evaluate(state, seat)
    usual_score, house_score = describe(known).score, describe(game).score
    sides, scale = start.rules.sides_of(start.players), clear_lead(known, start)

    def adjusted(state: Any, seat: int) -> float:
        new = _beyond(items_now(usual_score, state), items_now(house_score, state))
        points = Result.of(new, state.players, sides=sides).points
        ahead = lead(points, seat, low_wins=game.LOW_WINS, sides=state.match.sides_playing)
        worth = sign * max(min(evaluate(state, seat), 0.999), -0.999)
        return tanh(atanh(worth) + asinh(ahead / scale))

    return adjusted


def _beyond(usual: Sequence[Item], items: Sequence[Item]) -> Iterator[Item]:
    """What the items add to the usual ones, or how far they reverse them.

    An item that only shrinks or goes is left out. ``evaluate`` may value it for what it leads
    to, as with a light hand in Rummy, and taking it off would teach a bot to stand still.
    """
    expected = {(item.code, item.seat): item.points for item in usual}
    for item in items:
        if item not in usual:
            more = item.points - expected.get((item.code, item.seat), 0)
            if more * item.points > 0:
                yield Item(item.code, item.seat, more)


def items_now(score: Score, state: Any) -> Sequence[Item]:
    """The items, as far as they can be had before the round ends.

    Scoring is written for closing positions, and may fail on any other. If it is truly broken,
    it still fails when the round does end.
    """
    if score:
        with suppress(Exception):
            return [item for item in score(state) if isinstance(item, Item)]
    return ()
