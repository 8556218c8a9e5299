"""Hypothesis strategies. They shrink to short matches, few players and plain options."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from attrs import evolve
from hypothesis import note, reject
from hypothesis import strategies as st
from hypothesis.internal.conjecture import junkdrawer

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.frontend import Record
from cardrules.testing.reports import open_table, reproduction
from cardrules.testing.search.examples import Examples
from cardrules.testing.search.position import Position
from cardrules.testing.search.rule_sets import RuleSets
from cardrules.testing.search.setups import Scope, Setup
from cardrules.testing.search.shortening import Plans, Try


def rules(game: Game[S, M, V, R], *, players: int | None = None) -> st.SearchStrategy[R]:
    """A preset, with some options changed. No limit, such as ``turn_limit``, is lifted.

    :param game: Any game or variant. The options that a variant adds are varied too.
    :param players: The number of players that the rules must suit. By default they suit every
        number that can play under the default rules.
    """
    check_game(game)
    if players is not None:
        return RuleSets(game, [next(Scope([game], players, None).setups(0)).players])
    return RuleSets(game, [n for n in game.PLAYERS if Setup(n, "default").suits(game)])


def records(
    game: Game[S, M, V, R],
    *,
    players: int | st.SearchStrategy[int] | None = None,
    rules: R | str | st.SearchStrategy[R] | None = None,
    max_moves: int = 300,
    where: Callable[[S], object] | None = None,
) -> st.SearchStrategy[Record[S, M, V]]:
    """A match from its first deal, cut off anywhere, but most often where something new happens.

    :param game: Any game or variant.
    :param players: A number of players, or a strategy for one. By default it varies.
    :param rules: Rules, a preset's name, or a strategy for either. By default they vary.
    :param max_moves: The most moves that a match may have.
    :param where: Play goes on until ``where(state)`` is true. If no match gets there within
        `max_moves`, the test fails with an :class:`~cardrules.InvalidSetup` that says so.
    """
    return _matches(game, players, rules, max_moves, where).map(record_of)


def states(
    game: Game[S, M, V, R],
    *,
    players: int | st.SearchStrategy[int] | None = None,
    rules: R | str | st.SearchStrategy[R] | None = None,
    max_moves: int = 300,
    where: Callable[[S], object] | None = None,
) -> st.SearchStrategy[S]:
    """A state that play can reach: the last of :func:`records`, whose arguments are its own."""
    return _matches(game, players, rules, max_moves, where).map(state_of)


class _Noted:
    """An example on its way to a test. Hypothesis prints it as the ``record`` of its note."""

    def __init__(self, at: Position) -> None:
        self.at = at
        note(_Note(at))

    def __repr__(self) -> str:
        return "record"


class _Note:
    """Its text is worked out only for the example that Hypothesis reports."""

    def __init__(self, at: Position) -> None:
        self.at = at

    def __repr__(self) -> str:
        lines = reproduction(self.at, "state = record.state")
        return f"\n{open_table(self.at)}\n\nTo reproduce it:\n\n{lines}\n"


def state_of(noted: _Noted) -> Any:
    """Hypothesis prints a mapped value as the call that made it, if that is the shorter."""
    return noted.at.state


def record_of(noted: _Noted) -> Record:
    return noted.at.record()


def _matches(
    game: Game, players: Any, rules: Any, max_moves: int, where: Any
) -> st.SearchStrategy[_Noted]:
    check_game(game)
    max_moves = check_int(max_moves, "max_moves", 0, LARGEST, "bad-option")
    if where is not None and not callable(where):
        raise InvalidSetup("bad-option", f"where must be a function, not {quote(where)}.")
    draws_players, draws_rules = (isinstance(each, st.SearchStrategy) for each in (players, rules))
    scope = Scope([game], None if draws_players else players, None if draws_rules else rules)
    next(scope.setups(0))  # The game says so if it can't be played thus.
    setups, examples = _setups(game, players, rules), Examples(scope, max_moves, where)

    def search(setup: Setup, short_try: Try | None) -> Position | None:
        found = None
        if short_try and short_try.is_plain:
            found = examples.short(_plainest(game, setup, players, rules), short_try)
        elif short_try:
            found = examples.short(setup, short_try)
        found = found or examples.under(setup)
        if found is None and not draws_rules:
            way_there = evolve(examples.way_there, seed=setup.seed)
            found = None if draws_players else examples.under(way_there)
        return found

    @st.composite
    def matches(draw: st.DrawFn) -> _Noted:
        with _untimed():
            short_try, cut, seed = draw(Plans())
            found = search(evolve(draw(setups), seed=seed), short_try)
            return _Noted(examples.cut_off(found, cut) if found else reject())

    return matches()


@contextmanager
def _untimed() -> Iterator[None]:
    """Keep the time of a search from Hypothesis's health check ``too_slow``, and its deadline.

    A strategy has no public way to say that it is slow on purpose. Hypothesis leaves out the time
    that garbage collection takes, so this adds to its count of that.
    """
    began, collected = time.perf_counter(), getattr(junkdrawer, "_gc_cumulative_time", 0.0)
    try:
        yield
    finally:
        junkdrawer._gc_cumulative_time = collected + time.perf_counter() - began


def _plainest(game: Game, setup: Setup, players: Any, rules: Any) -> Setup:
    """The setup with the fewest players and the default rules, as far as those were left open."""
    fixed_players = None if players is None else setup.players
    scope = Scope([game], fixed_players, None if rules is None else setup.base)
    while plainer := next(scope.plainer(setup), None):
        setup = plainer
    return setup


def _setups(game: Game, players: Any, rules: Any) -> st.SearchStrategy[Setup]:
    """Players and rules that go together. What the caller left open adapts to the rest."""
    counts = st.sampled_from(game.PLAYERS) if players is None else _as_strategy(players)

    @cache
    def rule_sets(count: int) -> st.SearchStrategy[Any]:
        return RuleSets(game, [count]) if rules is None else _as_strategy(rules)

    @st.composite
    def setups(draw: st.DrawFn) -> Setup:
        count = draw(counts)
        base = draw(rule_sets(count))
        Setup(count, base).rules(game)  # Another game's rules are an error, not a case to skip.
        tries = [Setup(n, base) for n in [count, *(game.PLAYERS if players is None else ())]]
        return next((setup for setup in tries if setup.suits(game)), None) or reject()

    return setups()


def _as_strategy(given: object) -> st.SearchStrategy[Any]:
    return given if isinstance(given, st.SearchStrategy) else st.just(given)
