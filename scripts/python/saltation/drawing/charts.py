"""Columns of the series over time."""

import fnmatch
from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure

from saltation.drawing.look import check_width
from saltation.drawing.scales import plain
from saltation.errors import InputError, UnknownNameError
from saltation.measures import Stage
from saltation.run import Run
from saltation.tables import Columns


def chart(run: Run, *patterns: str, width: int = 900) -> Figure:
    """A panel for each column, or for each pattern of them such as `drum.f?`."""
    series = run.series
    if not len(series.get("time", ())):
        raise InputError(f"{series.source} has no rows yet, or its case writes none")
    check_width(width)
    figure = Figure((9, 1 + 2.2 * len(patterns)), dpi=width / 9, layout="constrained")
    panels = figure.subplots(len(patterns), sharex=True, squeeze=False)[:, 0]
    for axes, pattern in zip(panels, patterns, strict=True):
        names = [pattern] if pattern in series else fnmatch.filter(series, pattern)
        if not names:
            raise UnknownNameError(series.source, pattern, series)
        draw_columns(axes, series, names, names)
        mark_stages(axes, run.stages, named=axes is panels[0])
    panels[-1].set_xlabel("time, s")
    return figure


def draw_columns(axes: Any, series: Columns, names: Sequence[str], labels: Sequence[str]) -> None:
    marker = "." if len(series["time"]) < 20 else None
    lines = [axes.plot(series["time"], series[name], marker=marker)[0] for name in names]
    add_legend(axes, lines, labels)
    axes.ticklabel_format(scilimits=(-3, 5))
    axes.grid(alpha=0.3)


def mark_stages(axes: Any, stages: Sequence[Stage], named: bool = True) -> None:
    """Shades every other stage, and writes the names of those that are wide enough above it."""
    low, high = axes.get_xlim()
    points = axes.bbox.width * 72 / axes.figure.dpi
    for index, stage in enumerate(stages):
        start, end = max(stage.start, low), min(stage.end, high)
        if index % 2 and start < end:
            axes.axvspan(start, end, color="0.93", linewidth=0, zorder=0)
        letters = int((end - start) / (high - low) * points / 4.2)
        if named and letters >= min(len(stage.name), 4):
            axes.annotate(
                plain(stage.name, letters),
                ((start + end) / 2, 1),
                xycoords=axes.get_xaxis_transform(),
                xytext=(0, 3),
                textcoords="offset points",
                ha="center",
                fontsize=7.5,
                color="0.35",
            )
    axes.set_xlim(low, high)


def add_legend(axes: Any, handles: Sequence[Any], names: Sequence[str], **style: Any) -> None:
    """The names go in afterwards, as Matplotlib would drop one that starts with an underscore."""
    legend = axes.legend(handles, ["."] * len(names), fontsize="small", **style)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(plain(name, 40))
