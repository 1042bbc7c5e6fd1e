"""The run at several moments, its other arrays at one of them, and its shapes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from saltation.drawing.figures import pictures
from saltation.drawing.fits import shape_sheet
from saltation.drawing.look import Look
from saltation.drawing.quantities import array_behind
from saltation.drawing.scene import field_of, timeline
from saltation.grid import Grid
from saltation.report.markup import Html, captioned, image, note, panels, tag
from saltation.run import Run
from saltation.snapshots import Cells, Snapshot

MOMENTS = 9
MOST_OTHERS = 20
#: Shows the three faces of a closed box that the oblique view hides.
FROM_BELOW = "205,-35"
USUAL = ("position", "id", "group", "radius", "velocity", "spin", "orientation", "corners", "wall")
#: The arrays that add up over a run.
TOTALS = re.compile(r"(coat|residence)_.*|wear(_archard|_finnie)?|damage")


def gallery(run: Run, look: Look) -> Iterator[Html]:
    if not run.kinds:
        yield note("The run has written no snapshot.")
        return
    snapshots = timeline(run)
    chosen = np.unique(np.linspace(0, len(snapshots) - 1, MOMENTS).round().astype(int))
    times = [snapshots[index].time for index in chosen]
    # All grains may have come to rest or left by the end.
    shown = len(times) // 2 if run.particles else len(times) - 1
    choices = []
    for k, figure in enumerate(pictures(run, times, look)):
        label, state = f"{times[k]:.4g} s", {"checked": ""} if k == shown else {}
        choices += [
            tag("input", type="radio", name="moment", id=f"moment{k}", **state),
            tag("label", label, for_=f"moment{k}"),
            tag("figure", image(figure, f"The run at {label}", "png")),
        ]
    yield tag("div", *choices, class_="moments")
    others = list(other_looks(run, look, times[shown]))[:MOST_OTHERS]
    yield panels(
        captioned(next(pictures(run, [time], other)), caption, "png")
        for caption, other, time in others
    )


def shapes(run: Run, look: Look) -> Iterator[Html]:
    yield panels(
        captioned(shape_sheet([shape], look.view, max(200, look.width // 2)), shape.name, "png")
        for shape in run.shapes
    )


def moments(snapshots: Sequence[Snapshot[Any]], usual: float) -> dict[str, float]:
    """When to show each array: a total at the last time that has it, any other near `usual`."""
    having: dict[str, list[Snapshot[Any]]] = {}
    for snapshot in snapshots:
        for name in snapshot:
            having.setdefault(name, []).append(snapshot)
    return {name: moment(name, those, usual) for name, those in having.items()}


def moment(name: str, having: list[Snapshot[Any]], usual: float) -> float:
    having = [it for it in having if not it.is_empty] or having
    if not TOTALS.fullmatch(name):
        return min((it.time for it in having), key=lambda time: abs(time - usual))
    # A stage may take the worn wall away and leave the others.
    shown = (it for it in reversed(having) if it.kind != "walls" or it[name].any())
    return next(shown, having[-1]).time


def other_looks(run: Run, main: Look, usual: float) -> Iterator[tuple[str, Look, float]]:
    """Each with its caption and its time."""
    base = Look(box=main.box, plane=main.plane, walls=main.walls, hide=main.hide, width=main.width)
    if run.particles:
        times, cut = moments(run.particles, usual), replace(base, cut=True, field="none")
        yield "The grains, cut open", cut, times.get("velocity", usual)
        for name in [
            "group" if len(run.groups) > 1 else "radius",
            *(it for it in times if it not in USUAL),
        ]:
            if name in times:
                yield f"The grains' {name}", replace(cut, colour=name), times[name]
    drawn = field_of(run, main)
    for kind in run.kinds:
        snapshots = run.snapshots(kind)
        first = snapshots[0]
        if kind == "walls":
            for name, time in moments(snapshots, usual).items():
                if name not in USUAL:
                    mapped = replace(base, wall_colour=name, grains=False, field="none")
                    behind = replace(mapped, view=FROM_BELOW)
                    yield f"The walls' {name}", mapped, time
                    yield f"The walls' {name}, from behind and below", behind, time
        elif isinstance(first, Grid):
            for name, time in moments(snapshots, usual).items():
                if kind == "grid" and drawn and name == array_behind(drawn[1], first):
                    continue
                flows = name == "velocity" and sum(len(it) > 1 for it in first.centres) > 1
                field = replace(base, field=f"{kind}:{name}", streamlines=flows, grains=False)
                yield f"{kind}: {name}", field, time
        elif isinstance(first, Cells):
            weight = next((f":{it}" for it in ("normal_force", "usage") if it in first), "")
            yield kind, replace(base, lines=kind + weight, grains=False, field="none"), usual
