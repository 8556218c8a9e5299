"""The game that ``variant`` returns."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from operator import or_
from types import MappingProxyType
from typing import Any

from attrs import evolve

from cardrules.core.cards import CardsLike
from cardrules.core.description import Variation, describe
from cardrules.core.errors import InvalidSetup, ParseError
from cardrules.core.game import Game
from cardrules.core.game._any_game import fewest_players, for_pickle
from cardrules.core.match import MatchRules
from cardrules.core.move_lists import amended
from cardrules.core.moves import Deal, Notation
from cardrules.core.options import pick_rules
from cardrules.core.positions import check_seat, check_type
from cardrules.core.zones import Zone
from cardrules.variants.house_rules import HouseRules
from cardrules.variants.rules import overridden, promoted
from cardrules.variants.turned_cards import put_back, turned_cards


class Variant:
    """A plain game under the house rules of one or more variants, the innermost first.

    A stack is kept flat, so that each variant's hooks also see what the later ones do.
    """

    _base: Game
    _house_rules: tuple[HouseRules, ...]

    def __init__(self, below: Any, layer: HouseRules, presets: Mapping[str, Any]) -> None:
        base, layers = (below._base, below._house_rules) if type(below) is Variant else (below, ())
        layers = (*layers, layer)
        self._below, self._base, self._house_rules = below, base, layers
        self._adder_of = {kind: layer for layer in layers for kind in layer.moves}
        self._changes_play = any(layer.changes_play for layer in layers)
        self._with_after = [layer for layer in layers if layer.after]
        self._shows_memos = any(layer.zones for layer in layers)
        # A variant may forbid the moves of the game that it is made from, but not its own.
        self._judges = [layer for layer in layers if layer.forbid]
        self._judges_of = {
            kind: [layer for layer in layers[place + 1 :] if layer.forbid]
            for place, adder in enumerate(layers)
            for kind in adder.moves
        }
        self._usual_score = describe(base).score
        self.NAME, self.PRESETS = layers[-1].name, MappingProxyType(dict(presets))
        self.Rules = cls = type(presets["default"])
        self.LOW_WINS = cls.low_wins
        has_own_counts = cls.player_counts != base.Rules.player_counts
        self.PLAYERS = cls.player_counts if has_own_counts else base.PLAYERS
        changes = layer.hooks | overridden(cls, below.Rules)
        own = Variation(
            name=layer.name,
            base=below,
            changes=changes,
            moves=layer.moves,
            memo=layer.memo,
            hooks={name: getattr(layer, name) for name in sorted(layer.hooks - {"moves", "memo"})},
        )
        earlier = describe(below)
        self.GAME_DESCRIPTION = evolve(
            earlier,
            moves=(*earlier.moves, *layer.moves),
            variants=(*earlier.variants, own),
            score=self._score_with_bonus,
            sit_out=self._sit_out,
        )
        self._memos = self.GAME_DESCRIPTION.memos

    def __dir__(self) -> list[str]:
        names = {*super().__dir__(), *dir(self._base), "evaluate", "score"}
        return [name for name in names if hasattr(self, name)]

    def __getattr__(self, name: str) -> Any:
        """All that house rules don't touch is the base game's, down to its move classes."""
        if name.startswith("_"):
            raise AttributeError(name)
        for layer in reversed(self._house_rules):
            if name == "evaluate" and layer.evaluate:
                return partial(self._evaluate, layer)
            if name == "score" and layer.score:
                return self._score if hasattr(self._base, "score") else layer.score
        found = getattr(self._base, name)
        if name == "Move":
            return reduce(or_, self._adder_of, found)
        if name in ("position", "stages"):
            return partial(getattr(self, f"_{name}"), found)
        return found

    # Starting

    def new_game(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        rules: Any = "default",
        dealer: int | None = None,
        deck: CardsLike | None = None,
    ) -> Any:
        rules = self._rules(rules)
        players = fewest_players(self, rules) if players is None else players
        state = self._base.new_game(players, seed=seed, rules=rules, dealer=dealer, deck=deck)
        return self._dealt(self._own(state))

    def _position(
        self, position: Callable[..., Any], *args: Any, rules: Any = "default", **others: Any
    ) -> Any:
        return self._own(position(*args, rules=self._rules(rules), **others))

    def _rules(self, rules: Any) -> Any:
        is_of_a_base = isinstance(rules, MatchRules) and type(rules) in self.Rules.__mro__[1:]
        if is_of_a_base and isinstance(rules, self._base.Rules):
            return promoted(rules, self.PRESETS["default"])
        return pick_rules(rules, self.PRESETS)

    def _own(self, state: Any) -> Any:
        """The state as one of this variant's. One of the base game's gets the first memos."""
        if type(state) is not self._base.State:
            check_type(state, self._base.State)
        match = state.match
        if not isinstance(match.rules, self.Rules):
            message = (
                f"The variant {self.NAME!r} needs a state with its {self.Rules.__name__}, "
                f"not {type(match.rules).__name__}. Get one from its new_game or position."
            )
            raise InvalidSetup("wrong-game", message)
        kept = match.variant_memos
        if self._changes_play and not (match.house_ruled and len(kept) >= len(self._memos)):
            memos = kept + self._memos[len(kept) :]
            return evolve(state, match=evolve(match, variant_memos=memos, house_ruled=True))
        return state

    def _dealt(self, state: Any) -> Any:
        for layer in self._house_rules:
            state = layer.dealt(state)
        return self._scored(state)

    # Playing

    def legal_moves(self, state: Any) -> Sequence[Any]:
        state = self._own(state)
        moves = self._base.legal_moves(state)
        if not state.in_round:
            return moves
        added = [m for kind, layer in self._adder_of.items() for m in layer.offered(kind, state)]
        test = partial(self._allows, state) if self._judges else None
        return amended(moves, added and [*dict.fromkeys(added)], test, self.parse_move)

    def _allows(self, state: Any, move: Any) -> bool:
        for layer in self._judges_of.get(type(move), self._judges):
            if layer.forbid(state, move):  # type: ignore[misc]
                return False
        return True

    def apply(self, state: Any, move: Any) -> Any:
        before = self._own(state)
        move = self.parse_move(move) if isinstance(move, str) else move
        if isinstance(move, Deal):
            return self._dealt(self._own(self._base.apply(before, move)))
        if type(move) in self._adder_of and not before.is_over:
            state = self._adder_of[type(move)].play(before, move)
        else:
            state = self._base.apply(before, move)
        for layer in self._judges_of.get(type(move), self._judges):
            layer.check_allowed(before, move)
        for layer in self._with_after:
            state = layer.after_move(before, move, state)
        return self._scored(state)

    def _sit_out(self, state: Any, seat: int, for_good: bool) -> Any:
        """A round that has been scored already isn't scored again."""
        before = self._own(state)
        state = describe(self._base).sit_out(before, seat, for_good)
        return self._scored(state) if before.in_round else state

    def _scored(self, state: Any) -> Any:
        """If the round has ended, every ``score`` has its say, and then every ``bonus``."""
        if state.in_round:
            return state
        if self._changes_play:  # A hook may have changed the position since it was decided.
            state = state.end_round(state.results[-1].items)
        for layer in self._house_rules:
            state = layer.scored(state)
        for layer in self._house_rules:
            state = layer.with_bonus(state)
        return state

    def _score(self, state: Any) -> Any:
        """The items that the round would get here, before any ``bonus``."""
        state = self._own(state)
        state = state.end_round(self._base.score(state))  # type: ignore[attr-defined]
        for layer in self._house_rules:
            state = layer.scored(state)
        return state.results[-1].items

    def _score_with_bonus(self, state: Any) -> Any:
        state = self._own(state)
        usual = self._usual_score
        return self._scored(state.end_round(usual(state) if usual else ())).results[-1].items

    def parse_move(self, text: str) -> Any:
        try:
            return self._base.parse_move(text)
        except ParseError:
            if not self._adder_of:
                raise
            # The game's own kinds are tried again, so that an error lists them too.
            return Notation(*self._adder_of, *describe(self._base).moves).parse(text)

    # Showing

    def view(self, state: Any, seat: int | None) -> Any:
        state = self._own(state)
        view, memos = self._base.view(state, seat), state.match.variant_memos
        if self._shows_memos and (turned := turned_cards(self, self._base, state)):
            view = evolve(view, variant_shown=turned)
        return view if view.variant_memos == memos else evolve(view, variant_memos=memos)

    def sample(self, view: Any, seed: int | str) -> Any:
        state = self._base.sample(view, seed)
        if state.match.variant_memos != view.variant_memos:
            state = evolve(state, match=evolve(state.match, variant_memos=view.variant_memos))
        state = self._own(state)
        return put_back(self, self._base, state, view) if view.variant_shown else state

    def zones(self, state: Any) -> Sequence[Zone]:
        state = self._own(state)
        zones = self._base.zones(state)
        for layer in self._house_rules:
            zones = layer.shown_as(state, zones)
        return zones

    def _stages(self, stages: Callable[[Any, Any], Any], state: Any, move: Any) -> Any:
        return () if type(move) in self._adder_of else stages(self._own(state), move)

    def _evaluate(self, layer: HouseRules, state: Any, seat: int) -> float:
        state = self._own(state)
        return layer.worth(state, check_seat(seat, state.players))

    # As a value

    def __reduce__(self) -> tuple[object, ...]:
        return Variant, (for_pickle(self._below), self._house_rules[-1], dict(self.PRESETS))

    def __copy__(self) -> "Variant":
        return self

    def __deepcopy__(self, memo: object) -> "Variant":
        return self

    def __repr__(self) -> str:
        return f"<variant {self.NAME!r} of {self._below.NAME!r}>"
