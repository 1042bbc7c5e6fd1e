"""A chart for each column of the series that changes; the parts of a vector share one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from saltation.drawing.charts import draw_columns, mark_stages
from saltation.measures import Stage
from saltation.report.markup import Html, captioned, folded, note, pairs, panels, small_axes
from saltation.run import Run
from saltation.tables import Columns

MOST_CHARTS = 60
COMPONENT = re.compile(r"(|[a-z]|.*_)[xyz]")
CAPTIONS = {
    "": "position, m",
    "d": "displacement, m",
    "v": "velocity, m/s",
    "u": "velocity, m/s",
    "w": "spin, rad/s",
    "f": "force, N",
    "t": "torque, N m",
    "p": "momentum, kg m/s",
    "impulse_": "impulse, N s",
    "angular_impulse_": "angular impulse, N m s",
    "kinetic_energy": "kinetic energy, J",
    "potential_energy": "potential energy, J",
    "elastic_energy": "elastic energy, J",
    "dissipated": "dissipated energy, J",
    "fines_mass": "mass of the fines, kg",
    "max_overlap": "largest overlap, m",
    "max_speed": "top speed, m/s",
    "inserted_mass": "inserted mass, kg",
    "removed_mass": "removed mass, kg",
    "mass": "mass, kg",
    "mass_rate": "mass rate, kg/s",
    "flow_rate": "flow rate, m³/s",
    "heat_flow": "heat flow, W",
    "residence_mean": "mean residence time, s",
    "residence_spread": "spread of the residence time, s",
    "index": "mixing index",
    "work": "work, J",
    "power": "power, W",
    "worn_volume": "worn volume, m³",
    "wear_rate": "wear rate, m³/s",
    "cov": "coefficient of variation",
    "d50": "d50, m",
    "d80": "d80, m",
    "density": "density, kg/m³",
    "angle": "angle, rad",
    "pressure": "pressure, Pa",
    "temperature": "temperature, K",
}


def charts(run: Run) -> Iterator[Html]:
    series, stages = run.series, run.stages
    if not len(series.get("time", ())):
        yield note("The run has written no series.")
        return
    steady = [name for name, it in series.items() if len(np.unique(it.view(np.int64))) == 1]
    room = MOST_CHARTS
    for k, (owner, quantities) in enumerate(grouped(series, {"step", "time", *steady}).items()):
        drawn = list(quantities.items())[:room]
        room -= len(drawn)
        figures = (
            chart(series, stages, quantity, names, [it.rpartition(".")[2] for it in names])
            for quantity, names in drawn
        )
        parts = [panels(figures)]
        if len(drawn) < len(quantities):
            parts.append(note("Draw the rest with python -m saltation plot --series."))
        yield folded(owner or "totals", *parts, is_open=k == 0)
    if steady:
        values = pairs((name, f"{series[name][0]:.6g}") for name in steady)
        yield folded("columns that never change", values)


def grouped(series: Columns, skipped: set[str]) -> dict[str, dict[str, list[str]]]:
    """Columns by the wall or probe that they are of, and then by quantity."""
    owners: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in (name for name in series if name not in skipped):
        owners[name.rpartition(".")[0]][quantity_of(name)].append(name)
    return owners


def quantity_of(column: str) -> str:
    """Without its owner and its axis."""
    quantity = column.rpartition(".")[2]
    return component[1] if (component := COMPONENT.fullmatch(quantity)) else quantity


def chart(
    series: Columns,
    stages: Sequence[Stage],
    quantity: str,
    names: list[str],
    labels: list[str],
    width: float = 4.2,
    title: str = "",
) -> Html:
    axes = small_axes("time, s", width)
    draw_columns(axes, series, names, labels)
    if labels == [quantity]:
        axes.get_legend().remove()
    mark_stages(axes, stages)
    caption = CAPTIONS.get(quantity, quantity.replace("_", " ").strip())
    return captioned(axes.figure, f"{title}: {caption}" if title else caption)
