"""Many matches, to measure a game or to compare two."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Any, cast

from cardrules.core.game import Game
from cardrules.frontend.records.new_match import choose_rules
from cardrules.sim.bots.levels import Bot
from cardrules.sim.matches import MAX_MOVES
from cardrules.sim.options import warn_of_lost_options
from cardrules.sim.studies.counts import Measure
from cardrules.sim.studies.reports import Comparison, Report
from cardrules.sim.studies.runner import Entry, Study


def simulate(
    game: Game,
    bots: Iterable[Bot | str],
    *,
    matches: int,
    seed: int | str,
    rules: Any = None,
    options: Mapping[str, object] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    max_moves: int = MAX_MOVES,
    measures: Mapping[str, Measure] | None = None,
) -> Report:
    """Play many matches, and report who won, by how much and how, with intervals.

    If the bots differ, each deal is played several times, while they move round the table.
    Partners stay together. A match that fails raises an error with the code ``match-failed``,
    whose ``details`` have its ``seed`` and its ``seating``, the bot's number for each seat.

    :param game: Any game or variant.
    :param bots: A bot, or the name of a level, for each seat.
    :param matches: How many matches to play.
    :param seed: It decides every deal and every choice, and so the whole report.
    :param rules: Rules or a preset's name, in place of the game's default. If that loses
        options which set the game apart, an :class:`OptionsLostWarning` names them.
    :param options: Options to change in those rules, such as ``{"rounds": 1}`` or
        ``{"scoring.sweep": 2}``.
    :param executor: Any ``concurrent.futures.Executor``. The report is the same without one.
    :param progress: It is called with the number of matches that have just finished.
    :param max_moves: A match that outlasts so many moves fails.
    :param measures: Figures of your own, by name. Each function takes a finished match's
        record, and returns a number. If it returns ``True`` or ``False``, the figure is a share.
    """
    entry = Entry(game, choose_rules(game, rules, options), game.NAME)
    study = Study.of([entry], bots, matches, seed, max_moves, measures)
    warn_of_lost_options([game], rules, options or ())
    return cast(Report, study.run(executor, progress))


def compare(
    a: Game,
    b: Game,
    bots: Iterable[Bot | str],
    *,
    matches: int,
    seed: int | str,
    rules: Any = None,
    options: Mapping[str, object] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    max_moves: int = MAX_MOVES,
    measures: Mapping[str, Measure] | None = None,
) -> Comparison:
    """Play each of two games `matches` times, with the same deals and seats in both.

    The arguments that aren't described here are those of :func:`simulate`.

    :param a: The game to compare with.
    :param b: The other game, often a variant of `a`.
    :param rules: Rules or a preset's name for both games. Without it, each has its own default.
        If it wipes out a difference between them, an :class:`OptionsLostWarning` says so.
    :param options: Options to change in both games. Each keeps the rest of its own rules.
    """
    entries = [Entry(game, choose_rules(game, rules, options), game.NAME) for game in (a, b)]
    study = Study.of(entries, bots, matches, seed, max_moves, measures)
    warn_of_lost_options([a, b], rules, options or ())
    return cast(Comparison, study.run(executor, progress))
