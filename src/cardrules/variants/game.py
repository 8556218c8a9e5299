"""The game that ``variant`` returns."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from operator import or_
from types import MappingProxyType
from typing import Any, Generic

from attrs import evolve

from cardrules.core.builder._game import rough_sample
from cardrules.core.cards import CardsLike
from cardrules.core.description import Variation, describe
from cardrules.core.description._sealing import seal
from cardrules.core.errors import InvalidSetup, ParseError
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import fewest_players, for_pickle
from cardrules.core.match import MatchRules
from cardrules.core.move_lists import Moves, amended, as_moves
from cardrules.core.moves import Deal, Notation
from cardrules.core.options import pick_rules
from cardrules.core.positions import check_seat, check_type, require
from cardrules.core.scoring import Item
from cardrules.core.views._sight import agreeing, seen_in_variant
from cardrules.core.zones import Announcement, Zone
from cardrules.variants.house_rules import HouseRules
from cardrules.variants.rules import overridden, promoted
from cardrules.variants.stack import Stack


class Variant(Generic[S, M, V, R]):
    """A game under house rules. It is a :class:`~cardrules.Game`, with all that its base has."""

    NAME: str
    PLAYERS: range
    LOW_WINS: bool
    PRESETS: Mapping[str, R]
    Rules: type[R]
    State: type[S]
    View: type[V]
    score: Callable[[S], Sequence[Item]]
    evaluate: Callable[[S, int], float]
    position: Callable[..., S]

    # A stack is kept flat, as a plain game and all the layers above it, so that each variant's
    # hooks also see what the later ones do.
    _base: Any
    _layers: tuple[HouseRules, ...]

    def __init__(self, below: Any, layer: HouseRules, presets: Mapping[str, Any]) -> None:
        base, layers = (below._base, below._layers) if type(below) is Variant else (below, ())
        self._below, self._base, self._layers = below, base, (*layers, layer)
        self._whole_stack = Stack(self._layers)
        self._switches = [layer.switch for layer in self._layers if layer.switch]
        self._stacks: dict[tuple[str, ...], Stack] = {}
        self._plain = describe(base)

        self.NAME, self.PRESETS = layer.name, MappingProxyType(dict(presets))
        self.Rules, self.State, self.View = type(presets["default"]), base.State, base.View
        self.LOW_WINS = self.Rules.low_wins
        has_own_counts = self.Rules.player_counts != base.Rules.player_counts
        self.PLAYERS = self.Rules.player_counts if has_own_counts else base.PLAYERS
        earlier = describe(below)
        self.GAME_DESCRIPTION = evolve(
            self._plain,
            moves=(*earlier.moves, *layer.moves),
            variants=(*earlier.variants, _variation(below, layer, self.Rules)),
            score=self._score_with_bonus,
            sit_out=self._sit_out,
            is_sealed=self._is_sealed,
        )
        self._memos = self.GAME_DESCRIPTION.memos

        for name in ("position", "stages", "score", "evaluate"):  # A game may do without these.
            if hasattr(base, name) or any(name in layer.hooks for layer in self._layers):
                setattr(self, name, getattr(self, f"_{name}"))
        if hasattr(base, "Move"):
            self.Move = reduce(or_, self._whole_stack.adder_of, base.Move)
        if self._whole_stack.sealed_phases or any(getattr(base.State, "sealed_phases", ())):
            seal(self, self._check_move)

    def __getattr__(self, name: str) -> Any:
        """What house rules don't touch is the plain game's, such as its classes of move."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._base, name)

    def __dir__(self) -> list[str]:
        return [name for name in {*super().__dir__(), *dir(self._base)} if hasattr(self, name)]

    def _in_force(self, rules: Any) -> Stack:
        if not self._switches:
            return self._whole_stack
        on = tuple([switch for switch in self._switches if getattr(rules, switch, False)])
        if on not in self._stacks:
            layers = [layer for layer in self._layers if layer.switch in (None, *on)]
            self._stacks[on] = Stack(layers)
        return self._stacks[on]

    def _own(self, state: Any) -> tuple[Any, Stack]:
        """The state as one of this variant's, and the house rules that are in force in it.

        A state of the base game gets the first memos.
        """
        if type(state) is not self.State:
            check_type(state, self.State)
        match = state.match
        if not isinstance(match.rules, self.Rules):
            message = (
                f"The variant {self.NAME!r} needs a state with its {self.Rules.__name__}, "
                f"not {type(match.rules).__name__}. Get one from its new_game or position."
            )
            raise InvalidSetup("wrong-game", message)
        stack, kept = self._in_force(match.rules), match.variant_memos
        if len(kept) < len(self._memos) or (stack.changes_play and not match.house_ruled):
            memos = kept + self._memos[len(kept) :]
            is_ruled = stack.changes_play or match.house_ruled
            state = evolve(state, match=evolve(match, variant_memos=memos, house_ruled=is_ruled))
        return state, stack

    # Starting

    def new_game(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        rules: R | str = "default",
        dealer: int | None = None,
        deck: CardsLike | None = None,
    ) -> S:
        """Deal the first round. See :meth:`cardrules.Game.new_game` for the arguments."""
        chosen = self._rules(rules)
        players = fewest_players(self, chosen) if players is None else players
        dealt = self._base.new_game(players, seed=seed, rules=chosen, dealer=dealer, deck=deck)
        state, stack = self._own(dealt)
        return stack.after_deal(state)  # type: ignore[no-any-return]

    def _position(self, *args: Any, rules: Any = "default", **others: Any) -> Any:
        state, stack = self._own(self._base.position(*args, rules=self._rules(rules), **others))
        is_under_way = state.phase in stack.sealed_phases and state.to_move != state.match.first
        require(not is_under_way, "A sealed phase starts left of the dealer, with no choice made.")
        return stack.if_round_ended(state)

    def _rules(self, rules: Any) -> Any:
        is_of_a_base = isinstance(rules, MatchRules) and type(rules) in self.Rules.__mro__[1:]
        if is_of_a_base and isinstance(rules, self._base.Rules):
            return promoted(rules, self.PRESETS["default"])
        return pick_rules(rules, self.PRESETS)

    # Playing

    def legal_moves(self, state: S) -> Moves[M]:
        """The base game's moves and the new ones, less those that are forbidden."""
        own, stack = self._own(state)
        moves: Moves[M] = self._base.legal_moves(own)
        if not own.in_round:
            return moves
        test = partial(stack.allows, own) if stack.judges else None
        return as_moves(amended(moves, stack.offered(own), test, self.parse_move))

    def apply(self, state: S, move: M | str) -> S:
        """The state after a move and the hooks. An illegal move raises ``IllegalMove``."""
        before, stack = self._own(state)
        move = self.parse_move(move) if isinstance(move, str) else move
        if isinstance(move, Deal):
            after, _ = self._own(self._base.apply(before, move))
            return stack.after_deal(after)  # type: ignore[no-any-return]
        adder = self._whole_stack.adder_of.get(type(move))
        if adder and not before.is_over:
            after = adder.play(before, move, is_on=adder in stack.layers)
        else:
            after = self._base.apply(before, move)
        stack.check_allowed(before, move)
        return stack.after_move(before, move, after)  # type: ignore[no-any-return]

    def _check_move(self, state: S, move: M) -> None:
        if move not in Variant.legal_moves(self, state):
            Variant.apply(self, state, move)

    def _sit_out(self, state: Any, seat: int, for_good: bool) -> Any:
        """A round that has been scored already isn't scored again."""
        before, stack = self._own(state)
        after = self._plain.sit_out(before, seat, for_good)
        return stack.if_round_ended(after) if before.in_round else after

    def _is_sealed(self, state: Any) -> bool:
        sealed_phases = self._in_force(state.rules).sealed_phases
        return state.phase in sealed_phases or self._plain.is_sealed(state)

    def _score(self, state: Any) -> Any:
        """The items that the round would get here, before any ``bonus``."""
        state, stack = self._own(state)
        return stack.scored(self._ended_as_usual(state)).results[-1].items

    def _score_with_bonus(self, state: Any) -> Any:
        state, stack = self._own(state)
        return stack.if_round_ended(self._ended_as_usual(state)).results[-1].items

    def _ended_as_usual(self, state: Any) -> Any:
        return state.end_round(self._plain.score(state) if self._plain.score else ())

    def _evaluate(self, state: Any, seat: int) -> Any:
        state, stack = self._own(state)
        for layer in reversed(stack.layers):
            if layer.evaluate:
                return layer.worth(state, check_seat(seat, state.players))
        return self._base.evaluate(state, seat) if hasattr(self._base, "evaluate") else 0.0

    def parse_move(self, text: str) -> M:
        """The move with this text, of the base game's kinds or a new one."""
        try:
            move: M = self._base.parse_move(text)
        except ParseError:
            if not self._whole_stack.adder_of:
                raise
            # The game's own kinds are tried again, so that an error lists them too.
            move = Notation[Any](*self._whole_stack.adder_of, *self._plain.moves).parse(text)
        return move

    # Showing

    def view(self, state: S, seat: int | None) -> V:
        """What a seat may know, with all that the zones show it. ``None`` is a spectator."""
        own, stack = self._own(state)
        view: V = self._base.view(own, seat)
        if stack.changes_zones:
            usual = self._base.zones(own)
            view = seen_in_variant(view, own, stack.zones(own, usual), usual)
        memos = own.match.variant_memos
        return view if view.variant_memos == memos else evolve(view, variant_memos=memos)

    def sample(self, view: V, seed: int | str) -> S:
        """A random state that gives this view."""
        check_type(view, self.View)
        changes_zones = self._in_force(view.rules).changes_zones
        if changes_zones:
            guess = rough_sample(self._base, view, seed)
        else:
            guess = self._base.sample(view, seed)
        if guess.match.variant_memos != view.variant_memos:
            guess = evolve(guess, match=evolve(guess.match, variant_memos=view.variant_memos))
        state: S = self._own(guess)[0]
        return agreeing(self, state, view) if changes_zones else state

    def zones(self, state: S) -> Sequence[Zone]:
        """Every card of the round, once, in the place where it lies."""
        own, stack = self._own(state)
        return stack.zones(own, self._base.zones(own))

    def announcements(self, before: S, move: M, after: S) -> Sequence[Announcement]:
        """What is said aloud when a move leads from the state `before` to the one `after`."""
        own, stack = self._own(before)
        usual = self._base.announcements(own, move, after)
        return (*usual, *stack.announcements(own, move, after))

    def _stages(self, state: Any, move: Any) -> Any:
        is_new = type(move) in self._whole_stack.adder_of
        return () if is_new else self._base.stages(self._own(state)[0], move)

    # As a value

    def __reduce__(self) -> tuple[object, ...]:
        return Variant, (for_pickle(self._below), self._layers[-1], dict(self.PRESETS))

    def __copy__(self) -> "Variant[S, M, V, R]":
        return self

    def __deepcopy__(self, memo: object) -> "Variant[S, M, V, R]":
        return self

    def __repr__(self) -> str:
        return f"<variant {self.NAME!r} of {self._below.NAME!r}>"


def _variation(below: Game, layer: HouseRules, rules: type) -> Variation:
    return Variation(
        name=layer.name,
        base=below,
        changes=layer.hooks | overridden(rules, below.Rules),
        moves=layer.moves,
        memo=layer.memo,
        switch=layer.switch,
        sealed_phases=layer.sealed_phases,
        hooks=layer.functions,
    )
