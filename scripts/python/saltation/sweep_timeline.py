"""The command line of scripts/draw-sweep: when each member of a sweep had a step on the device."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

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
    parser.add_argument("trace", type=Path, help="that file")
    parser.add_argument("picture", type=Path, help="the file to write, such as sweep.png")
    options = parser.parse_args()
    try:
        spans = spans_of(json.loads(options.trace.read_bytes()))
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {options.trace} as JSON: {error}")
    except (KeyError, TypeError):
        spans = {}
    if not spans:
        parser.error(f"{options.trace} has no steps of a sweep")
    try:
        draw(spans).savefig(options.picture, dpi=100)
    except (OSError, ValueError) as error:
        parser.error(f"cannot write {options.picture}: {error}")


if __name__ == "__main__":
    main()
