"""Running a study: the same deals and seatings for one game or two."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import CancelledError, Executor
from contextlib import closing
from random import Random
from threading import Event
from typing import Any

from attrs import astuple, evolve, field, frozen

from cardrules.core.deck import as_seed
from cardrules.core.description import describe
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game
from cardrules.core.game._any_game import for_pickle
from cardrules.core.match import MatchRules
from cardrules.sim.bots.levels import Bot
from cardrules.sim.matches import as_bots, check_max_moves, play_moves
from cardrules.sim.studies.batches import check_executor, in_batches
from cardrules.sim.studies.caveats import SIDES_DIFFER, blind_spots, one_sided_choices
from cardrules.sim.studies.counts import Counts, Measure, add_deal, make_report
from cardrules.sim.studies.estimates import Estimate, Tally
from cardrules.sim.studies.reports import Comparison, Report
from cardrules.sim.studies.seating import Seating, Sides, are_alike, distinct_names, seatings


@frozen
class Entry:
    """A game in a study, with the rules that it is played by and the name that it is shown by."""

    game: Game
    rules: MatchRules
    name: str

    def sides(self, players: int) -> Sides:
        return tuple(tuple(map(int, side)) for side in self.rules.sides_of(players))

    def fixed_rounds(self) -> int | None:
        """The length of every match, if the options state it and no variant decides it anew."""
        if any("winners_of" in variant.changes for variant in describe(self.game).variants):
            return None
        if self.rules.target is None or self.rules.rounds == 1:
            return self.rules.rounds or 1
        return None

    def __reduce__(self) -> tuple[object, ...]:
        return Entry, (for_pickle(self.game), self.rules, self.name)


@frozen
class Study:
    """All that a worker needs to play some of the deals."""

    entries: tuple[Entry, ...]
    bots: tuple[Bot, ...]
    seatings: tuple[Seating, ...]
    """One for each match on a deal."""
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
            seatings(seated, *[entry.sides(len(seated)) for entry in entries]),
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
        totals, deals = self.tally(range(0)), -(-self.matches // len(self.seatings))
        try:
            with closing(in_batches(work or self.tally, deals, executor)) as batches:
                for tallies in batches:
                    for total, tally in zip(totals, tallies, strict=True):
                        total.merge(tally)
                    if progress is not None:
                        progress(tallies[0].matches)
        finally:
            self._stopped.set()
        reports = list(map(self._report, self.entries, totals))
        return reports[0] if len(reports) == 1 else self._comparison(reports, totals[2])

    def tally(self, deals: range) -> list[Tally]:
        """Play some deals. There is a tally for each game and, with two, for their difference."""
        tallies = [Tally()] if len(self.entries) == 1 else [Tally(), Tally(), Tally(True)]
        for deal in deals:
            played = self.seatings[: self.matches - deal * len(self.seatings)]
            counts = [self._play_deal(one, f"{self.seed}/{deal}", played) for one in self.entries]
            for tally, games in zip(tallies, [counts[:1], counts[1:], counts], strict=False):
                add_deal(tally, games, len(played))
        return tallies

    def _play_deal(self, entry: Entry, seed: str, played: Sequence[Seating]) -> Counts:
        counts = Counts()
        for seating in played:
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
        if (rounds := report.rounds.mean) == entry.fixed_rounds():
            report = evolve(report, rounds=Estimate(rounds, rounds, rounds))
        choices = one_sided_choices(entry.game, dict(report.choices))
        return evolve(report, notes=(*blind_spots(entry.game, self.bots), *choices))

    def _comparison(self, reports: list[Report], changes: Tally) -> Comparison:
        a, b = reports
        sides, notes = a.sides, tuple(dict.fromkeys(b.notes + a.notes))
        if not are_alike(a.sides, b.sides):
            sides, notes = MatchRules().sides_of(len(self.bots)), (SIDES_DIFFER, *notes)
        change = make_report(changes, f"{b.game} minus {a.game}", a.bots, sides, [*self.measures])
        if a.rounds.low == a.rounds.high and b.rounds.low == b.rounds.high:
            change = evolve(change, rounds=Estimate(*[change.rounds.mean] * 3))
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
