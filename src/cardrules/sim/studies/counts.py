"""What is counted in a match, and the report that the counts of many become."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise
from math import lcm
from numbers import Integral
from typing import Any, SupportsFloat, TypeAlias

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.match._rules import leading_sides, totals_in_play
from cardrules.core.move_lists import shortlist
from cardrules.frontend import Record
from cardrules.sim.studies.estimates import Estimate, Tally
from cardrules.sim.studies.reports import Report
from cardrules.sim.studies.seating import Seating, Sides

Measure: TypeAlias = Callable[[Record[Any, Any, Any]], SupportsFloat]

_LARGEST_MEASURE = 1e50


class Counts:
    """What one game's matches on one deal add up to."""

    def __init__(self) -> None:
        self.totals: Counter[Hashable] = Counter()
        self._moves: Counter[tuple[frozenset[type], type]] = Counter()
        """The number of moves, by the kinds on offer and the kind that was made."""
        self._leaders: list[set[tuple[int, ...]]] = []
        """The best sides after each round of the match at hand."""
        self._moves_in_round = 0

    def add_move(
        self, game: Game, before: Any, moves: Sequence[Any], move: Any, after: Any
    ) -> None:
        self.totals["moves"] += 1
        self._moves[frozenset(map(type, shortlist(moves))), type(move)] += 1
        if before.in_round:
            self._moves_in_round += 1
            seat = before.to_move
            self.totals["cards drawn"] += len(after.hands[seat]) > len(before.hands[seat])
        if not after.in_round:
            self.totals["rounds of length", self._moves_in_round] += 1
            self._moves_in_round = 0
            codes = [announcement.code for announcement in game.announcements(before, move, after)]
            self.totals["blocked"] += "blocked" in codes
            self._leaders.append(set(leading_sides(after.match)))

    def add_ending(self, end: Any, seating: Seating) -> None:
        totals, sides = self.totals, end.rules.sides_of(end.players)
        winners = {tuple(side) for side in sides if side[0] in end.winners}
        sole_leaders = [sides for sides in self._leaders if len(sides) == 1]
        totals["rounds"] += len(end.results)
        totals["ties"] += len(winners) > 1
        totals["margin"] += _margin(end)
        totals["lead changes"] += sum(old != new for old, new in pairwise(sole_leaders))
        totals["comebacks"] += any(not winners <= sides for sides in self._leaders)
        self._leaders.clear()
        for seat, bot in enumerate(seating):
            win = _whole_win(end.players) // len(winners) if seat in end.winners else 0
            totals["seat wins", seat] += win
            totals["bot wins", bot] += win
            totals["seat score", seat] += end.scores[seat]
            totals["bot score", bot] += end.scores[seat]
        for result in end.results:
            for item in result.items:
                totals["points", item.code] += item.points

    def add_measures(self, measures: Mapping[str, Measure], record: Record) -> None:
        for name, measure in measures.items():
            try:
                value = measure(record)
            except Exception as error:
                message = f"The measure {name!r} raised {type(error).__name__}: {error}"
                raise InvalidSetup("bad-option", message) from error
            if not isinstance(value, SupportsFloat) or not abs(float(value)) < _LARGEST_MEASURE:
                message = f"The measure {name!r} must give a finite number, not {quote(value)}."
                raise InvalidSetup("bad-option", message)
            self.totals["measure", name] += float(value)  # type: ignore[assignment]
            if not isinstance(value, bool):
                self.totals["is no share", name] = 1
            if not isinstance(value, Integral):
                self.totals["is no count", name] = 1

    def choices(self) -> tuple[Counter[str], Counter[str]]:
        """How often each kind of move was made, and was on offer, beside another kind."""
        made, offered = Counter[str](), Counter[str]()
        for (listed, chosen), times in self._moves.items():
            if len(kinds := listed | {chosen}) > 1:
                made[chosen.__name__] += times
                for kind in kinds:
                    offered[kind.__name__] += times
        return made, offered


def add_deal(tally: Tally, counts: Sequence[Counts], matches: int) -> None:
    """Add one game's counts or, given two games', the second's less the first's."""
    totals = counts[-1].totals.copy()
    if len(counts) == 2:
        totals.subtract(counts[0].totals)
    tally.add_deal(totals, matches)
    choices = [one.choices() for one in counts]
    for kind in {kind for _, offered in choices for kind in offered}:
        tally.add_choices(kind, *[(made[kind], offered[kind]) for made, offered in choices])


def make_report(
    tally: Tally, game: str, bots: tuple[str, ...], sides: Sides, measures: Sequence[str]
) -> Report:
    seats, whole = range(len(bots)), _whole_win(len(bots))
    codes = sorted(_kinds_of("points", tally))
    return Report(
        game,
        bots,
        tally.matches,
        wins_by_seat=tuple(tally.share(("seat wins", n), whole) for n in seats),
        wins_by_bot=tuple(tally.share(("bot wins", n), whole) for n in seats),
        ties=tally.share("ties"),
        scores_by_seat=tuple(tally.mean(("seat score", n)) for n in seats),
        scores_by_bot=tuple(tally.mean(("bot score", n)) for n in seats),
        points=tuple((code, tally.mean(("points", code))) for code in codes),
        rounds=tally.mean("rounds", least=1),
        moves=tally.mean("moves", least=1),
        blocked=tally.mean("blocked"),
        sides=sides,
        margin=tally.mean("margin"),
        lead_changes=tally.mean("lead changes"),
        comebacks=tally.share("comebacks"),
        choices=tuple(tally.choices()),
        measures=tuple((name, _measured(tally, name)) for name in measures),
    )


def has_open_ended_rounds(tally: Tally) -> bool:
    """Whether the rounds were like Rummy's: the players drew cards, and the lengths differed."""
    return tally.mean("cards drawn").mean > 0 and len(_kinds_of("rounds of length", tally)) > 1


def _kinds_of(figure: str, tally: Tally) -> list[Any]:
    """What a figure was counted by, such as the codes of the items for ``points``."""
    return [key[1] for key in tally.keys if isinstance(key, tuple) and key[0] == figure]


def _measured(tally: Tally, name: str) -> Estimate:
    if ("is no share", name) not in tally.keys:
        return tally.share(("measure", name))
    return tally.measure(("measure", name), is_count=("is no count", name) not in tally.keys)


def _margin(end: Any) -> int:
    """The sides that have left the match rank last, whatever their totals."""
    in_play, sign = totals_in_play(end.match), 1 if end.rules.low_wins else -1
    seats = [side[0] for side in end.rules.sides_of(end.players)]
    seats.sort(key=lambda seat: (seat not in in_play, sign * end.scores[seat]))
    return abs(end.scores[seats[0]] - end.scores[seats[1]]) if len(seats) > 1 else 0


def _whole_win(players: int) -> int:
    """What a win counts as: a number that any count of winning sides divides."""
    return lcm(*range(1, players + 1))
