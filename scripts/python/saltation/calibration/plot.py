"""Draws where the targets put the parameters, and how each target depends on them."""

import itertools
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, NullFormatter

from saltation.arrays import Array
from saltation.calibration.plan import Parameter
from saltation.calibration.search import Findings

Axes = Any
BEST = {"marker": "*", "color": "crimson", "markersize": 13, "linestyle": "", "zorder": 5}
KNOWN = {
    "marker": "P",
    "color": "gold",
    "mec": "black",
    "markersize": 9,
    "linestyle": "",
    "zorder": 4,
}
MEMBER = {"marker": "o", "color": "dimgrey", "fillstyle": "none", "markersize": 4, "linestyle": ""}
DRAW = {"marker": ".", "color": "black", "markersize": 1.5, "linestyle": ""}
PANELS_IN_ROW = 4


def label(name: str, unit: str) -> str:
    return f"{name}, {unit}" if unit else name


def set_axis(axes: Axes, axis: str, parameter: Parameter) -> None:
    settings = {
        "scale": "log" if parameter.logarithmic else "linear",
        "lim": (parameter.low, parameter.high),
        "label": label(parameter.name, parameter.unit),
    }
    axes.set(**{axis + key: value for key, value in settings.items()})
    if parameter.logarithmic and parameter.high < 100 * parameter.low:
        ticks = getattr(axes, f"{axis}axis")
        ticks.set_major_locator(LogLocator(subs=(1, 2, 5)))
        ticks.set_major_formatter("{x:g}")
        ticks.set_minor_formatter(NullFormatter())


def draw_pair(axes: Axes, findings: Findings, known: Array | None, i: int, j: int) -> None:
    """Each target is met in a band. Other parameters are at their best values."""
    across, up = findings.plan.parameters[i], findings.plan.parameters[j]
    x, y = np.meshgrid(*[np.linspace(0, 1, 100)] * 2)
    plane = np.tile(findings.best, (x.size, 1))
    plane[:, i], plane[:, j] = x.ravel(), y.ravel()
    for k, (target, fit) in enumerate(zip(findings.plan.targets, findings.surrogates, strict=True)):
        miss = (fit.predict(plane)[0].reshape(x.shape) - target.value) / target.uncertainty
        axes.contourf(across.values(x), up.values(y), miss, [-1, 1], colors=f"C{k}", alpha=0.3)
    marks = [(findings.draws[:1000], {**DRAW, "alpha": 0.4}), (findings.points, MEMBER)]
    marks += [(findings.best[None], BEST)] + ([] if known is None else [(known[None], KNOWN)])
    for points, style in marks:
        axes.plot(across.values(points[:, i]), up.values(points[:, j]), **style)
    set_axis(axes, "x", across)
    set_axis(axes, "y", up)


def draw_parameter(axes: Axes, findings: Findings, known: Array | None, i: int) -> None:
    parameter = findings.plan.parameters[i]
    counts, edges = np.histogram(findings.draws[:, i], 30)
    axes.stairs(counts / counts.max(), parameter.values(edges), fill=True, color="silver")
    axes.axvline(parameter.values(findings.best[i]), color=BEST["color"])
    if known is not None:
        axes.plot(parameter.values(known[i]), 0.05, **KNOWN)
    axes.set(ylabel="likelihood", yticks=[])
    set_axis(axes, "x", parameter)


def draw_target(axes: Axes, findings: Findings, k: int) -> None:
    """Members lie on the diagonal, but for their scatter, if the surrogate is good."""
    target, surrogate = findings.plan.targets[k], findings.surrogates[k]
    band = target.value + target.uncertainty * np.array([-1, 1])
    axes.axhspan(*band, color=f"C{k}", alpha=0.3, linewidth=0)
    axes.plot(surrogate.predict(findings.points)[0], findings.measured[:, k], **MEMBER)
    runs = findings.confirmed[:, k]
    at_best = np.repeat(surrogate.predict(findings.best[None])[0], len(runs))
    axes.plot(at_best, runs, **{**BEST, "markersize": 7})
    axes.axline((surrogate.mean, surrogate.mean), slope=1, color="silver", linewidth=1, zorder=0)
    axes.set(xlabel="surrogate", ylabel=label(target.name, target.unit))


def draw_legend(axes: Axes, findings: Findings, known: Array | None) -> None:
    marks = {"a member": MEMBER, "best": BEST}
    marks |= {"likely": {**DRAW, "markersize": 4}} if len(findings.best) > 1 else {}
    marks |= {} if known is None else {"known": KNOWN}
    targets = enumerate(findings.plan.targets)
    handles = [Patch(color=f"C{k}", alpha=0.3, label=f"{it.name} is met") for k, it in targets]
    handles += [Line2D([], [], label=name, **style) for name, style in marks.items()]
    axes.legend(handles=handles, loc="center", frameon=False)
    axes.set_axis_off()


def draw(findings: Findings, known: Array | None) -> Figure:
    indices = range(len(findings.plan.parameters))
    pairs = list(itertools.combinations(indices, 2))
    count = len(pairs) + len(indices) + 1 + len(findings.plan.targets)
    rows, columns = -(-count // PANELS_IN_ROW), min(count, PANELS_IN_ROW)
    figure = Figure(figsize=(3.5 * columns, 3.2 * rows), layout="constrained")
    panels = (figure.add_subplot(rows, columns, k + 1) for k in range(count))
    for i, j in pairs:
        draw_pair(next(panels), findings, known, i, j)
    for i in indices:
        draw_parameter(next(panels), findings, known, i)
    draw_legend(next(panels), findings, known)
    for k in range(len(findings.plan.targets)):
        draw_target(next(panels), findings, k)
    return figure
