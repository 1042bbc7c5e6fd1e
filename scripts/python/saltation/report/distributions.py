"""The sieve curves, collision spectra and residence times that a run has written."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from matplotlib.ticker import LogLocator

from saltation.arrays import Array
from saltation.drawing.charts import add_legend
from saltation.report.markup import Html, captioned, panels, small_axes
from saltation.run import Run
from saltation.tables import Columns, read_columns, read_header

MOST_CURVES = 10
Curve = tuple[str, Array, Array]


def curve_charts(run: Run) -> Iterator[Html]:
    figures = []
    tables = {it: read_header(it) for it in sorted((run.folder / "probes").glob("*.csv"))}
    curves = list(sieve_curves(run.product))
    for path in (it for it, header in tables.items() if "passing" in header):
        passed = read_columns(path)
        curves.append((name_of(path), 1000 * passed["until"], 100 * passed["passing"]))
    if curves := [curve for curve in curves if np.isfinite(curve[2]).any()]:
        figures.append(chart("mass that passes, %", "sieve, mm", curves, xscale="log"))
    if curves := list(residence_curves(run.residence)):
        figures.append(chart("mass that has left by an age, %", "residence time, s", curves))
    for path in (it for it, header in tables.items() if "energy_from" in header):
        caption = f"{name_of(path)}: collisions in each class of energy"
        if curves := list(spectra(read_columns(path, labels=2))):
            figures.append(chart(caption, "energy, J", curves, xscale="log", yscale="log"))
    if figures:
        yield panels(figures)


def name_of(path: Path) -> str:
    return path.stem.replace("%25", "%")


def parts_of(table: Columns) -> Iterator[tuple[str, str, Array]]:
    """Each pair of labels in the first two columns, with the mask of its rows."""
    if table:
        first, second, *_ = table.values()
        for one, other in dict.fromkeys(zip(first, second, strict=True)):
            yield str(one), str(other), (first == one) & (second == other)


def sieve_curves(product: Columns) -> Iterator[Curve]:
    """With the fines, from the sieve on that all of them pass."""
    for sink, group, rows in parts_of(product):
        name = f"{group} in {sink}" if sink else f"{group} still in the run"
        yield name, 1000 * product["until"][rows], 100 * product["passing_with_fines"][rows]


def residence_curves(residence: Columns) -> Iterator[Curve]:
    for sink, group, rows in parts_of(residence):
        yield f"{group} in {sink}", residence["until"][rows], 100 * residence["cumulative"][rows]


def spectra(table: Columns) -> Iterator[Curve]:
    """Over all sizes. The two open classes at the ends have no middle, and are left out."""
    for group, partner, rows in parts_of(table):
        low, high, counts = (table[key][rows] for key in ("energy_from", "energy_until", "count"))
        kept = (low > 0) & np.isfinite(high) & (counts > 0)
        middles, classes = np.unique(np.sqrt(low[kept] * high[kept]), return_inverse=True)
        if len(middles):
            yield f"{group} with {partner}", middles, np.bincount(classes, counts[kept])


def chart(caption: str, label: str, curves: Iterable[Curve], **scales: str) -> Html:
    axes = small_axes(label)
    names, lines = [], []
    for name, x, y in list(curves)[:MOST_CURVES]:
        names.append(name)
        lines += axes.plot(x, y, marker="." if len(x) < 20 else None)
    axes.set(**scales)
    low, high = axes.get_xlim()
    if axes.get_xscale() == "log" and high < 1000 * low:
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter("")
    axes.grid(alpha=0.3)
    add_legend(axes, lines, names)
    return captioned(axes.figure, caption)
