"""A report or a comparison as a chart: a dot for each mean, and a line for its interval."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cardrules._extras import need
from cardrules.core.errors import InvalidSetup
from cardrules.sim import Comparison, Estimate, Report
from cardrules.sim.studies.reports import bot_labels, seat_labels

_FORMATS = (".png", ".svg", ".pdf")
_COLORS = ("#17623f", "#c8553d")


def check(path: str) -> None:
    """Refuse what would fail only after the matches had been played."""
    need("matplotlib", "plot")
    if Path(path).suffix.lower() not in _FORMATS:
        raise InvalidSetup("bad-option", f"--plot needs a file ending in {', '.join(_FORMATS)}.")
    if not Path(path).parent.is_dir():
        raise InvalidSetup("bad-option", f"There is no folder {Path(path).parent} for the plot.")


def draw(result: Report | Comparison, path: str) -> None:
    """Write the chart to a file: the wins on the left, and the scoring items on the right."""
    reports = [result] if isinstance(result, Report) else [result.a, result.b]
    layout = result if isinstance(result, Report) else result.difference
    # Names are users' text, which mustn't be read as formulas.
    settings = {"text.parse_math": False, "svg.hashsalt": "cardrules", "font.size": 11}
    with need("matplotlib", "plot").rc_context(settings):
        figure = need("matplotlib.figure", "plot").Figure(figsize=(9, 4.4), layout="constrained")
        wins, points = figure.subplots(1, 2)
        _dots(wins, [_wins(report, layout) for report in reports], scale=100)
        for sides in {len(report.sides) for report in reports}:
            wins.axvline(100 / sides, color="grey", linestyle=":", zorder=0)
        wins.set_xlabel("Share of wins, % (dotted: an even share)")
        marks = _dots(points, [dict(report.points) for report in reports], scale=1)
        points.set_xlabel("Points per match, all sides together", wrap=True)
        names = [report.game for report in reports]
        figure.legend(marks, [f" {name}" for name in names], loc="outside lower center", ncols=2)
        played = f"{layout.matches:,} matches of {', '.join(layout.bots)}"
        figure.suptitle(f"{played}, with 95% intervals", wrap=True)
        undated = {"Date": None} if Path(path).suffix.lower() == ".svg" else None
        figure.savefig(path, dpi=150, metadata=undated)


def _wins(report: Report, layout: Report) -> dict[str, Estimate]:
    """The wins of each side that `layout` has, and of each bot if they differ."""
    wins = {}
    for (label, seat), side in zip(seat_labels(layout).items(), layout.sides, strict=True):
        deals_first = len(report.bots) - 1 in side
        wins[f"{label} (first dealer)" if deals_first else label] = report.wins_by_seat[seat]
    return wins | {label: report.wins_by_bot[bot] for label, bot in bot_labels(layout).items()}


def _dots(axes: Any, series: Sequence[dict[str, Estimate]], scale: int) -> list[Any]:
    labels = list({label: None for figures in series for label in figures})
    marks = []
    for number, figures in enumerate(series):
        rows = [labels.index(label) + 0.24 * (number - (len(series) - 1) / 2) for label in figures]
        means, lows, highs = (
            [scale * getattr(figure, part) for figure in figures.values()]
            for part in ("mean", "low", "high")
        )
        axes.hlines(rows, lows, highs, color=_COLORS[number], linewidth=2)
        marks += axes.plot(means, rows, "os"[number], color=_COLORS[number], markersize=5)
    axes.set_yticks(range(len(labels)), [label.replace("_", " ") for label in labels])
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    return marks
