"""The figures of a study, and the tables that show them."""

from collections.abc import Sequence
from math import inf
from textwrap import fill
from typing import TypeAlias

from attrs import field, frozen

from cardrules.frontend.card_text import printable
from cardrules.sim.studies.estimates import Estimate
from cardrules.sim.studies.seating import are_alike, are_even

Figures: TypeAlias = dict[str, dict[str, Estimate]]
"""A column of a table: the estimates by topic, and within that by the label of their row."""

SHARES = ("wins", "ties", "comebacks", "chosen")
_FORMATS = {"moves": ".1f", "blocked rounds": ".4f"} | dict.fromkeys(SHARES, ".1%")
_DEPEND_ON_SIDES = ("wins", "score", "ties", "margin", "lead changes", "comebacks")
_UNKNOWN = Estimate(0, -inf, inf)
_SMALL_PRINT = (
    "An interval may not hold if a rare match goes far beyond all those that were played."
)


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
    """The number of rounds that could not be played out. A game says so with an announcement
    whose code is ``blocked``, on the move that ends the round."""
    sides: tuple[tuple[int, ...], ...] = field(kw_only=True)
    """The seats of each side. Without partners, each seat is a side."""
    notes: tuple[str, ...] = field(default=(), kw_only=True)
    """Sentences on what the figures may not show, such as a rule that the bots are blind to."""
    margin: Estimate = field(default=_UNKNOWN, kw_only=True)
    """The distance between the two best sides' final totals, or 0 with one side. A side that
    has left the match ranks below all that haven't."""
    lead_changes: Estimate = field(default=_UNKNOWN, kw_only=True)
    """How often the sole lead passed to another side, judged after each round. A lead, a tie
    and then another's lead is one change."""
    comebacks: Estimate = field(default=_UNKNOWN, kw_only=True)
    """The share of matches won by a side that, after some round, was worse than the best."""
    choices: tuple[tuple[str, Estimate], ...] = field(default=(), kw_only=True)
    """For each kind of move, its class's name and the share of times that it was made when it
    was on offer beside another kind. A kind that never was is left out."""
    measures: tuple[tuple[str, Estimate], ...] = field(default=(), kw_only=True)
    """The name of each of the study's `measures`, with its mean."""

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
        [figures] = columns(self)
        rows = [
            [label, format(figure, _format_of(topic))]
            for topic in figures
            for label, figure in figures[topic].items()
        ]
        return _table(self, rows)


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
        a, b, difference = columns(self)
        for topic in a:
            spec = _format_of(topic)
            for label in a[topic] | b[topic]:
                means = [
                    f"{f[label].mean:{spec}}" if label in f else "-" for f in (a[topic], b[topic])
                ]
                change = difference[topic].get(label)
                star = " *" if change and (change.low > 0 or change.high < 0) else ""
                rows.append([label, *means, f"{change:+{spec}}{star}" if change else "-"])
        return _table(self.difference, rows, "* The interval leaves out 0.")


def columns(result: Report | Comparison) -> list[Figures]:
    """The figures worth showing: a report's, or those of two games and of their difference."""
    games = [result] if isinstance(result, Report) else [result.a, result.b]
    reports = games if isinstance(result, Report) else [*games, result.difference]
    shown = [_figures(report, layout=reports[-1]) for report in reports]
    if not are_alike(games[0].sides, games[-1].sides):
        shown[-1].update({topic: {} for topic in _DEPEND_ON_SIDES})
    for figures in shown:
        if not any(game.ties.mean for game in games):
            del figures["ties"]
        if not any(game.blocked.mean for game in games):
            del figures["blocked rounds"]
        if all(game.rounds.mean == 1 and not game.comebacks.mean for game in games):
            del figures["lead changes"], figures["comebacks"]
    return shown


def _figures(report: Report, layout: Report) -> Figures:
    """The report's figures, for the sides and the items that `layout` has."""
    seats, bots, points = _seat_labels(layout), _bot_labels(layout), dict(report.points)
    seat_wins = {label: report.wins_by_seat[seat] for label, seat in seats.items()}
    seat_scores = {label: report.scores_by_seat[seat] for label, seat in seats.items()}
    topics: dict[str, dict[str, Estimate]] = {
        "wins": seat_wins | {label: report.wins_by_bot[bot] for label, bot in bots.items()},
        "score": {label: report.scores_by_bot[bot] for label, bot in bots.items()} or seat_scores,
        "ties": {"": report.ties},
        "margin": {"": report.margin},
        "lead changes": {"": report.lead_changes},
        "comebacks": {"": report.comebacks},
        **{f"measure, {name}": {"": figure} for name, figure in report.measures},
        "chosen": dict(report.choices),
        "points": {code: points.get(code, Estimate(0, 0, 0)) for code, _ in layout.points},
        "rounds": {"": report.rounds},
        "moves": {"": report.moves},
        "blocked rounds": {"": report.blocked},
    }
    return {
        topic: {f"{topic}, {part}" if part else topic: figure for part, figure in parts.items()}
        for topic, parts in topics.items()
    }


def _seat_labels(report: Report) -> dict[str, int]:
    """A label for each side, and a seat that has its figures."""
    dealer = len(report.bots) - 1
    return {
        _numbered("seat", side) + (" (first dealer)" if dealer in side else ""): side[0]
        for side in report.sides
    }


def _bot_labels(report: Report) -> dict[str, int]:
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


def _format_of(topic: str) -> str:
    return ".4g" if topic.startswith("measure") else _FORMATS.get(topic, ".2f")


def played(report: Report) -> str:
    return f"{report.matches:,} match{'es' * (report.matches != 1)} of {', '.join(report.bots)}"


def _table(report: Report, rows: Sequence[Sequence[str]], *key: str) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    heading = f"{report.game}: {played(report)}. Means per match, with 95% intervals."
    lines = [heading, *["  ".join(map(str.ljust, row, widths)) for row in rows], *key, _SMALL_PRINT]
    notes = [fill(printable(f"Note: {note}"), 100) for note in report.notes]
    return "\n".join([printable(line).rstrip() for line in lines] + notes)
