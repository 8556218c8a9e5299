"""Running a study: the same deals and seatings for one game or two."""

import logging
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import closing
from random import Random
from threading import Event
from typing import Any

from attrs import astuple, evolve, field, frozen

from cardrules.core.deck import as_seed
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.game._any_game import for_pickle
from cardrules.core.match import MatchRules
from cardrules.sim.bots.house_scoring import in_force
from cardrules.sim.bots.levels import Bot
from cardrules.sim.matches import as_bots, check_max_moves, play_moves
from cardrules.sim.studies.batches import check_executor, in_batches
from cardrules.sim.studies.caveats import (
    ALL_ROUNDS_PLAYED,
    SIDES_DIFFER,
    blind_spots,
    doubts,
    one_sided_choices,
    unvaried_measures,
)
from cardrules.sim.studies.counts import Counts, Measure, add_deal, make_report
from cardrules.sim.studies.estimates import Estimate, Tally
from cardrules.sim.studies.reports import Comparison, Report
from cardrules.sim.studies.seating import (
    Seating,
    Sides,
    are_alike,
    distinct_names,
    matches_on_a_deal,
    seatings,
)

_LOG = logging.getLogger("cardrules.sim")


@frozen
class Entry:
    """A game in a study, with the rules that it is played by and the name that it is shown by."""

    game: Game
    rules: MatchRules
    name: str

    def sides(self, players: int) -> Sides:
        return tuple(tuple(map(int, side)) for side in self.rules.sides_of(players))

    def most_rounds(self) -> int | None:
        """The most rounds in a match, if the options state it and no variant overrules them."""
        if any("winners_of" in rule.changes for rule in in_force(self.game, self.rules)):
            return None
        return self.rules.rounds or (1 if self.rules.target is None else None)

    def __reduce__(self) -> tuple[object, ...]:
        return Entry, (for_pickle(self.game), self.rules, self.name)


@frozen
class Study:
    """All that a worker needs to play some of the deals."""

    entries: tuple[Entry, ...]
    bots: tuple[Bot, ...]
    matches_on_a_deal: int
    matches: int
    seed: str
    max_moves: int
    measures: dict[str, Measure]
    _stopped: Event = field(factory=Event)
    """It reaches workers that are threads. Those in other processes finish their batch."""

    @staticmethod
    def of(
        entries: Sequence[Entry],
        bots: Iterable[Bot | str],
        matches: int,
        seed: int | str,
        max_moves: int,
        measures: Mapping[str, Measure] | None,
    ) -> "Study":
        """Check the arguments, so that a bad setup isn't reported as a match that failed."""
        seated = as_bots(bots)
        for entry in entries:
            entry.game.new_game(len(seated), seed=0, rules=entry.rules)
        return Study(
            tuple(entries),
            seated,
            max(matches_on_a_deal(seated, entry.sides(len(seated))) for entry in entries),
            check_int(matches, "matches", 1, LARGEST**2, "bad-option"),
            as_seed(seed),
            check_max_moves(max_moves),
            _check_measures({} if measures is None else measures),
        )

    def run(
        self,
        executor: Executor | None,
        progress: Callable[[int], object] | None,
        work: Callable[[range], list[Tally]] | None = None,
    ) -> Any:
        """One game's report, or two games' comparison. `work` may stand in for :meth:`tally`."""
        check_executor(executor)
        if progress is not None and not callable(progress):
            raise InvalidSetup("bad-option", f"progress must be a function, not {quote(progress)}.")
        totals = self.tally(range(0))
        try:
            with closing(self._batches(executor, work)) as batches:
                for tallies in batches:
                    for total, tally in zip(totals, tallies, strict=True):
                        total.merge(tally)
                    if progress is not None:
                        progress(tallies[0].matches)
        finally:
            self._stopped.set()
        reports = list(map(self._report, self.entries, totals))
        return reports[0] if len(reports) == 1 else self._comparison(reports, totals[2])

    def _batches(
        self, executor: Executor | None, work: Callable[[range], list[Tally]] | None
    ) -> Generator[list[Tally], None, None]:
        """The tallies of all the deals. A process pool is of no more use once a worker has died."""
        deals, done = -(-self.matches // self.matches_on_a_deal), 0
        try:
            with closing(in_batches(work or self.tally, deals, executor)) as batches:
                for tallies in batches:
                    done += tallies[0].deals
                    yield tallies
        except BrokenExecutor:
            if work is not None:
                raise
            _LOG.warning("A worker has died, so the rest of the study is played in this process.")
            yield from in_batches(self.tally, deals, None, first=done)

    def tally(self, deals: range) -> list[Tally]:
        """Play some deals. There is a tally for each game and, with two, for their difference."""
        tallies = [Tally()] if len(self.entries) == 1 else [Tally(), Tally(), Tally(True)]
        for deal in deals:
            matches = min(self.matches_on_a_deal, self.matches - deal * self.matches_on_a_deal)
            counts = [self._play_deal(entry, deal, matches) for entry in self.entries]
            for tally, games in zip(tallies, [counts[:1], counts[1:], counts], strict=False):
                add_deal(tally, games, matches)
        return tallies

    def _play_deal(self, entry: Entry, deal: int, matches: int) -> Counts:
        counts, seed = Counts(), f"{self.seed}/{deal}"
        for seating in seatings(self.bots, entry.sides(len(self.bots)), deal, matches):
            try:
                self._play_match(entry, seed, seating, counts)
            except Exception as error:
                names = [distinct_names(self.bots)[number] for number in seating]
                message = (
                    f"The match of {entry.name} with the seed {seed!r} and the bots {names} "
                    f"failed. {type(error).__name__}: {error}"
                )
                details = {"seed": seed, "seating": list(seating)}
                raise CardRulesError("match-failed", message, **details) from error
        return counts

    def _play_match(self, entry: Entry, seed: str, seating: Seating, counts: Counts) -> None:
        game, offered = entry.game, list[Sequence[Any]]()

        def watched(game: Game, view: Any, moves: Sequence[Any], rng: Random) -> Any:
            offered.append(moves)
            return self.bots[seating[view.seat]](game, view, moves, rng)

        state = game.new_game(len(seating), seed=seed, rules=entry.rules)
        for move, record in play_moves(game, state, [watched] * len(seating), self.max_moves):
            if self._stopped.is_set():
                raise CancelledError
            counts.add_move(game, state, offered.pop(), move, record.state)
            state = record.state
        counts.add_ending(state, seating)
        counts.add_measures(self.measures, record)

    def _report(self, entry: Entry, tally: Tally) -> Report:
        bots, sides = distinct_names(self.bots), entry.sides(len(self.bots))
        report = make_report(tally, entry.name, bots, sides, list(self.measures))
        notes = [
            *blind_spots(entry.game, entry.rules, self.bots),
            *one_sided_choices(entry.game, entry.rules, dict(report.choices)),
            *doubts(report, tally),
        ]
        if (rounds := report.rounds.mean) == entry.most_rounds():
            report = evolve(report, rounds=Estimate(rounds, rounds, rounds))
            if rounds > 1 and entry.rules.target is not None:
                notes.append(ALL_ROUNDS_PLAYED.format(game=entry.name, rounds=round(rounds)))
        elif most := entry.most_rounds():
            report = evolve(
                report, rounds=evolve(report.rounds, high=min(report.rounds.high, most))
            )
        return evolve(report, notes=tuple(notes))

    def _comparison(self, reports: list[Report], changes: Tally) -> Comparison:
        a, b = reports
        sides, notes = a.sides, tuple(dict.fromkeys(b.notes + a.notes))
        if not are_alike(a.sides, b.sides):
            sides, notes = MatchRules().sides_of(len(self.bots)), (SIDES_DIFFER, *notes)
        change = make_report(changes, f"{b.game} minus {a.game}", a.bots, sides, [*self.measures])
        if a.rounds.low == a.rounds.high and b.rounds.low == b.rounds.high:
            change = evolve(change, rounds=Estimate(*[change.rounds.mean] * 3))
        notes = tuple(dict.fromkeys([*notes, *unvaried_measures(change)]))
        return Comparison(a, b, evolve(change, notes=notes))

    def __reduce__(self) -> tuple[object, ...]:
        return Study, astuple(self, recurse=False)[:-1]


def _check_measures(measures: Mapping[str, Measure]) -> dict[str, Measure]:
    if not isinstance(measures, Mapping) or not all(
        isinstance(name, str) and callable(measure) for name, measure in measures.items()
    ):
        message = f"measures must be a dict from names to functions, not {quote(measures)}."
        raise InvalidSetup("bad-option", message)
    return dict(measures)
