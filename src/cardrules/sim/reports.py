"""What is counted in a match, and the reports that the counts become."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import lcm

from attrs import frozen

from cardrules.frontend import Record
from cardrules.sim.estimates import Estimate, Tally


@frozen
class Report:
    """The figures of a simulation, each a mean per match. Print it for a table."""

    game: str
    bots: tuple[str, ...]
    matches: int
    wins_by_seat: tuple[Estimate, ...]
    """A shared win counts as a part. The last seat deals first."""
    wins_by_bot: tuple[Estimate, ...]
    """In the order given. Bots that are all alike stay in their seats."""
    ties: Estimate
    """The share of matches whose win is shared."""
    scores_by_seat: tuple[Estimate, ...]
    scores_by_bot: tuple[Estimate, ...]
    points: tuple[tuple[str, Estimate], ...]
    """Each scoring item, and its points for all seats together. ``dict`` takes it."""
    rounds: Estimate
    moves: Estimate
    blocked: Estimate
    """Rounds that ended with the announcement ``blocked``."""

    def __str__(self) -> str:
        rows = [[label, format(figure, spec)] for label, figure, spec in _rows(self, self.points)]
        return f"{_heading(self)}\n{_aligned(rows)}"


@frozen
class Comparison:
    """Two games on the same deals. Print it for a table."""

    a: Report
    b: Report
    difference: Report
    """`b` minus `a`, deal by deal. An interval without 0 in it shows a real effect."""

    def __str__(self) -> str:
        rows = [["", self.a.game, self.b.game, "difference"]]
        every = [_rows(report, self.difference.points) for report in (self.a, self.b)]
        for (label, a, spec), (_, b, _), (_, change, _) in zip(
            *every, _rows(self.difference, self.difference.points), strict=True
        ):
            real = " *" * (change.low > 0 or change.high < 0)
            rows.append([label, f"{a.mean:{spec}}", f"{b.mean:{spec}}", f"{change:+{spec}}{real}"])
        return f"{_heading(self.difference)}\n{_aligned(rows)}\n* The interval leaves out 0."


def count(record: Record, seating: Sequence[int]) -> Counter[Hashable]:
    """A finished match in whole numbers. `seating` gives the bot's number for each seat."""
    end, counts = record.state, Counter[Hashable]()
    counts["rounds"], counts["moves"] = len(end.results), len(record.moves)
    counts["ties"] = int(len(end.winners) > 1)
    for seat, bot in enumerate(seating):
        win = _whole_win(end.players) // len(end.winners) if seat in end.winners else 0
        counts["seat wins", seat] = counts["bot wins", bot] = win
        counts["seat score", seat] = counts["bot score", bot] = end.scores[seat]
    for result in end.results:
        for item in result.items:
            counts["points", item.code] += item.points
    for move in reversed(record.moves):
        after, record = record.state, record.undo()
        if not after.in_round:
            said = record.game.announcements(record.state, move, after)
            counts["blocked"] += any(announcement.code == "blocked" for announcement in said)
    return counts


def report(game: str, bots: Sequence[str], tally: Tally, *, of_changes: bool = False) -> Report:
    seats, unit = range(len(bots)), _whole_win(len(bots))
    share = tally.change_of_share if of_changes else tally.share
    codes = sorted(key[1] for key in tally.sums if isinstance(key, tuple) and key[0] == "points")
    return Report(
        game,
        tuple(bots),
        tally.matches,
        wins_by_seat=tuple(share(("seat wins", n), unit) for n in seats),
        wins_by_bot=tuple(share(("bot wins", n), unit) for n in seats),
        ties=share("ties"),
        scores_by_seat=tuple(tally.mean(("seat score", n)) for n in seats),
        scores_by_bot=tuple(tally.mean(("bot score", n)) for n in seats),
        points=tuple((code, tally.mean(("points", code))) for code in codes),
        rounds=tally.mean("rounds"),
        moves=tally.mean("moves"),
        blocked=tally.mean("blocked"),
    )


def _whole_win(players: int) -> int:
    """A number that any count of winners divides."""
    return lcm(*range(1, players + 1))


def _heading(report: Report) -> str:
    return (
        f"{report.game}: {report.matches:,} matches of {', '.join(report.bots)}. "
        "Means per match, with 95% intervals."
    )


def _rows(
    report: Report, items: Sequence[tuple[str, Estimate]]
) -> Iterator[tuple[str, Estimate, str]]:
    """Each figure's label, value and format."""
    mixed = len(set(report.bots)) > 1
    for name, by_seat, by_bot, spec in [
        ("wins", report.wins_by_seat, report.wins_by_bot, ".1%"),
        ("score", report.scores_by_seat, report.scores_by_bot, ".2f"),
    ]:
        yield from [(f"{name}, seat {n}", figure, spec) for n, figure in enumerate(by_seat)]
        for n, figure in enumerate(by_bot if mixed else ()):
            yield f"{name}, bot {n} ({report.bots[n]})", figure, spec
    yield "ties", report.ties, ".1%"
    for code, _ in items:
        yield f"points, {code}", dict(report.points).get(code, Estimate(0, 0, 0)), ".2f"
    yield "rounds", report.rounds, ".2f"
    yield "moves", report.moves, ".1f"
    yield "blocked rounds", report.blocked, ".3f"


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
