"""Watching what a variant's hooks do, on a copy of it whose hooks report to the watcher."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from cardrules.core.description import Variation, describe
from cardrules.core.game import Game
from cardrules.core.move_lists import shortlist
from cardrules.testing.search.options import Change
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import Scope
from cardrules.variants.game import Variant
from cardrules.variants.house_rules import HouseRules

_ENOUGH_REFUSALS = 10
"""A kind of move that was refused in fewer positions than this may just have been unlucky."""


def restacked(game: Game, hooks_of: Callable[[Variation], Mapping[str, Any]], **first: Any) -> Game:
    """A copy of a variant with other hooks, above one more variant with the hooks `first`."""
    layers = describe(game).variants
    made: Any = Variant(layers[0].base, HouseRules(name="first", **first), game.PRESETS)
    for layer in layers:
        house_rules = HouseRules(
            name=layer.name,
            moves=layer.moves,
            memo=layer.memo,
            switch=layer.switch,
            sealed_phases=layer.sealed_phases,
            **hooks_of(layer),
        )
        made = Variant(made, house_rules, game.PRESETS)
    return made  # type: ignore[no-any-return]


class Ban(NamedTuple):
    """A kind of move that a variant's ``forbid`` may be refusing every time."""

    variant: str
    kind: type
    option: Change | None
    """The value of an option under which it does, or ``None`` for all play."""


class Refusals:
    """Which kinds of move each ``forbid`` has refused, and which it has let through.

    They are counted for all play, and apart for each value of a variant's own options. A rule
    that one of those turns off would otherwise seem to let every move through.
    """

    def __init__(self, own_changes: list[Change]) -> None:
        self._own_changes = own_changes
        self._times_upheld = Counter[Ban]()
        self._refuted = set[Ban]()

    def note(self, rules: Any, answers: Mapping[tuple[str, type], bool]) -> None:
        """`answers` tells, by variant and kind of move, whether any was allowed in a position."""
        in_force = [change for change in self._own_changes if change.is_in_force(rules)]
        for (variant, kind), is_allowed in answers.items():
            bans = [Ban(variant, kind, option) for option in [None, *in_force]]
            if is_allowed:
                self._refuted.update(bans)
            else:
                self._times_upheld.update(bans)

    def bans(self, *, least: int = _ENOUGH_REFUSALS) -> dict[str, Ban]:
        """The bans that have never failed, and held in `least` positions, by a warning's name."""
        found: dict[str, Ban] = {}
        for ban, times in self._times_upheld.most_common():
            if times >= least and ban not in self._refuted:
                found.setdefault(f"refused:{ban.variant}.{ban.kind.__name__}", ban)
        return found


class HookWatcher:
    """Repeats each step that it is shown, so that what laws and bots try isn't counted."""

    def __init__(self, scope: Scope) -> None:
        [game] = scope.games
        self._layers = describe(game).variants
        self._hooks = {hook for layer in self._layers for hook in layer.hooks}
        if self._layers:
            self._copy: Any = restacked(game, self._watched)
        switched_on = [layer for layer in self._layers if scope.can_switch_on(layer)]
        self.counts = Counter({name: 0 for layer in switched_on for name in _names(layer)})
        """For each hook, the positions in which it has changed something."""
        self.refusals = Refusals(scope.own_changes)
        self._fired = set[str]()
        self._answers: dict[tuple[str, type], bool] = {}

    def idle_hooks(self) -> list[str]:
        return [name for name, count in self.counts.items() if not count]

    def idle_findings(self) -> dict[str, str]:
        """The idle hooks, by the name of the warning that each would get."""
        return {f"idle:{hook}": hook for hook in self.idle_hooks()}

    def look(self, at: Position) -> list[str]:
        """The hooks that changed something in this position, or in the move that led to it."""
        self._fired.clear()
        self._answers.clear()
        for layer in self._layers:
            for kind in set(map(type, at.listed)).intersection(layer.moves):
                self._fired.add(_name(layer, kind))
            if layer.memo is not None:
                kind = type(layer.memo)
                earlier = at.parent.state.recall(kind) if at.parent else layer.memo
                if at.state.recall(kind) != earlier:
                    self._fired.add(_name(layer, "memo"))
        self._repeat(at)
        self.counts.update(self._fired)
        self.refusals.note(at.state.rules, self._answers)
        return sorted(self._fired)

    def _repeat(self, at: Position) -> None:
        """Ask the copy for all that would call one of the hooks."""
        hooks, state = self._hooks, at.state
        if hooks and at.setup:
            players, seed, deck = at.setup.players, at.setup.seed, at.setup.deck
            self._copy.new_game(players, seed=seed, rules=state.rules, deck=deck)
        if hooks & {"deal", "after", "score", "bonus", "after_round"} and at.parent:
            Position(self._copy, at.parent.state).play(at.move)
        if "announce" in hooks and at.step:
            self._copy.announcements(*at.step, state)
        if "forbid" in hooks:
            shortlist(self._copy.legal_moves(state))
        if "zones" in hooks:
            self._copy.zones(state)
        if "evaluate" in hooks and state.in_round:
            for layer in self._layers:  # The game would ask only the topmost.
                if "evaluate" in layer.hooks and layer.is_on(state.rules):
                    self._call(layer, "evaluate", state, state.to_move)

    def _watched(self, layer: Variation) -> dict[str, Any]:
        return {hook: partial(self._call, layer, hook) for hook in layer.hooks}

    def _call(self, layer: Variation, hook: str, *given: Any) -> Any:
        answer = layer.hooks[hook](*given)
        if hook in ("score", "bonus", "zones", "announce") and isinstance(answer, Iterable):
            answer = answer if isinstance(answer, Mapping) else list(answer)  # It is read twice.
        if hook == "forbid":
            key = layer.name, type(given[1])
            self._answers[key] = self._answers.get(key, False) or not answer
        if self._is_a_change(hook, answer, given):
            self._fired.add(_name(layer, hook))
        return answer

    def _is_a_change(self, hook: str, answer: Any, given: tuple[Any, ...]) -> object:
        last = given[-1]
        match hook:
            case "deal" | "after" | "after_round":
                return answer is not last and answer != last
            case "score":
                return Counter(answer) != Counter(last.results[-1].items)
            case "bonus":
                entries = answer.values() if isinstance(answer, Mapping) else answer or ()
                return any(getattr(entry, "points", entry) for entry in entries)
            case "zones":
                return [(z, z.facts) for z in answer] != [(z, z.facts) for z in last]
            case "evaluate":
                usual = getattr(self._layers[0].base, "evaluate", None)
                return usual is None or answer != usual(*given)
        return answer


def _names(layer: Variation) -> list[str]:
    hooks: list[str | type] = [*layer.hooks, *layer.moves]
    if layer.memo is not None:
        hooks.append("memo")
    return [_name(layer, hook) for hook in hooks]


def _name(layer: Variation, hook: str | type) -> str:
    if isinstance(hook, str):
        return f"{layer.name}.{hook}"
    return f"{layer.name}.moves[{hook.__name__}]"
