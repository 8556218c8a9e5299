"""Several variants' house rules together, and the order in which their hooks run."""

from collections.abc import Sequence
from typing import Any

from cardrules.core.zones import Announcement, Zone
from cardrules.variants.house_rules import HouseRules


class Stack:
    """The house rules that are in force, the innermost first."""

    def __init__(self, layers: Sequence[HouseRules]) -> None:
        self.layers = layers
        self.adder_of = {kind: layer for layer in layers for kind in layer.moves}
        self.changes_play = any(layer.changes_play for layer in layers)
        self.changes_zones = any(layer.zones for layer in layers)
        self.sealed_phases = {phase for layer in layers for phase in layer.sealed_phases}
        self.judges = [layer for layer in layers if layer.forbid]
        # A variant may forbid the moves of the game that it is made from, but not its own.
        self._judges_of = {
            kind: [layer for layer in layers[place + 1 :] if layer.forbid]
            for place, adder in enumerate(layers)
            for kind in adder.moves
        }
        self._with_after = [layer for layer in layers if layer.after]

    def offered(self, state: Any) -> list[Any]:
        """The new moves, each once."""
        moves = [m for kind, layer in self.adder_of.items() for m in layer.offered(kind, state)]
        return moves and [*dict.fromkeys(moves)]

    def allows(self, state: Any, move: Any) -> bool:
        for layer in self._judges_of.get(type(move), self.judges):
            if layer.forbid(state, move):  # type: ignore[misc]
                return False
        return True

    def check_allowed(self, state: Any, move: Any) -> None:
        for layer in self._judges_of.get(type(move), self.judges):
            layer.check_allowed(state, move)

    def after_deal(self, state: Any) -> Any:
        for layer in self.layers:
            state = layer.dealt(state)
        return self.if_round_ended(state)

    def after_move(self, before: Any, move: Any, state: Any) -> Any:
        for layer in self._with_after:
            state = layer.after_move(before, move, state)
        return self.if_round_ended(state)

    def if_round_ended(self, state: Any) -> Any:
        """Every ``score`` has its say, then every ``bonus``, and then every ``after_round``."""
        if state.in_round:
            return state
        if self.changes_play:  # A hook may have changed the position since it was decided.
            state = state.end_round(state.results[-1].items)
        state = self.scored(state)
        for layer in self.layers:
            state = layer.with_bonus(state)
        for layer in self.layers:
            state = layer.closed(state)
        return state

    def scored(self, state: Any) -> Any:
        for layer in self.layers:
            state = layer.scored(state)
        return state

    def zones(self, state: Any, usual: Sequence[Zone]) -> Sequence[Zone]:
        for layer in self.layers:
            usual = layer.changed_zones(state, usual)
        return usual

    def announcements(self, before: Any, move: Any, after: Any) -> list[Announcement]:
        return [said for layer in self.layers for said in layer.announced(before, move, after)]
