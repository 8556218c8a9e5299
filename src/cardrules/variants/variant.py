"""``variant``, and the checks of what it is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, overload

from cardrules.core.description import describe
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game, memo_problem, phases_problem
from cardrules.core.moves import BaseMove
from cardrules.core.scoring import Item
from cardrules.core.zones import Announcement, Zone
from cardrules.variants.game import Variant
from cardrules.variants.house_rules import HouseRules
from cardrules.variants.new_moves import check_new_moves
from cardrules.variants.rules import variant_presets
from cardrules.variants.switches import switch_name, with_switch

Points: TypeAlias = Sequence[int] | Mapping[int, int] | Iterable[Item] | None


@overload
def variant(
    game: Game[S, M, V, R],
    name: str,
    *,
    rules: R | str | None = None,
    forbid: Callable[[S, M], str | None] | None = None,
    bonus: Callable[[S], Points] | None = None,
    deal: Callable[[S], S] | None = None,
    after: Callable[[S, M, S], S] | None = None,
    score: Callable[[S], Iterable[Item]] | None = None,
    memo: object = None,
    zones: Callable[[S, tuple[Zone, ...]], Iterable[Zone]] | None = None,
    evaluate: Callable[[S, int], float] | None = None,
    after_round: Callable[[S], S] | None = None,
    announce: Callable[[S, M, S], Iterable[Announcement] | None] | None = None,
    sealed_phases: Sequence[str] = (),
    switch: str | None = None,
) -> Variant[S, M, V, R]: ...
@overload
def variant(
    game: Game[S, M, V, R],
    name: str,
    *,
    moves: Sequence[type[BaseMove]],
    rules: R | str | None = None,
    forbid: Callable[[S, M], str | None] | None = None,
    bonus: Callable[[S], Points] | None = None,
    deal: Callable[[S], S] | None = None,
    after: Callable[[S, Any, S], S] | None = None,
    score: Callable[[S], Iterable[Item]] | None = None,
    memo: object = None,
    zones: Callable[[S, tuple[Zone, ...]], Iterable[Zone]] | None = None,
    evaluate: Callable[[S, int], float] | None = None,
    after_round: Callable[[S], S] | None = None,
    announce: Callable[[S, Any, S], Iterable[Announcement] | None] | None = None,
    sealed_phases: Sequence[str] = (),
    switch: str | None = None,
) -> Variant[S, Any, V, R]: ...
def variant(
    game: Any,
    name: str,
    *,
    rules: Any = None,
    forbid: Any = None,
    bonus: Any = None,
    deal: Any = None,
    moves: Any = (),
    after: Any = None,
    score: Any = None,
    memo: Any = None,
    zones: Any = None,
    evaluate: Any = None,
    after_round: Any = None,
    announce: Any = None,
    sealed_phases: Any = (),
    switch: Any = None,
) -> Any:
    """A game like `game`, with house rules. Variants can be stacked.

    Hooks are pure functions, and make a changed state with ``attrs.evolve``.

    :param game: The game, or the variant, to start from.
    :param name: The name under which its matches are saved.
    :param rules: Its default rules, or a preset's name. An instance of a subclass of the game's
        ``Rules`` may add options, and override methods such as ``deck_of`` and ``winners_of``.
    :param forbid: ``forbid(state, move)`` gives the reason to refuse a move that `game`
        allows, or ``None``. It must let at least one move through, and never sees
        ``deal``. Its reason is raised with the code ``house-rule``.
    :param bonus: ``bonus(state)`` gives extra points from a round's closing position: a list of
        :class:`~cardrules.core.scoring.Item`, or else points for the item ``bonus``, as a list
        by seat or a dict from seat to points. They count before the match is decided.
    :param deal: ``deal(state)`` changes the first state of each round.
    :param moves: New kinds of move. Each is a :class:`~cardrules.core.moves.BaseMove` with a
        class method ``offered(state)``, which lists those that are legal in any phase of a
        round, and a method ``play(state)``, which gives the next state.
    :param after: ``after(before, move, state)`` changes the state after each move but ``deal``.
        It may end the round with ``state.end_round(items)``.
    :param score: ``score(state)`` gives the items that replace those of a finished round.
    :param memo: A frozen attrs value with facts that all may know. The match starts with it,
        ``state.recall`` and ``view.recall`` read it, and ``state.remember`` changes it. It may
        hold a hidden card that `zones` shows to all.
    :param zones: ``zones(state, zones)`` changes how the table is shown, and who sees which
        cards. Views and samples follow it.
    :param evaluate: ``evaluate(state, seat)`` tells bots how a round stands, from -1 to 1.
    :param after_round: ``after_round(state)`` changes a round's closing position, once every
        `score` and `bonus` has been counted. It may add points or put seats out, and the match is
        then decided anew.
    :param announce: ``announce(before, move, after)`` gives more things that are said aloud.
    :param sealed_phases: The phases in which each seat is to make one move in secret, all at once.
    :param switch: A sentence of help. The variant is then in force only while a new option is on,
        which is named as the variant is, with underscores. It is off by default.
    """
    check_game(game)
    if not isinstance(name, str) or not name.strip() or name == game.NAME:
        raise InvalidSetup("bad-game", f"A variant needs a name of its own, not {quote(name)}.")
    hooks = {
        "forbid": forbid,
        "bonus": bonus,
        "deal": deal,
        "after": after,
        "score": score,
        "zones": zones,
        "evaluate": evaluate,
        "after_round": after_round,
        "announce": announce,
    }
    for hook, function in hooks.items():
        if function is not None and not callable(function):
            raise _wrong(name, hook, f"must be a function, not {quote(function)}")
    if memo is not None and (problem := memo_problem(memo, describe(game).memos)):
        raise _wrong(name, "memo", problem)
    if problem := phases_problem(sealed_phases, game.State.phases):
        raise _wrong(name, "sealed_phases", problem)
    option = None if switch is None else switch_name(game, name, switch, rules)
    layer = HouseRules(
        name=name,
        moves=check_new_moves(name, moves, game.parse_move),
        memo=memo,
        sealed_phases=tuple(sealed_phases),
        switch=option,
        **hooks,
    )
    if option:
        made: Any = Variant(game, layer, with_switch(game.PRESETS, option, switch))
    else:
        made = Variant(game, layer, variant_presets(game, name, rules))
    check_game(made)
    return made


def _wrong(name: str, hook: str, problem: str) -> InvalidSetup:
    message = f"In the variant {name!r}, {hook} {problem}."
    return InvalidSetup("bad-game", message, variant=name, hook=hook)
