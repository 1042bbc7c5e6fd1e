"""Charts of the performance record. A kernel has one colour in all of them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from saltation.arrays import Array
from saltation.drawing.charts import add_legend
from saltation.drawing.scales import plain
from saltation.performance import Card
from saltation.tables import Columns

COLOURS = ("C0", "C1", "C2", "C3", "C4", "C5", "C6")
OTHER = "lightgrey"
SPANS = 200
MOST_RANKS = 32


def new_chart(**labels: str) -> tuple[Figure, Any]:
    figure = Figure((6.2, 3.3), layout="constrained")
    axes = figure.subplots()
    axes.set(axisbelow=True, **labels)
    axes.grid(alpha=0.3)
    return figure, axes


def add_key(axes: Any, colours: Mapping[str, str]) -> None:
    handles = [Patch(color=colour) for colour in colours.values()]
    add_legend(
        axes,
        handles,
        list(colours),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        handlelength=1,
    )


def costs(records: Columns) -> dict[str, float]:
    """The seconds of each kernel, the costliest first."""
    names, owners = np.unique(records["kernel"], return_inverse=True)
    seconds = np.bincount(owners, records["seconds"])
    return {str(names[k]): seconds[k] for k in (-seconds).argsort()}


def leading(records: Columns) -> dict[str, str]:
    return dict(zip(costs(records), COLOURS, strict=False))


def span_edges(records: Columns) -> Array:
    """Leaves out the first step, which holds the setting up."""
    first, end = records["first_step"].min(), records["end_step"].max()
    return np.unique(np.linspace(min(first + 1, end - 1), end, SPANS + 1).round())


def span_sums(records: Columns, rows: Array, totals: Array, edges: Array) -> Array:
    """Spreads each record's total evenly over its steps, and sums between the edges."""
    rows = rows & (records["steps"] > 0)
    first, end = records["first_step"][rows], records["end_step"][rows]
    corners = np.concatenate([edges[:1], first, end])
    rates = totals[rows] / (end - first)
    order = corners.argsort()
    slopes = np.concatenate([[0], rates, -rates])[order].cumsum()
    running = np.append(0, (slopes[:-1] * np.diff(corners[order])).cumsum())
    return np.diff(np.interp(edges, corners[order], running))


def span_means(records: Columns, kernel: str, column: str, edges: Array) -> Array:
    """Over the kernel's launches; NaN in a span without one."""
    rows = (records["kernel"] == kernel) & np.isfinite(records[column])
    launches = span_sums(records, rows, records["steps"], edges)
    sums = span_sums(records, rows, records["steps"] * records[column].astype(float), edges)
    return np.where(launches > 0.5, sums / launches.clip(0.5), np.nan)


def shares(records: Columns) -> Figure:
    figure, axes = new_chart()
    seconds, colours = costs(records), leading(records)
    names = list(seconds)[:10]
    values = [seconds[name] / (sum(seconds.values()) or 1) for name in names]
    bars = axes.barh(
        list(map(plain, names)), values, color=[colours.get(it, OTHER) for it in names]
    )
    axes.bar_label(bars, [f"{value:.1%}" for value in values], padding=3)
    axes.set(xlim=(0, 1.15 * max(values) or 1), ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def step_times(records: Columns) -> Figure:
    figure, axes = new_chart(xlabel="step", ylabel="µs")
    edges, colours = span_edges(records), leading(records)
    groups = {name: records["kernel"] == name for name in colours}
    groups["others"] = ~np.isin(records["kernel"], list(colours))
    colours["others"] = OTHER
    # A resumed run may have had other numbers of ranks.
    ranks = sum(
        span_sums(records, records["rank"] == rank, records["steps"], edges) > 0.5
        for rank in np.unique(records["rank"])
    )
    launches = np.diff(edges) * np.maximum(ranks, 1)
    below = np.zeros(len(launches))
    for name, rows in groups.items():
        above = below + 1e6 * span_sums(records, rows, records["seconds"], edges) / launches
        axes.stairs(above, edges, baseline=below, fill=True, color=colours[name])
        below = above
    axes.set(xlim=edges[[0, -1]], ylim=0)
    axes.locator_params(axis="x", nbins=4, integer=True)
    add_key(axes, colours)
    return figure


def over_steps(axes: Any, records: Columns, column: str) -> dict[str, str]:
    """Draws a column for the leading kernels that have it, and returns their colours."""
    edges = span_edges(records)
    drawn: dict[str, str] = {}
    for name, colour in leading(records).items():
        means = span_means(records, name, column, edges)
        if len(drawn) < 4 and np.isfinite(means).any():
            middles, known = (edges[1:] + edges[:-1]) / 2, np.isfinite(means)
            marker = "_" if known.sum() < 3 else None
            axes.plot(
                middles[known], means[known], color=colour, marker=marker, zorder=9 - len(drawn)
            )
            drawn[name] = colour
    axes.set(xlim=edges[[0, -1]], ylim=0)
    axes.locator_params(axis="x", nbins=4, integer=True)
    add_key(axes, drawn)
    return drawn


def waves(records: Columns) -> Figure:
    figure, axes = new_chart(xlabel="step", ylabel="waves")
    over_steps(axes, records, "waves")
    axes.set_ylim(top=1.05 * axes.get_ylim()[1])
    return figure


def occupancy(records: Columns, samples: Columns) -> Figure:
    figure, axes = new_chart(xlabel="step", ylabel="share of an SM's warps")
    for name, colour in over_steps(axes, records, "occupancy").items():
        if samples:
            rows = samples["kernel"] == name
            axes.plot(samples["step"][rows], samples["achieved_occupancy"][rows], ".", color=colour)
    axes.set_ylim(0, 1.03)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def roofline(records: Columns, cards: Mapping[int, Card]) -> Figure:
    figure, axes = new_chart(
        xlabel="FP32 operations for each byte", ylabel="GFLOP/s", xscale="log", yscale="log"
    )
    colours, drawn, intensities = leading(records), {}, [0.1, 100.0]
    for name, seconds in costs(records).items():
        rows = records["kernel"] == name
        flops, moved = (
            records[it][rows] @ records["steps"][rows].astype(float) for it in ("flops", "bytes")
        )
        if min(flops, moved, seconds) > 0:
            drawn[name] = colours.get(name, OTHER)
            axes.plot(flops / moved, flops / seconds / 1e9, "o", color=drawn[name], zorder=3)
            intensities.append(flops / moved)
    span = np.geomspace(min(intensities) / 1.5, max(intensities) * 1.5, 200)
    if cards:
        ceilings = [(card.bytes_per_second, card.flops_per_second) for card in cards.values()]
        copy, fma = np.mean(ceilings, axis=0) / 1e9
        if np.isfinite(copy + fma):
            axes.plot(span, np.minimum(fma, copy * span), color="black")
            drawn[f"{copy:,.0f} GB/s, {fma / 1e3:.1f} TFLOP/s"] = "black"
    low, high = axes.get_ylim()
    axes.set(xlim=span[[0, -1]], ylim=(low / 3, high * 3))
    add_key(axes, drawn)
    return figure


def timeline(records: Columns, samples: Columns) -> Figure:
    """The last sampled step, if possible without a rebuild. The ranks start together."""
    rebuilds = samples["step"][np.char.startswith(samples["kernel"], "rebuild.")]
    plain_steps = np.setdiff1d(samples["step"], rebuilds)
    step = (plain_steps if len(plain_steps) else rebuilds).max()
    figure, axes = new_chart(
        xlabel=f"µs into step {step}", ylabel="rank, with a row for each stream"
    )
    colours, drawn = leading(records), {}
    rows = (samples["step"] == step) & (samples["rank"] < MOST_RANKS)
    height = 0.8 / (samples["stream"][rows].max() + 1)
    for row in np.flatnonzero(rows):
        rank, name = samples["rank"][row], samples["kernel"][row]
        origin = samples["start"][rows & (samples["rank"] == rank)].min()
        start, end = ((int(samples[it][row]) - int(origin)) / 1e3 for it in ("start", "end"))
        colour = drawn[name if name in colours else "others"] = colours.get(name, OTHER)
        top = rank - 0.4 + height * samples["stream"][row]
        axes.broken_barh([(start, end - start)], (top, height), facecolor=colour, edgecolor="white")
    label_ranks(axes, samples["rank"][rows].max() + 1)
    add_key(axes, drawn)
    return figure


def rank_times(records: Columns) -> Figure:
    figure, axes = new_chart(xlabel="step", ylabel="rank")
    edges, ranks = span_edges(records), records["rank"].max() + 1
    computes = ~np.char.startswith(records["kernel"], "halo.")
    sums = [
        span_sums(records, computes & (records["rank"] == rank), records["seconds"], edges)
        for rank in range(ranks)
    ]
    times = 1e6 * np.array(sums) / np.diff(edges)
    axes.grid(False)
    mesh = axes.pcolormesh(
        edges,
        np.arange(ranks + 1) - 0.5,
        times,
        vmin=0,
        vmax=np.quantile(times, 0.98),
        rasterized=True,
    )
    figure.colorbar(mesh, label="µs a step", extend="max")
    label_ranks(axes, ranks)
    return figure


def label_ranks(axes: Any, count: int) -> None:
    axes.set_ylim(count - 0.5, -0.5)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
