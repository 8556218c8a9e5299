"""Hypothesis strategies. They shrink to short games, few players and plain options."""

from operator import attrgetter
from typing import Any

from hypothesis import reject
from hypothesis import strategies as st

from cardrules.core._games import check_game
from cardrules.core._option_info import by_path, changed
from cardrules.core.errors import InvalidSetup
from cardrules.core.game import Game, M, R, S, V
from cardrules.frontend import Record, options
from cardrules.testing.setups import changes
from cardrules.testing.walks import random_record


def rules(game: Game[S, M, V, R]) -> st.SearchStrategy[R]:
    """A preset, with some options changed. No limit, such as ``turn_limit``, is lifted."""
    check_game(game)
    defaults = by_path(options(game))
    paths = [path for path, option in defaults.items() if option.type == "int"]
    numbers = st.tuples(st.sampled_from(paths), st.integers(1, 30))
    mixes = st.lists(st.sampled_from(changes(game)) | numbers, max_size=6)

    @st.composite
    def rule_sets(draw: st.DrawFn) -> Any:
        preset = draw(st.sampled_from(list(game.PRESETS.values())))
        values = {path: attrgetter(path)(preset) for path in defaults}
        own = [(path, value) for path, value in values.items() if value != defaults[path].default]
        kept = [change for change in own if draw(st.integers(0, 19))]  # So each can shrink away.
        try:
            return changed(game.PRESETS["default"], dict(kept + draw(mixes)))
        except InvalidSetup:
            reject()

    return rule_sets()


_any_rules = rules


def records(
    game: Game[S, M, V, R],
    *,
    players: int | st.SearchStrategy[int] | None = None,
    rules: R | str | st.SearchStrategy[R] | None = None,
    max_moves: int = 300,
) -> st.SearchStrategy[Record[S, M, V]]:
    """A match from its first deal, cut off anywhere within `max_moves` random moves.

    `players` and `rules` may be values or strategies. By default they vary.
    """
    check_game(game)
    counts = _strategy(players, st.sampled_from(game.PLAYERS))
    rule_sets = _strategy(rules, _any_rules(game))

    @st.composite
    def matches(draw: st.DrawFn) -> Record[S, M, V]:
        state = game.new_game(draw(counts), rules=draw(rule_sets), seed=draw(st.integers(0, 9999)))
        record = random_record(game, state, draw(st.integers(0, max_moves)))
        if record.state.is_over:  # Or a short game would nearly always be found at its end.
            return record.undo(draw(st.integers(0, len(record.moves))))
        return record

    return matches()


def states(
    game: Game[S, M, V, R],
    *,
    players: int | st.SearchStrategy[int] | None = None,
    rules: R | str | st.SearchStrategy[R] | None = None,
    max_moves: int = 300,
) -> st.SearchStrategy[S]:
    """A state that play can reach: the last one of :func:`records`."""
    matches = records(game, players=players, rules=rules, max_moves=max_moves)
    return matches.map(lambda record: record.state)


def _strategy(given: object, default: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
    if given is None:
        return default
    return given if isinstance(given, st.SearchStrategy) else st.just(given)
