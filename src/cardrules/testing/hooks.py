"""Counting how often each hook of a variant changes anything."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import asdict, evolve, frozen

from cardrules.core.game import Game
from cardrules.core.zones import Zone
from cardrules.testing.position import Position
from cardrules.variants.house_rules import HouseRules
from cardrules.variants.variant import house_rules, with_house_rules

_FUNCTIONS = ("forbid", "deal", "after", "score", "bonus", "zones", "evaluate")


class HookWatcher:
    """Follows play on a copy of the variant, so that what laws and bots try isn't counted."""

    def __init__(self, game: Game) -> None:
        self._layers, self._fired = house_rules(game), set[str]()
        self.counts = Counter({name: 0 for layer in self._layers for name in _hooks_of(layer)})
        """For each hook, the positions in which it has changed something."""
        if self._layers:
            self._game = with_house_rules(game, [self._watched(layer) for layer in self._layers])
            plain = with_house_rules(game, [HouseRules(name=game.NAME)])
            self._plain_evaluate = getattr(plain, "evaluate", lambda state, seat: None)

    def look(self, at: Position) -> set[str]:
        """The hooks that changed something in this position, or in the move that led to it."""
        if not self._layers:
            return set()
        self._fired.clear()
        game, state = self._game, at.state
        if at.step:
            game.apply(*at.step)
        else:
            game.new_game(state.players, seed=state.seed, rules=state.rules)
        at.legal, at.zones = game.legal_moves(state), game.zones(state)  # So each is made once.
        offered = set(map(type, at.listed))
        for layer in self._layers:
            self._fired |= {_name(layer, kind) for kind in offered.intersection(layer.moves)}
            if layer.memo is not None:
                earlier = at.step[0].recall(type(layer.memo)) if at.step else layer.memo
                self._note(layer, "memo", state.recall(type(layer.memo)) != earlier)
            if layer.evaluate and state.in_round:
                usual = self._plain_evaluate(state, state.to_move)
                self._note(layer, "evaluate", layer.evaluate(state, state.to_move) != usual)
        self.counts.update(self._fired)
        return set(self._fired)

    def _watched(self, layer: HouseRules) -> HouseRules:
        watched = _Watched(**asdict(layer, recurse=False), note=self._note)
        if (forbid := layer.forbid) is None:
            return watched

        def watched_forbid(state: Any, move: Any) -> Any:
            reason = forbid(state, move)
            self._note(layer, "forbid", reason)
            return reason

        return evolve(watched, forbid=watched_forbid)

    def _note(self, layer: HouseRules, hook: str, changed: object) -> None:
        if changed:
            self._fired.add(_name(layer, hook))


@frozen(kw_only=True, eq=False)
class _Watched(HouseRules):
    """House rules that compare what each hook is given with what it gives back."""

    note: Any

    def dealt(self, state: Any) -> Any:
        new = super().dealt(state)
        self.note(self, "deal", new is not state and new != state)
        return new

    def after_move(self, before: Any, move: Any, state: Any) -> Any:
        new = super().after_move(before, move, state)
        self.note(self, "after", new is not state and new != state)
        return new

    def scored(self, state: Any) -> Any:
        new = super().scored(state)
        self.note(self, "score", Counter(new.results[-1].items) != Counter(state.results[-1].items))
        return new

    def with_bonus(self, state: Any) -> Any:
        new = super().with_bonus(state)
        self.note(self, "bonus", new.results[-1] != state.results[-1])
        return new

    def shown_as(self, state: Any, zones: Sequence[Zone]) -> Sequence[Zone]:
        new = super().shown_as(state, zones)
        if new is not zones:
            self.note(self, "zones", [(z, z.facts) for z in new] != [(z, z.facts) for z in zones])
        return new


def _hooks_of(layer: HouseRules) -> list[str]:
    given = [hook for hook in (*_FUNCTIONS, "memo") if getattr(layer, hook) is not None]
    return [_name(layer, hook) for hook in (*given, *layer.moves)]


def _name(layer: HouseRules, hook: str | type) -> str:
    return f"{layer.name}.{hook if isinstance(hook, str) else f'moves[{hook.__name__}]'}"
