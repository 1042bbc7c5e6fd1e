"""The command line of scripts/draw-staircase: the time of a step against the count of grains."""

import argparse
from typing import Any

from matplotlib.figure import Figure

from saltation.draw_json import draw_json

LABELS = {"false": "a block for each 128 grains", "true": "one wave of blocks that loop"}


def staircase_of(bench: Any) -> dict[str, Any] | None:
    rows = [row for row in bench["techniques"] if row["name"] == "staircase"]
    return {"device": bench["device"], "rows": rows} if rows else None


def draw(staircase: dict[str, Any]) -> Figure:
    device, rows = staircase["device"], staircase["rows"]
    figure = Figure(figsize=(6.5, 3.6), layout="constrained")
    axes = figure.subplots()
    thousands = [row["size"] / 1000 for row in rows]
    for value, label in LABELS.items():
        times = [row["microseconds_per_step"][value] for row in rows]
        axes.plot(thousands, times, marker=".", label=label)
    axes.set(xlabel="thousands of grains", ylabel="µs a step", title=device, xlim=0, ylim=0)
    axes.grid(alpha=0.3)
    axes.legend()
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/draw-staircase",
        description="Draws what `saltation bench --techniques staircase --json` printed.",
    )
    draw_json(parser, "figures of the technique staircase", staircase_of, draw, dpi=90)


if __name__ == "__main__":
    main()
