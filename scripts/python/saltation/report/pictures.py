"""The run at several moments, its other arrays at one of them, and its shapes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from saltation.drawing.figures import pictures
from saltation.drawing.fits import shape_sheet
from saltation.drawing.look import Look
from saltation.drawing.quantities import array_behind
from saltation.drawing.scene import field_of, timeline
from saltation.grid import Grid
from saltation.report.markup import Html, captioned, image, note, panels, tag
from saltation.run import Run
from saltation.snapshots import Cells

MOMENTS = 9
MOST_OTHERS = 20
#: Shows the three faces of a closed box that the oblique view hides.
FROM_BELOW = "205,-35"
USUAL = ("position", "id", "group", "radius", "velocity", "spin", "orientation", "corners", "wall")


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
    others = list(other_looks(run, look))[:MOST_OTHERS]
    yield panels(
        captioned(next(pictures(run, [times[shown]], other)), caption, "png")
        for caption, other in others
    )


def shapes(run: Run, look: Look) -> Iterator[Html]:
    yield panels(
        captioned(shape_sheet([shape], look.view, max(200, look.width // 2)), shape.name, "png")
        for shape in run.shapes
    )


def other_looks(run: Run, main: Look) -> Iterator[tuple[str, Look]]:
    base = Look(box=main.box, plane=main.plane, walls=main.walls, hide=main.hide, width=main.width)
    if run.particles:
        grains, cut = run.particles[0], replace(base, cut=True, field="none")
        yield "The grains, cut open", cut
        for name in [
            "group" if len(run.groups) > 1 else "radius",
            *(it for it in grains if it not in USUAL),
        ]:
            if name in grains:
                yield f"The grains' {name}", replace(cut, colour=name)
    drawn = field_of(run, main)
    for kind in run.kinds:
        first = run.snapshots(kind)[0]
        if kind == "walls":
            for name in (it for it in first if it not in USUAL):
                mapped = replace(base, wall_colour=name, grains=False, field="none")
                yield f"The walls' {name}", mapped
                yield f"The walls' {name}, from behind and below", replace(mapped, view=FROM_BELOW)
        elif isinstance(first, Grid):
            for name in first:
                if kind == "grid" and drawn and name == array_behind(drawn[1], first):
                    continue
                flows = name == "velocity" and sum(len(it) > 1 for it in first.centres) > 1
                yield (
                    f"{kind}: {name}",
                    replace(base, field=f"{kind}:{name}", streamlines=flows, grains=False),
                )
        elif isinstance(first, Cells):
            weight = next((f":{it}" for it in ("normal_force", "usage") if it in first), "")
            yield kind, replace(base, lines=kind + weight, grains=False, field="none")
