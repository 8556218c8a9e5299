"""Running a study: the same deals and seatings for one game or two."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from concurrent.futures import CancelledError, Executor
from contextlib import closing
from threading import Event
from typing import Any

from attrs import astuple, field, frozen

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core._games import for_pickle
from cardrules.core.deck import as_seed
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.match import MatchRules
from cardrules.sim.bots.levels import Bot
from cardrules.sim.matches import as_bots, check_max_moves, play_moves
from cardrules.sim.studies.batches import check_executor, in_batches
from cardrules.sim.studies.blind_spots import blind_spots
from cardrules.sim.studies.counts import count_ending, count_move, make_report
from cardrules.sim.studies.estimates import Tally
from cardrules.sim.studies.reports import Report
from cardrules.sim.studies.seating import Seating, Sides, distinct_names, seatings


@frozen
class Study:
    """All that a worker needs to play some of the deals."""

    games: tuple[Game, ...]
    rules: tuple[MatchRules, ...]
    """For each of the games."""
    bots: tuple[Bot, ...]
    seatings: tuple[Seating, ...]
    """One for each match on a deal."""
    matches: int
    seed: str
    max_moves: int
    _stopped: Event = field(factory=Event)
    """It reaches workers that are threads. Those in other processes finish their batch."""

    @staticmethod
    def of(
        games: Sequence[Game],
        rules: Sequence[MatchRules],
        bots: Iterable[Bot | str],
        matches: int,
        seed: int | str,
        max_moves: int,
    ) -> "Study":
        """Check the arguments, so that a bad setup isn't reported as a match that failed."""
        seated = as_bots(bots)
        for game, own in zip(games, rules, strict=True):
            game.new_game(len(seated), seed=0, rules=own)
        return Study(
            tuple(games),
            tuple(rules),
            seated,
            seatings(seated, *[_sides(own, len(seated)) for own in rules]),
            check_int(matches, "matches", 1, LARGEST**2, "bad-option"),
            as_seed(seed),
            check_max_moves(max_moves),
        )

    def run(
        self, executor: Executor | None, progress: Callable[[int], object] | None
    ) -> list[Report]:
        """A report for each game and, if there are two, one for their difference."""
        check_executor(executor)
        if progress is not None and not callable(progress):
            raise InvalidSetup("bad-option", f"progress must be a function, not {quote(progress)}.")
        totals, deals = self.tally(range(0)), -(-self.matches // len(self.seatings))
        try:
            with closing(in_batches(self.tally, deals, executor)) as batches:
                for tallies in batches:
                    for total, tally in zip(totals, tallies, strict=True):
                        total.merge(tally)
                    if progress is not None:
                        progress(tallies[0].matches)
        finally:
            self._stopped.set()
        reports = [self._report(totals[n], n) for n in range(len(self.games))]
        return reports if len(reports) == 1 else [*reports, self._report(totals[2], 1, 0)]

    def tally(self, deals: range) -> list[Tally]:
        """Play some deals. The tallies are in the order of the reports."""
        tallies = [Tally()] if len(self.games) == 1 else [Tally(), Tally(), Tally(of_changes=True)]
        for deal in deals:
            played = self.seatings[: self.matches - deal * len(self.seatings)]
            counts = [
                self._play_deal(game, rules, f"{self.seed}/{deal}", played)
                for game, rules in zip(self.games, self.rules, strict=True)
            ]
            if len(counts) == 2:
                counts.append(counts[1].copy())
                counts[2].subtract(counts[0])
            for tally, totals in zip(tallies, counts, strict=True):
                tally.add_deal(totals, len(played))
        return tallies

    def _play_deal(
        self, game: Game, rules: Any, seed: str, played: Sequence[Seating]
    ) -> Counter[Hashable]:
        counts: Counter[Hashable] = Counter()
        for seating in played:
            bots = [self.bots[number] for number in seating]
            try:
                state = game.new_game(len(bots), seed=seed, rules=rules)
                for move, record in play_moves(game, state, bots, self.max_moves):
                    if self._stopped.is_set():
                        raise CancelledError
                    count_move(counts, game, state, move, record.state)
                    state = record.state
            except Exception as error:
                names = [distinct_names(self.bots)[number] for number in seating]
                message = (
                    f"The match of {game.NAME} with the seed {seed!r} and the bots {names} "
                    f"failed. {type(error).__name__}: {error}"
                )
                details = {"seed": seed, "seating": list(seating)}
                raise CardRulesError("match-failed", message, **details) from error
            count_ending(counts, state, seating)
        return counts

    def _report(self, tally: Tally, *numbers: int) -> Report:
        """The report on the game with this number. Given two, it is on their difference."""
        games, rules = [self.games[n] for n in numbers], [self.rules[n] for n in numbers]
        players = len(self.bots)
        sides = {_sides(own, players) for own in rules}
        notes = [note for game in games for note in blind_spots(game, self.bots)]
        return make_report(
            tally,
            " minus ".join(game.NAME for game in games),
            distinct_names(self.bots),
            sides=sides.pop() if len(sides) == 1 else _sides(MatchRules(), players),
            rounds_are_fixed=all(map(_fixes_the_rounds, rules)),
            notes=tuple(dict.fromkeys(notes)),
        )

    def __reduce__(self) -> tuple[object, ...]:
        games, *others, _ = astuple(self, recurse=False)
        return Study, (tuple(map(for_pickle, games)), *others)


def _sides(rules: MatchRules, players: int) -> Sides:
    return tuple(tuple(map(int, side)) for side in rules.sides_of(players))


def _fixes_the_rounds(rules: MatchRules) -> bool:
    is_counted = rules.target is None or rules.rounds == 1
    return is_counted and type(rules).winners_of is MatchRules.winners_of
