"""A report or a comparison as a chart: a dot for each mean, and a line for its interval."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import Any

from cardrules._extras import need
from cardrules.core.errors import InvalidSetup
from cardrules.frontend.card_text import printable
from cardrules.sim import Comparison, Estimate, Report
from cardrules.sim.studies.reports import SHARES, columns, played

_FORMATS = (".png", ".svg", ".pdf")
_COLORS = ("#17623f", "#c8553d")
_LEFT_OUT = ("score", "ties", "rounds", "moves", "blocked rounds")


def check(path: str) -> None:
    """Refuse what would fail only after the matches had been played."""
    need("matplotlib", "plot")
    if Path(path).suffix.lower() not in _FORMATS:
        raise InvalidSetup("bad-option", f"--plot needs a file ending in {', '.join(_FORMATS)}.")
    if not Path(path).parent.is_dir():
        raise InvalidSetup("bad-option", f"There is no folder {Path(path).parent} for the plot.")


def draw(result: Report | Comparison, path: str) -> None:
    """Write the chart to a file: a panel for each topic, and beside it any paired difference."""
    reports = [result] if isinstance(result, Report) else [result.a, result.b]
    figures = columns(result)
    games, changes = figures[:2], figures[2:]
    rows = {topic: [*games[0][topic] | games[-1][topic]] for topic in games[0]}
    rows = {topic: labels for topic, labels in rows.items() if labels and topic not in _LEFT_OUT}
    heights = [len(labels) for labels in rows.values()]
    size = (6.5 + 3 * len(changes), 1 + 0.27 * sum(heights) + 0.33 * len(rows))
    # Names are users' text, which mustn't be read as formulas.
    settings = {"text.parse_math": False, "svg.hashsalt": "cardrules", "font.size": 10}
    with need("matplotlib", "plot").rc_context(settings):
        figure = need("matplotlib.figure", "plot").Figure(figsize=size, layout="constrained")
        grid = figure.subplots(
            len(rows), 1 + len(changes), sharey="row", squeeze=False, height_ratios=heights
        )
        for (topic, labels), (panel, *beside) in zip(rows.items(), grid, strict=True):
            marks = _dots(panel, topic, labels, [game[topic] for game in games], _COLORS)
            for panel, change in zip(beside, changes, strict=True):
                if change[topic]:
                    _dots(panel, topic, labels, [change[topic]], ["black"])
                    panel.axvline(0, color="grey", linestyle=":", zorder=0)
                else:
                    panel.set_axis_off()
                    panel.text(0.5, 0.5, "not comparable", ha="center", transform=panel.transAxes)
        for panel, title in zip(grid[0], ["Per match", "Difference, deal by deal"], strict=False):
            panel.set_title(title, fontsize=10)
        names = [f" {printable(report.game)}" for report in reports]
        figure.legend(marks, names, loc="outside lower center")
        figure.suptitle(fill(printable(f"{played(reports[0])}, with 95% intervals"), 70))
        undated = {"Date": None} if Path(path).suffix.lower() == ".svg" else None
        figure.savefig(path, dpi=150, metadata=undated)


def _dots(
    panel: Any,
    topic: str,
    labels: list[str],
    series: Sequence[dict[str, Estimate]],
    colors: Sequence[str],
) -> list[Any]:
    marks, scale = [], 100 if topic in SHARES else 1
    for number, figures in enumerate(series):
        rows = [labels.index(label) + 0.36 * (number - (len(series) - 1) / 2) for label in figures]
        means, lows, highs = (
            [scale * getattr(figure, part) for figure in figures.values()]
            for part in ("mean", "low", "high")
        )
        panel.hlines(rows, lows, highs, color=colors[number], linewidth=2)
        marks += panel.plot(means, rows, "os"[number], color=colors[number], markersize=4)
    if topic in SHARES:
        panel.xaxis.set_major_formatter("{x:g}%")
    panel.set_yticks(range(len(labels)), [printable(label).replace("_", " ") for label in labels])
    panel.set_ylim(len(labels) - 0.5, -0.5)
    panel.grid(axis="x", alpha=0.3)
    panel.spines[["top", "right"]].set_visible(False)
    return marks
