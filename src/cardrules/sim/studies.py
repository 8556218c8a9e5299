"""Many matches, on paired deals and seats, here or on an executor."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from typing import Any

from attrs import frozen

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core._games import for_pickle
from cardrules.core.deck import as_seed
from cardrules.core.errors import CardRulesError
from cardrules.core.game import Game
from cardrules.sim.bots import Bot, name_of
from cardrules.sim.estimates import Tally
from cardrules.sim.options import choose_rules, warn_of_lost_options
from cardrules.sim.playing import MAX_MOVES, as_bots, play
from cardrules.sim.reports import Comparison, Report, count, report

MOST_PENDING = 256
"""No more batches than this wait on an executor, so that memory stays flat."""
LARGEST_BATCH = 100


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
) -> Report:
    """Play many matches, and report the wins, scores and lengths with their intervals.

    If the bots differ, each deal is played once for each turn of them round the table.
    A match that fails raises an error with the code ``match-failed`` and its seed.

    :param bots: A bot, or a level's name, for each seat.
    :param executor: Any ``concurrent.futures.Executor``. The report is the same without one.
    :param progress: Called with the number of matches just finished.
    """
    chosen = (choose_rules(game, rules, options),)
    warn_of_lost_options([game], rules, options)
    study = _Study((game,), as_bots(bots), matches, as_seed(seed), chosen, max_moves)
    [tally] = study.run(executor, progress)
    return report(game.NAME, study.names, tally)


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
) -> Comparison:
    """Play each of two games `matches` times, with deals and seats alike in both.

    The arguments are those of :func:`simulate`. Without `rules`, each has its own default.
    """
    chosen = (choose_rules(a, rules, options), choose_rules(b, rules, options))
    warn_of_lost_options([a, b], rules, options)
    study = _Study((a, b), as_bots(bots), matches, as_seed(seed), chosen, max_moves)
    first, second, changes = study.run(executor, progress)
    return Comparison(
        report(a.NAME, study.names, first),
        report(b.NAME, study.names, second),
        report(f"{b.NAME} minus {a.NAME}", study.names, changes, of_changes=True),
    )


@frozen
class _Study:
    games: tuple[Game, ...]
    bots: tuple[Bot, ...]
    matches: int
    seed: str
    rules: Any
    max_moves: int

    @property
    def names(self) -> list[str]:
        return [name_of(bot) for bot in self.bots]

    @property
    def turns(self) -> int:
        """How many matches are played on each deal."""
        return 1 if all(bot == self.bots[0] for bot in self.bots) else len(self.bots)

    def run(
        self, executor: Executor | None, progress: Callable[[int], object] | None
    ) -> list[Tally]:
        check_int(self.matches, "matches", 1, LARGEST**2, "bad-option")
        for game, rules in zip(self.games, self.rules, strict=True):
            game.new_game(len(self.bots), seed=0, rules=rules)  # Refuse a bad setup as such.
        deals = range(-(-self.matches // self.turns))
        size = min(len(deals) // MOST_PENDING + 1, LARGEST_BATCH)
        batches = (deals[first : first + size] for first in deals[::size])
        totals = self.tally(range(0))
        for tallies in _results(self.tally, batches, executor):
            for total, tally in zip(totals, tallies, strict=True):
                total.merge(tally)
            if progress:
                progress(tallies[0].matches)
        return totals

    def tally(self, deals: range) -> list[Tally]:
        """A tally for each game and, if there are two, one for their difference."""
        tallies = [Tally() for _ in range(2 * len(self.games) - 1)]
        for deal in deals:
            turns = min(self.turns, self.matches - deal * self.turns)
            counts = [
                self._count(game, rules, f"{self.seed}/{deal}", turns)
                for game, rules in zip(self.games, self.rules, strict=True)
            ]
            if len(counts) == 2:
                counts.append(counts[1].copy())
                counts[2].subtract(counts[0])
            for tally, totals in zip(tallies, counts, strict=True):
                tally.add_deal(totals, turns)
        return tallies

    def _count(self, game: Game, rules: Any, seed: str, turns: int) -> Counter[Hashable]:
        totals: Counter[Hashable] = Counter()
        for turn in range(turns):
            seating = [(seat + turn) % len(self.bots) for seat in range(len(self.bots))]
            bots = [self.bots[number] for number in seating]
            try:
                record = play(game, bots, seed=seed, rules=rules, max_moves=self.max_moves)
            except Exception as error:
                names = [name_of(bot) for bot in bots]
                message = (
                    f"The match of {game.NAME} with the seed {seed!r} and the bots {names} "
                    f"failed. {type(error).__name__}: {error}"
                )
                raise CardRulesError("match-failed", message, seed=seed, seating=seating) from error
            totals.update(count(record, seating))
        return totals

    def __reduce__(self) -> tuple[object, ...]:
        games = tuple(map(for_pickle, self.games))
        return _Study, (games, self.bots, self.matches, self.seed, self.rules, self.max_moves)


def _results(
    work: Callable[[range], list[Tally]], batches: Iterable[range], executor: Executor | None
) -> Iterator[list[Tally]]:
    """The batches' results, in order, so that the first failure is always the same one."""
    if executor is None:
        yield from map(work, batches)
        return
    pending: deque[Future[list[Tally]]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(work, batch))
            if len(pending) == MOST_PENDING:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
