"""Seeing which hooks of a variant change anything, on a copy whose hooks are watched."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from cardrules.core.description import Variation, describe
from cardrules.core.game import Game
from cardrules.testing.search.position import Position
from cardrules.variants.variant import variant


def restacked(game: Game, hooks_of: Callable[[Variation], Mapping[str, Any]], **first: Any) -> Game:
    """A copy of a variant with other hooks, above one more variant with the hooks `first`."""
    layers = describe(game).variants
    made = variant(layers[0].base, f"under {game.NAME}", rules=game.PRESETS["default"], **first)
    for layer in layers:
        made = variant(made, layer.name, moves=layer.moves, memo=layer.memo, **hooks_of(layer))
    return made


class HookWatcher:
    """Repeats each step that it is shown, so that what laws and bots try isn't counted."""

    def __init__(self, game: Game) -> None:
        self._layers, self._fired = describe(game).variants, set[str]()
        self.counts = Counter({name: 0 for layer in self._layers for name in _names(layer)})
        """For each hook, the positions in which it has changed something."""
        if self._layers:
            self._game = restacked(game, self._watched)

    def look(self, at: Position) -> list[str]:
        """The hooks that changed something in this position, or in the move that led to it."""
        self._fired.clear()
        for layer in self._layers:
            for kind in set(map(type, at.listed)).intersection(layer.moves):
                self._fired.add(_name(layer, kind))
            if layer.memo is not None:
                kind = type(layer.memo)
                earlier = at.parent.state.recall(kind) if at.parent else layer.memo
                self._note(layer, "memo", at.state.recall(kind) != earlier)
        self._repeat(at, {hook for layer in self._layers for hook in layer.hooks})
        self.counts.update(self._fired)
        return sorted(self._fired)

    def _repeat(self, at: Position, hooks: set[str]) -> None:
        if hooks and at.setup:
            self._game.new_game(
                at.setup.players, seed=at.setup.seed, rules=at.state.rules, deck=at.setup.deck
            )
        if hooks & {"deal", "after", "score", "bonus"} and at.step:
            self._game.apply(*at.step)
        if "forbid" in hooks:
            self._game.legal_moves(at.state)[:500]
        if "zones" in hooks:
            self._game.zones(at.state)
        if "evaluate" in hooks and at.state.in_round:
            for layer in self._layers:
                if evaluate := layer.hooks.get("evaluate"):
                    usual = getattr(self._layers[0].base, "evaluate", lambda state, seat: None)
                    asked = at.state, at.state.to_move
                    self._note(layer, "evaluate", evaluate(*asked) != usual(*asked))

    def _watched(self, layer: Variation) -> dict[str, Any]:
        return {hook: partial(self._call, layer, hook) for hook in layer.hooks}

    def _call(self, layer: Variation, hook: str, *given: Any) -> Any:
        answer = layer.hooks[hook](*given)
        if hook in ("score", "bonus", "zones") and isinstance(answer, Iterable):
            answer = answer if isinstance(answer, Mapping) else list(answer)
        self._note(layer, hook, _is_a_change(hook, answer, given[-1]))
        return answer

    def _note(self, layer: Variation, hook: str, changed: object) -> None:
        if changed:
            self._fired.add(_name(layer, hook))


def _is_a_change(hook: str, answer: Any, last_argument: Any) -> object:
    match hook:
        case "deal" | "after":
            return answer is not last_argument and answer != last_argument
        case "score":
            return Counter(answer) != Counter(last_argument.results[-1].items)
        case "bonus":
            entries = answer.values() if isinstance(answer, Mapping) else answer or ()
            return any(getattr(entry, "points", entry) for entry in entries)
        case "zones":
            return [(z, z.facts) for z in answer] != [(z, z.facts) for z in last_argument]
    return answer


def _names(layer: Variation) -> list[str]:
    hooks: list[str | type] = [*layer.hooks, *layer.moves]
    return [_name(layer, hook) for hook in hooks + ([] if layer.memo is None else ["memo"])]


def _name(layer: Variation, hook: str | type) -> str:
    return f"{layer.name}.{hook if isinstance(hook, str) else f'moves[{hook.__name__}]'}"
