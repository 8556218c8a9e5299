"""The figures of a study, and the tables that show them."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from attrs import field, frozen

from cardrules.sim.studies.estimates import Estimate
from cardrules.sim.studies.seating import are_even


@frozen
class Report:
    """The figures of a simulation, each a mean per match. Print it for a table."""

    game: str
    """The game's name."""
    bots: tuple[str, ...]
    """The bots' names, in the order given. Different bots of one name get a number."""
    matches: int
    """How many matches were played."""
    wins_by_seat: tuple[Estimate, ...]
    """The share of wins. Partners each have their side's wins, and a win that several sides
    share counts as a part for each. The last seat deals first."""
    wins_by_bot: tuple[Estimate, ...]
    """The same, in the order of `bots`. Bots that are all alike stay in their seats."""
    ties: Estimate
    """The share of matches that more than one side won."""
    scores_by_seat: tuple[Estimate, ...]
    """The final totals."""
    scores_by_bot: tuple[Estimate, ...]
    """The same, in the order of `bots`."""
    points: tuple[tuple[str, Estimate], ...]
    """Each scoring item's code, and its points for all sides together. ``dict`` takes it."""
    rounds: Estimate
    """The length of a match in rounds."""
    moves: Estimate
    """The length of a match in moves."""
    blocked: Estimate
    """The number of rounds that ended with the announcement ``blocked``."""
    sides: tuple[tuple[int, ...], ...] = field(kw_only=True)
    """The seats of each side. Without partners, each seat is a side."""
    notes: tuple[str, ...] = field(default=(), kw_only=True)
    """Sentences that name the rules which the bots can't follow in full."""

    @sides.default
    def _each_seat_alone(self) -> tuple[tuple[int, ...], ...]:
        return tuple((seat,) for seat in range(len(self.bots)))

    @property
    def wins_by_side(self) -> tuple[Estimate, ...]:
        """The share of wins, in the order of `sides`."""
        return tuple(self.wins_by_seat[side[0]] for side in self.sides)

    @property
    def scores_by_side(self) -> tuple[Estimate, ...]:
        """The final totals, in the order of `sides`."""
        return tuple(self.scores_by_seat[side[0]] for side in self.sides)

    def __str__(self) -> str:
        rows = [[label, format(figure, spec)] for label, figure, spec in _rows(self, self)]
        return "\n".join([_heading(self), _aligned(rows), *_notes(self)])


@frozen
class Comparison:
    """Two games on the same deals. Print it for a table."""

    a: Report
    """The first game's figures."""
    b: Report
    """The second game's figures."""
    difference: Report
    """`b` minus `a`, deal by deal. An interval without 0 in it shows a real effect."""

    def __str__(self) -> str:
        rows = [["", self.a.game, self.b.game, "difference"]]
        columns = [_rows(report, self.difference) for report in (self.a, self.b, self.difference)]
        for (label, a, spec), (_, b, _), (_, change, _) in zip(*columns, strict=True):
            star = " *" if change.low > 0 or change.high < 0 else ""
            rows.append([label, f"{a.mean:{spec}}", f"{b.mean:{spec}}", f"{change:+{spec}}{star}"])
        key = "* The interval leaves out 0."
        return "\n".join([_heading(self.difference), _aligned(rows), key, *_notes(self.difference)])


def seat_labels(report: Report) -> dict[str, int]:
    """A label for each side, and a seat that has its figures."""
    return {_numbered("seat", side): side[0] for side in report.sides}


def bot_labels(report: Report) -> dict[str, int]:
    """A label for each bot or partnership of bots, and its number. None if all are alike."""
    if len(set(report.bots)) == 1:
        return {}
    teams = report.sides if are_even(report.sides) else [(n,) for n in range(len(report.bots))]
    return {
        f"{_numbered('bot', team)} ({', '.join(report.bots[n] for n in team)})": team[0]
        for team in teams
    }


def _numbered(noun: str, numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun} {last}"


def _rows(report: Report, layout: Report) -> Iterator[tuple[str, Estimate, str]]:
    """Each figure's label, value and format, for the sides and the items that `layout` has."""
    for name, by_seat, by_bot, spec in [
        ("wins", report.wins_by_seat, report.wins_by_bot, ".1%"),
        ("score", report.scores_by_seat, report.scores_by_bot, ".2f"),
    ]:
        for label, seat in seat_labels(layout).items():
            yield f"{name}, {label}", by_seat[seat], spec
        for label, bot in bot_labels(layout).items():
            yield f"{name}, {label}", by_bot[bot], spec
    yield "ties", report.ties, ".1%"
    for code, _ in layout.points:
        yield f"points, {code}", dict(report.points).get(code, Estimate(0, 0, 0)), ".2f"
    yield "rounds", report.rounds, ".2f"
    yield "moves", report.moves, ".1f"
    yield "blocked rounds", report.blocked, ".4f"


def _heading(report: Report) -> str:
    return (
        f"{report.game}: {report.matches:,} match{'es' * (report.matches != 1)} of "
        f"{', '.join(report.bots)}. Means per match, with 95% intervals."
    )


def _notes(report: Report) -> list[str]:
    return [fill(f"Note: {note}", 100) for note in report.notes]


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
