"""Following a variant that changes the score, but has no ``evaluate`` that knows of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import asinh, atanh, tanh
from typing import Any, TypeAlias

from cardrules.core.game import Game
from cardrules.core.scoring import Item, Result, lead
from cardrules.variants.house_rules import HouseRules
from cardrules.variants.variant import house_rules

Evaluate: TypeAlias = Callable[[Any, int], float]

_CLEAR_LEAD = 8
"""The points that make a clear lead. Where the usual score is large, it takes more."""


def unknown_to_evaluate(game: Game) -> tuple[HouseRules, ...]:
    """The house rules that were stacked on top of the game's ``evaluate``."""
    layers = house_rules(game)
    known = max([n + 1 for n, layer in enumerate(layers) if layer.evaluate], default=0)
    return layers[known:]


def changes_the_score(game: Game) -> bool:
    return any(layer.score or layer.bonus for layer in unknown_to_evaluate(game))


def changes_who_wins(game: Any) -> bool:
    """Whether a variant without an ``evaluate`` has its own ``winners_of`` or ``low_wins``."""
    if not _has_only_the_plain_evaluate(game):
        return False
    return _is_reversed(game) or game.Rules.winners_of is not game._base.Rules.winners_of


def may_mislead_evaluate(game: Game) -> bool:
    """Whether a round can end otherwise than ``evaluate`` expects. ``after`` can score one too."""
    has_after = any(layer.after for layer in unknown_to_evaluate(game))
    return has_after or changes_the_score(game) or changes_who_wins(game)


def following_house_scoring(game: Any, evaluate: Evaluate, start: Any) -> Evaluate:
    """`evaluate`, moved by the points that a variant would add if the round ended at once."""
    if not house_rules(game) or not (unknown := unknown_to_evaluate(game)):
        return evaluate
    wants_to_lose = _is_reversed(game) and not any(layer.score for layer in unknown)
    sign = -1 if wants_to_lose and hasattr(game, "evaluate") else 1
    if not changes_the_score(game):
        return evaluate if sign == 1 else lambda state, seat: -evaluate(state, seat)
    layers, sides = house_rules(game), start.rules.sides_of(start.players)
    known = layers[: -len(unknown)]
    at_stake = sum(abs(item.points) for item in _items_now(game, known, start))
    scale = _CLEAR_LEAD + at_stake

    def adjusted(state: Any, seat: int) -> float:
        new = _beyond(_items_now(game, known, state), _items_now(game, layers, state))
        points = Result.of(new, state.players, sides=sides).points
        ahead = lead(points, seat, low_wins=game.LOW_WINS, sides=sides)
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


def _items_now(game: Any, layers: Sequence[HouseRules], state: Any) -> Sequence[Item]:
    """The items under these house rules, as far as they can be had before the round ends.

    Hooks are written for closing positions, and may fail on any other. A game needn't have a
    ``score`` either. A hook that is truly broken still fails when the round does end.
    """
    items: Sequence[Item] = ()
    with suppress(Exception):
        items = [item for item in game._base.score(state) if isinstance(item, Item)]
    if layers:
        with suppress(Exception):
            closing = state.end_round(items)
            for layer in layers:
                closing = layer.scored(closing)
            for layer in layers:
                closing = layer.with_bonus(closing)
            items = closing.results[-1].items
    return items


def _has_only_the_plain_evaluate(game: Game) -> bool:
    return 0 < len(unknown_to_evaluate(game)) == len(house_rules(game))


def _is_reversed(game: Any) -> bool:
    return _has_only_the_plain_evaluate(game) and game.LOW_WINS != game._base.LOW_WINS
