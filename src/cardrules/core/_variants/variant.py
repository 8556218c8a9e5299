"""House rules: a new game made from another."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeAlias

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core._games import check_game, for_pickle
from cardrules.core.cards import CardsLike
from cardrules.core.errors import IllegalMove, InvalidSetup, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.move_lists import LazyMoves
from cardrules.core.moves import Deal
from cardrules.core.options import pick_rules, presets
from cardrules.core.positions import check_seat
from cardrules.core.scoring import Item

Points: TypeAlias = Sequence[int] | Mapping[int, int] | None


def variant(
    game: Game[S, M, V, R],
    name: str,
    *,
    rules: R | str | None = None,
    forbid: Callable[[S, M], str | None] | None = None,
    bonus: Callable[[S], Points] | None = None,
) -> Game[S, M, V, R]:
    """A game like `game`, with house rules. Variants can be stacked.

    :param name: The name under which its matches are saved.
    :param rules: Its default rules, or a preset's name.
    :param forbid: ``forbid(state, move)`` gives the reason to refuse a move that `game`
        allows, or ``None``. It must let at least one move through, and never sees
        ``deal``. Its reason is raised with the code ``house-rule``.
    :param bonus: ``bonus(state)`` gives extra points from a round's closing position, as
        a list by seat or a dict from seat to points. They are the item ``bonus``, and
        count before the end of the match is decided.
    """
    check_game(game)
    if not isinstance(name, str) or not name.strip() or name == game.NAME:
        raise InvalidSetup("bad-game", f"A variant needs a name of its own, not {quote(name)}.")
    for hook, function in {"forbid": forbid, "bonus": bonus}.items():
        if function is not None and not callable(function):
            raise InvalidSetup("bad-game", f"{hook} must be a function, not {quote(function)}.")
    default = pick_rules("default" if rules is None else rules, game.PRESETS)
    return _Variant(game, name, default, forbid, bonus)


class _Variant(Generic[S, M, V, R]):
    def __init__(
        self,
        base: Game[S, M, V, R],
        name: str,
        rules: R,
        forbid: Callable[[S, M], str | None] | None,
        bonus: Callable[[S], Points] | None,
    ) -> None:
        self._base, self._forbid, self._bonus = base, forbid, bonus
        self.NAME = name
        self.PRESETS = presets(**{**base.PRESETS, "default": rules})

    def __getattr__(self, name: str) -> Any:
        """All that house rules don't touch is the base game's, down to its move classes."""
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._base, name)
        return partial(self._start, found) if name == "position" else found

    def new_game(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        rules: R | str = "default",
        dealer: int | None = None,
        deck: CardsLike | None = None,
    ) -> S:
        players = self._base.PLAYERS[0] if players is None else players
        return self._start(
            self._base.new_game, players, seed=seed, rules=rules, dealer=dealer, deck=deck
        )

    def _start(
        self, make: Callable[..., S], *args: Any, rules: R | str = "default", **rest: Any
    ) -> S:
        return make(*args, rules=pick_rules(rules, self.PRESETS), **rest)

    def legal_moves(self, state: S) -> Sequence[M]:
        moves = self._base.legal_moves(state)
        if self._forbid is None:
            return moves

        def allowed(move: M) -> bool:
            return not self._objection(state, move)

        return moves.where(allowed) if isinstance(moves, LazyMoves) else (*filter(allowed, moves),)

    def apply(self, state: S, move: M | str) -> S:
        move = self._base.parse_move(move) if isinstance(move, str) else move
        after = self._base.apply(state, move)
        if reason := self._objection(state, move):
            message = reason if isinstance(reason, str) else "A house rule forbids that."
            raise IllegalMove("house-rule", message, variant=self.NAME)
        if self._bonus is not None and len(after.results) > len(state.results):
            return after.add_points(_items(self._bonus(after), after.players))
        return after

    def _objection(self, state: S, move: M) -> object:
        return self._forbid and not isinstance(move, Deal) and self._forbid(state, move)

    def __reduce__(self) -> tuple[object, ...]:
        default = self.PRESETS["default"]
        return _Variant, (for_pickle(self._base), self.NAME, default, self._forbid, self._bonus)

    def __repr__(self) -> str:
        return f"<variant {self.NAME!r} of {self._base.NAME!r}>"


def _items(bonus: Points, players: int) -> list[Item]:
    if isinstance(bonus, Sequence) and len(bonus) == players:
        bonus = dict(enumerate(bonus))
    if not isinstance(bonus, Mapping | None):
        message = f"bonus must give points for each of the {players} seats, not {quote(bonus)}."
        raise InvalidSetup("bad-game", message)
    return [
        Item("bonus", check_seat(seat, players, "The seat of a bonus"), points)
        for seat, points in (bonus or {}).items()
        if check_int(points, "A bonus", -LARGEST, LARGEST, "bad-game")
    ]
