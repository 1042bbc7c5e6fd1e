"""The command line of scripts/draw-sweep: when each member of a sweep had a step on the device."""

import argparse
from collections import defaultdict
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from saltation.draw_json import draw_json

#: By member, the start and length of each step in milliseconds.
Spans = dict[int, list[tuple[float, float]]]


def spans_of(trace: Any) -> Spans:
    spans: Spans = defaultdict(list)
    for event in trace["traceEvents"]:
        if event["ph"] == "X" and event["name"] == "step":
            spans[event["tid"] - 1].append((event["ts"] / 1e3, event["dur"] / 1e3))
    return spans


def draw(spans: Spans) -> Figure:
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    axes = figure.subplots()
    for member, steps in spans.items():
        # A step is narrower than a pixel: snapped to pixels, most would vanish.
        axes.broken_barh(steps, (member - 0.4, 0.8), linewidth=0, snap=False)
    axes.set(xlabel="milliseconds on the device's clock", ylabel="member")
    axes.margins(x=0, y=0.01)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.invert_yaxis()
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/draw-sweep",
        description="Draws what `saltation bench --sweep N --trace FILE` wrote.",
    )
    draw_json(parser, "steps of a sweep", spans_of, draw, dpi=100)


if __name__ == "__main__":
    main()
